#pragma once

#include "core/config/network_choice.h"
#include "core/engine/planner.h"
#include "core/run/run_folder.h"
#include "core/tools/launch_line.h"

namespace ringside {

// The desk's side of the program services: scratch folders on the hosts in play, programs run there, and reports
// fetched back. Session::abort ends it all.
class RemotePrograms {
public:
    RemotePrograms(Session& session, RunWriter& writer, const Plan& plan, std::string logPrefix);

    // Takes the program services' messages.
    void hear(std::size_t host, const AgentMessage& message);
    // Looks for the programs, the launcher and the profiler on every host.
    Outcome survey(const Strings& programs, const char* folders);
    [[nodiscard]] Survey surveyOf(std::size_t host) const;
    // The profiler's words for each rank.
    [[nodiscard]] std::variant<std::vector<Strings>, Refusal> profilerPrefixes() const;
    // The finding says what was fetched.
    Finding fetchReports();

    int start(std::size_t host, Exec order);
    [[nodiscard]] const Ran* endOf(int id) const { return m_ends.contains(id) ? &m_ends.at(id) : nullptr; }
    Outcome await(const std::vector<int>& ids);
    // The address that the host's test traffic would use.
    [[nodiscard]] ChosenInterface interfaceOf(std::size_t host) const;
    [[nodiscard]] const std::string& prefix() const { return m_prefix; }

    std::function<void(std::size_t host, const std::string& lines)> onPrinted; // by anything but the survey
    std::function<void(const RemoteShell&)> onRemoteShell;

private:
    Session& m_session;
    RunWriter& m_writer;
    const Plan& m_plan;
    std::string m_logPrefix;
    std::string m_prefix;
    int m_lastId = 0;
    int m_lastSurveyId = 0;
    std::map<int, Ran> m_ends;
    std::map<std::size_t, std::string> m_surveys;
    std::set<std::string> m_reports;
};

} // namespace ringside
