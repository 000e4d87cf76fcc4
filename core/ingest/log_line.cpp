#include "core/ingest/log_line.h"

#include "core/ingest/character_set.h"

namespace ringside {
namespace {

constexpr std::size_t nowhere = std::string_view::npos;

constexpr CharacterSet isHostCharacter("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.");
constexpr CharacterSet isTimePart("0123456789-:.,/TZ+");

std::size_t skipBack(std::string_view text, std::size_t end, const auto& belongs)
{
    while (end > 0 && belongs(text[end - 1]))
        --end;
    return end;
}

std::size_t skipOver(std::string_view text, std::size_t start, const auto& belongs)
{
    while (start < text.size() && belongs(text[start]))
        ++start;
    return start;
}

struct Marker {
    std::size_t start = nowhere;
    std::size_t end = 0;
    LogLevel level = LogLevel::Output;
};

// INFO, ATTN and WARN all hold an N, and few other words in a log have a capital one.
Marker findInfoOrWarn(std::string_view line, std::size_t firstN)
{
    for (std::size_t at = firstN; at != nowhere; at = line.find('N', at + 1)) {
        const bool info = at >= 1 && line.substr(at - 1).starts_with("INFO");
        const std::string_view word = !info && at >= 3 ? line.substr(at - 3, 4) : "";
        const std::size_t start = at - (info ? 1 : 3);
        if ((!info && word != "WARN" && word != "ATTN") || start == 0 || !isSpace(line[start - 1]) ||
            (start + 4 < line.size() && !isSpace(line[start + 4])))
            continue;
        const std::string_view left = line.substr(0, skipBack(line, start, isSpace));
        const LogLevel level = info ? LogLevel::Info : word == "ATTN" ? LogLevel::Attn : LogLevel::Warn;
        for (const std::string_view tool : {"NCCL", "NVSHMEM", "CCOM", "RCCL", "RINGSIDE", "TCP"})
            if (left.ends_with(tool))
                return {left.size() - tool.size(), start + 4, level};
        // Before 2.4 the tool's name is missing, and only the prefix vouches for the line.
        if (contains(left, " [") && std::ranges::count(left, ':') >= 2 &&
            (left.ends_with(']') || contains(left, ".cu:") || contains(left, ".h:")))
            return {start, start + 4, level};
    }
    return {};
}

Marker findMarker(std::string_view line)
{
    const std::size_t first = line.find('N');
    if (first == nowhere)
        return {};
    if (line.substr(first).starts_with("NCCL INFO ")) // nearly every line
        return {first, first + 9, LogLevel::Info};
    const std::size_t nccl = line.find("NCCL ", first);
    if (const std::size_t at = line.find(diagnosticsMark, nccl); at != nowhere)
        return {at, at + diagnosticsMark.size(), LogLevel::Info};
    if (const Marker marker = findInfoOrWarn(line, first); marker.start != nowhere)
        return marker;
    if (line.starts_with("RINGSIDE ERROR"))
        return {0, 14, LogLevel::Error};
    if (nccl == nowhere && !contains(line, "VSHMEM"))
        return {};
    for (std::size_t at = first; at != nowhere; at = line.find('N', at + 1))
        for (const std::string_view word : {"NCCL TRACE", "NCCL CALL", "NVSHMEM TRACE"})
            if (line.substr(at).starts_with(word))
                return {at, at + word.size(), LogLevel::Trace};
    return {};
}

// Reads HOST:PID:TID backwards from `end`, and returns where it starts.
std::size_t readIdentity(std::string_view line, std::size_t end, LogLine& parsed)
{
    const std::size_t thread = skipBack(line, end, isDigit);
    if (thread == end || thread < 2 || line[thread - 1] != ':')
        return nowhere;
    const std::size_t pid = skipBack(line, thread - 1, isDigit);
    if (pid == thread - 1 || pid < 2 || line[pid - 1] != ':' || thread - pid > 11)
        return nowhere;
    const std::size_t host = skipBack(line, pid - 1, isHostCharacter);
    parsed.host = line.substr(host, pid - 1 - host);
    parsed.pid = 0;
    for (const char digit : line.substr(pid, thread - 1 - pid))
        parsed.pid = parsed.pid * 10 + (digit - '0');
    return host;
}

// These return the length of a tag at the start of the text, or 0.
std::size_t timestampLength(std::string_view text)
{
    std::size_t end = skipOver(text, 0, isTimePart);
    if (end == 10 && text[4] == text[7] && !isDigit(text[4]) && text.substr(end).starts_with(' '))
        end = skipOver(text, end + 1, isTimePart); // a date, then the time
    if (end == 3 || end == 0)                      // ctime: "Thu Feb  6 10:10:03 2025"
        return text.size() > 24 && text[3] == ' ' && text[7] == ' ' && text[13] == ':' && text[16] == ':' &&
                       text[19] == ' '
                   ? 24
                   : 0;
    return isDigit(text[0]) && text.substr(0, end).find(':') < text.substr(0, end).rfind(':') &&
                   (end == text.size() || isSpace(text[end]) || text[end] == '[')
               ? end
               : 0;
}

// Open MPI's "host:01234" and UCX's "host:12 :0", but not a logger's "core.py:586".
std::string_view hostBeforePid(std::string_view text)
{
    const std::string_view host = text.substr(0, skipOver(text, 0, isHostCharacter));
    const std::size_t digits = skipOver(text, host.size() + 1, isDigit) - host.size() - 1;
    if (!text.substr(host.size()).starts_with(':') || digits == 0 || std::ranges::none_of(host, isLetter) ||
        host.ends_with(".py"))
        return {};
    const std::string_view rest = trim(text.substr(host.size() + 1 + digits));
    return (rest.empty() && digits >= 5) ||
                   (rest.size() > 1 && rest[0] == ':' && isDigit(rest[1]) && isLetter(host.front()))
               ? host
               : std::string_view();
}

std::size_t bracketLength(std::string_view text, Tags& tags)
{
    const std::size_t close = text.substr(0, 120).find(text[0] == '[' ? ']' : ')');
    if (close == nowhere || (text[0] == '(' && !contains(text.substr(0, close), "pid=")))
        return 0;
    const std::string_view inside = text.substr(1, close - 1);
    const std::string_view number = inside.substr(skipBack(inside, inside.size(), isDigit));
    const std::string_view name = inside.substr(0, inside.size() - number.size());
    std::size_t end = close + 1;
    const bool openMpi = text.substr(end).starts_with("<std");
    const int value = number.size() < 8 ? static_cast<int>(parseInteger(number).value_or(-1)) : -1;
    if (name == "rank")
        tags.rank = value;
    else if (((openMpi && name.ends_with(',')) || name.empty()) && tags.task < 0)
        tags.task = value;
    else if (const std::size_t address = inside.find(", ip="); address != nowhere)
        tags.host = inside.substr(address + 5); // Ray
    else if (const std::string_view host = hostBeforePid(inside); !host.empty())
        tags.host = host;
    if (openMpi)
        end = std::min(text.find('>', end), text.size() - 1) + 1;
    return end + (text.substr(end).starts_with(':') ? 1 : 0);
}

// Programs, devices and exceptions put their own names before a colon too.
bool looksLikeHost(std::string_view word)
{
    if (std::ranges::none_of(word, isDigit) && !contains(word, "-"))
        return false;
    for (const std::string_view other :
         {"nvidia-", "nccl-", "rccl-", "python", "mlx4", "mlx5", "Error",      "Exception", "Warning", "_perf",  "c10",
          ".py",     ".cc",   ".cpp",  ".sh",    ".so",  "oom-", "slurmstepd", "GPU",       "CPU",     "OpenSSH"})
        if (contains(word, other) && !contains(word, "worker") && !contains(word, "launcher"))
            return false;
    return !contains(word, "_") && !word.starts_with('-');
}

std::size_t labelLength(std::string_view text, Tags& tags)
{
    const std::size_t end = skipOver(text, 0, isHostCharacter);
    const std::string_view word = text.substr(0, end);
    if (const std::size_t bar = skipOver(text, end, isSpace);
        end > 0 && bar > end && text.substr(bar).starts_with("| ") && isLetter(text[0]) && isDigit(word.back()))
        return bar + 1; // docker compose
    if (end == 0 || !text.substr(end).starts_with(':') || (end + 1 < text.size() && !isSpace(text[end + 1])))
        return 0;
    if (const auto rank = word.size() < 8 ? parseInteger(word) : std::nullopt)
        tags.task = tags.task < 0 ? static_cast<int>(*rank) : tags.task; // srun
    else if (looksLikeHost(word) || trim(text.substr(end + 1)).starts_with("Test "))
        tags.host = word; // pdsh, and nccl-tests' own failures
    else
        return 0;
    return end + 1;
}

} // namespace

LogLine parseLogLine(std::string_view line)
{
    LogLine parsed;
    const Marker marker = findMarker(line);
    if (marker.start == nowhere) {
        parsed.message = line;
        return parsed;
    }
    parsed.level = marker.level;
    parsed.message = line.substr(skipOver(line, marker.end, isSpace));

    if (line.substr(marker.start).starts_with(diagnosticsMark)) { // after HOST:PID alone
        const std::size_t prefix =
            skipBack(line, skipBack(line, marker.start, isSpace), [](char c) { return !isSpace(c); });
        parsed.before = line.substr(0, prefix);
        parsed.body = line.substr(marker.start);
        return parsed;
    }
    // Backwards over "(function)", "file:line", a time and "[device]".
    std::size_t bodyStart = marker.start;
    std::size_t prefixStart = nowhere;
    for (std::size_t words = 0, start = marker.start; words < 5 && start > 0 && prefixStart == nowhere; ++words) {
        const std::size_t end = skipBack(line, start, isSpace);
        start = skipBack(line, end, [](char c) { return !isSpace(c); });
        const std::string_view word = line.substr(start, end - start);
        if (word.size() >= 3 && word.size() <= 5 && word.front() == '[' && word.back() == ']') {
            parsed.device = word.size() == 3 && isDigit(word[1])
                                ? word[1] - '0'
                                : static_cast<int>(parseInteger(word.substr(1, word.size() - 2)).value_or(-1));
        } else if (parsed.device >= 0 ||
                   (words == 0 && marker.level == LogLevel::Trace && std::ranges::count(word, ':') >= 2)) {
            prefixStart = readIdentity(line, end, parsed);
            break;
        } else if (marker.level != LogLevel::Info &&
                   (word.starts_with('(') || (!word.empty() && isDigit(word.back())))) {
            bodyStart = start;
        } else {
            break;
        }
    }
    parsed.before = line.substr(0, std::min(prefixStart, bodyStart));
    parsed.body = line.substr(bodyStart);
    return parsed;
}

Tags stripTags(std::string_view line)
{
    Tags tags{line, {}, -1};
    for (int stacked = 0; stacked < 6; ++stacked) {
        const std::string_view text = tags.rest.substr(skipOver(tags.rest, 0, isSpace));
        if (text.empty() || text[0] == '#')
            break;
        std::size_t length = text[0] == '[' || text[0] == '(' ? bracketLength(text, tags)
                             : text[0] == '>'                 ? 1
                                                              : timestampLength(text);
        if (length == 0)
            length = labelLength(text, tags);
        if (length == 0)
            break;
        tags.rest = text.substr(length);
    }
    return tags;
}

std::string withoutColour(std::string_view line)
{
    std::string plain;
    plain.reserve(line.size());
    for (std::size_t escape = line.find('\x1b'); escape != nowhere; escape = line.find('\x1b')) {
        plain += line.substr(0, escape);
        std::size_t end = escape + 1;
        if (line.substr(end).starts_with('['))
            end = skipOver(line, end + 1, [](char c) { return c >= ' ' && c <= '?'; });
        else if (line.substr(end).starts_with(']')) // a window title
            end = std::min(line.find('\a', end), line.size());
        else if (line.substr(end).starts_with('('))
            ++end;
        line.remove_prefix(std::min(end + 1, line.size()));
    }
    return plain.append(line);
}

Subsystem subsystemOf(const LogLine& line)
{
    using enum Subsystem;
    constexpr std::array<std::pair<std::string_view, Subsystem>, 28> hints{
        {{" via ", Channels}, {"opCount", Coll},       {"Bytes ->", Tuning}, {" set by environment", Env},
         {"ENV/", Env},       {"ootstrap", Bootstrap}, {"NET/Plugin", Net},  {"NET/IB", Net},
         {"NET/Socket", Net}, {"NET/OFI", Net},        {"NET plugin", Net},  {"network", Net},
         {"socket", Net},     {"TCP INFO", Net},       {"NVLS", Nvls},       {"RAS ", Ras},
         {"roxy", Proxy},     {"TUNER", Tuning},       {" |", Tuning},       {"Connected ", Channels},
         {"Channel ", Graph}, {"Ring ", Graph},        {"Tree", Graph},      {"Pattern ", Graph},
         {"GPU/", Graph},     {"CPU/", Graph},         {"] - ", Graph},      {"===", Graph}}};
    if (!line.prefixed())
        return Other;
    const auto* hint = std::ranges::find_if(hints, [&](const auto& entry) { return contains(line.body, entry.first); });
    return hint != hints.end() ? hint->second : Init;
}

} // namespace ringside
