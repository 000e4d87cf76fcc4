#include "core/diagnose/ranker.h"

#include "core/diagnose/wait_graph.h"
#include <set>

namespace ringside {
namespace {

constexpr std::size_t mostEvidence = 8;

bool sameLine(const Quote& a, const Quote& b)
{
    return a.line == b.line && a.source == b.source;
}

// Lines name whoever was next in a ring, so many suspects, or several on one host's word, are none.
bool singlesOut(const Observation& one, const std::vector<Part>& suspects)
{
    constexpr std::size_t mostSuspects = 3;
    const bool oneWaiter = std::ranges::all_of(
        one.waits, [&](const Wait& wait) { return wait.waiter.host == one.waits.front().waiter.host; });
    const bool cycle =
        std::ranges::any_of(suspects, [&](const Part& part) { return part.host == one.waits.front().waiter.host; });
    return one.order == Observation::unordered || suspects.size() < 2 ||
           (suspects.size() <= mostSuspects && (!oneWaiter || cycle));
}

void followWaits(Observations& observations)
{
    WaitGraph graph;
    std::set<std::string> waiting;
    for (const Observation& one : observations) {
        graph.add(one.waits);
        for (const Wait& wait : one.waits)
            waiting.insert(wait.waiter.host);
    }
    for (Observation& one : observations) {
        Finding& finding = one.finding;
        const bool logged = one.order != Observation::unordered;
        // A launcher lists the victims that it ended too.
        if (logged && finding.hosts.size() > 1 &&
            (findCause(finding.cause).blamesPeer || finding.cause == "rank-crashed") &&
            std::erase_if(finding.hosts, [&](const std::string& host) { return waiting.contains(host); }) != 0) {
            finding.ranks.clear();
            nameHosts(finding, finding.hosts);
        }
        if (one.waits.empty() || !finding.hosts.empty())
            continue;
        const std::vector<Part> suspects = graph.suspectsOf(one.waits);
        for (const Part& part : suspects) {
            if (!singlesOut(one, suspects))
                break;
            if (!part.host.empty())
                addOnce(finding.hosts, part.host);
            if (part.rank >= 0)
                finding.ranks.push_back(part.rank);
        }
        if (logged)
            nameHosts(finding, finding.hosts);
        if (logged && (finding.hosts.size() != 1 || one.waits.size() == 1) && finding.cause == "ib-retry-exceeded")
            finding.confidence = std::max(finding.confidence, Confidence::Medium); // either end may be at fault
    }
}

void absorb(Observation& into, const Observation& other)
{
    Finding& finding = into.finding;
    const bool sideNote = finding.severity == Severity::Info;
    // The same sentence about something else than hosts, which come first among the values.
    const Strings& values = other.finding.summary.arguments;
    const bool variation = into.weight >= catchAllWeight && finding.cause != "application-error" &&
                           finding.summary.pattern == other.finding.summary.pattern && values.size() > 1 &&
                           contains(finding.summary.pattern, "%2") && !has(finding.summary.arguments, values[1]);
    if ((sideNote || variation) && !contains(finding.summary.text(), other.finding.summary.text()))
        finding.summary = phrase("%1 %2", finding.summary, other.finding.summary);
    // A weaker sign of a lost peer names whoever happened to be next in the ring.
    const bool namedAlready = findCause(finding.cause).blamesPeer && !finding.hosts.empty();
    // Those who only warn of the same thing are not at fault.
    const bool widens =
        !namedAlready && into.order != Observation::unordered && finding.severity == other.finding.severity;
    if (finding.hosts.empty() || sideNote || widens) {
        for (const std::string& host : other.finding.hosts)
            addOnce(finding.hosts, host);
        for (const int rank : other.finding.ranks)
            addOnce(finding.ranks, rank);
    }
    for (const Quote& quote :
         std::span(other.finding.evidence)
             .first(sideNote ? std::min<std::size_t>(other.finding.evidence.size(), 2) : other.finding.evidence.size()))
        if (finding.evidence.size() < mostEvidence &&
            std::ranges::none_of(finding.evidence, [&](const Quote& own) { return sameLine(own, quote); }))
            finding.evidence.push_back(quote);
    if (finding.severity == other.finding.severity)
        finding.confidence = std::min(finding.confidence, other.finding.confidence);
    std::ranges::set_union(std::exchange(into.processes, {}), other.processes, std::back_inserter(into.processes));
}

Observations mergedByCause(Observations observations)
{
    Observations merged;
    for (Observation& one : observations) {
        const auto same = std::ranges::find_if(merged, [&](const Observation& other) {
            return other.finding.cause == one.finding.cause && !other.standsAlone;
        });
        if (same == merged.end() || one.standsAlone)
            merged.push_back(std::move(one));
        else
            absorb(*same, one);
    }
    return merged;
}

// That a rank is gone says less than the error that it left.
void preferOwnError(Observations& ranked)
{
    if (ranked.empty() ||
        !has(std::array{"peer-exited", "ib-retry-exceeded", "peer-unreachable"}, ranked.front().finding.cause))
        return;
    const Finding& gone = ranked.front().finding;
    const auto within = [](const auto& some, const auto& all) {
        return !some.empty() && std::ranges::all_of(some, [&](const auto& one) { return has(all, one); });
    };
    const bool alsoVictims =
        std::ranges::any_of(ranked.front().waits, [&](const Wait& wait) { return has(gone.hosts, wait.waiter.host); });
    const auto own = std::ranges::find_if(ranked, [&](const Observation& one) {
        const Finding& error = one.finding;
        return error.severity == Severity::Error && !findCause(error.cause).blamesPeer &&
               !has(std::array{"unexplained-error", "rank-absent", "rank-stuck"}, error.cause) &&
               (error.confidence != Confidence::Low || error.cause != "host-out-of-memory") &&
               (gone.cause == "peer-exited" ||
                (!error.cause.starts_with("ib-") && one.weight > findCause("cuda-error").weight)) &&
               (gone.ranks.empty() ? !alsoVictims && within(error.hosts, gone.hosts) : within(error.ranks, gone.ranks));
    });
    if (own == ranked.end())
        return;
    ranked.front().weight = 0;
    std::rotate(ranked.begin(), own, own + 1);
}

bool followsFrom(const Observation& later, const Observation& root)
{
    if (later.standsAlone || later.finding.severity != Severity::Error || root.finding.severity != Severity::Error)
        return false;
    return later.weight < specificWeight ||
           (later.order > root.order && std::ranges::includes(root.processes, later.processes));
}

void putErrorsFirst(Findings& findings)
{
    std::ranges::stable_sort(findings, std::less(), &Finding::severity);
}

} // namespace

Observation observed(Finding finding)
{
    const int weight = findCause(finding.cause).weight;
    return {std::move(finding), weight};
}

Observations eachAlone(Findings findings)
{
    Observations all;
    for (Finding& finding : findings)
        all.emplace_back(observed(std::move(finding))).standsAlone = true;
    return all;
}

Observation& observe(Observations& all, const std::string& cause, const Phrase& summary, Confidence confidence)
{
    Observation& added = all.emplace_back(observed(makeFinding(cause, summary, {})));
    added.finding.confidence = confidence;
    return added;
}

bool outranks(const Observation& a, const Observation& b)
{
    return std::tuple(a.finding.severity, -a.weight, a.order) < std::tuple(b.finding.severity, -b.weight, b.order);
}

void nameHosts(Finding& finding, Strings hosts)
{
    std::ranges::sort(hosts, naturalLess);
    finding.summary.nested = {onHosts(hosts)};
    finding.summary.arguments.at(0) = finding.summary.nested.front().text();
    fillAdvice(finding, AdviceValue::Host, listNames(hosts));
    finding.hosts = std::move(hosts);
}

Findings rank(Observations observations)
{
    followWaits(observations);
    std::ranges::stable_sort(observations, outranks);
    observations = mergedByCause(std::move(observations));
    preferOwnError(observations);
    Findings findings;
    for (Observation& one : observations) {
        std::ranges::sort(one.finding.ranks);
        fillAdvice(one.finding, AdviceValue::Host, listNames(one.finding.hosts));
        const bool consequence = !findings.empty() && followsFrom(one, observations.front());
        if (!consequence ||
            !has(std::array{"unexplained-error", "stops-short"}, one.finding.cause)) // it is explained after all
            (consequence ? findings.front().consequences : findings).push_back(one.finding);
    }
    return findings;
}

void addRanked(Findings& all, Findings more)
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
        if (same->evidence.size() < mostEvidence && !finding.evidence.empty() && finding.severity != Severity::Info)
            same->evidence.push_back(finding.evidence.front());
    }
    putErrorsFirst(all);
}

void settle(Concluded& conclusion)
{
    putErrorsFirst(conclusion.findings);
    if (conclusion.status == RunStatus::Passed && hasError(conclusion.findings)) {
        conclusion.status = RunStatus::Failed;
        conclusion.exitStatus = exit_status::failed;
    }
}

} // namespace ringside
