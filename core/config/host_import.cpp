#include "core/config/host_import.h"

#include "core/base/csv.h"
#include "core/base/shell_words.h"
#include "core/config/documents.h"
#include "core/config/host_listings.h"
#include "core/config/inventories.h"
#include <glob.h>

namespace ringside {
namespace {

struct HostLine {
    std::size_t number = 0;
    std::string text;
};
using HostLines = std::vector<HostLine>;

HostLines meaningfulLines(std::string_view text)
{
    HostLines lines;
    std::size_t number = 0;
    const std::string spaced = replaceAll(text, "\xc2\xa0", " "); // no-break spaces come with pasted web pages
    for (std::string_view line : split(spaced, '\n')) {
        ++number;
        char quote = 0;
        for (std::size_t i = 0; i < line.size(); ++i) {
            if (line[i] == '#' && quote == 0)
                line = line.substr(0, i);
            else if (line[i] == quote || (quote == 0 && (line[i] == '"' || line[i] == '\'')))
                quote = quote == 0 ? line[i] : '\0';
        }
        const bool comment = trim(line).starts_with(';') && !contains(trim(line).substr(1), ";");
        if (!comment && line.find_first_not_of(" \t\r,;") != std::string_view::npos)
            lines.push_back({number, std::string(line.substr(0, line.find_last_not_of(" \r") + 1))});
    }
    return lines;
}

std::string firstWord(const HostLine& line)
{
    const Strings words = splitWords(line.text, " \t=");
    return words.empty() ? "" : lower(words.front());
}

bool isSection(const HostLine& line)
{
    const std::string_view text = trim(line.text);
    return text.size() > 2 && text.front() == '[' && text.back() == ']' && std::ranges::count(text, ':') < 2 &&
           std::ranges::any_of(text, isLetter);
}

class HostImporter {
public:
    HostImporter(std::string_view text, std::string source, Path folder)
        : m_lines(meaningfulLines(text)), m_source(std::move(source)), m_folder(std::move(folder))
    {
    }

    [[nodiscard]] bool isYaml() const
    {
        const auto startsWith = [](const char* key) {
            return [key](const HostLine& line) { return lower(trim(line.text)).starts_with(key); };
        };
        const auto hasKey = [&](const char* key) { return std::ranges::any_of(m_lines, startsWith(key)); };
        return hasKey("format:") || hasKey("hosts: ") || (hasKey("hosts:") && hasKey("- "));
    }

    Result<ImportedHosts> run()
    {
        if (isSshConfig())
            RS_TRY(readSshConfig(0));
        else if (std::ranges::any_of(m_lines, isSection) || anyLineHas("ansible_"))
            RS_TRY(readInventory());
        else if (findHeader())
            RS_TRY(readRows());
        else
            RS_TRY(eachLine([&](const HostLine& line) { return readPlain(line); }));
        return ImportedHosts{m_merger.hosts, m_notes};
    }

private:
    Status eachLine(const auto& read)
    {
        for (const HostLine& line : m_lines) {
            const Status status = contains(line.text, {"\0", 1}) ? fail("a value cannot hold a NUL byte") : read(line);
            if (!status)
                return at(compose("%1:%2", m_source, line.number), status.error());
        }
        return success;
    }

    Status add(const Hosts& hosts)
    {
        for (const HostSpec& host : hosts)
            RS_TRY(m_merger.add(host));
        return success;
    }

    [[nodiscard]] bool anyLineHas(std::string_view part) const
    {
        return std::ranges::any_of(m_lines,
                                   [&](const HostLine& line) { return containsIgnoringCase(line.text, part); });
    }

    [[nodiscard]] bool isSshConfig() const
    {
        const auto hasKeyword = [&](const char* keyword) {
            return std::ranges::any_of(m_lines, [&](const HostLine& line) {
                return firstWord(line) == keyword && splitWords(line.text, " \t=").size() == 2;
            });
        };
        return (hasKeyword("host") && hasKeyword("hostname")) || (hasKeyword("include") && anyLineHas("/")) ||
               std::ranges::any_of(m_lines, [](const HostLine& line) {
                   const Strings words = splitWords(line.text, " \t=");
                   return firstWord(line) == "host" && words.size() > 1 && hostFieldFor(words[1]).empty() &&
                          line.text.find_first_of(",;") == std::string::npos &&
                          !has(std::array{"list", "file"}, lower(words[1]));
               });
    }

    Status readIncluded(const std::string& pattern, int depth)
    {
        glob_t found{};
        glob(((m_folder.empty() ? homeFolder() / ".ssh" : m_folder) / expandHome(pattern)).c_str(), 0, nullptr, &found);
        const Strings files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
        globfree(&found);
        if (files.empty() || depth == 3)
            m_notes.push_back(phrase("Include %1 was not followed", excerpt(pattern)));
        for (const std::string& file : files) {
            const auto text = readTextFile(file);
            if (depth == 3 || !text)
                continue;
            HostImporter included(*text, file, m_folder);
            RS_TRY(included.readSshConfig(depth + 1));
            RS_TRY(add(included.m_merger.hosts));
            m_notes.insert(m_notes.end(), included.m_notes.begin(), included.m_notes.end());
        }
        return success;
    }

    Status readSshConfig(int depth)
    {
        Hosts aliases;
        std::size_t blockStart = 0;
        RS_TRY(eachLine([&](const HostLine& line) -> Status {
            const Strings words = splitWords(line.text, " \t=\"");
            const std::string keyword = firstWord(line);
            if (keyword == "host" || keyword == "match")
                blockStart = aliases.size();
            for (std::size_t i = 1; i < words.size(); ++i) {
                if (keyword == "host" && words[i].find_first_of("*?!") == std::string::npos)
                    RS_TRY(setHostField(aliases.emplace_back(), "name", words[i]));
                else if (keyword == "include")
                    RS_TRY(readIncluded(words[i], depth));
            }
            if (words.size() < 2 ||
                !has(std::array{"hostname", "user", "port", "identityfile", "proxyjump", "proxycommand"}, keyword) ||
                lower(words[1]) == "none")
                return success;
            if (keyword == "proxycommand" || blockStart == aliases.size() ||
                contains(replaceAll(words[1], "%h", ""), "%"))
                addOnce(m_notes,
                        phrase("%1 in line %2 was not carried over; it applies when the file is the ssh_config in use",
                               words[0], line.number));
            else
                for (HostSpec& host : std::span(aliases).subspan(blockStart))
                    RS_TRY(setHostField(host, keyword == "hostname" ? "address" : keyword,
                                        replaceAll(words[1], "%h", host.name)));
            return success;
        }));
        return add(aliases);
    }

    Status applyAssignment(HostSpec& host, std::string_view assignment, bool overriding)
    {
        const std::size_t equals = std::min(assignment.find('='), assignment.size());
        std::string_view value = trim(assignment.substr(std::min(equals + 1, assignment.size())));
        if (value.size() > 1 && value.front() == value.back() && contains("\"'", value.substr(0, 1)))
            value = value.substr(1, value.size() - 2);
        return applyInventoryVariable(host, std::string(trim(assignment.substr(0, equals))), std::string(value),
                                      overriding, m_notes);
    }

    Status readInventoryHost(const HostLine& line, Strings& members)
    {
        const std::vector<Strings> commands = RS_TRY(splitShellCommands(line.text));
        if (commands.empty())
            return success;
        Hosts hosts = RS_TRY(parseHostPattern(commands.front().front()));
        for (const std::string& word : std::span(commands.front()).subspan(1))
            if (!contains(word, "="))
                return fail("'%1' is not key=value", excerpt(word));
        for (HostSpec& host : hosts) {
            members.push_back(host.name);
            for (const std::string& word : std::span(commands.front()).subspan(1))
                RS_TRY(applyAssignment(host, word, true));
        }
        return add(hosts);
    }

    Status readInventory()
    {
        std::map<std::string, Strings> members; // host names, and "[group" for a child group
        const auto inSections = [&](const auto& read) {
            return eachLine([&, section = std::make_shared<Strings>()](const HostLine& line) -> Status {
                if (isSection(line))
                    *section = splitWords(lower(line.text), "[]: \t");
                section->resize(2);
                return isSection(line) ? success : read(line, section->front(), section->back());
            });
        };
        RS_TRY(inSections([&](const HostLine& line, const std::string& group, const std::string& kind) -> Status {
            if (kind == "children")
                members[group].push_back("[" + firstWord(line));
            return kind.empty() ? readInventoryHost(line, members[group]) : success;
        }));
        for (const bool general : {false, true}) { // a group's own variables come before those of `all`
            RS_TRY(inSections([&](const HostLine& line, const std::string& group, const std::string& kind) -> Status {
                if (kind != "vars" || general != (group == "all"))
                    return success;
                Strings names{"[" + group};
                for (std::size_t i = 0; i < names.size(); ++i)
                    if (names[i].starts_with('['))
                        for (const std::string& name : members[names[i].substr(1)])
                            addOnce(names, name);
                for (HostSpec& host : m_merger.hosts)
                    if (general || has(names, host.name))
                        RS_TRY(applyAssignment(host, line.text, false));
                return success;
            }));
        }
        return success;
    }

    [[nodiscard]] Result<Strings> cellsOf(const HostLine& line) const
    {
        return m_separator == ' ' ? splitWords(line.text) : splitCsvLine(line.text, m_separator);
    }

    // A spreadsheet may put a title above the header row.
    bool findHeader()
    {
        for (std::size_t row = 0; row < std::min<std::size_t>(m_lines.size(), 4); ++row) {
            for (const char separator : {',', ';', '\t', '|', ' '}) {
                m_separator = separator;
                m_columns.clear();
                for (const std::string& cell : cellsOf(m_lines[row]).valueOr({}))
                    m_columns.push_back(cell.starts_with("NCCL_") ? cell : hostFieldFor(cell));
                if (!has(m_columns, "name"))
                    std::ranges::replace(m_columns, std::string("address"), std::string("name"));
                const auto known = std::ranges::count_if(m_columns, [](const std::string& c) { return !c.empty(); });
                if (has(m_columns, "name") && m_columns.size() > 1 && (known > 1 || separator != ' ')) {
                    m_lines.erase(m_lines.begin(), m_lines.begin() + static_cast<std::ptrdiff_t>(row) + 1);
                    return true;
                }
            }
        }
        return false;
    }

    // People write how many GPUs a host has, or which model, under the same heading as a list of them.
    Status readRows()
    {
        const auto column = static_cast<std::size_t>(std::ranges::find(m_columns, "gpus") - m_columns.begin());
        bool counts = column < m_columns.size();
        bool models = false;
        for (const HostLine& line : m_lines) {
            if (const Strings cells = cellsOf(line).valueOr({}); column < std::min(cells.size(), m_columns.size()) &&
                                                                 !cells[column].empty() &&
                                                                 hostFieldFor(cells[column]).empty()) {
                counts = counts && has(std::array{"2", "4", "8", "16"}, cells[column]);
                models = models || std::ranges::any_of(cells[column], isLetter);
            }
        }
        if (counts || models) {
            m_notes.push_back(
                counts
                    ? phrase("the gpus column was read as a number of GPUs; to choose GPUs, write a range such as 4-4")
                    : phrase("the gpus column was left out: it is no list of GPUs"));
            m_columns[column] = counts && !has(m_columns, "slots") ? "slots" : "";
        }
        return eachLine([&](const HostLine& line) { return readRow(line); });
    }

    Status readRow(const HostLine& line)
    {
        Strings cells = RS_TRY(cellsOf(line));
        while (cells.size() > m_columns.size() && cells.back().empty())
            cells.pop_back();
        if (cells.size() > m_columns.size())
            return fail("the row has %1 cells and the header has %2; quote a cell that holds a '%3'", cells.size(),
                        m_columns.size(), std::string(1, m_separator));
        cells.resize(m_columns.size());
        const auto nameColumn = static_cast<std::size_t>(std::ranges::find(m_columns, "name") - m_columns.begin());
        if (hostFieldFor(cells[nameColumn]) == "name")
            return success; // the header again
        Hosts hosts = RS_TRY(parseHostPattern(cells[nameColumn]));
        for (HostSpec& host : hosts) {
            for (std::size_t i = 0; i < cells.size(); ++i) {
                if (m_columns[i].starts_with("NCCL_") && !cells[i].empty())
                    RS_TRY(assignVariable(host.variables, m_columns[i] + "=" + cells[i]));
                else if (!m_columns[i].empty() && !cells[i].empty() && i != nameColumn)
                    RS_TRY(setHostField(host, m_columns[i] == "name" ? "address" : m_columns[i], cells[i]));
            }
        }
        return add(hosts);
    }

    Status readHostsEntry(const Strings& words)
    {
        const bool own =
            std::ranges::any_of(std::array{"127.", "::1", "fe00:", "ff0", "0.0.0.0", "255.255.", "169.254."},
                                [&](const char* start) { return words[0].starts_with(start); });
        if (own &&
            std::ranges::any_of(
                m_lines,
                [](const HostLine& line) { return firstWord(line) == "::1" || contains(line.text, "localhost"); }) &&
            m_lines.size() > 1)
            return success;
        return add(RS_TRY(parseHostLine(words[1] + " address=" + words[0])));
    }

    Status readPlain(const HostLine& line)
    {
        std::string_view text = trim(line.text);
        if (text.size() > 2 && text.front() == '"' && text.back() == '"')
            text = text.substr(1, text.size() - 2);
        const Strings words = splitWords(text);
        const std::string first = words.empty() ? "" : words.front();
        const bool address =
            first.find_first_not_of("0123456789.") == std::string::npos || std::ranges::count(first, ':') > 1;
        if (address && words.size() > 1 && isLetter(words[1].front()) && !contains(words[1], "="))
            return readHostsEntry(words);
        const auto isProse = [](const std::string& word) {
            return word.find_first_of("0123456789.[=,;@") == std::string::npos;
        };
        if (m_merger.hosts.empty() && m_lines.size() > 1) {
            if (hostFieldFor(join(splitWords(text, " \t:,;"), " ")) == "name")
                return success;
            const bool capitalised = text != lower(text) && text != upper(text);
            if (std::ranges::any_of(words, isProse) && (words.size() > 1 || capitalised) && !contains(text, "="))
                return fail("'%1' looks like a title, not a host; put a # before it", excerpt(text));
        }

        return add(RS_TRY(parseHostLine(text, NumberAfterColon::UsuallySlots)));
    }

    HostLines m_lines;
    std::string m_source;
    Path m_folder;
    std::vector<Phrase> m_notes;
    HostMerger m_merger;
    char m_separator = ',';
    Strings m_columns;
};

} // namespace

Result<ImportedHosts> readHostList(std::string_view text, const std::string& source, const Path& folder)
{
    const std::string normal = normalizeText(text);
    HostImporter importer(normal, source, folder);
    const auto listing = contains(normal, {"\0", 1}) ? std::nullopt : readSchedulerListing(normal, source);
    if (!listing && !isYamlInventory(normal) && importer.isYaml())
        return ImportedHosts{RS_TRY(parseHostList(normal, source)), {}};
    ImportedHosts imported = RS_TRY(listing                   ? *listing
                                    : isYamlInventory(normal) ? readYamlInventory(normal, source)
                                                              : importer.run());
    if (imported.hosts.empty())
        return fail("%1: there are no hosts in it", source);
    for (HostSpec& host : imported.hosts)
        if (!host.key.empty() && !host.key.starts_with('~') && !folder.empty())
            host.key = (folder / std::string(host.key)).lexically_normal().string();
    return imported;
}

Result<ImportedHosts> readHostFile(const Path& path)
{
    return readHostList(RS_TRY(readTextFile(path)), path, absolutePath(path).parent_path());
}

Result<Hosts> importHosts(std::string_view text, const std::string& source)
{
    return RS_TRY(readHostList(text, source)).hosts;
}

} // namespace ringside
