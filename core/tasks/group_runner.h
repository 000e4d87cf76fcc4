#pragma once

#include "core/engine/rank_driver.h"

namespace ringside {

using Group = std::vector<int>; // ranks of the plan

struct GroupOutcome {
    std::optional<Row> mean;
    double peak = 0;
    Phrase problem; // why there is no result

    [[nodiscard]] double rate() const { return mean ? mean->rate() : 0; }
};

// Measures disjoint groups of a plan's ranks at the same time, and keeps what their agents and logs said.
class GroupRunner {
public:
    GroupRunner(const JobHosts& target, RunWriter& writer, const Plan& plan);

    // Repeats the sweep for about `seconds`, and at least once. One outcome for each group; none when the run was
    // stopped.
    std::vector<GroupOutcome> run(const std::vector<Group>& groups, const Sweep& sweep, double seconds);

    // The largest message that fits on every rank that has started.
    [[nodiscard]] std::uint64_t room(const Sweep& sweep) const;
    // Hosts that the agents themselves saw fail: lost, with a link that went down, or with the only rank of its
    // group that died or was suspended.
    [[nodiscard]] Findings witnessed() const;
    // What the logs said in any group.
    [[nodiscard]] const Findings& diagnosed() const { return m_diagnosed; }

private:
    void addMeasuringFor(RankGroup& group, const Sweep& sweep, double seconds, const std::vector<Row>& rows);
    void takeFindings(const RankGroup& group);

    const JobHosts& m_target;
    RankDriver m_driver;
    Findings m_diagnosed;
    Findings m_ownFailures;
};

} // namespace ringside
