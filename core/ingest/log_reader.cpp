#include "core/base/units.h"
#include "core/ingest/reader.h"

#include <future>

namespace ringside {
namespace {

// The width at which a terminal cut the lines, if the longest ones are all alike and run on without a prefix.
std::size_t wrapWidthOf(std::string_view start)
{
    auto lines = split(start.substr(0, 64 * kibibyte), '\n');
    std::size_t width = 0;
    for (std::string_view& line : lines) {
        line.remove_suffix(line.ends_with('\r') ? 1 : 0);
        width = std::max(width, line.size());
    }
    int continued = 0;
    int notContinued = 0;
    for (std::size_t i = 0; i + 1 < lines.size(); ++i) {
        if (lines[i].size() != width || lines[i + 1].empty())
            continue;
        const bool logLine = parseLogLine(lines[i]).prefixed();
        const Strings next = splitWords(lines[i + 1]);
        const bool row = next.size() >= 8 && parseInteger(next[0]) && parseInteger(next[1]);
        if (logLine || lines[i].starts_with('#'))
            ++(row || parseLogLine(lines[i + 1]).prefixed() || lines[i + 1].starts_with('#') ? notContinued
                                                                                             : continued);
    }
    return width >= 40 && width <= 250 && continued >= 3 && continued > 2 * notContinued ? width : 0;
}

Status readLines(const InputText& text, LogParser& parser)
{
    parser.setWrapWidth(text.source, wrapWidthOf(text.start));
    // A second thread reads and scans the next piece while this one is parsed. A small file is not worth a thread.
    const auto policy =
        text.start.size() < 64 * kibibyte ? std::launch::deferred : std::launch::async | std::launch::deferred;
    std::array<ScannedPiece, 2> pieces;
    pieces[0].scan(text.next());
    for (std::size_t turn = 0; !pieces.at(turn).bytes.empty(); turn = 1 - turn) {
        auto ahead = std::async(policy, [&] { pieces.at(1 - turn).scan(text.next()); });
        parser.feed(text.source, pieces.at(turn));
        ahead.get();
    }
    return success;
}

} // namespace

Reader makeLogReader()
{
    return {[](std::string_view) { return true; }, readLines};
}

} // namespace ringside
