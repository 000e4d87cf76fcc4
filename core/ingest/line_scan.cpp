#include "core/ingest/line_scan.h"

#include "core/ingest/program_output.h"
#include "core/ingest/tables.h"

#include <bit>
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
    if (!line.prefixed())
        return {text, line, tagText(text)};
    return {text, line, tagText(line.before), mayHoldPrefix(line.message), kindOfMessage(trim(line.message))};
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

// Sixteen bytes at a time.
std::uint64_t hashOfText(std::string_view text, bool blindToNumbers)
{
    using Bytes = unsigned char __attribute__((vector_size(16)));
    const auto mix = [](std::uint64_t hash, std::uint64_t word) {
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        return hash ^ (hash >> 32U);
    };
    std::array<std::uint64_t, 2> lanes{text.size() * 2 + (blindToNumbers ? 1 : 0), 1};
    const auto add = [&](Bytes bytes) {
        if (blindToNumbers)
            bytes = static_cast<Bytes>(bytes - '0') < 10 ? Bytes{} + '0' : bytes;
        const auto words = std::bit_cast<std::array<std::uint64_t, 2>>(bytes);
        lanes = {mix(lanes[0], words[0]), mix(lanes[1], words[1])};
    };
    Bytes bytes{};
    if (text.size() < sizeof bytes) {
        std::array<char, sizeof bytes> padded{};
        text.copy(padded.data(), padded.size());
        add(std::bit_cast<Bytes>(padded));
    } else {
        for (std::size_t at = 0; at < text.size(); at += sizeof bytes) { // the last load overlaps the one before
            std::memcpy(&bytes, text.data() + std::min(at, text.size() - sizeof bytes), sizeof bytes);
            add(bytes);
        }
    }
    return mix(mix(lanes[0], 0), lanes[1]);
}

// What precedes an INFO message decides all but that message, and a process repeats it on every line.
bool ScannedPiece::scanLikeAnEarlierLine(std::string_view text, ScannedLine& scanned)
{
    constexpr std::string_view marker = "NCCL INFO ";
    const std::size_t body = std::min(text.find('N'), text.size());
    if (!text.substr(body).starts_with(marker))
        return false;
    std::uint32_t& seen = m_lastWithPrefix[hashOfText(text.substr(0, body), false) % m_lastWithPrefix.size()];
    const std::uint32_t earlier = std::exchange(seen, static_cast<std::uint32_t>(lines.size() - 1));
    if (earlier >= seen || !lines[earlier].scanned.text.starts_with(text.substr(0, body + marker.size())))
        return false;
    const ScannedLine& like = lines[earlier].scanned;
    std::string_view message = text.substr(body + marker.size());
    while (!message.empty() && isSpace(message.front()))
        message.remove_prefix(1);
    scanned.text = text;
    scanned.line = like.line;
    scanned.line.before = text.substr(0, like.line.before.size());
    scanned.line.body = text.substr(body);
    scanned.line.message = message;
    scanned.output = like.output;
    scanned.shape = hashOfText(scanned.line.body, true);
    KnownShape& known = m_shapes[scanned.shape % m_shapes.size()];
    if (known.shape != scanned.shape)
        known = {scanned.shape, mayHoldPrefix(message), kindOfMessage(trim(message))};
    scanned.mayHoldPrefix = known.mayHoldPrefix;
    scanned.kind = known.kind;
    return true;
}

void ScannedPiece::scan()
{
    tail = bytes;
    head = tail.substr(0, tail.find('\n') + 1);
    tail.remove_prefix(head.size());
    lines.clear();
    m_words.clear();
    m_words.reserve(bytes.size() / 2); // so that they never move
    const bool coloured = contains(tail, "\x1b");
    const bool segmented = contains(tail, "\r") || contains(tail, "<std");
    for (std::size_t end = tail.find('\n'); end <= longestLine; end = tail.find('\n')) {
        auto& [whole, scanned] = lines.emplace_back();
        whole = tail.substr(0, end);
        tail.remove_prefix(end + 1);
        const std::string_view text = whole.substr(0, end - (whole.ends_with('\r') ? 1 : 0));
        if ((coloured && contains(text, "\x1b")) || (segmented && endOfSegment(text) != text.size()))
            continue;
        if (scanLikeAnEarlierLine(text, scanned))
            continue;
        scanned = scanLine(text);
        if (!scanned.line.prefixed())
            scanned.output.words = appendTableWords(trim(scanned.output.tags.rest), m_words);
        scanned.shape = hashOfText(scanned.line.prefixed() ? scanned.line.body : text, true);
    }
}

} // namespace ringside
