#include "core/engine/agent_observations.h"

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

std::vector<int> ranksWhere(const Session& session, const RankGroup& group, const auto& condition)
{
    std::vector<int> ranks;
    for (const int rank : group.ranks)
        if (!session.rank(rank).discarded && condition(session.rank(rank)))
            ranks.push_back(rank);
    return ranks;
}

HostIndexes hostsOfGroup(const Session& session, const RankGroup& group)
{
    std::set<std::size_t> hosts;
    for (const int rank : group.ranks)
        hosts.insert(session.rank(rank).place.host);
    return {hosts.begin(), hosts.end()};
}

// The one of that cause, made with this summary if there is none yet.
Observation& ofCause(Observations& all, const std::string& cause, const Phrase& summary)
{
    const auto same = std::ranges::find_if(all, [&](const Observation& one) { return one.finding.cause == cause; });
    return same != all.end() ? *same : observe(all, cause, summary);
}

void observeLostHosts(const Session& session, const HostIndexes& hosts, Observations& all)
{
    Observations lost;
    for (const std::size_t index : hosts) {
        if (const LiveHost& host = session.hosts()[index]; host.lost && !session.deskFault()) {
            Finding& finding =
                ofCause(lost, host.lost->cause, phrase("%1: %2.", host.label, host.lost->problem)).finding;
            finding.hosts.push_back(host.label);
            finding.evidence.push_back({host.label, 0, host.lost->problem.text()});
        }
    }
    for (Observation& one : lost) {
        if (one.finding.hosts.size() > 1)
            one.finding.summary =
                phrase("%1 failed in the same way. %2", listNames(one.finding.hosts), one.finding.summary);
        one.standsAlone = one.weight < specificWeight;
        all.push_back(std::move(one));
    }
}

void observeDeaths(const Session& session, const RankGroup& group, Observations& all)
{
    constexpr int seenToDie = 64; // outweighs whatever its peers then logged
    const auto ranks = ranksWhere(session, group, [](const LiveRank& rank) { return rank.died() && !rank.trouble; });
    if (ranks.empty())
        return;
    Finding& finding = all.emplace_back(Observation{aboutRanks(session, "peer-exited", ranks), seenToDie}).finding;
    finding.summary = phrase("%1 on %2 ended with %3 and reported no error.", describeRanks(ranks),
                             listNames(finding.hosts), session.rank(ranks.front()).exit.value().how);
    for (const int rank : ranks)
        finding.evidence.push_back(
            {session.hostOf(rank).label, 0, compose("rank %1: %2", rank, session.rank(rank).exit.value().how)});
}

// One for each cause, in the order the ranks failed.
void observeTroubles(const Session& session, const RankGroup& group, Observations& all)
{
    auto ranks = ranksWhere(session, group, [](const LiveRank& rank) { return rank.trouble.has_value(); });
    std::ranges::sort(ranks, std::less(), [&](int rank) { return session.rank(rank).failedAs; });
    Observations troubles;
    for (const int rank : ranks) {
        const Trouble& trouble = session.rank(rank).trouble.value();
        const std::string cause = trouble.cause.empty() ? causeOfMessage(trouble.text, "rank-failed") : trouble.cause;
        const std::string& host = session.hostOf(rank).label;
        Observation& one = ofCause(troubles, cause, phrase("Rank %1 on %2: %3.", rank, host, printable(trouble.text)));
        if (has(group.ranks, trouble.peer)) {
            one.waits.push_back({{host, rank}, {session.hostOf(trouble.peer).label, trouble.peer}});
        } else if (!findCause(cause).blamesPeer) {
            addOnce(one.finding.hosts, host);
            one.finding.ranks.push_back(rank);
        }
        one.finding.evidence.push_back({host, 0, compose("rank %1: %2", rank, trouble.text)});
    }
    std::ranges::move(troubles, std::back_inserter(all));
}

std::optional<Finding> silentHosts(const Session& session, const HostIndexes& hosts, const std::string& quiet)
{
    Strings silent;
    Strings unprobed;
    for (const std::size_t index : hosts) {
        const LiveHost& host = session.hosts()[index];
        if (!host.lost && Clock::now() - std::max(host.lastHeard, session.resumedAt()) > 3 * heartbeatInterval)
            silent.push_back(host.label);
        else if (!host.lost && !host.facts)
            unprobed.push_back(host.label);
    }
    if (silent.size() > 1 && silent.size() == session.hosts().size())
        return makeFinding("desk-cut-off", phrase("All %1 hosts were lost at the same moment.", silent.size()), {});
    if (!silent.empty())
        return makeFinding(
            "host-lost",
            phrase("The agent on %1 stopped answering, and nothing moved for %2.", listNames(silent), quiet), silent);
    if (!unprobed.empty())
        return makeFinding("stalled-start",
                           phrase("Asking for the GPUs of %1 got no answer for %2.", listNames(unprobed), quiet),
                           unprobed);
    return std::nullopt;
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

void observeFailures(const Session& session, const RankGroup& group, Observations& all)
{
    observeLostHosts(session, hostsOfGroup(session, group), all);
    observeDeaths(session, group, all);
    observeTroubles(session, group, all);
}

void observeResults(const Session& session, const RankGroup& group, Observations& all)
{
    if (group.collector && !group.collector->wrongByRank().empty()) {
        std::vector<int> ranks;
        std::uint64_t total = 0;
        for (const auto& [rank, wrong] : group.collector->wrongByRank()) {
            ranks.push_back(rank);
            total += wrong;
        }
        Finding& finding = all.emplace_back(observed(aboutRanks(session, "data-corruption", ranks))).finding;
        finding.summary =
            phrase("%1 on %2 got wrong values: %3 in all.", describeRanks(ranks), listNames(finding.hosts), total);
    }
    for (const Trouble& remark : group.remarks)
        addOnce(ofCause(all, remark.cause, phrase("Results were checked on the host: %1.", remark.text)).finding.hosts,
                session.hostOf(remark.rank).label);
}

Finding describeStall(const Session& session, const RankGroup& group, double quietSeconds)
{
    const std::string quiet = formatDuration(quietSeconds);
    if (const auto silent = silentHosts(session, hostsOfGroup(session, group), quiet))
        return *silent;
    if (const auto stopped = ranksWhere(session, group, [](const LiveRank& rank) { return rank.stopped; });
        !stopped.empty()) {
        Finding finding = aboutRanks(session, "rank-stopped", stopped);
        finding.summary = phrase("%1 on %2 was suspended, and the others waited for %3.", describeRanks(stopped),
                                 listNames(finding.hosts), quiet);
        return finding;
    }
    if (group.current.busyHosts) {
        const Strings busy = group.current.busyHosts();
        return makeFinding(
            "stalled-command",
            phrase("Finding or copying the test's files on %1 made no progress for %2.", listNames(busy), quiet), busy);
    }
    Phase slowest = Phase::Teardown;
    for (const int rank : group.ranks)
        slowest = session.rank(rank).exit ? slowest : std::min(slowest, session.rank(rank).phase);
    const std::optional<Point> point = group.collector ? group.collector->current() : std::nullopt;
    // These wait for no peer. A launcher does, before it starts a rank.
    const bool alone = (slowest <= Phase::Cuda && !session.rank(group.ranks.front()).foreign) ||
                       slowest == Phase::Buffers || slowest == Phase::Teardown;
    const auto behind =
        ranksWhere(session, group, [&](const LiveRank& rank) { return alone && rank.phase == slowest && !rank.exit; });
    const char* cause = slowest == Phase::Teardown    ? "stalled-teardown"
                        : alone                       ? "stalled-start"
                        : slowest <= Phase::Bootstrap ? "stalled-init"
                                                      : "stalled-transfer";
    Finding finding = aboutRanks(session, cause, behind);
    finding.summary = alone ? phrase("%1 on %2 made no progress for %3 %4.", describeRanks(behind),
                                     listNames(finding.hosts), quiet, describeWait(slowest, point))
                            : phrase("No rank made progress for %1 %2.", quiet, describeWait(slowest, point));
    finding.confidence = alone ? Confidence::High : Confidence::Medium;
    return finding;
}

Traced traceQuietRanks(const Session& session, const RankGroup& group)
{
    const std::optional<Point> point = group.collector ? group.collector->current() : std::nullopt;
    // The silent and the suspended come first, then those that are furthest behind.
    std::map<std::tuple<bool, bool, Phase, std::uint64_t>, std::vector<int>> alike;
    for (const int number : group.ranks) {
        const LiveRank& rank = session.rank(number);
        const bool answers = Clock::now() - session.hostOf(number).lastHeard < 4 * heartbeatInterval;
        alike[{answers, !rank.stopped, rank.phase, rank.operations}].push_back(number);
    }
    Traced traced{
        {{point ? nameOf(point->series.collective) : "start-up", point ? formatBytes(point->requestedBytes) : ""}}};
    for (const auto& [state, ranks] : alike) {
        const auto& [answers, runs, phase, operations] = state;
        const Strings hosts = aboutRanks(session, "", ranks).hosts;
        traced.rows.push_back({ranks,
                               hosts,
                               !runs,
                               {!answers ? CallStanding::Unknown
                                : runs   ? CallStanding::Waiting
                                         : CallStanding::Absent}});
        traced.chain.push_back(
            {ranks, hosts,
             !answers ? phrase("its agent does not answer")
             : !runs  ? phrase("suspended")
                      : phrase("silent %1; operations finished: %2", describeWait(phase, point), operations)});
    }
    return traced;
}

Concluded concludeProbe(const JobHosts& target, RunStatus status)
{
    if (status == RunStatus::Passed || status == RunStatus::Cancelled)
        return {status, status == RunStatus::Passed ? exit_status::passed : exit_status::cancelled};
    Observations all;
    const std::string quiet = formatDuration(target.job.profile.monitor.stallSeconds);
    if (const auto silent =
            status == RunStatus::Stalled ? silentHosts(target.session, target.included, quiet) : std::nullopt)
        all = eachAlone({*silent});
    observeLostHosts(target.session, target.included, all);
    return {status, status == RunStatus::Stalled ? exit_status::failed : exit_status::unreachable, 0,
            rank(std::move(all))};
}

} // namespace ringside
