#pragma once

#include "core/engine/remote_programs.h"

namespace ringside {

// Runs another benchmark under its own launcher. The launcher's daemons are started through the agents, so the hosts
// need no SSH to each other, and nothing outlives the run.
class ToolRun {
public:
    // `log` takes what the launcher prints.
    ToolRun(Session& session, RemotePrograms& programs, const Plan& plan,
            std::function<void(std::size_t, const std::string&)> log);

    // Gives up at the first step that fails. The findings are those that only this can make.
    std::variant<Outcome, Refusal> run();
    void see(const Output& output);
    void see(std::size_t host, const Reading& reading);
    // Nothing for a result that is not the job's.
    [[nodiscard]] std::optional<Row> normalised(Row row);
    [[nodiscard]] Findings findings() const;

private:
    [[nodiscard]] std::optional<Refusal> checkSurveys(const std::vector<ToolStep>& steps) const;
    [[nodiscard]] LaunchRequest request() const;
    [[nodiscard]] RankCommand commandOf(int rank, LauncherKind launcher, Strings words) const;
    Outcome launch(const LaunchLine& line, const std::vector<Strings>& prefixes);

    Session& m_session;
    RemotePrograms& m_programs;
    const Plan& m_plan;
    const ToolAdapter& m_adapter;
    std::function<void(std::size_t, const std::string&)> m_log;
    ToolStep m_step;
    int m_speaker = 0;
    std::size_t m_rows = 0;
    std::vector<int> m_falseFirstRanks; // ranks that take themselves for the first
    std::map<std::size_t, std::uint64_t> m_traffic;
    std::optional<Finding> m_failure;
};

} // namespace ringside
