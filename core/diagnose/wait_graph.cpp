#include "core/diagnose/wait_graph.h"

#include <set>

namespace ringside {
namespace {

bool isKnown(const Part& part)
{
    return !part.host.empty() || part.rank >= 0;
}

} // namespace

void WaitGraph::add(const Waits& waits)
{
    for (const Wait& wait : waits)
        m_byWaitingHost.emplace(wait.waiter.host, wait);
}

std::vector<Part> WaitGraph::suspectsOf(const Waits& waits) const
{
    std::vector<Part> suspects;
    std::set<Part> visited;
    Waits followed = waits;
    for (std::size_t i = 0; i < followed.size(); ++i) {
        const Part part = followed[i].awaited;
        if (!isKnown(part) || !visited.insert(part).second)
            continue;
        const std::size_t before = followed.size();
        for (auto [entry, end] = m_byWaitingHost.equal_range(part.host); entry != end; ++entry)
            if (const int rank = entry->second.waiter.rank; rank == part.rank || rank < 0 || part.rank < 0)
                followed.push_back(entry->second);
        if (followed.size() == before)
            suspects.push_back(part);
    }
    if (!suspects.empty())
        return suspects;
    std::erase_if(followed, [&](const Wait& wait) {
        return !isKnown(wait.awaited) && !visited.contains({wait.waiter.host}) && !visited.contains(wait.waiter);
    });
    for (const Part& part : visited)
        if (std::ranges::all_of(followed, [&](const Wait& wait) {
                return wait.waiter.host == part.host || wait.awaited.host == part.host;
            }))
            addOnce(suspects, Part{part.host});
    return suspects;
}

} // namespace ringside
