#pragma once

#include "core/config/network_choice.h"
#include "core/engine/rank_driver.h"
#include "core/tools/launch_line.h"

namespace ringside {

// The desk's side of the program services: scratch folders on the hosts in play, programs run there, and reports
// fetched back. The driver's end ends it all.
class RemotePrograms {
public:
    RemotePrograms(RankDriver& driver, RankGroup& group);

    // Looks for the programs, the launcher and the profiler on every host.
    void addSurvey(const Strings& programs, const char* folders);
    [[nodiscard]] Survey surveyOf(std::size_t host) const;
    // The profiler's words for each rank. Refuses the group when there can be none.
    std::vector<Strings> profilerPrefixes();
    void addFetchingReports();
    // Says what was fetched.
    [[nodiscard]] Finding describeReports() const;

    int start(std::size_t host, Exec order);
    [[nodiscard]] const Ran* endOf(int id) const { return m_ends.contains(id) ? &m_ends.at(id) : nullptr; }
    // A step that runs one order on each host, until all have ended.
    void addOnEachHost(const std::function<Exec(std::size_t host)>& orderFor);
    // The address that the host's test traffic would use.
    [[nodiscard]] ChosenInterface interfaceOf(std::size_t host) const;
    [[nodiscard]] const std::string& prefix() const { return m_prefix; }

    std::function<void(const std::string& lines)> onPrinted; // by anything but the survey
    std::function<void(const RemoteShell&)> onRemoteShell;

private:
    void hear(std::size_t host, const AgentMessage& message);

    RankDriver& m_driver;
    RankGroup& m_group;
    const JobHosts& m_target;
    const Plan& m_plan;
    std::string m_prefix;
    int m_lastId = 0;
    int m_lastSurveyId = 0;
    std::map<int, Ran> m_ends;
    std::map<std::size_t, std::string> m_surveys;
    std::set<std::string> m_reports;
};

} // namespace ringside
