#include "core/diagnose/causes.h"
#include "core/report/drawing.h"

namespace ringside {
namespace {

struct StandingStyle {
    const char* colour;
    Phrase word;
};

StandingStyle styleOf(CallStanding standing)
{
    return std::array<StandingStyle, 7>{{{"", {}},
                                         {seriesColours[2], phrase("finished")},
                                         {seriesColours[0], phrase("waits")},
                                         {seriesColours[4], phrase("not started")},
                                         {seriesColours[1], phrase("not there")},
                                         {seriesColours[3], phrase("differs")},
                                         {"faint", phrase("no record")}}}
        .at(static_cast<std::size_t>(standing));
}

} // namespace

Drawing drawCalls(const RunState& run, double width)
{
    constexpr double labelWidth = 200;
    constexpr double pitch = 24;
    constexpr std::size_t mostRows = 60;
    Drawing drawing;
    if (!run.traced || run.traced->calls.empty())
        return drawing;
    const Traced& traced = *run.traced;
    const double cell = std::clamp((width - labelWidth) / static_cast<double>(traced.calls.size()), 84.0, 170.0);
    const auto characters = static_cast<std::size_t>(cell / Drawing::characterWidth) - 1;
    const auto leftOf = [&](std::size_t column) { return labelWidth + cell * static_cast<double>(column); };
    for (std::size_t column = 0; column < traced.calls.size(); ++column) {
        const CallColumn& call = traced.calls[column];
        const double middle = leftOf(column) + cell / 2;
        drawing.labels.push_back({middle, 12, excerpt(call.operation, characters), "ink", true, true});
        drawing.labels.push_back({middle, 27, call.sequence ? compose("#%1", *call.sequence) : "", "ink", true});
        drawing.labels.push_back({middle, 42, excerpt(call.group, characters), "faint", true});
    }
    double y = 54;
    for (const RankRow& row : std::span(traced.rows).first(std::min(traced.rows.size(), mostRows))) {
        const std::string who =
            describeRanks(row.ranks).local() + (row.hosts.empty() ? "" : "  " + listNames(row.hosts));
        drawing.labels.push_back(
            {0, y + pitch / 2, excerpt(who, 26), row.culprit ? "alarm" : "ink", false, row.culprit});
        for (std::size_t column = 0; column < std::min(row.standings.size(), traced.calls.size()); ++column) {
            const auto [colour, word] = styleOf(row.standings[column]);
            const CallColumn& call = traced.calls[column];
            drawing.boxes.push_back(
                {leftOf(column) + 1,
                 y + 1,
                 cell - 2,
                 pitch - 2,
                 word.empty() ? "card" : colour,
                 "",
                 word.empty() ? "" : compose("%1\n%2, %3: %4", who, call.operation, call.group, word.local()),
                 {row.hosts.size() == 1 ? row.hosts.front() : "", "", row.ranks.size() == 1 ? row.ranks.front() : -1}});
            drawing.labels.push_back(
                {leftOf(column) + cell / 2, y + pitch / 2, word.local(), "#ffffff", true, row.culprit});
        }
        y += pitch;
    }
    if (traced.rows.size() > mostRows)
        drawing.labels.push_back({0, (y += pitch) - pitch / 2,
                                  localText("More rows are in the JSON: %1.", traced.rows.size() - mostRows), "faint"});
    drawing.width = std::max(width, leftOf(traced.calls.size()));
    drawing.height = y + 6;
    return drawing;
}

} // namespace ringside
