#pragma once

#include "agent/bench/layout.h"
#include "agent/bench/reporter.h"

#include <functional>

namespace ringside {

// Where a rank stands in its team.
struct TeamPosition {
    int rank = 0;
    int ranks = 1;
};

inline TeamPosition positionIn(const Team& team, int rank)
{
    return {static_cast<int>(std::ranges::find(team.ranks, rank) - team.ranks.begin()),
            static_cast<int>(team.ranks.size())};
}

inline const Team& groupOf(const Measure& plan, int rank)
{
    const auto found = std::ranges::find_if(plan.groups, [&](const Team& team) { return has(team.ranks, rank); });
    return found != plan.groups.end() ? *found : plan.world;
}

// The timed loop of one point.
struct Loop {
    Operation operation;
    std::vector<Buffers> rotation; // call k uses entry k modulo the size
    bool slow = false;             // long enough that each iteration can be watched at no cost

    [[nodiscard]] Buffers pointersOfCall(std::uint64_t call) const { return rotation[call % rotation.size()]; }
};

struct Timing {
    double timeUs = 0; // for one operation
    std::vector<double> iterationsUs;
};

// What a back end does for the sweep, in one rank's process.
class Driver {
public:
    virtual ~Driver() = default;

    virtual Result<Ready> open(const Spawn& spawn) = 0;
    virtual Result<std::string> makeEndpoint() = 0;
    // Connects to the other ranks and allocates the buffers.
    virtual Result<Buffers> join(const Measure& plan) = 0;
    virtual Status leave() = 0;
    // After `join`, connects those of the groups that this rank is in. All ranks take them in the same order.
    virtual Status joinGroups(const std::vector<Team>& groups) = 0;
    // The group that the next operations run in.
    virtual void useGroup(std::size_t index, const Team& group) = 0;

    // Among all ranks, whatever their groups.
    virtual Status barrier() = 0;
    // Returns when the operation is complete on this rank.
    virtual Status runOnce(const Operation& operation, Buffers pointers) = 0;
    // The same through a captured graph, where the back end has them.
    virtual Status runAsGraph(const Operation& operation, Buffers pointers) { return runOnce(operation, pointers); }
    // Meets the other ranks at a barrier, then starts the clock.
    virtual Result<Timing> time(const Loop& loop, const Sweep& sweep) = 0;

    virtual Status write(const std::vector<Segment>& segments) = 0;
    virtual Result<std::uint64_t> countWrong(const std::vector<Segment>& segments) = 0;
};

#define RS_DECLARE_DRIVER(kind, name) Result<std::unique_ptr<Driver>> make##kind##Driver(Reporter& reporter);
RINGSIDE_RANK_BACKENDS(RS_DECLARE_DRIVER)

} // namespace ringside
