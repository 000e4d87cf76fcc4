// Rules about the reports of NCCL's RAS.

#include "core/diagnose/job_evidence.h"

namespace ringside {
namespace {

using RasRanks = std::vector<RasFacts::Rank>;

auto processOf(const RasFacts::Rank& rank)
{
    return std::tuple(rank.node, rank.pid, rank.gpu);
}

// RAS numbers a rank within its communicator.
int rankInJob(const JobEvidence& evidence, const RasFacts::Rank& rank, const std::string& host)
{
    const JobFacts& job = evidence.job;
    for (const ProcessFacts& process : job.processes)
        if (process.host == host && process.pid == rank.pid && process.ranks.size() == 1)
            return process.ranks.front();
    const auto listed = std::ranges::find(job.ras.world, processOf(rank), processOf);
    if (listed != job.ras.world.end() && evidence.hostOf({"", listed->rank}) == host)
        return listed->rank;
    const bool onlyOneThere =
        evidence.hostOf({"", rank.rank - 1}) != host && evidence.hostOf({"", rank.rank + 1}) != host;
    return evidence.hostOf({"", rank.rank}) == host && onlyOneThere ? rank.rank : -1;
}

void blameRasRanks(const JobEvidence& evidence, const RasRanks& ranks, Finding& finding)
{
    std::set<decltype(processOf({}))> seen;
    for (const RasFacts::Rank& rank : ranks) {
        if (!seen.insert(processOf(rank)).second)
            continue;
        const std::string host = evidence.job.hostAt(rank.node);
        addOnce(finding.hosts, host);
        addOnce(finding.parts, compose("%1:gpu%2", host, rank.gpu));
        if (const int number = rankInJob(evidence, rank, host); number >= 0)
            addOnce(finding.ranks, number);
        if (finding.evidence.size() < 4)
            finding.evidence.push_back(rank.quote);
    }
}

// Ahead in one collective and behind in another, in the same communicator.
bool findOtherCollective(const JobEvidence& evidence, Observations& all)
{
    const auto& lags = evidence.job.ras.lags;
    for (const RasFacts::Lag& one : lags) {
        for (const RasFacts::Lag& other : lags) {
            if (one.communicator != other.communicator || one.ahead.empty() || one.ahead.size() * 2 > one.ranks ||
                !std::ranges::equal(one.ahead, other.behind, {}, processOf, processOf))
                continue;
            Observation& added = observe(all, "collective-mismatch", {}, Confidence::Medium);
            if (one.ahead.size() * 2 < one.ranks)
                blameRasRanks(evidence, one.ahead, added.finding);
            added.weight = 41;
            added.finding.evidence = {one.ahead.front().quote, other.behind.front().quote};
            added.finding.summary =
                phrase("RAS shows that some ranks%1 launched another kind of collective than their peers.",
                       onHosts(added.finding.hosts));
            return true;
        }
    }
    return false;
}

// Those that are ahead somewhere wait there, which is why they are behind elsewhere.
void findLaggards(const JobEvidence& evidence, Observations& all)
{
    const RasFacts& ras = evidence.job.ras;
    std::set<decltype(processOf({}))> waiting;
    for (const RasFacts::Lag& lag : ras.lags)
        std::ranges::transform(lag.ahead, std::inserter(waiting, waiting.end()), processOf);
    RasRanks behind;
    for (const RasFacts::Lag& lag : ras.lags)
        std::ranges::copy_if(lag.behind, std::back_inserter(behind),
                             [&](const RasFacts::Rank& rank) { return !waiting.contains(processOf(rank)); });
    const bool stuck = evidence.holds("collective-timeout") || !evidence.job.placedRanks.empty();
    Observation& added = observe(all, "rank-absent", {}, stuck ? Confidence::High : Confidence::Low);
    Finding suspects;
    blameRasRanks(evidence, behind, suspects);
    added.weight = 37;
    added.finding.evidence = suspects.evidence;
    if (ras.mismatch.line != 0)
        added.finding.evidence.insert(added.finding.evidence.begin(), ras.mismatch);
    // Sends and receives are not counted, so a pipeline's later stages are behind too.
    if (suspects.hosts.size() == 1) {
        added.finding.hosts = suspects.hosts;
        if (suspects.parts.size() == 1 && suspects.ranks.size() <= 1)
            std::tie(added.finding.ranks, added.finding.parts) = std::pair(suspects.ranks, suspects.parts);
    } else {
        added.finding.confidence = std::max(added.finding.confidence, Confidence::Medium);
    }
    added.finding.summary =
        phrase("RAS shows that some ranks%1 have launched fewer collectives than others.%2", onHosts(suspects.hosts),
               !stuck ? phrase(" That is a fault only if it stays so.")
               : suspects.hosts.size() > 1
                   ? phrase(" It does not count sends and receives, so some of them may only be waiting.")
                   : Phrase());
    if (evidence.holds("progress") && !evidence.holds("failure|given-up"))
        added.finding.severity = Severity::Warning;
}

} // namespace

void examineRas(const JobEvidence& evidence, bool callsKnown, Observations& all)
{
    const RasFacts& ras = evidence.job.ras;
    if (ras.missing.empty()) {
        if (!ras.lags.empty() && !callsKnown && !findOtherCollective(evidence, all))
            findLaggards(evidence, all);
        return;
    }
    // It takes RAS a minute to call a process dead.
    const bool ended = ras.dead || evidence.find("host-out-of-memory") != nullptr;
    Observation& added = observe(all, ended ? "peer-exited" : "rank-stuck", {}, Confidence::Medium);
    blameRasRanks(evidence, ras.missing, added.finding);
    added.weight = 43;
    added.finding.summary =
        ended ? phrase("RAS finds that a process%1 has ended.", onHosts(added.finding.hosts))
              : phrase("A process%1 does not answer RAS: it is suspended or stuck, or its host is cut off.",
                       onHosts(added.finding.hosts));
}

} // namespace ringside
