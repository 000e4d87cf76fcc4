#include "core/analyse/part_limits.h"

#include "core/analyse/expectation.h"
#include "core/analyse/platform.h"

namespace ringside {

PartLimits partLimitsOf(const RunState& run, const Profile& profile, const std::string& collective, bool ownPorts)
{
    // A host that has fewer ranks than the rest must not take the band away from them.
    RunState alike{.start = run.start, .hosts = run.hosts, .backend = run.backend};
    std::map<std::size_t, int> ranksOn;
    int most = 1;
    for (const RankState& rank : run.ranks)
        most = std::max(most, ++ranksOn[rank.place.host]);
    std::ranges::copy_if(run.ranks, std::back_inserter(alike.ranks),
                         [&](const RankState& rank) { return ranksOn[rank.place.host] == most; });

    Profile whole = profile;
    whole.ranks.split = Split::None;
    const bool banded = bandModelOf(run) != BandModel::None && profile.ranks.perGpu == 1;
    Platform alone = banded ? promisedPlatform(alike, whole, true) : Platform();
    Platform rail = alone;
    alone.hosts = 1;
    rail.nics = ownPorts ? rail.nics / most : std::min(rail.nics, 1.0);
    std::tie(rail.hosts, rail.gpusPerHost) = std::pair(2, 1);
    const auto aloneBand = bandFor(alone, collective, "");
    const auto railBand = bandFor(rail, collective, "RING");

    PartLimits limits;
    if (railBand)
        limits.railPossibleGBps = railBand->high * (1 - profile.isolation.tolerancePercent / 100);
    if (aloneBand && profile.limits.failBelowBand)
        std::tie(limits.aloneGBps, limits.aloneBytes) = std::pair(aloneBand->low, sizeNeededFor(*aloneBand, most));
    if (railBand && profile.limits.failBelowBand)
        std::tie(limits.railGBps, limits.railBytes) = std::pair(railBand->low, sizeNeededFor(*railBand, 2));

    // For `accept` the floor is the whole cluster's, which all rails carry together, and NVLink too in a domain.
    limits.railFloorGBps = profile.limits.minBusGBps;
    if (profile.task == TaskKind::Accept && most > 1 && bandModelOf(run) == BandModel::Nccl)
        limits.railFloorGBps = railBand ? std::min(limits.railFloorGBps / (ownPorts ? most : 1), railBand->low) : 0;
    return limits;
}

} // namespace ringside
