#include "core/ingest/line_scan.h"

#include "core/ingest/program_output.h"

#include <cstring>

namespace ringside {

TaggedText tagText(std::string_view text)
{
    TaggedText tagged{text, stripTags(text)};
    if (const std::string_view content = trim(tagged.tags.rest); !content.empty())
        std::tie(tagged.command, tagged.banner) = std::pair(isLaunchCommand(content), isBanner(content));
    return tagged;
}

bool mayHoldPrefix(std::string_view message)
{
    return message.size() > 24 && contains(message, "N") &&
           (contains(message, "INFO") || contains(message, "WARN") || contains(message, "ATTN"));
}

ScannedLine scanLine(std::string_view text)
{
    const LogLine line = parseLogLine(text);
    return {text, line, tagText(line.prefixed() ? line.before : text), line.prefixed() && mayHoldPrefix(line.message)};
}

std::size_t endOfSegment(std::string_view line)
{
    std::size_t end = std::min(line.find('\r'), line.size());
    for (std::size_t tag = line.find('<'); tag < end; tag = line.find('<', tag + 1)) {
        const std::size_t open = tag > 0 && line.substr(tag - 1).starts_with("]<std") ? line.rfind('[', tag) : 0;
        if (open != 0 && open != std::string_view::npos && !trim(stripTags(line.substr(0, open)).rest).empty())
            end = open;
    }
    return end;
}

// Eight bytes at a time.
std::uint64_t hashOfText(std::string_view text, bool blindToNumbers)
{
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t hash = text.size() * 2 + (blindToNumbers ? 1 : 0);
    for (std::size_t at = 0; at < text.size(); at += 8) {
        std::uint64_t word = 0;
        if (text.size() >= 8) // the last word overlaps the one before
            std::memcpy(&word, text.data() + std::min(at, text.size() - 8), 8);
        else
            std::memcpy(&word, text.data(), text.size());
        const std::uint64_t offset = word ^ (ones * '0');
        const std::uint64_t digits = ~(((offset & (ones * 0x7f)) + ones * 0x76) | offset) & (ones * 0x80);
        word &= blindToNumbers ? ~((digits >> 7U) * 0x0f) : ~0ULL;
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32U;
    }
    return hash;
}

void ScannedPiece::scan(std::string_view piece)
{
    tail = bytes = piece;
    head = tail.substr(0, tail.find('\n') + 1);
    tail.remove_prefix(head.size());
    lines.clear();
    const bool coloured = contains(tail, "\x1b");
    const bool segmented = contains(tail, "\r") || contains(tail, "<");
    for (std::size_t end = tail.find('\n'); end <= longestLine; end = tail.find('\n')) {
        const std::string_view whole = tail.substr(0, end);
        const std::string_view text = whole.substr(0, end - (whole.ends_with('\r') ? 1 : 0));
        const bool plain = !(coloured && contains(text, "\x1b")) && (!segmented || endOfSegment(text) == text.size());
        ScannedLine& scanned = lines.emplace_back(Line{whole, plain ? scanLine(text) : ScannedLine()}).scanned;
        scanned.shape = hashOfText(scanned.line.prefixed() ? scanned.line.body : scanned.text, true);
        tail.remove_prefix(end + 1);
    }
}

} // namespace ringside
