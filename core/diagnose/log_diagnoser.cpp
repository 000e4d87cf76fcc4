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

void mergeInto(Findings& all, Findings more)
{
    for (Finding& finding : more) {
        const auto same = std::ranges::find_if(
            all, [&](const Finding& own) { return own.cause == finding.cause && own.severity == finding.severity; });
        if (same == all.end()) {
            all.push_back(std::move(finding));
            continue;
        }
        for (const std::string& host : finding.hosts)
            addOnce(same->hosts, host);
        if (same->evidence.size() < 8 && !finding.evidence.empty() && finding.severity != Severity::Info)
            same->evidence.push_back(finding.evidence.front());
    }
}

} // namespace

LogDiagnoser::LogDiagnoser(bool live)
    : m_live(live),
      m_parser({[this](std::string_view text, const LinePlace& place, const Speaker& speaker, bool again) {
                    examine(text, place, speaker, again);
                },
                [this](const JobFacts& job, std::vector<Row> rows) { conclude(job, std::move(rows)); }}),
      m_memory(memorySlots)
{
}

const std::vector<SignMatch>& LogDiagnoser::matchesOf(std::string_view text)
{
    const std::uint64_t loose = hashOf(text, true);
    if (m_memory[loose % memorySlots].hash == loose)
        return m_memory[loose % memorySlots].matches;
    const std::uint64_t exact = hashOf(text, false);
    if (m_memory[exact % memorySlots].hash == exact)
        return m_memory[exact % memorySlots].matches;
    const std::uint64_t hash = numbersMayMatter(text) ? exact : loose;
    return (m_memory[hash % memorySlots] = {hash, withoutCatchAlls(matchSigns(text))}).matches;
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
    const bool telling = match.cause->blamesPeer || match.cause->id == "connect-trouble";
    if (hit.count == 0 || (telling && hit.count < mostCaptured)) {
        const Captures captures =
            telling || contains(match.sign->match, "(") ? capturesOf(*match.sign, text) : Captures();
        if (!captures.peer.empty())
            addOnce(hit.peers, captures.peer);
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
    Findings findings = judge(JobEvidence(job, m_hits), m_live);
    m_diagnosis.relevant = m_diagnosis.relevant || !m_hits.empty() || !job.tool.empty() || job.rows != 0 ||
                           !job.ranks.empty() || job.concluded || !job.processes.empty();
    m_hits.clear();
    for (Row& row : rows) {
        row.section = m_tables;
        m_diagnosis.rows.push_back(std::move(row));
    }
    m_tables += rows.empty() ? 0 : 1;
    if (const int rank = (hasError(findings) ? 2 : 0) + (job.ranks.empty() ? 0 : 1); rank > m_keptJobRank) {
        m_keptJobRank = rank;
        m_diagnosis.job = job;
    }
    mergeInto(m_diagnosis.findings, std::move(findings));
}

Diagnosis LogDiagnoser::finish()
{
    m_parser.finish();
    Findings& findings = m_diagnosis.findings;
    std::ranges::stable_sort(findings, std::less(), &Finding::severity);
    if (!findings.empty() && findings.front().severity != Severity::Info)
        std::erase_if(findings, [](const Finding& finding) { return finding.cause == "none"; });
    if (m_parser.rowsLeftOut() != 0)
        findings.push_back(makeFinding("test-skipped",
                                       phrase("Only the first %1 results were kept; %2 more were checked and left out.",
                                              m_diagnosis.rows.size(), m_parser.rowsLeftOut()),
                                       {}));
    return std::move(m_diagnosis);
}

} // namespace ringside
