#pragma once

#include "core/engine/rank_group.h"
#include "core/run/run_folder.h"

namespace ringside {

// Takes disjoint groups of a plan's ranks through their steps at the same time, keeps their logs, and gives each group
// its verdict. Ranks stay up from one run to the next; those of a group that fails or stalls are killed.
class RankDriver {
public:
    static constexpr int launcher = -1; // has a log as a rank has

    // With `resume`, the session's ranks are the plan's, and are running.
    RankDriver(const JobHosts& hosts, RunWriter& runWriter, const Plan& rankPlan, std::string prefix,
               bool resume = false);
    // Ends everything that the agents have started, unless the ranks are to stay.
    ~RankDriver();
    RankDriver(const RankDriver&) = delete;
    RankDriver& operator=(const RankDriver&) = delete;

    // Returns when each group has its conclusion.
    void run(std::deque<RankGroup>& groups);
    void letRanksStay() { m_staying = true; }
    // `group` reads the lines too, if there is one.
    void log(RankGroup* group, int rank, const std::string& lines);

    const JobHosts& target;
    Session& session;
    RunWriter& writer;
    const Plan& plan;
    const std::string logPrefix;

private:
    void hear(std::size_t host, int rank, const AgentMessage& message);
    // `looked` is when the inbox was last read, so that a desk that was held up does not blame the ranks.
    void advance(RankGroup& group, Clock::time_point looked, double patienceSeconds);
    // Of silence, whatever the patience: for a driver that starts, or for RDMA to time out.
    [[nodiscard]] double secondsAlwaysAllowed(const RankGroup& group) const;
    [[nodiscard]] bool hasFailed(const RankGroup& group) const;
    void showSilence(RankGroup& group, double quietSeconds);
    // For a test that the user stopped while it was silent.
    std::optional<Finding> diagnoseSilence(RankGroup& group);
    void conclude(RankGroup& group, RunStatus status, double patienceSeconds);

    std::map<int, RankGroup*> m_open; // by rank
    double m_longestSeconds = 0;      // of the groups that have finished
    bool m_staying = false;
};

} // namespace ringside
