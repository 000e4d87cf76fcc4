#include "core/engine/log_watch.h"

#include "core/run/run_state.h"

namespace ringside {
namespace {

// A rank that was seen to die outweighs whatever its peers then logged.
int weightOf(const Finding& finding)
{
    constexpr int seenToDie = 64;
    return finding.cause == "peer-exited" && !finding.ranks.empty() ? seenToDie : findCause(finding.cause).weight;
}

Findings flattened(Findings findings)
{
    for (std::size_t i = 0; i < findings.size(); ++i)
        for (Finding& consequence : std::exchange(findings[i].consequences, {}))
            findings.push_back(std::move(consequence));
    return findings;
}

// The log's version has the lines; the agents know better who was at fault, where they saw it happen.
void mergeSame(Finding& observed, Finding logged)
{
    if (!observed.evidence.empty() && (observed.cause != "peer-exited" || observed.ranks.empty()))
        std::swap(observed, logged);
    if (observed.hosts.empty())
        observed.hosts = logged.hosts;
    for (Evidence& evidence : logged.evidence)
        if (evidence.line != 0)
            observed.evidence.push_back(std::move(evidence));
}

} // namespace

void LogWatch::add(const Output& output, const std::string& host)
{
    if (m_closed)
        return;
    LogParser& parser = m_diagnoser.parser();
    if (!m_sources.contains(output.rank))
        m_sources[output.rank] = parser.addSource(m_filePrefix + rankLogName(output.rank), host, output.rank);
    parser.feed(m_sources[output.rank], output.lines);
}

void LogWatch::addLauncher(const std::string& file, const std::string& lines)
{
    constexpr int noRank = -1;
    if (!m_sources.contains(noRank))
        m_sources[noRank] = m_diagnoser.parser().addSource(file);
    if (!m_closed)
        m_diagnoser.parser().feed(m_sources[noRank], lines);
}

Variables LogWatch::variables() const
{
    Variables variables;
    for (const ProcessFacts& process : m_diagnoser.parser().job().processes)
        for (const auto& [name, stated] : process.variables)
            variables[name] = stated.value;
    return variables;
}

Findings LogWatch::combine(Findings observed, RunStatus status)
{
    const bool broke = status == RunStatus::Failed || status == RunStatus::Stalled;
    for (Finding& logged : flattened(m_diagnoser.finish().findings)) {
        const bool noise = logged.cause == "unexplained-error" ||
                           (!broke && (logged.cause == "harmless-lines" || logged.cause == "peer-exited"));
        if (!broke)
            logged.severity = std::max(logged.severity, Severity::Warning);
        if (const auto same = std::ranges::find(observed, logged.cause, &Finding::cause); same != observed.end())
            mergeSame(*same, std::move(logged));
        else if (!noise)
            observed.push_back(std::move(logged));
    }
    std::ranges::stable_sort(observed, std::less(),
                             [](const Finding& finding) { return std::pair(finding.severity, -weightOf(finding)); });

    Findings findings;
    for (Finding& finding : observed) {
        const bool consequence =
            !findings.empty() && finding.severity == Severity::Error && weightOf(finding) < specificWeight;
        (consequence ? findings.front().consequences : findings).push_back(std::move(finding));
    }
    return findings;
}

} // namespace ringside
