#include "core/diagnose/log_diagnoser.h"
#include "core/ingest/sections.h"

namespace ringside {
namespace {

constexpr std::size_t mostObserved = 256;

bool broke(const std::optional<RunStatus>& ending)
{
    return ending == RunStatus::Failed || ending == RunStatus::Stalled;
}

Finding noFaultFound(const JobFacts& job, bool finished)
{
    Finding finding =
        makeFinding("none", phrase("The test ran to its end, and nothing in the log points to a fault."), {});
    if (!job.footers.empty())
        finding.evidence = {job.footers.front()};
    if (!finished) {
        finding.summary = phrase("Nothing in the log points to a fault. It has no end marker, so it does not prove "
                                 "that the job was healthy.");
        finding.confidence = Confidence::Low;
    }
    return finding;
}

} // namespace

LogDiagnoser::LogDiagnoser()
    : m_parser({[this](std::string_view text, const LinePlace& place, const Speaker& speaker, bool again,
                       std::uint64_t shape) { m_collector.examine(text, place, speaker, again, shape); },
                [this](const JobFacts& job, std::vector<Row> rows) { conclude(job, std::move(rows)); },
                std::bind_front(&LogDiagnoser::take, this)})
{
}

void LogDiagnoser::conclude(const JobFacts& job, std::vector<Row> rows)
{
    const Hits hits = m_collector.take();
    const JobEvidence evidence(job, hits);
    Traced picture;
    Observations logged = observeLog(evidence, m_own && (m_diagnosis.ending || !m_finishing), picture);
    if (m_diagnosis.traced.rows.empty())
        m_diagnosis.traced = std::move(picture);
    Findings findings;
    if (m_own)
        std::ranges::move(logged, std::back_inserter(m_logged));
    else
        findings = rank(std::move(logged));
    m_allFinished = m_allFinished && (job.concluded || (job.banners.empty() && rows.empty()));
    m_diagnosis.hosts.insert(evidence.hosts.begin(), evidence.hosts.end());
    for (const RasFacts::Rank& rank : job.ras.world)
        m_diagnosis.mentioned.insert(job.hostAt(rank.node));
    for (const auto& [sign, hit] : hits) {
        m_diagnosis.mentioned.insert(hit.peers.begin(), hit.peers.end());
        m_diagnosis.mentioned.insert(hit.namedHosts.begin(), hit.namedHosts.end());
        for (const auto& [speaker, source] : hit.speakers)
            m_diagnosis.mentioned.insert(speaker.host);
    }
    if (!rows.empty() && !m_own)
        m_diagnosis.sections.push_back(sectionOf(job, m_tables));
    for (Row& row : rows) {
        row.section = m_tables;
        m_diagnosis.rows.push_back(std::move(row));
    }
    m_tables += rows.empty() ? 0 : 1;
    if (const int interest = (hasError(findings) ? 4 : 0) + (job.ranks.empty() ? 0 : 2) + (job.concluded ? 1 : 0);
        interest > m_keptJobInterest) {
        m_keptJobInterest = interest;
        m_diagnosis.job = job;
    }
    addRanked(m_diagnosis.findings, std::move(findings));
}

void LogDiagnoser::take(OwnLine line)
{
    m_own = m_own || line.index() != 0;
    if (auto* observation = std::get_if<Observation>(&line);
        observation != nullptr && m_seenByAgents.size() < mostObserved)
        m_seenByAgents.push_back(std::move(*observation));
    if (const auto* ending = std::get_if<RunStatus>(&line); ending != nullptr && !broke(m_diagnosis.ending))
        m_diagnosis.ending = *ending;
}

Diagnosis LogDiagnoser::finish()
{
    m_finishing = true;
    m_parser.finish();

    const bool survived = m_diagnosis.ending && !broke(m_diagnosis.ending);
    Observations all = std::move(m_seenByAgents);
    for (Observation& one : m_logged) {
        if (survived)
            one.finding.severity = std::max(one.finding.severity, Severity::Warning);
        if (!survived || !has(std::array{"unexplained-error", "harmless-lines", "peer-exited"}, one.finding.cause))
            all.push_back(std::move(one));
    }
    Findings& findings = m_diagnosis.findings;
    addRanked(findings, rank(std::move(all)));
    if (broke(m_diagnosis.ending) && !hasError(findings))
        addRanked(findings, {makeFinding("unexplained-error", phrase(findCause("unexplained-error").summary, ""), {})});
    if (findings.empty() || findings.front().severity == Severity::Info)
        findings.insert(findings.begin(), noFaultFound(m_diagnosis.job, (m_diagnosis.job.concluded && m_allFinished) ||
                                                                            m_diagnosis.ending == RunStatus::Passed));
    if (m_parser.rowsLeftOut() != 0)
        findings.push_back(makeFinding("test-skipped",
                                       phrase("Only the first %1 results were kept; %2 more were checked and left out.",
                                              m_diagnosis.rows.size(), m_parser.rowsLeftOut()),
                                       {}));
    return std::move(m_diagnosis);
}

} // namespace ringside
