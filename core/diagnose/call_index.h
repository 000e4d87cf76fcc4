#pragma once

#include "core/ingest/traces.h"

namespace ringside {

// The dumps of one moment of one job, arranged to ask where each rank stands.
class CallIndex {
public:
    enum class Position { NotEntered, Pending, Finished, Unknown };
    // The members' calls of one collective.
    using Meeting = std::vector<const TracedCall*>;

    explicit CallIndex(const Traces& all);

    // Null without a dump that can be used.
    [[nodiscard]] const RankTrace* traceOf(int rank) const;
    // The rank's oldest unfinished call; of a batch, all its members.
    [[nodiscard]] std::vector<const TracedCall*> headOf(int rank) const;
    [[nodiscard]] Position positionOf(int rank, const TracedCall& collective) const;
    // No rank can finish it before all have entered it.
    [[nodiscard]] bool needsEveryone(const TracedCall& call) const { return m_needsEveryone[call.operation]; }
    [[nodiscard]] bool differ(const TracedCall& a, const TracedCall& b) const;
    [[nodiscard]] Strings stackOf(const TracedCall& call) const;

    const Traces& traces;
    std::map<int, const RankTrace*> usable;
    std::vector<int> ofAnotherJob;
    std::vector<int> takenEarlier;                         // their peers have finished calls that they have not entered
    std::vector<std::map<std::int32_t, Meeting>> meetings; // by group and sequence

private:
    struct Reach {
        std::int64_t entered = -1;
        std::int64_t finished = -1;
        bool whole = false; // it has entered no more
    };

    void setAsideOtherJobs();
    void setAsideEarlierAttempts();
    void setAsideEarlierDumps();
    void measureReach(int rank, const RankTrace& trace);

    std::map<int, std::map<std::uint32_t, Reach>> m_reach; // by rank and group
    std::map<int, std::vector<const TracedCall*>> m_heads;
    std::vector<bool> m_needsEveryone; // by name
    std::vector<bool> m_needsEqualSizes;
};

} // namespace ringside
