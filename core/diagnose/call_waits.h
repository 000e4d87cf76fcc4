#pragma once

#include "core/diagnose/call_index.h"

namespace ringside {

// Ranks that wait in the same call. Thousands may share one, so the graph's nodes are calls and not ranks.
struct WaitingCall {
    const TracedCall* call = nullptr;
    std::vector<int> ranks;
    std::vector<int> awaited;  // they have not reached it, as far as is known
    std::vector<int> finished; // they are past it
    std::vector<int> partners; // the other ends of transfers that both have reached
};

// Follows each rank's oldest unfinished call, across groups and pipelines, to those who wait on nobody.
class CallWaits {
public:
    explicit CallWaits(const CallIndex& index);

    // The call that the rank waits in, or null.
    [[nodiscard]] const WaitingCall* callOf(int rank) const;
    // The calls, nearest to these ranks first.
    [[nodiscard]] std::vector<const WaitingCall*> byDistanceFrom(const std::vector<int>& ranks) const;
    // Calls that wait for each other in a ring, if there is one.
    [[nodiscard]] std::vector<const WaitingCall*> cycle() const;

    std::vector<WaitingCall> calls;
    // The ends of the chains.
    std::vector<int> idle; // with nothing under way
    std::vector<int> withoutDump;
    std::vector<int> notStarted; // queued a call that its peers have started
    std::vector<int> leftBehind; // alone in a call that its peers have finished
    std::vector<const WaitingCall*> joinedByAll;
    std::vector<std::pair<const TracedCall*, const TracedCall*>> unequalTransfers;

private:
    void followCollective(WaitingCall& waiting);
    void followTransfers(WaitingCall& waiting);
    [[nodiscard]] bool hasDoneItsPart(const TracedCall& own, int peer) const;
    void findEnds();

    const CallIndex& m_index;
    std::map<int, std::size_t> m_callOfRank;
};

} // namespace ringside
