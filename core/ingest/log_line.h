#pragma once

#include "core/base/named_enum.h"

namespace ringside {

enum class LogLevel : std::uint8_t { Output, Trace, Info, Attn, Warn, Error };
constexpr auto enumNames(LogLevel)
{
    return std::array{"output", "trace", "info", "attn", "warn", "error"};
}

// Starts the body of a line of NCCL's own diagnostics, which one rank prints for all.
inline constexpr std::string_view diagnosticsMark = "NCCL DIAG ";

// Starts a value of `nvidia-smi -q` that the parser has joined with its headings.
inline constexpr std::string_view gpuQueryMark = "nvidia-smi -q: ";

// One line taken apart. The views point into the line.
struct LogLine {
    LogLevel level = LogLevel::Output;
    std::string_view before; // what precedes NCCL's prefix: a tag, or output that had no newline yet
    std::string_view host;
    std::int64_t pid = -1;
    int device = -1;
    std::string_view body;    // from the source file's name, or else from "NCCL INFO"
    std::string_view message; // the whole line when there is no prefix

    [[nodiscard]] bool prefixed() const { return !body.empty(); }
};

// Knows the prefixes of NCCL from 2.1 on, of NVSHMEM, and of Ringside's own ranks, wherever in the line they start.
LogLine parseLogLine(std::string_view line);

// What a launcher, a scheduler or a log collector put in front of a line.
struct Tags {
    std::string_view rest;
    std::string_view host;
    int rank = -1;
    int task = -1; // the launcher's number, which is the rank unless each task starts several
};
Tags stripTags(std::string_view line);
std::string withoutColour(std::string_view line);

// The log does not name the subsystem, so this is judged from the message.
enum class Subsystem : std::uint8_t {
    Other,
    Init,
    Bootstrap,
    Env,
    Net,
    Graph,
    Channels,
    Tuning,
    Coll,
    Proxy,
    Nvls,
    Ras
};
constexpr auto enumNames(Subsystem)
{
    return std::array{"other",    "init",   "bootstrap", "env",   "net",  "graph",
                      "channels", "tuning", "coll",      "proxy", "nvls", "ras"};
}
Subsystem subsystemOf(const LogLine& line);

} // namespace ringside
