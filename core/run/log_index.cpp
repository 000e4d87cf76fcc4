#include "core/run/log_index.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

namespace ringside {
namespace {

// A longer line is shown in pieces.
constexpr std::size_t longestShown = 8 * kibibyte;
constexpr std::size_t windowBytes = mebibyte;

std::string readAt(int fd, std::uint64_t offset, std::size_t length)
{
    std::string bytes(length, '\0');
    bytes.resize(
        static_cast<std::size_t>(std::max<ssize_t>(pread(fd, bytes.data(), length, static_cast<off_t>(offset)), 0)));
    return bytes;
}

// Programs that fail do not use NCCL's levels.
LogLevel levelOf(const LogLine& line)
{
    if (line.prefixed())
        return line.level;
    const bool failure =
        contains(line.message, " failure") || contains(line.message, "Error") || contains(line.message, "error:");
    return failure ? LogLevel::Error : LogLevel::Output;
}

bool isWarning(std::string_view text)
{
    return (contains(text, "WARN") || contains(text, "rror") || contains(text, "RROR") || contains(text, " failure")) &&
           levelOf(parseLogLine(text)) >= LogLevel::Warn;
}

// As a word of its own, so that node1 is not found in node10, nor 10.0.0.1 in 10.0.0.12.
bool namesHost(std::string_view text, std::string_view host)
{
    const auto joins = [&](std::size_t at) {
        return at < text.size() && (isLetter(text[at]) || isDigit(text[at]) || text[at] == '-' || text[at] == '_');
    };
    for (std::size_t at = text.find(host); at != std::string_view::npos; at = text.find(host, at + 1))
        if ((at == 0 || !joins(at - 1)) && !joins(at + host.size()))
            return true;
    return false;
}

} // namespace

LogFiles::LogFiles(const RunState& run)
{
    for (const LogFile& log : run.logs) {
        m_indexes[log.name] = static_cast<std::uint32_t>(m_files.size());
        m_files.push_back({run.logPath(log.name), run.hostOfRank(log.rank), log.rank});
    }
    for (const RankFacts& rank : run.topology.ranks) {
        m_ranksByDevice.try_emplace({rank.host, rank.device}, rank.rank);
        m_hostsByRank[rank.rank] = rank.host;
    }
    m_hosts.insert(run.start.hosts.begin(), run.start.hosts.end());
}

std::optional<std::uint32_t> LogFiles::indexOf(const std::string& name) const
{
    const auto found = m_indexes.find(name);
    return found != m_indexes.end() ? std::optional(found->second) : std::nullopt;
}

std::pair<std::string_view, int> LogFiles::writerOf(std::uint32_t file, const LogLine& line) const
{
    if (const File& own = m_files.at(file); own.rank >= 0)
        return {own.host, own.rank};
    const Tags tags = stripTags(line.prefixed() ? line.before : line.message);
    std::string_view host = line.host;
    // A table's last number may be glued to the name.
    for (std::size_t cut = 1; !tags.rest.empty() && cut < host.size() && !m_hosts.contains(host); ++cut)
        if (m_hosts.contains(host.substr(cut)))
            host.remove_prefix(cut);
    if (const auto known = m_ranksByDevice.find({std::string(host), line.device});
        known != m_ranksByDevice.end() && tags.rank < 0)
        return {host, known->second};
    if (const auto known = m_hostsByRank.find(tags.rank); known != m_hostsByRank.end())
        return {known->second, tags.rank};
    return {host.empty() ? tags.host : host, tags.rank};
}

ShownLine LogFiles::read(const LineAddress& address) const
{
    const Fd file(open(pathOf(address.file).c_str(), O_RDONLY | O_CLOEXEC));
    const std::string whole =
        printable(replaceAll(withoutColour(readAt(file.get(), address.offset, address.length)), "\r", ""));
    const LogLine line = parseLogLine(whole);
    const auto [host, rank] = writerOf(address.file, line);
    // What stood before the prefix is shown too, unless it is only a tag.
    const bool alone = trim(stripTags(line.before).rest).empty();
    return {
        std::string(host), rank, levelOf(line), subsystemOf(line), alone ? std::string(line.message) : whole, whole};
}

bool LogFiles::passes(std::uint32_t file, std::string_view text, const LogFilter& filter) const
{
    if (!filter.text.empty() && !containsIgnoringCase(text, filter.text))
        return false;
    if (filter.host.empty() && filter.ranks.empty() && filter.leastLevel == LogLevel::Output && !filter.subsystem)
        return true;
    const std::string plain = contains(text, "\x1b") ? withoutColour(text) : std::string();
    const LogLine line = parseLogLine(plain.empty() ? text : plain);
    const auto [host, rank] = writerOf(file, line);
    const LogLevel level = levelOf(line);
    const bool own = (filter.host.empty() || host == filter.host) && (filter.ranks.empty() || has(filter.ranks, rank));
    // The evidence against a host is often in the words of its peers or of the launcher.
    const bool named = !own && !filter.host.empty() && (level == LogLevel::Output || level >= LogLevel::Warn) &&
                       namesHost(line.message, filter.host);
    return (own || named) && level >= filter.leastLevel && (!filter.subsystem || subsystemOf(line) == filter.subsystem);
}

std::uint64_t LogScanner::advance(const LogFiles& files, const Logged& mark, std::vector<LineAddress>& passing)
{
    const auto index = files.indexOf(mark.file);
    const Fd file(index ? open(files.pathOf(*index).c_str(), O_RDONLY | O_CLOEXEC) : -1);
    if (!index || !file)
        return 0;
    Position& position = m_positions[*index];
    const std::uint32_t linesBefore = position.lines;
    const double seconds = mark.atSeconds.value_or(-1);
    const bool inTime = m_filter.fromSeconds <= seconds && seconds <= m_filter.toSeconds;
    while (position.offset < mark.endOffset) {
        // A mark may fall inside a line, which is then read to its end.
        const std::size_t wanted =
            std::min<std::uint64_t>(mark.endOffset - position.offset, windowBytes) + longestShown;
        const std::string window = readAt(file.get(), position.offset, wanted);
        std::string_view rest = window;
        while (!rest.empty() && position.offset < mark.endOffset &&
               (rest.size() >= longestShown || window.size() < wanted)) {
            const std::string_view line =
                rest.substr(0, std::min(rest.substr(0, longestShown).find('\n'), longestShown));
            const bool ends = line.size() < longestShown;
            if (inTime && !trim(line).empty() && files.passes(*index, line, m_filter))
                passing.push_back({position.offset, static_cast<std::uint32_t>(line.size()), position.lines + 1, *index,
                                   static_cast<float>(seconds), isWarning(line)});
            const std::size_t used = std::min(line.size() + (ends ? 1 : 0), rest.size());
            position.lines += ends ? 1 : 0;
            position.offset += used;
            rest.remove_prefix(used);
        }
        if (window.empty())
            break;
    }
    return position.lines - linesBefore;
}

} // namespace ringside
