#include "core/analyse/workload.h"

namespace ringside {
namespace {

constexpr int layers = 4;

// One group for each key, of the ranks that have it. A group of one rank exchanges nothing.
std::vector<std::size_t> addGroups(Workload& workload, const std::string& kind, const std::vector<std::size_t>& keys)
{
    std::map<std::size_t, std::vector<int>> members;
    for (std::size_t rank = 0; rank < keys.size(); ++rank)
        members[keys[rank]].push_back(static_cast<int>(rank));
    std::vector<std::size_t> added;
    for (const auto& [key, ranks] : members) {
        if (ranks.size() < 2)
            continue;
        added.push_back(workload.groups.size());
        workload.groups.push_back({members.size() == 1 ? kind : compose("%1 %2", kind, added.size()), kind, ranks});
    }
    return added;
}

} // namespace

Workload typicalWorkload(WorkloadKind kind, const std::vector<RankPlace>& ranks, DataType type, std::uint64_t bytes)
{
    using enum Collective;
    Workload workload{static_cast<int>(ranks.size())};
    std::vector<std::size_t> hosts;
    std::vector<std::size_t> rails;
    for (const RankPlace& place : ranks) {
        rails.push_back(!hosts.empty() && hosts.back() == place.host ? rails.back() + 1 : 0);
        hosts.push_back(place.host);
    }
    const std::vector<std::size_t> everyone(ranks.size());
    const auto addLayers = [&](const std::vector<std::pair<const std::vector<std::size_t>*, Collective>>& steps) {
        for (int layer = 0; layer < layers; ++layer)
            for (const auto& [groups, collective] : steps)
                for (const std::size_t group : *groups)
                    workload.calls.push_back(
                        {group, collective, type,
                         shapeOf(collective, type, bytes, static_cast<int>(workload.groups[group].ranks.size()))
                             .count});
    };
    // Forward through the layers, and then back.
    if (kind == WorkloadKind::Fsdp) {
        const auto shards = addGroups(workload, "shards", everyone);
        addLayers({{&shards, AllGather}});
        addLayers({{&shards, AllGather}, {&shards, ReduceScatter}});
    } else if (kind == WorkloadKind::Moe) {
        const auto experts = addGroups(workload, "experts", everyone);
        addLayers({{&experts, AllToAll}, {&experts, AllToAll}});
        addLayers({{&experts, AllToAll}, {&experts, AllToAll}});
    } else {
        const bool insideHosts = std::ranges::max(rails) > 0;
        const auto tensor = addGroups(workload, "tensor", insideHosts ? hosts : everyone);
        const auto data = insideHosts ? addGroups(workload, "data", rails) : std::vector<std::size_t>();
        addLayers({{&data, AllGather}, {&tensor, AllReduce}, {&tensor, AllReduce}});
        addLayers({{&data, AllGather}, {&tensor, AllReduce}, {&tensor, AllReduce}, {&data, ReduceScatter}});
    }
    workload.recordedUs.resize(workload.calls.size());
    return workload;
}

} // namespace ringside
