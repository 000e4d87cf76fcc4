#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

namespace ringside {

// The cells of one line, unquoted and trimmed.
inline Result<Strings> splitCsvLine(std::string_view line, char separator)
{
    Strings cells(1);
    bool quoted = false;
    for (std::size_t i = 0; i < line.size(); ++i) {
        if (quoted && line.substr(i, 2) == "\"\"")
            cells.back() += line[i++];
        else if (line[i] == '"' && (quoted || trim(cells.back()).empty()))
            quoted = !quoted;
        else if (line[i] == separator && !quoted)
            cells.emplace_back();
        else
            cells.back() += line[i];
    }
    if (quoted)
        return fail("a quote is never closed");
    for (std::string& cell : cells)
        cell = std::string(trim(cell));
    return cells;
}

// A cell that a spreadsheet shows as the text it is: a leading apostrophe keeps it from being run as a formula.
inline std::string csvText(std::string_view text)
{
    std::string cell(text);
    if (!text.empty() && (contains("\t\r", text.substr(0, 1)) || trim(text).find_first_of("=+-@") == 0))
        cell.insert(0, "'");
    if (cell.find_first_of(",;\t\"\r\n") != std::string::npos)
        cell = "\"" + replaceAll(cell, "\"", "\"\"") + "\"";
    return cell;
}

} // namespace ringside
