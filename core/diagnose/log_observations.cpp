#include "core/diagnose/job_evidence.h"
#include "core/ingest/log_line.h"

namespace ringside {
namespace {

Observation observationOf(const JobEvidence& evidence, const Hit& hit)
{
    const auto [cause, sign] = hit.match;
    Finding finding = makeFinding(cause->id, {sign->says.empty() ? cause->summary : sign->says, hit.first.groups}, {});
    finding.summary.arguments.emplace(finding.summary.arguments.begin());
    Strings named;
    for (const std::string& host : hit.namedHosts)
        addOnce(named, evidence.job.hostAt(host));
    for (const int rank : hit.ranks)
        if (const auto known = evidence.job.ranks.find(rank);
            contains(sign->match, "(?P<ranks>") && known != evidence.job.ranks.end() && !known->second.host.empty())
            addOnce(named, known->second.host);
    nameHosts(finding, named.empty() && !cause->blamesPeer ? hit.hosts : named);
    finding.severity = sign->severity;
    // NCCL logs at INFO and ATTN what it tried and could do without.
    if (has(std::array{LogLevel::Info, LogLevel::Attn}, parseLogLine(hit.quotes.front().text).level) &&
        evidence.holds("initialised|measured") && !evidence.holds("failure|given-up"))
        finding.severity = std::max(finding.severity, Severity::Warning);
    finding.confidence = sign->confidence;
    finding.evidence = hit.quotes;
    if (!cause->blamesPeer)
        finding.ranks.assign(hit.ranks.begin(), hit.ranks.end());
    if (cause->id == "harmless-lines") { // no host is at fault
        finding.evidence.resize(1);
        finding.hosts.clear();
        finding.ranks.clear();
    }
    Observation one{finding, sign->weight, hit.order, {hit.processes.begin(), hit.processes.end()}};
    if (cause->blamesPeer)
        for (const auto& [host, peer] : hit.complaints)
            one.waits.push_back({{host}, {peer.empty() ? peer : evidence.job.hostAt(peer)}});
    return one;
}

Observations observeSigns(const JobEvidence& evidence)
{
    Observations all;
    for (const auto& [sign, hit] : evidence.hits)
        if (!hit.match.cause->clue &&
            std::ranges::all_of(sign->when, [&](const std::string& condition) { return evidence.holds(condition); }))
            all.push_back(observationOf(evidence, hit));
    std::ranges::sort(all, [](const Observation& a, const Observation& b) {
        return outranks(a, b) || (!outranks(b, a) && a.finding.summary.pattern < b.finding.summary.pattern);
    });
    // A line that could mean two things means the weightier one.
    Observations kept;
    for (Observation& candidate : all)
        if (candidate.finding.severity == Severity::Info ||
            std::ranges::none_of(kept, [&](const Observation& other) { return other.order == candidate.order; }))
            kept.push_back(std::move(candidate));
    return kept;
}

} // namespace

Observations observeLog(const JobEvidence& evidence, bool endingKnown)
{
    Observations all = observeSigns(evidence);
    for (const auto rules : {compareRanks, examineNetwork, examineLaunch})
        rules(evidence, all);
    if (!endingKnown)
        examineEnding(evidence, all);
    const bool finished = evidence.holds("finished");
    for (Observation& one : all) {
        // Whatever a job survived was not fatal. Separate jobs finish too, which is what is wrong with them.
        if (finished && one.finding.cause != "mpi-not-linked" && one.finding.cause != "nvshmem-bootstrap-mismatch")
            one.finding.severity = std::max(one.finding.severity, Severity::Warning);
        addContext(evidence, one.finding);
    }
    return all;
}

} // namespace ringside
