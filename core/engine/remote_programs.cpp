#include "core/engine/remote_programs.h"

#include "core/base/resources.h"
#include "core/base/shell_words.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"

namespace ringside {

RemotePrograms::RemotePrograms(RankDriver& driver, RankGroup& group)
    : m_driver(driver),
      m_group(group),
      m_target(driver.target),
      m_plan(driver.plan),
      m_prefix("/tmp/ringside-" + randomHex(8))
{
    std::map<std::size_t, std::vector<int>> ranks;
    for (std::size_t rank = 0; rank < m_plan.ranks.size(); ++rank)
        ranks[m_plan.ranks[rank].host].push_back(static_cast<int>(rank));
    for (const auto& [host, own] : ranks)
        driver.session.send(host, OpenScratch{m_prefix, host, own});
    group.listeners.emplace_back([this](std::size_t host, const AgentMessage& message) { hear(host, message); });
}

void RemotePrograms::hear(std::size_t host, const AgentMessage& message)
{
    if (const auto* printed = std::get_if<Printed>(&message)) {
        if (printed->id <= m_lastSurveyId && m_surveys[host].size() < mebibyte)
            m_surveys[host] += printed->lines;
        else if (onPrinted)
            onPrinted(printed->lines);
    } else if (const auto* ran = std::get_if<Ran>(&message); ran != nullptr && ran->id <= m_lastId) {
        m_ends[ran->id] = *ran;
        m_group.noteProgress();
    } else if (const auto* shell = std::get_if<RemoteShell>(&message);
               shell != nullptr && onRemoteShell && host == m_plan.ranks.front().host) {
        onRemoteShell(*shell);
    } else if (const auto* part = std::get_if<ReportPart>(&message)) {
        // The name is made here, so that a host cannot choose where the desk writes.
        const bool known = has(std::array{".nsys-rep", ".qdrep", ".qdstrm", ".ncu-rep"}, part->suffix);
        if (!known || part->ofRank < 0 || part->ofRank >= std::ssize(m_plan.ranks))
            return;
        const std::string name = compose("%1rank-%2%3", m_driver.logPrefix, part->ofRank, part->suffix);
        m_reports.insert(name);
        m_driver.writer.appendReport(name, fromHex(part->hex).value_or(""));
        m_group.noteProgress();
    }
}

int RemotePrograms::start(std::size_t host, Exec order)
{
    order.id = ++m_lastId;
    m_driver.session.send(host, order);
    return order.id;
}

void RemotePrograms::addOnEachHost(const std::function<Exec(std::size_t host)>& orderFor)
{
    const auto startAll = [this, orderFor] {
        for (const std::size_t host : m_target.included)
            start(host, orderFor(host));
    };
    const auto busyHosts = [this] {
        Strings busy;
        int id = m_lastId - static_cast<int>(m_target.included.size());
        for (const std::size_t host : m_target.included)
            if (!m_ends.contains(++id))
                busy.push_back(m_target[host].label);
        return busy;
    };
    m_group.steps.push_back({startAll, [busyHosts] { return busyHosts().empty(); }, busyHosts});
}

void RemotePrograms::addSurvey(const Strings& programs, const char* folders)
{
    const Profile& profile = m_target.job.profile;
    const std::string script = compose("programs=%1 hint=%2 folders=%3 launcher=%4 profiler=%5\n%6",
                                       shellQuote(join(programs, " ")), shellQuote(profile.tool.path),
                                       shellQuote(folders), shellQuote(programs.empty() ? "" : profile.tool.launcher),
                                       nameOf(profile.tool.profiler), resource("survey.sh"));
    addOnEachHost([this, script](std::size_t host) {
        m_lastSurveyId = m_lastId + 1;
        return Exec{0, {}, {"sh", "-c", script}, m_target.variablesToSet(host)};
    });
}

Survey RemotePrograms::surveyOf(std::size_t host) const
{
    Survey survey;
    for (const std::string& line : splitWords(m_surveys.contains(host) ? m_surveys.at(host) : "", "\n"))
        if (const std::size_t space = line.find(' '); space != std::string::npos)
            survey[line.substr(0, space)] = line.substr(space + 1);
    return survey;
}

ChosenInterface RemotePrograms::interfaceOf(std::size_t host) const
{
    const auto chosen = chooseInterfaces(m_target[host].facts.value(), m_target.variablesOn(host));
    return chosen.empty() || m_target.included.size() == 1 ? ChosenInterface{"lo", "127.0.0.1/8"} : chosen.front();
}

std::vector<Strings> RemotePrograms::profilerPrefixes()
{
    std::vector<Strings> prefixes;
    for (const RankPlace& place : m_plan.ranks) {
        const std::string report =
            scratch::rankFolder(m_prefix, static_cast<int>(prefixes.size())) + "/" + scratch::report;
        const auto words = profilerPrefix(m_target.job.profile.tool.profiler, surveyOf(place.host), m_plan.ranks.size(),
                                          interfaceOf(m_plan.ranks.front().host).bareAddress(), report);
        const std::string& label = m_target[place.host].label;
        if (!words) {
            m_group.refuse({{makeFinding(surveyOf(place.host)["profiler"].empty() ? "tool-not-found"
                                                                                  : "profiler-serializes-collective",
                                         phrase("On %1, %2.", label, words.error().message), {label})}});
            return {};
        }
        prefixes.push_back(*words);
    }
    return prefixes;
}

void RemotePrograms::addFetchingReports()
{
    addOnEachHost([](std::size_t) { return Exec{.sendReports = true}; });
}

Finding RemotePrograms::describeReports() const
{
    if (m_reports.empty())
        return makeFinding("profile-missing", phrase("The profiler wrote no report."), {});
    return makeFinding("profile-saved",
                       phrase("The run folder has %1 under profiles/. Times under a profiler are no benchmark results.",
                              excerpt(join({m_reports.begin(), m_reports.end()}, ", "), 200)),
                       {});
}

} // namespace ringside
