#include "core/diagnose/job_evidence.h"
#include "core/ingest/log_line.h"

namespace ringside {
namespace {

constexpr std::size_t mostEvidence = 8;

bool sameLine(const Quote& a, const Quote& b)
{
    return a.line == b.line && a.source == b.source;
}

// A host that complains of a lost peer is a victim. The peer is at fault, unless it complains too.
Strings culpritsOf(const JobEvidence& evidence, const Hit& hit)
{
    Strings named;
    for (const std::string& host : hit.namedHosts)
        addOnce(named, evidence.job.hostAt(host));
    if (!named.empty() || !hit.match.cause->blamesPeer)
        return named.empty() ? hit.hosts : named;
    for (const std::string& peer : hit.peers)
        addOnce(named, evidence.job.hostAt(peer));
    Strings silent = named;
    std::erase_if(silent, [&](const std::string& host) { return has(hit.hosts, host); });
    return silent.empty() ? named : silent;
}

Suspect suspectFrom(const JobEvidence& evidence, const Hit& hit)
{
    const auto [cause, sign] = hit.match;
    Finding finding = makeFinding(cause->id, {sign->says.empty() ? cause->summary : sign->says, hit.first.groups},
                                  culpritsOf(evidence, hit));
    std::ranges::sort(finding.hosts, naturalLess);
    finding.summary.nested = {onHosts(finding.hosts)};
    finding.summary.arguments.insert(finding.summary.arguments.begin(), finding.summary.nested.front().text());
    finding.severity = sign->severity;
    // NCCL logs at INFO what it tried and could do without.
    if (parseLogLine(hit.quotes.front().text).level == LogLevel::Info && evidence.holds("initialised|measured") &&
        !evidence.holds("failure|given-up"))
        finding.severity = std::max(finding.severity, Severity::Warning);
    finding.confidence = sign->confidence;
    finding.evidence = hit.quotes;
    if (!cause->blamesPeer)
        finding.ranks.assign(hit.ranks.begin(), hit.ranks.end());
    return {finding, sign->weight, hit.order, hit.processes};
}

bool outranks(const Suspect& a, const Suspect& b)
{
    return std::tuple(a.finding.severity, -a.weight, a.order) < std::tuple(b.finding.severity, -b.weight, b.order);
}

Suspects suspectsFromSigns(const JobEvidence& evidence)
{
    Suspects all;
    for (const auto& [sign, hit] : evidence.hits)
        if (!hit.match.cause->clue &&
            std::ranges::all_of(sign->when, [&](const std::string& condition) { return evidence.holds(condition); }))
            all.push_back(suspectFrom(evidence, hit));
    std::ranges::sort(all, [](const Suspect& a, const Suspect& b) {
        return outranks(a, b) || (!outranks(b, a) && a.finding.summary.pattern < b.finding.summary.pattern);
    });
    // A line that could mean two things means the weightier one.
    Suspects kept;
    for (Suspect& candidate : all)
        if (candidate.finding.severity == Severity::Info ||
            std::ranges::none_of(kept, [&](const Suspect& other) { return other.order == candidate.order; }))
            kept.push_back(std::move(candidate));
    return kept;
}

void absorb(Suspect& into, const Suspect& other)
{
    Finding& finding = into.finding;
    const bool sideNote = finding.severity == Severity::Info;
    // The same sentence about something else than hosts, which come first among the values.
    const Strings& values = other.finding.summary.arguments;
    const bool variation = finding.summary.pattern == other.finding.summary.pattern && values.size() > 1 &&
                           contains(finding.summary.pattern, "%2") && !has(finding.summary.arguments, values[1]);
    if ((sideNote || variation) && !contains(finding.summary.text(), other.finding.summary.text()))
        finding.summary = phrase("%1 %2", finding.summary, other.finding.summary);
    // A weaker sign of a lost peer names whoever happened to be next in the ring.
    const bool namedAlready = findCause(finding.cause).blamesPeer && !finding.hosts.empty();
    if (finding.hosts.empty() || sideNote || (!namedAlready && into.order != UINT64_MAX))
        for (const std::string& host : other.finding.hosts)
            addOnce(finding.hosts, host);
    for (const int rank : into.order != UINT64_MAX ? other.finding.ranks : std::vector<int>())
        addOnce(finding.ranks, rank);
    for (const Quote& quote :
         std::span(other.finding.evidence)
             .first(sideNote ? std::min<std::size_t>(other.finding.evidence.size(), 2) : other.finding.evidence.size()))
        if (finding.evidence.size() < mostEvidence &&
            std::ranges::none_of(finding.evidence, [&](const Quote& own) { return sameLine(own, quote); }))
            finding.evidence.push_back(quote);
    if (finding.severity == other.finding.severity)
        finding.confidence = std::min(finding.confidence, other.finding.confidence);
    into.processes.insert(other.processes.begin(), other.processes.end());
}

Suspects mergedByCause(Suspects suspects)
{
    std::ranges::stable_sort(suspects, outranks);
    Suspects merged;
    for (Suspect& one : suspects) {
        if (one.finding.cause == "harmless-lines") { // no host is at fault
            one.finding.evidence.resize(1);
            one.finding.hosts.clear();
            one.finding.ranks.clear();
        }
        const auto same = std::ranges::find_if(
            merged, [&](const Suspect& other) { return other.finding.cause == one.finding.cause; });
        if (same == merged.end())
            merged.push_back(std::move(one));
        else
            absorb(*same, one);
    }
    return merged;
}

bool followsFrom(const Suspect& later, const Suspect& root)
{
    if (later.finding.severity != Severity::Error || root.finding.severity != Severity::Error)
        return false;
    return later.weight < specificWeight ||
           (later.order > root.order && std::ranges::includes(root.processes, later.processes));
}

Finding noFaultFound(const JobFacts& job)
{
    Finding finding =
        makeFinding("none", phrase("The test ran to its end, and nothing in the log points to a fault."), {});
    if (!job.footers.empty())
        finding.evidence = {job.footers.front()};
    if (!job.concluded) {
        finding.summary = phrase("Nothing in the log points to a fault. It has no end marker, so it does not prove "
                                 "that the job was healthy.");
        finding.confidence = Confidence::Low;
    }
    return finding;
}

} // namespace

Findings judge(const JobEvidence& evidence, bool live)
{
    Suspects suspects = suspectsFromSigns(evidence);
    for (const auto rules : {compareRanks, examineNetwork, examineLaunch})
        rules(evidence, suspects);
    if (!live)
        examineEnding(evidence, suspects);
    // Whatever a job survived was not fatal. Separate jobs finish too, which is what is wrong with them.
    for (Suspect& one : evidence.holds("finished") ? std::span(suspects) : std::span<Suspect>())
        if (one.finding.cause != "mpi-not-linked" && one.finding.cause != "nvshmem-bootstrap-mismatch")
            one.finding.severity = std::max(one.finding.severity, Severity::Warning);

    suspects = mergedByCause(std::move(suspects));
    Findings findings;
    for (Suspect& one : suspects) {
        addContext(evidence, one.finding);
        std::ranges::sort(one.finding.ranks);
        const bool consequence = !findings.empty() && followsFrom(one, suspects.front());
        if (!consequence || one.finding.cause != "unexplained-error") // it is explained after all
            (consequence ? findings.front().consequences : findings).push_back(one.finding);
    }
    if (!live && (findings.empty() || findings.front().severity == Severity::Info))
        findings.insert(findings.begin(), noFaultFound(evidence.job));
    return findings;
}

} // namespace ringside
