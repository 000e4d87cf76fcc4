#include "core/analyse/stretch.h"

#include "core/base/statistics.h"
#include "core/base/units.h"

#include <span>

namespace ringside {
namespace {

bool lasts(std::span<const CycleRate> part, const std::vector<CycleRate>& all)
{
    const auto seconds = [](std::span<const CycleRate> cycles) {
        return cycles.back().atSeconds.value_or(0) - cycles.front().atSeconds.value_or(0);
    };
    const std::size_t fewest = &part.back() == &all.back() ? 2 : 3;
    return part.size() >= fewest && seconds(part) >= std::min(1.0, seconds(all) / 10);
}

} // namespace

std::vector<CycleRate> ratesByCycle(const std::vector<const Row*>& rows, double (*rateOf)(const Row&))
{
    std::map<std::uint64_t, CycleRate> best;
    for (const Row* row : rows) {
        CycleRate& cycle = best.try_emplace(row->cycle, CycleRate{row->cycle, row->atSeconds}).first->second;
        cycle.rate = std::max(cycle.rate, rateOf(*row));
    }
    std::vector<CycleRate> cycles;
    std::ranges::transform(best, std::back_inserter(cycles), [](const auto& entry) { return entry.second; });
    return cycles;
}

std::optional<Stretch> stretchBelow(const std::vector<CycleRate>& cycles, double least)
{
    const auto slow = [&](const CycleRate& cycle) { return cycle.rate < least; };
    std::span<const CycleRate> longest;
    for (auto end = cycles.begin(); end != cycles.end();) {
        const auto begin = std::find_if(end, cycles.end(), slow);
        end = std::find_if_not(begin, cycles.end(), slow);
        if (const std::span<const CycleRate> part(begin, end); part.size() > longest.size() && lasts(part, cycles))
            longest = part;
    }
    if (longest.empty())
        return std::nullopt;
    Values rates;
    std::ranges::transform(longest, std::back_inserter(rates), &CycleRate::rate);
    Stretch stretch{medianOf(rates), {}};
    if (longest.size() == cycles.size())
        return stretch;
    stretch.when = &longest.back() == &cycles.back()
                       ? phrase("from cycle %1 on", longest.front().cycle + 1)
                       : phrase("in cycles %1 to %2", longest.front().cycle + 1, longest.back().cycle + 1);
    if (const auto at = longest.front().atSeconds)
        stretch.when = phrase("%1, %2 into the run", stretch.when, formatDuration(*at));
    return stretch;
}

} // namespace ringside
