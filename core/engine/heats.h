#pragma once

#include "core/engine/planner.h"
#include "core/run/run_folder.h"

namespace ringside {

using Group = std::vector<int>; // ranks of the plan

struct HeatResult {
    std::optional<Row> best;
    Phrase problem;

    // Zero for a group that failed.
    [[nodiscard]] double rate() const { return best ? best->rate() : 0; }
};

// Runs disjoint groups of ranks at the same time, again and again. The ranks stay up between heats; those of a group
// that fails or hangs are killed, and started again when they are next needed.
class Heats {
public:
    // The plan must have its spawns.
    Heats(Session& session, RunWriter& writer, Plan plan);
    ~Heats();
    Heats(const Heats&) = delete;
    Heats& operator=(const Heats&) = delete;

    // One result for each group, or none when the run was stopped.
    std::vector<HeatResult> run(const std::vector<Group>& groups, const Sweep& sweep);

private:
    enum class Step { Clearing, Starting, Meeting, Measuring, Leaving, Over };
    struct Lane;

    void advance(Lane& lane);
    void giveUp(Lane& lane, const Phrase& problem);
    [[nodiscard]] Phrase failureIn(const Lane& lane) const;
    [[nodiscard]] double patience(std::size_t over, std::size_t lanes) const;
    [[nodiscard]] bool all(const Group& group, bool (*condition)(const LiveRank&)) const;

    Session& m_session;
    RunWriter& m_writer;
    Plan m_plan;
    std::map<int, bool> m_alive; // of the ranks that were ever started
    std::map<int, Lane*> m_lanes;
    double m_longestSeconds = 0; // of the groups that have finished
};

} // namespace ringside
