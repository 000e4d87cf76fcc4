#include "core/diagnose/log_diagnoser.h"

#include <cstring>

namespace ringside {
namespace {

constexpr std::size_t memorySlots = 1 << 14;
constexpr std::size_t mostQuotes = 4;
constexpr std::uint64_t mostCaptured = 256;
// Errors lighter than this are catch-alls, which yield to any other reading of the same line.
constexpr int catchAll = 20;

// Eight bytes at a time. With `blindToNumbers`, a digit counts the same as any other.
std::uint64_t hashOf(std::string_view text, bool blindToNumbers)
{
    constexpr std::uint64_t ones = 0x0101010101010101;
    std::uint64_t hash = text.size() * 2 + (blindToNumbers ? 1 : 0);
    for (std::size_t at = 0; at < text.size(); at += 8) {
        std::uint64_t word = 0;
        if (text.size() >= 8) // the last word overlaps the one before
            std::memcpy(&word, text.data() + std::min(at, text.size() - 8), 8);
        else
            std::memcpy(&word, text.data(), text.size());
        const std::uint64_t offset = word ^ (ones * '0');
        const std::uint64_t digits = ~(((offset & (ones * 0x7f)) + ones * 0x76) | offset) & (ones * 0x80);
        word &= blindToNumbers ? ~((digits >> 7U) * 0x0f) : ~0ULL;
        hash = (hash ^ word) * 0x9e3779b97f4a7c15;
        hash ^= hash >> 32U;
    }
    return hash;
}

// Every sign that cares for a number's value has one of these words.
bool numbersMayMatter(std::string_view text)
{
    const std::string small = lower(text);
    return std::ranges::any_of(
        std::array{"err", "fail", "status", "xid", "signal", "code", "nccl_", "nvls", "->", "mlx", "ib0", "ecc", "pmi"},
        [&](const char* word) { return contains(small, word); });
}

std::vector<SignMatch> withoutCatchAlls(std::vector<SignMatch> matches)
{
    const auto isCatchAll = [](const SignMatch& match) {
        return !match.cause->clue && match.sign->severity != Severity::Info && match.sign->weight < catchAll;
    };
    if (std::ranges::any_of(matches, [&](const SignMatch& match) { return !match.cause->clue && !isCatchAll(match); }))
        std::erase_if(matches, isCatchAll);
    return matches;
}

bool broke(const std::optional<RunStatus>& ending)
{
    return ending == RunStatus::Failed || ending == RunStatus::Stalled;
}

// Remembered by a hash of the text, since logs repeat themselves.
const std::vector<SignMatch>& matchesOf(std::string_view text)
{
    thread_local std::vector<std::pair<std::uint64_t, std::vector<SignMatch>>> memory(memorySlots);
    const std::uint64_t loose = hashOf(text, true);
    if (memory[loose % memorySlots].first == loose)
        return memory[loose % memorySlots].second;
    const std::uint64_t exact = hashOf(text, false);
    if (memory[exact % memorySlots].first == exact)
        return memory[exact % memorySlots].second;
    const std::uint64_t hash = numbersMayMatter(text) ? exact : loose;
    return (memory[hash % memorySlots] = {hash, withoutCatchAlls(matchSigns(text))}).second;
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
    : m_parser({[this](std::string_view text, const LinePlace& place, const Speaker& speaker, bool again) {
                    examine(text, place, speaker, again);
                },
                [this](const JobFacts& job, std::vector<Row> rows) { conclude(job, std::move(rows)); },
                [this](OwnLine line) { take(std::move(line)); }})
{
}

void LogDiagnoser::examine(std::string_view text, const LinePlace& place, const Speaker& speaker, bool again)
{
    const std::vector<SignMatch>& matches = matchesOf(text);
    m_order += again ? 0 : 1;
    for (const SignMatch& match : matches) {
        const auto known = again ? m_hits.find(match.sign) : m_hits.end();
        if (known == m_hits.end() && !(again && match.sign->weight < catchAll))
            record(match, text, place, speaker);
    }
}

void LogDiagnoser::record(const SignMatch& match, std::string_view text, const LinePlace& place, const Speaker& speaker)
{
    Hit& hit = m_hits[match.sign];
    if (hit.count >= mostCaptured && (match.cause->clue || match.sign->severity == Severity::Info))
        return; // only that it was seen matters
    const bool newHost = !speaker.host.empty() && hit.hosts.size() < 4096 && !has(hit.hosts, speaker.host);
    const bool telling =
        match.cause->blamesPeer || match.cause->id == "connect-trouble" || contains(match.sign->match, "(?P<");
    if (hit.count == 0 || (telling && (newHost || hit.count < mostCaptured))) {
        const Captures captures =
            telling || contains(match.sign->match, "(") ? capturesOf(*match.sign, text) : Captures();
        hit.complaints.emplace(speaker.host, captures.peer);
        if (!captures.peer.empty())
            addOnce(hit.peers, captures.peer);
        hit.ranks.insert(captures.ranks.begin(), captures.ranks.end());
        if (!captures.host.empty())
            addOnce(hit.namedHosts, captures.host);
        if (hit.count == 0)
            std::tie(hit.match, hit.order, hit.first) = std::tuple(match, m_order, captures);
    }
    if (hit.count == 0 || (newHost && hit.quotes.size() < mostQuotes))
        hit.quotes.push_back(place.quote());
    ++hit.count;
    if (newHost)
        hit.hosts.emplace_back(speaker.host);
    if (speaker.rank >= 0 && hit.ranks.size() < 4096)
        hit.ranks.insert(speaker.rank);
    if (speaker.process >= 0)
        hit.processes.insert(speaker.process);
}

void LogDiagnoser::conclude(const JobFacts& job, std::vector<Row> rows)
{
    Observations logged = observeLog(JobEvidence(job, m_hits), m_own && (m_diagnosis.ending || !m_finishing));
    Findings findings;
    if (m_own)
        std::ranges::move(logged, std::back_inserter(m_logged));
    else
        findings = rank(std::move(logged));
    m_diagnosis.relevant = m_diagnosis.relevant || !m_hits.empty() || !job.tool.empty() || job.rows != 0 ||
                           !job.ranks.empty() || job.concluded || !job.processes.empty();
    m_hits.clear();
    for (Row& row : rows) {
        row.section = m_tables;
        m_diagnosis.rows.push_back(std::move(row));
    }
    m_tables += rows.empty() ? 0 : 1;
    if (const int interest = (hasError(findings) ? 2 : 0) + (job.ranks.empty() ? 0 : 1); interest > m_keptJobInterest) {
        m_keptJobInterest = interest;
        m_diagnosis.job = job;
    }
    addRanked(m_diagnosis.findings, std::move(findings));
}

void LogDiagnoser::take(OwnLine line)
{
    m_own = m_own || line.index() != 0;
    if (auto* observation = std::get_if<Observation>(&line);
        observation != nullptr && m_seenByAgents.size() < mostCaptured)
        m_seenByAgents.push_back(std::move(*observation));
    if (const auto* ending = std::get_if<RunStatus>(&line); ending != nullptr && !broke(m_diagnosis.ending))
        m_diagnosis.ending = *ending;
}

Diagnosis LogDiagnoser::finish()
{
    m_finishing = true;
    m_parser.finish();
    m_diagnosis.relevant = m_diagnosis.relevant || m_own;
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
        findings.insert(findings.begin(), noFaultFound(m_diagnosis.job, m_diagnosis.job.concluded ||
                                                                            m_diagnosis.ending == RunStatus::Passed));
    if (m_parser.rowsLeftOut() != 0)
        findings.push_back(makeFinding("test-skipped",
                                       phrase("Only the first %1 results were kept; %2 more were checked and left out.",
                                              m_diagnosis.rows.size(), m_parser.rowsLeftOut()),
                                       {}));
    return std::move(m_diagnosis);
}

} // namespace ringside
