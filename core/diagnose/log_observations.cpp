#include "core/diagnose/job_evidence.h"
#include "core/diagnose/ranker.h"
#include "core/ingest/log_line.h"

#include <algorithm>

namespace ringside {
namespace {

bool isAddress(const std::string& name)
{
    return contains(name, ":") || name.find_first_not_of("0123456789.") == std::string::npos;
}

// An address that no line ties to a host may be a victim's. Of several, only one that most complaints name counts.
void dropDoubtfulAddresses(Waits& waits)
{
    std::map<std::string, std::set<std::string>> complainers;
    for (const Wait& wait : waits)
        if (!wait.awaited.host.empty() && isAddress(wait.awaited.host))
            complainers[wait.awaited.host].insert(wait.waiter.host);
    std::multiset<std::size_t, std::greater<>> counts{0};
    for (const auto& [address, hosts] : complainers)
        counts.insert(hosts.size());
    for (Wait& wait : waits)
        if (const auto named = complainers.find(wait.awaited.host);
            named != complainers.end() && named->second.size() <= 2 * *std::next(counts.begin()))
            wait.awaited = {};
}

Waits waitsOf(const JobEvidence& evidence, const Hit& hit)
{
    std::map<std::string, std::string> hostsOfPeers;
    for (const std::string& peer : hit.peers)
        hostsOfPeers[peer] = evidence.job.hostAt(peer);
    std::set<std::pair<std::string, std::string>> ends;
    for (const auto& [speaker, peer] : hit.complaints) {
        const auto file = hit.speakers.find(speaker);
        const std::string host = evidence.hostOf(speaker, file != hit.speakers.end() ? file->second : "");
        ends.emplace(host, peer.starts_with("127.") ? host : hostsOfPeers[peer]);
    }
    Waits waits;
    for (const auto& [host, peer] : ends)
        waits.push_back({{host}, {peer}});
    dropDoubtfulAddresses(waits);
    return waits;
}

Severity severityOf(const JobEvidence& evidence, const Hit& hit)
{
    constexpr std::uint64_t surelyWentOn = 3; // a buffer may still have held a line or two
    const Sign& sign = *hit.match.sign;
    if (evidence.holds("failure|given-up"))
        return sign.explainsFailure ? Severity::Error : sign.severity;
    // NCCL logs at INFO and ATTN what it tried and could do without.
    const bool tried = has(std::array{LogLevel::Info, LogLevel::Attn}, parseLogLine(hit.quotes.front().text).level) &&
                       evidence.holds("initialised|measured");
    const bool wentOn =
        hit.progressAfter >= (sign.soft ? 1 : surelyWentOn) && hit.match.cause->id != "gpu-hardware-error";
    return tried || wentOn ? std::max(sign.severity, Severity::Warning) : sign.severity;
}

void nameParts(const JobEvidence& evidence, const Hit& hit, Finding& finding)
{
    const Cause& cause = *hit.match.cause;
    std::set<std::string> hosts;
    std::set<int> ranks = hit.ranks;
    for (const std::string& host : hit.namedHosts)
        hosts.insert(evidence.job.hostAt(host));
    for (const int rank : hit.ranks)
        hosts.insert(evidence.hostOf({"", rank}));
    // Who reports these is not at fault.
    const bool reported = cause.blamesPeer ||
                          has(std::array{"harmless-lines", "rank-absent", "job-killed", "host-lost"}, cause.id) ||
                          (cause.id == "rendezvous-failure" && !contains(finding.summary.pattern, "%1"));
    if (hosts.empty() && !reported) {
        for (const auto& [speaker, source] : hit.speakers) {
            hosts.insert(evidence.hostOf(speaker, source));
            ranks.insert(speaker.rank);
        }
    }
    hosts.erase("");
    ranks.erase(-1);
    if (cause.id == "unexplained-error") { // it says where, and blames nobody
        const std::string first = evidence.hostOf(hit.firstSpeaker, hit.quotes.front().source);
        nameHosts(finding, first.empty() ? Strings() : Strings{first});
        finding.hosts.clear();
        return;
    }
    nameHosts(finding, {hosts.begin(), hosts.end()});
    finding.ranks.assign(ranks.begin(), ranks.end());
}

Observation observationOf(const JobEvidence& evidence, const Hit& hit)
{
    const auto [cause, sign] = hit.match;
    Finding finding = makeFinding(cause->id, {sign->says.empty() ? cause->summary : sign->says, hit.first.groups}, {});
    finding.summary.arguments.emplace(finding.summary.arguments.begin());
    adviseAs(finding, *sign, hit.first.groups);
    fillAdvice(finding, AdviceValue::Address, hit.first.peer);
    nameParts(evidence, hit, finding);
    finding.severity = severityOf(evidence, hit);
    finding.confidence = sign->confidence;
    finding.evidence = hit.quotes;
    if (cause->id == "harmless-lines")
        finding.evidence.resize(1);
    return {finding,
            sign->weight,
            hit.order,
            {hit.processes.begin(), hit.processes.end()},
            cause->blamesPeer ? waitsOf(evidence, hit) : Waits()};
}

using Seen = std::vector<std::pair<Observation, const Hit*>>;

// The order of files says nothing, so lines of different files go by their times where they have them.
void orderByTime(Seen& seen)
{
    std::map<std::uint64_t, double> times; // by order
    std::set<std::string> sources;
    for (const auto& [one, hit] : seen) {
        if (hit->time) {
            times[one.order] = hit->time.value_or(0);
            sources.insert(hit->quotes.front().source);
        }
    }
    std::vector<std::pair<double, std::uint64_t>> byTime;
    for (const auto& [order, time] : times)
        byTime.emplace_back(time, order);
    std::ranges::sort(byTime);
    for (auto& [one, hit] : seen)
        if (sources.size() > 1 && times.contains(one.order))
            one.order = std::next(times.begin(),
                                  std::ranges::find(byTime, one.order, &std::pair<double, std::uint64_t>::second) -
                                      byTime.begin())
                            ->first;
}

// An exception is the cause only where nothing went wrong before it. Then it explains the other ranks' lost peers.
void weighExceptions(Seen& seen)
{
    constexpr int ownError = 5; // lighter ones are tracebacks' headings and launchers' reports
    for (auto& [exception, hit] : seen) {
        if (exception.finding.cause != "application-error")
            continue;
        bool preceded = false;
        bool onlyVictims = true;
        for (const auto& [other, its] : seen) {
            if (other.finding.severity != Severity::Error || other.finding.cause == "application-error")
                continue;
            const auto [rank, otherRank] = std::pair(hit->firstSpeaker.rank, its->firstSpeaker.rank);
            preceded = preceded || (other.order < exception.order && other.weight >= ownError &&
                                    its->quotes.front().source == hit->quotes.front().source &&
                                    (rank == otherRank || rank < 0 || otherRank < 0));
            onlyVictims = onlyVictims && (other.weight < exception.weight || its->match.cause->blamesPeer ||
                                          other.finding.cause == "rendezvous-failure");
        }
        if (preceded && hit->match.sign->yields)
            exception.weight = ownError + 2;
        else if (onlyVictims)
            exception.weight += specificWeight - 50;
    }
}

// A rank that times out takes its process down, and then its peers lose it.
void weighLostPeers(Seen& seen)
{
    std::map<std::string, std::uint64_t> firstOf;
    for (const auto& [one, hit] : seen)
        firstOf[one.finding.cause] =
            std::min(firstOf.try_emplace(one.finding.cause, one.order).first->second, one.order);
    if (!firstOf.contains("collective-timeout"))
        return;
    for (auto& [one, hit] : seen) {
        if (has(std::array{"peer-exited", "peer-unreachable", "rendezvous-failure"}, one.finding.cause) &&
            hit->namedHosts.empty() && firstOf[one.finding.cause] > firstOf["collective-timeout"]) {
            one.weight = catchAllWeight;
            for (Wait& wait : one.waits)
                wait.awaited = {};
        }
    }
}

Observations observeSigns(const JobEvidence& evidence)
{
    Seen seen;
    for (const auto& [sign, hit] : evidence.hits)
        if (!hit.match.cause->clue &&
            std::ranges::all_of(sign->when, [&](const std::string& condition) { return evidence.holds(condition); }))
            seen.emplace_back(observationOf(evidence, hit), &hit);
    orderByTime(seen);
    // A line that could mean two things means what its component calls harmless, or else the weightier one.
    const auto standing = [](const Seen::value_type& entry) {
        const auto& [one, hit] = entry;
        const bool ownWords = hit->match.sign->component != nullptr;
        return std::tuple(!(ownWords && one.finding.severity == Severity::Info), one.weight < catchAllWeight,
                          one.finding.severity, one.weight < catchAllWeight && !ownWords, -one.weight, !ownWords,
                          one.order, one.finding.summary.pattern);
    };
    std::ranges::sort(seen, std::less(), standing);
    std::set<std::uint64_t> lines;
    Seen kept;
    for (auto& entry : seen)
        if (lines.insert(entry.first.order).second || entry.first.finding.severity == Severity::Info)
            kept.push_back(std::move(entry));
    weighExceptions(kept);
    weighLostPeers(kept);
    Observations all;
    for (auto& [one, hit] : kept)
        all.push_back(std::move(one));
    return all;
}

} // namespace

Observations observeLog(const JobEvidence& evidence, bool endingKnown, Traced& picture)
{
    Observations all = observeSigns(evidence);
    for (const auto rules : {compareRanks, examineNetwork, examineLaunch, examineAttachments})
        rules(evidence, all);
    picture = examineWaits(evidence, all);
    if (!endingKnown)
        examineEnding(evidence, all);
    const bool finished = evidence.holds("finished");
    for (Observation& one : all) {
        Finding& finding = one.finding;
        // Whatever a job survived was not fatal. Separate jobs finish too, which is what is wrong with them.
        if (finished && !one.standsAlone && finding.cause != "mpi-not-linked" &&
            finding.cause != "nvshmem-bootstrap-mismatch" && finding.cause != "gpu-hardware-error")
            finding.severity = std::max(finding.severity, Severity::Warning);
        if (finding.cause == "unexplained-error" && finding.severity != Severity::Error && !endingKnown) {
            const std::vector<Quote> lines = finding.evidence;
            finding = makeFinding("unknown-warning",
                                  phrase("The job went on after an error that Ringside does not know."), {});
            std::tie(finding.evidence, finding.confidence) = std::pair(lines, Confidence::Low);
            one.order = Observation::unordered;
        }
        addContext(evidence, finding);
    }
    return all;
}

} // namespace ringside
