#include "core/engine/blame.h"

#include "core/diagnose/causes.h"

namespace ringside {
namespace {

Finding aboutRanks(const Session& session, const std::string& cause, const std::vector<int>& ranks)
{
    Finding finding = makeFinding(cause, {}, {});
    finding.ranks = ranks;
    for (const int rank : ranks)
        addOnce(finding.hosts, session.hostOf(rank).label);
    return finding;
}

std::vector<int> ranksWhere(const Session& session, const auto& condition)
{
    std::vector<int> ranks;
    for (std::size_t rank = 0; rank < session.ranks().size(); ++rank)
        if (condition(session.ranks()[rank]))
            ranks.push_back(static_cast<int>(rank));
    return ranks;
}

Findings lostHosts(const Session& session)
{
    Findings findings;
    for (const LiveHost& host : session.hosts()) {
        if (!host.lost || host.excluded)
            continue;
        auto same = std::ranges::find(findings, host.lost->cause, &Finding::cause);
        if (same == findings.end())
            same = findings.insert(
                same, makeFinding(host.lost->cause, phrase("%1: %2.", host.label, host.lost->problem), {}));
        same->hosts.push_back(host.label);
        same->evidence.push_back({host.label, 0, host.lost->problem.text()});
    }
    for (Finding& finding : findings)
        if (finding.hosts.size() > 1)
            finding.summary = phrase("%1 failed in the same way. %2", listNames(finding.hosts), finding.summary);
    return findings;
}

std::optional<Finding> deadRanks(const Session& session)
{
    const auto ranks = ranksWhere(session, [](const LiveRank& rank) { return rank.died() && !rank.trouble; });
    if (ranks.empty())
        return std::nullopt;
    Finding finding = aboutRanks(session, "peer-exited", ranks);
    finding.summary = phrase("%1 on %2 ended with %3 and reported no error.", describeRanks(ranks),
                             listNames(finding.hosts), session.rank(ranks.front()).exit.value().how);
    for (const int rank : ranks)
        finding.evidence.push_back(
            {session.hostOf(rank).label, 0, compose("rank %1: %2", rank, session.rank(rank).exit.value().how)});
    return finding;
}

// One finding for each cause, in the order the ranks failed, with those that only lost a peer last.
Findings troubledRanks(const Session& session)
{
    auto ranks = ranksWhere(session, [](const LiveRank& rank) { return rank.trouble.has_value(); });
    std::ranges::sort(ranks, std::less(), [&](int rank) { return session.rank(rank).failedAs; });
    Findings findings;
    for (const int rank : ranks) {
        const Trouble& trouble = session.rank(rank).trouble.value();
        const std::string cause = trouble.cause.empty() ? causeOfMessage(trouble.text, "rank-failed") : trouble.cause;
        const std::string& host = session.hostOf(rank).label;
        const bool namesPeer = trouble.peer >= 0 && trouble.peer < std::ssize(session.ranks());
        auto same = std::ranges::find(findings, cause, &Finding::cause);
        if (same == findings.end())
            same = findings.insert(
                same, makeFinding(cause, phrase("Rank %1 on %2: %3.", rank, host, printable(trouble.text)), {}));
        if (namesPeer || cause != "peer-exited") {
            addOnce(same->ranks, namesPeer ? trouble.peer : rank);
            addOnce(same->hosts, namesPeer ? session.hostOf(trouble.peer).label : host);
        }
        same->evidence.push_back({host, 0, compose("rank %1: %2", rank, trouble.text)});
    }
    std::stable_partition(findings.begin(), findings.end(),
                          [](const Finding& finding) { return finding.cause != "peer-exited"; });
    return findings;
}

Phrase describeWait(Phase phase, const std::optional<Point>& point)
{
    if (phase == Phase::Measuring && point)
        return phrase("in %1 at %2", nameOf(point->series.collective), formatBytes(point->requestedBytes));
    switch (phase) {
    case Phase::Starting:
    case Phase::Cuda:
        return phrase("while starting");
    case Phase::Waiting:
    case Phase::Bootstrap:
        return phrase("while the ranks were finding each other");
    case Phase::Buffers:
        return phrase("while allocating buffers");
    case Phase::Measuring:
        return phrase("while measuring");
    case Phase::Connecting:
        return phrase("in the first transfer");
    default:
        return phrase("while shutting down");
    }
}

} // namespace

Findings blameFailure(const Session& session)
{
    Findings findings = lostHosts(session);
    if (auto dead = deadRanks(session))
        findings.push_back(std::move(*dead));
    for (Finding& finding : troubledRanks(session))
        (finding.cause == "peer-exited" && !findings.empty() ? findings.front().consequences : findings)
            .push_back(std::move(finding));
    return findings;
}

Findings blameStall(const Session& session, const std::optional<Point>& point)
{
    const std::string quiet = formatDuration(session.job().profile.monitor.stallSeconds);
    Strings silent;
    Strings unprobed;
    for (const LiveHost& host : session.hosts()) {
        if (host.excluded)
            continue;
        if (!host.lost && Clock::now() - host.lastHeard > 3 * heartbeatInterval)
            silent.push_back(host.label);
        else if (!host.lost && !host.facts)
            unprobed.push_back(host.label);
    }
    if (!silent.empty())
        return {makeFinding(
            "host-lost",
            phrase("The agent on %1 stopped answering, and nothing moved for %2.", listNames(silent), quiet), silent)};
    if (!unprobed.empty())
        return {makeFinding("stalled-start",
                            phrase("Asking for the GPUs of %1 got no answer for %2.", listNames(unprobed), quiet),
                            unprobed)};

    if (const auto stopped = ranksWhere(session, [](const LiveRank& rank) { return rank.stopped; }); !stopped.empty()) {
        Finding finding = aboutRanks(session, "rank-stopped", stopped);
        finding.summary = phrase("%1 on %2 was suspended, and the others waited for %3.", describeRanks(stopped),
                                 listNames(finding.hosts), quiet);
        return {finding};
    }
    Phase slowest = Phase::Teardown;
    for (const LiveRank& rank : session.ranks())
        slowest = rank.exit ? slowest : std::min(slowest, rank.phase);
    const bool alone =
        slowest <= Phase::Cuda || slowest == Phase::Buffers || slowest == Phase::Teardown; // waits for no peer
    const auto behind =
        ranksWhere(session, [&](const LiveRank& rank) { return alone && rank.phase == slowest && !rank.exit; });
    const char* cause = slowest == Phase::Teardown    ? "stalled-teardown"
                        : alone                       ? "stalled-start"
                        : slowest <= Phase::Bootstrap ? "stalled-init"
                                                      : "stalled-transfer";
    Finding finding = aboutRanks(session, cause, behind);
    finding.summary = alone ? phrase("%1 on %2 made no progress for %3 %4.", describeRanks(behind),
                                     listNames(finding.hosts), quiet, describeWait(slowest, point))
                            : phrase("No rank made progress for %1 %2.", quiet, describeWait(slowest, point));
    finding.confidence = alone ? Confidence::High : Confidence::Medium;
    return {finding};
}

Findings remarksOn(const Session& session, const std::map<int, std::uint64_t>& wrongByRank)
{
    Findings findings;
    if (!wrongByRank.empty()) {
        std::vector<int> ranks;
        std::uint64_t total = 0;
        for (const auto& [rank, wrong] : wrongByRank) {
            ranks.push_back(rank);
            total += wrong;
        }
        Finding& finding = findings.emplace_back(aboutRanks(session, "data-corruption", ranks));
        finding.summary =
            phrase("%1 on %2 got wrong values: %3 in all.", describeRanks(ranks), listNames(finding.hosts), total);
    }
    for (const Trouble& remark : session.remarks()) {
        auto same = std::ranges::find(findings, remark.cause, &Finding::cause);
        if (same == findings.end())
            same = findings.insert(
                same, makeFinding(remark.cause, phrase("Results were checked on the host: %1.", remark.text), {}));
        addOnce(same->hosts, session.hostOf(remark.rank).label);
    }
    return findings;
}

} // namespace ringside
