#pragma once

#include "core/engine/remote_programs.h"

namespace ringside {

// The steps of another benchmark under its own launcher. The launcher's daemons are started through the agents, so the
// hosts need no SSH to each other, and nothing outlives the run.
class ToolSteps {
public:
    // Adds them to the group, which it must outlive.
    ToolSteps(RankDriver& driver, RankGroup& group, RemotePrograms& programs);

private:
    [[nodiscard]] std::optional<Refusal> checkSurveys(const std::vector<ToolStep>& steps) const;
    [[nodiscard]] LaunchRequest request() const;
    [[nodiscard]] RankCommand commandOf(int rank) const;
    void planLaunches(const std::vector<ToolStep>& steps);
    void launch();
    void checkEnd();
    int execOn(std::size_t host, const Strings& arguments);
    void see(const Output& output);
    void see(std::size_t host, const Reading& reading);
    void take(Row row);
    void noteMeasuring();

    RankDriver& m_driver;
    RankGroup& m_group;
    RemotePrograms& m_programs;
    const JobHosts& m_target;
    const Plan& m_plan;
    const ToolAdapter& m_adapter;
    LaunchLine m_line;
    std::vector<Strings> m_prefixes; // of each rank's command
    ToolStep m_step;
    int m_launchId = 0;
    int m_speaker = 0;
    std::size_t m_rows = 0; // of this step
    bool m_echoing = false;
    std::vector<int> m_falseFirstRanks; // ranks that take themselves for the first
    std::map<std::size_t, std::uint64_t> m_traffic;
};

} // namespace ringside
