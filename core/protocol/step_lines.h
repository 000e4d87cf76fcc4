#pragma once

// How one Slurm step carries the streams of all its agents. srun gives its input to every task, so an order is a line
// "MARK TASKS KINDbytes" that names its tasks as "0-3,7". A task's output arrives in pieces of at most 1,024 bytes,
// each with a label and a newline added, so a task cuts its own: "~KINDbytes".

#include "core/base/text.h"

#include <set>

namespace ringside {

enum class StepKind : char {
    Node = 'N',  // from a task: it is ready, on this node
    Start = 'S', // to a task: start the supervisor
    Line = 'L',  // the bytes and a newline
    Piece = 'P', // the bytes alone
    Errors = 'W',
    End = 'X',
};

inline constexpr char stepPieceMark = '~';

inline void appendStepPieces(std::string& wire, StepKind kind, std::string_view bytes)
{
    constexpr std::size_t longest = 960;
    do {
        const std::size_t newline = bytes.substr(0, longest).find('\n');
        const std::string_view piece = bytes.substr(0, std::min(newline, longest));
        const bool endsLine = newline != std::string_view::npos;
        wire.append({stepPieceMark, static_cast<char>(endsLine && kind == StepKind::Piece ? StepKind::Line : kind)})
            .append(piece)
            .append(1, '\n');
        bytes.remove_prefix(piece.size() + (endsLine ? 1 : 0));
    } while (!bytes.empty());
}

inline std::string taskRanges(const std::set<int>& tasks)
{
    Strings ranges;
    for (auto task = tasks.begin(); task != tasks.end();) {
        const int first = *task;
        int last = first;
        while (++task != tasks.end() && *task == last + 1)
            ++last;
        ranges.push_back(std::to_string(first) + (last == first ? "" : "-" + std::to_string(last)));
    }
    return join(ranges, ",");
}

inline bool rangesHold(std::string_view ranges, std::int64_t task)
{
    return std::ranges::any_of(split(ranges, ','), [&](std::string_view range) {
        const std::size_t dash = range.find('-');
        return parseInteger(range.substr(0, dash)).value_or(INT64_MAX) <= task &&
               task <= parseInteger(range.substr(dash + 1)).value_or(-1);
    });
}

} // namespace ringside
