#include "core/engine/isolation.h"

#include "core/analyse/culprits.h"
#include "core/analyse/expectation.h"
#include "core/analyse/pair_search.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"
#include "core/engine/heats.h"
#include "core/engine/preflight.h"
#include "core/engine/trial.h"

namespace ringside {
namespace {

// One search, and the rank that stands for each of its parts.
struct Hunt {
    Group ranks;
    PairSearch search;
};

Grade gradeAgainst(double bar, const GroupResult& group)
{
    return !group.result ? Grade::Fail : rateOf(group) < bar ? Grade::Warn : Grade::Pass;
}

class Isolator {
public:
    Isolator(Session& session, RunWriter& writer, const Plan& plan)
        : m_session(session),
          m_recorded(writer.state().groups),
          m_profile(session.job().profile),
          m_plan(plan),
          m_heats(session, writer, plan)
    {
        for (std::size_t rank = 0; rank < plan.ranks.size(); ++rank)
            m_ranksOn[plan.ranks[rank].host].push_back(static_cast<int>(rank));
    }

    Culprits run()
    {
        const bool severalRanks = m_ranksOn.size() < m_plan.ranks.size();
        if (severalRanks || m_profile.task == Task::Accept)
            searchInsideHosts();
        std::vector<Hunt> rails;
        for (std::size_t seat = 0; m_ranksOn.size() > 1; ++seat) {
            Group ranks;
            for (const auto& [host, own] : m_ranksOn)
                if (seat < own.size())
                    ranks.push_back(own[seat]);
            if (ranks.size() < 2)
                break;
            rails.push_back(
                {ranks, {ranks.size(), rules(m_profile.task == Task::Isolate ? m_profile.limits.minBusGBps : 0)}});
        }
        // Rails that share a port would take its bandwidth from each other at random, so they take turns.
        const std::size_t together = everyRankHasAPort() ? rails.size() : 1;
        for (std::size_t first = 0; first < rails.size() && !m_session.cancelled(); first += together)
            m_found.rounds = std::max(m_found.rounds, hunt(Stage::Pairs, std::span(rails).subspan(first, together)));
        for (const Hunt& rail : rails) {
            const PairSearch::Verdict verdict = rail.search.verdict();
            for (const std::size_t part : verdict.bad)
                m_found.badRails.push_back(partOf(rail.ranks[part]));
            for (const std::size_t part : verdict.undecided)
                addOnce(m_found.undecided, partOf(rail.ranks[part]).host);
            for (const auto& [a, b] : verdict.badPaths)
                addOnce(m_found.badPaths, Strings{partOf(rail.ranks[a]).host, partOf(rail.ranks[b]).host});
        }
        return m_found;
    }

private:
    [[nodiscard]] PairSearch::Rules rules(double floor) const
    {
        return {m_profile.isolation.allPairs, m_profile.isolation.tolerancePercent / 100, floor};
    }

    [[nodiscard]] bool everyRankHasAPort() const
    {
        return m_plan.backend == BackendKind::Nccl && std::ranges::all_of(m_ranksOn, [&](const auto& host) {
                   HostFacts facts = m_session.hosts()[host.first].facts.value_or(HostFacts());
                   Variables variables = m_plan.spawns[static_cast<std::size_t>(host.second.front())].variables;
                   variables.merge(facts.inherited);
                   return chooseHcas(facts, variables).size() >= host.second.size();
               });
    }

    [[nodiscard]] TestedGpu partOf(int rank) const
    {
        const RankPlace& place = m_plan.ranks[static_cast<std::size_t>(rank)];
        const Group& own = m_ranksOn.at(place.host);
        return {m_session.hosts()[place.host].label,
                m_plan.backend == BackendKind::Nccl ? place.gpu : rank - own.front(), own.size()};
    }

    // A size at which an operation takes long enough to read a steady rate, and no longer.
    Sweep sweepFor(const std::vector<Group>& groups)
    {
        constexpr double wantedUs = 60e3;
        const Sweep& own = m_profile.sweep;
        Sweep sweep;
        sweep.collectives = {m_plan.sweep.collectives.front()};
        sweep.iterations = own.iterations != Sweep().iterations && m_profile.task == Task::Isolate ? own.iterations : 3;
        sweep.warmupIterations = 0;
        sweep.checks = std::min(own.checks, 1);
        sweep.minBytes = sweep.maxBytes = own.maxBytes;
        if (own.maxBytes != Sweep().maxBytes && m_profile.task == Task::Isolate)
            return sweep;
        Sweep trial = sweep;
        trial.minBytes = trial.maxBytes = mebibyte;
        trial.checks = 0;
        Values times;
        const std::vector<HeatResult> results = m_heats.run(groups, trial);
        for (std::size_t i = 0; i < results.size(); ++i) {
            if (results[i].best)
                times.push_back(results[i].best->timeUs.value_or(wantedUs));
            strike(groups[i], results[i]);
        }
        const double doublings = times.empty() ? 0 : std::round(std::log2(wantedUs / std::max(medianOf(times), 1.0)));
        sweep.minBytes = sweep.maxBytes = mebibyte << static_cast<unsigned>(std::clamp(
                                              doublings, 0.0, m_plan.backend == BackendKind::Tcp ? 4.0 : 9.0));
        return sweep;
    }

    void strike(const Group& group, const HeatResult& result)
    {
        for (const int rank : result.best ? Group() : group)
            ++m_strikes[rank];
    }

    // Runs a round, looks again at the groups under their bar, and records it. False when the run was stopped.
    bool race(const GroupResult& record, const std::vector<Group>& groups, const Sweep& sweep,
              const std::function<void(std::size_t, double, bool)>& report,
              const std::function<double(std::size_t)>& bar)
    {
        std::vector<HeatResult> results = m_heats.run(groups, sweep);
        for (std::size_t i = 0; i < results.size(); ++i) {
            report(i, results[i].rate(), false);
            strike(groups[i], results[i]);
        }
        std::vector<std::size_t> doubted;
        std::vector<Group> again;
        for (std::size_t i = 0; i < results.size(); ++i) {
            const bool failedBefore = std::ranges::any_of(groups[i], [&](int rank) { return m_strikes[rank] > 1; });
            if (results[i].rate() < bar(i) && (results[i].best || !failedBefore)) {
                doubted.push_back(i);
                again.push_back(groups[i]);
            }
        }
        const std::vector<HeatResult> second = m_heats.run(again, sweep);
        for (std::size_t i = 0; i < second.size(); ++i) {
            report(doubted[i], second[i].rate(), true);
            strike(again[i], second[i]);
            if (second[i].rate() > results[doubted[i]].rate())
                results[doubted[i]] = second[i];
        }
        for (std::size_t i = 0; i < results.size(); ++i) {
            GroupResult group = record;
            for (const int rank : groups[i]) {
                addOnce(group.hosts, partOf(rank).host);
                group.gpus.push_back(partOf(rank).gpu);
            }
            std::tie(group.result, group.problem) = std::tie(results[i].best, results[i].problem);
            group.grade = gradeAgainst(bar(i), group);
            m_session.record(group);
        }
        return results.size() == groups.size() && second.size() == again.size();
    }

    // Runs the searches side by side, and gives the number of rounds.
    int hunt(Stage stage, std::span<Hunt> hunts)
    {
        std::optional<Sweep> sweep;
        bool going = true;
        std::map<std::size_t, const PairSearch*> searchOfGroup;
        const auto play = [&](int round, bool recheck, const auto& choosePairs) {
            std::vector<Group> groups;
            std::vector<std::pair<PairSearch*, PairSearch::Pair>> owners;
            for (Hunt& one : hunts) {
                for (const PairSearch::Pair& pair : choosePairs(one.search)) {
                    groups.push_back({one.ranks[pair.first], one.ranks[pair.second]});
                    owners.emplace_back(&one.search, pair);
                }
            }
            if (groups.empty())
                return false;
            sweep = sweep ? sweep : sweepFor(groups);
            const auto report = [&](std::size_t i, double rate, bool second) {
                owners[i].first->report(owners[i].second, rate, second || recheck);
            };
            const std::size_t first = m_recorded.size();
            going = race({stage, round}, groups, *sweep, report, [&](std::size_t i) { return owners[i].first->bar(); });
            for (std::size_t group = first; group < m_recorded.size(); ++group)
                searchOfGroup[group] = owners[group - first].first;
            return true;
        };
        int rounds = 0;
        while (going && play(rounds + 1, false, [](PairSearch& search) { return search.nextRound(); }))
            ++rounds;
        // A host is accused over several rounds, a path in one, where a passing disturbance may have hit both looks.
        if (going)
            play(rounds, true, [](const PairSearch& search) { return search.pathsToRecheck(); });
        regrade(searchOfGroup);
        return rounds;
    }

    void regrade(const std::map<std::size_t, const PairSearch*>& searchOfGroup)
    {
        std::map<const PairSearch*, double> bars; // each takes a sort of all its search's rates
        for (const auto& [group, search] : searchOfGroup) {
            if (!bars.contains(search))
                bars[search] = search->bar();
            if (const Grade grade = gradeAgainst(bars[search], m_recorded[group]); grade != m_recorded[group].grade)
                m_session.record(Regraded{group, grade});
        }
    }

    // Each host alone, against the others of its size; then the GPUs of those that fall short, pair by pair.
    void searchInsideHosts()
    {
        std::vector<Group> groups;
        for (const auto& [host, ranks] : m_ranksOn)
            groups.push_back(ranks);
        Values rates(groups.size());
        std::map<std::size_t, Values> bySize;
        const auto report = [&](std::size_t i, double rate, bool second) {
            rates[i] = std::max(rates[i], rate);
            if (rate > 0 && !second)
                bySize[groups[i].size()].push_back(rate);
        };
        // A lone rank, or TCP over loopback, measures a copy in memory: it only has to work.
        const auto bar = [&](std::size_t i) {
            const bool measuresLinks = groups[i].size() > 1 && m_plan.backend == BackendKind::Nccl;
            return std::max(measuresLinks ? referenceOf(bySize[groups[i].size()]) * (1 - rules(0).tolerance) : 0,
                            1e-12);
        };
        if (!race({Stage::Alone, 1}, groups, sweepFor(groups), report, bar))
            return;
        std::vector<Hunt> hunts;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (rates[i] < bar(i))
                m_found.badAlone.push_back(partOf(groups[i].front()).host);
            if ((rates[i] < bar(i) || groups.size() == 1) && groups[i].size() > 2 &&
                m_plan.backend == BackendKind::Nccl)
                hunts.push_back({groups[i], {groups[i].size(), rules(0)}});
        }
        hunt(Stage::Gpus, hunts);
        for (const Hunt& host : hunts)
            for (const std::size_t part : host.search.verdict().bad)
                m_found.badGpus.push_back(partOf(host.ranks[part]));
    }

    Session& m_session;
    const std::vector<GroupResult>& m_recorded;
    const Profile m_profile;
    const Plan& m_plan;
    Heats m_heats;
    std::map<std::size_t, Group> m_ranksOn;
    std::map<int, int> m_strikes; // the heats in which a rank's group gave no result
    Culprits m_found;
};

void excludeBlamed(Session& session, const Findings& findings)
{
    for (const std::size_t host : session.included())
        for (const Finding& finding : findings)
            if (finding.severity == Severity::Error && has(finding.hosts, session.hosts()[host].label) &&
                finding.cause != "slow-path")
                session.exclude(host);
}

// Two names of one machine would meet over loopback, and set a standard that no real pair can reach.
Findings excludeAliases(Session& session)
{
    Findings findings;
    std::map<Strings, std::string> machines;
    for (const std::size_t host : session.included()) {
        const LiveHost& live = session.hosts()[host];
        const HostFacts facts = live.facts.value_or(HostFacts());
        Strings identity{facts.hostName};
        for (const NicFacts& nic : facts.nics)
            identity.insert(identity.end(), nic.addresses.begin(), nic.addresses.end());
        if (const auto [first, isNew] = machines.try_emplace(identity, live.label); !isNew) {
            findings.push_back(makeFinding(
                "test-skipped", phrase("%1 is the same machine as %2, so it is left out.", live.label, first->second),
                {live.label}));
            session.exclude(host);
        }
    }
    return findings;
}

Findings judgeFloor(const Profile& profile, const std::vector<GroupResult>& groups)
{
    const double reference = referenceFor(groups, Stage::Pairs);
    if (profile.task != Task::Isolate || reference <= 0 || reference >= profile.limits.minBusGBps)
        return {};
    return {makeFinding("threshold-missed",
                        phrase("Even the better pairs reach only %1 GB/s, and the profile asks for %2.",
                               formatMeasure(reference), formatShortest(profile.limits.minBusGBps)),
                        {})};
}

// Everything up to the verdicts. Gives the number of rounds.
int searchHosts(Session& session, RunWriter& writer, Concluded& result)
{
    const Profile profile = session.job().profile;
    excludeAbsentHosts(session);
    append(result.findings, excludeAliases(session));
    if (!session.included().empty() && (profile.monitor.preflight || profile.task == Task::Accept)) {
        // The groups themselves test the paths, with more to show for it.
        const Preflight checked = runChecks(scopeOf(session, profile.task != Task::Accept));
        session.record(Checked{checked.results});
        append(result.findings, checked.findings);
        excludeBlamed(session, checked.findings);
    }
    if (session.included().empty())
        return 0;
    Plan plan;
    std::optional<Refusal> refusal = makePlan(session, plan);
    refusal = refusal ? refusal : writeSpawns(session, plan);
    if (!refusal && profile.task == Task::Isolate && session.included().size() < 2 && !hasError(result.findings) &&
        (plan.backend == BackendKind::Tcp || plan.ranks.size() < 3))
        refusal = Refusal{{makeFinding("settings-not-possible",
                                       phrase("Isolating compares parts, so it needs two hosts or three GPUs."), {})}};
    if (refusal) {
        append(result.findings, refusal->findings);
        std::tie(result.status, result.exitStatus) = std::pair(RunStatus::Failed, refusal->exitStatus);
        return 0;
    }
    session.record(Planned{nameOf(plan.backend), plan.ranks});
    const Culprits culprits = Isolator(session, writer, plan).run();
    if (!session.cancelled()) {
        append(result.findings, judgeFloor(profile, writer.state().groups));
        append(result.findings, blameCulprits(culprits, writer.state().groups));
    }
    return culprits.rounds;
}

// One host that is down is what these tasks are for, and no reason to say that they could not start.
Concluded opening(Outcome probed, const Session& session)
{
    Concluded result = probed == Outcome::Reached ? Concluded() : explainProbe(probed, session);
    const bool anyUp =
        std::ranges::any_of(session.hosts(), [](const LiveHost& host) { return host.facts && !host.lost; });
    return anyUp ? Concluded{RunStatus::Passed, exit_status::passed, 0, result.findings} : result;
}

} // namespace

Concluded isolate(Session& session, RunWriter& writer, Outcome probed)
{
    Concluded result = opening(probed, session);
    const int rounds = searchHosts(session, writer, result);
    if (!session.cancelled())
        session.record(Judged{rounds, judgeHosts(writer.state(), result.findings)});
    return result;
}

Concluded acceptCluster(Session& session, RunWriter& writer, Outcome probed)
{
    Concluded result = opening(probed, session);
    const int rounds = searchHosts(session, writer, result);
    excludeBlamed(session, result.findings);
    excludeAbsentHosts(session);
    if (result.status == RunStatus::Passed && !session.included().empty() && !session.cancelled()) {
        Job job = session.job();
        job.profile.monitor.preflight = false;
        if (job.profile.ranks.backend != BackendKind::Nccl &&
            writer.state().backend == "tcp") // a size for GPUs would take hours
            job.profile.sweep.maxBytes =
                std::max(job.profile.sweep.minBytes, std::min(job.profile.sweep.maxBytes, 8 * mebibyte));
        append(result.findings, runTrial(session, writer, job).conclusion.findings);
        append(result.findings, judgeBandwidth(writer.state()));
    }
    if (!session.cancelled())
        session.record(Judged{rounds, judgeHosts(writer.state(), result.findings)});
    return result;
}

} // namespace ringside
