#include "core/ingest/character_set.h"
#include "core/ingest/tables.h"

namespace ringside {
namespace {

// By the first letters of the cells, headers and titles that the tables know. A title may also be any name with an
// underscore.
bool mayBeInTable(std::string_view text)
{
    constexpr CharacterSet startsLine("0123456789|&sNAObi-");
    constexpr CharacterSet startsComment("0123456789|#[bsSAOD");
    if (!text.starts_with('#'))
        return !text.empty() && startsLine(text.front());
    text = trim(text.substr(1));
    return !text.empty() && (startsComment(text.front()) || contains(text, "_"));
}

} // namespace

// Without branches on the text, as the widths of a table's cells cannot be predicted.
std::span<const std::string_view> appendTableWords(std::string_view text, std::vector<std::string_view>& words)
{
    constexpr CharacterSet isBlank(" \t\n\v\f\r");
    if (!mayBeInTable(text))
        return {};
    text = text.substr(0, longestTableLine);
    std::array<std::uint16_t, longestTableLine + 2> edges; // NOLINT(*-member-init): written before it is read
    std::size_t count = 0;
    bool blank = true;
    for (std::size_t at = 0; at < text.size(); ++at) {
        edges[count] = static_cast<std::uint16_t>(at);
        count += std::exchange(blank, isBlank(text[at])) != isBlank(text[at]) ? 1 : 0;
    }
    edges[count] = static_cast<std::uint16_t>(text.size());
    const std::size_t first = words.size();
    words.resize(first + (count + 1) / 2);
    for (std::size_t edge = 0; edge < count; edge += 2)
        words[first + edge / 2] = {text.data() + edges[edge], static_cast<std::size_t>(edges[edge + 1] - edges[edge])};
    return std::span(words).subspan(first);
}

} // namespace ringside
