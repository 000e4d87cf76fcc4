#include "core/tasks/group_search.h"

#include "core/analyse/pair_search.h"
#include "core/config/network_choice.h"
#include "core/engine/benchmark_steps.h"

namespace ringside {
namespace {

using Group = std::vector<int>; // ranks of the plan

// One search, and the rank that stands for each of its parts.
struct RankSearch {
    Group ranks;
    PairSearch search;
};

struct Attempted {
    std::optional<Row> best;
    Phrase problem;

    // Zero for a group that failed.
    [[nodiscard]] double rate() const { return best ? best->rate() : 0; }
};

Grade gradeAgainst(double bar, const GroupResult& group)
{
    return !group.result ? Grade::Fail : rateOf(group) < bar ? Grade::Warn : Grade::Pass;
}

class GroupSearch {
public:
    GroupSearch(const JobHosts& target, RunWriter& writer, const Plan& plan)
        : m_target(target),
          m_session(target.session),
          m_recorded(writer.state().groups),
          m_profile(target.job.profile),
          m_plan(plan),
          m_driver(target, writer, plan, "groups-")
    {
        for (std::size_t rank = 0; rank < plan.ranks.size(); ++rank)
            m_ranksOn[plan.ranks[rank].host].push_back(static_cast<int>(rank));
    }

    Culprits run()
    {
        const bool severalRanks = m_ranksOn.size() < m_plan.ranks.size();
        if (severalRanks || m_profile.task == TaskKind::Accept)
            searchInsideHosts();
        std::vector<RankSearch> rails;
        for (std::size_t position = 0; m_ranksOn.size() > 1; ++position) {
            Group ranks;
            for (const auto& [host, own] : m_ranksOn)
                if (position < own.size())
                    ranks.push_back(own[position]);
            if (ranks.size() < 2)
                break;
            rails.push_back(
                {ranks, {ranks.size(), rules(m_profile.task == TaskKind::Isolate ? m_profile.limits.minBusGBps : 0)}});
        }
        // Rails that share a port would take its bandwidth from each other at random, so they take turns.
        const std::size_t together = everyRankHasAPort() ? rails.size() : 1;
        for (std::size_t first = 0; first < rails.size() && !m_session.cancelled(); first += together)
            m_found.rounds =
                std::max(m_found.rounds, searchSideBySide(Stage::Pairs, std::span(rails).subspan(first, together)));
        for (const RankSearch& rail : rails) {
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

    // What the agents and the logs said in any group. An error is laid only to hosts that the search has blamed too.
    [[nodiscard]] Findings diagnoses(const Findings& blamed) const
    {
        Strings accused;
        for (const Finding& finding : blamed)
            if (finding.cause != "isolation-undecided" && finding.cause != "slow-path")
                accused.insert(accused.end(), finding.hosts.begin(), finding.hosts.end());
        Findings findings;
        for (Finding finding : m_diagnosed) {
            if (finding.severity == Severity::Error) {
                const bool singledOut = finding.hosts.size() == 1 && has(m_found.undecided, finding.hosts.front());
                if (std::erase_if(finding.hosts,
                                  [&](const std::string& host) { return !singledOut && !has(accused, host); }) != 0)
                    finding.ranks.clear();
                if (finding.hosts.empty() && m_found.undecided.empty()) // it passed the next time
                    finding.severity = Severity::Warning;
            }
            addRanked(findings, {finding});
        }
        // Of one cause, the error says it all.
        std::erase_if(findings, [all = findings](const Finding& one) {
            return one.severity != std::ranges::find(all, one.cause, &Finding::cause)->severity;
        });
        return findings;
    }

private:
    // One result for each group, or none when the run was stopped.
    std::vector<Attempted> runGroups(const std::vector<Group>& ranks, const Sweep& sweep)
    {
        std::deque<RankGroup> groups;
        std::vector<Attempted> results(ranks.size());
        for (const Group& own : ranks) {
            RankGroup& group = groups.emplace_back(own);
            group.onResult = [&best = results[groups.size() - 1].best](const Measured& measured) {
                if (const Row& row = measured.row;
                    !(row.inPlace && row.ranks == 1) && (!best || row.timeUs < best->timeUs))
                    best = row;
            };
            addStart(m_driver, group);
            addMeasuring(m_driver, group, sweep, Average::Max);
            addLeaving(m_driver, group);
        }
        m_driver.run(groups);
        for (std::size_t i = 0; i < groups.size(); ++i) {
            const Findings& findings = groups[i].conclusion.value().findings;
            if (hasError(findings))
                results[i] = {std::nullopt,
                              phrase("%1%2", phrase(titleOf(findings.front().cause)), onHosts(findings.front().hosts))};
            for (const Finding& finding : findings) // a light error says no more than that the group failed
                if (finding.severity != Severity::Error || findCause(finding.cause).weight >= specificWeight)
                    if (std::ranges::none_of(m_diagnosed, [&](const Finding& known) {
                            return known.cause == finding.cause && known.severity == finding.severity &&
                                   known.hosts == finding.hosts;
                        }))
                        m_diagnosed.push_back(finding);
        }
        return m_session.cancelled() ? std::vector<Attempted>() : results;
    }

    [[nodiscard]] PairSearch::Rules rules(double floor) const
    {
        return {m_profile.isolation.allPairs, m_profile.isolation.tolerancePercent / 100, floor};
    }

    [[nodiscard]] bool hasGpuLinks() const { return m_plan.backend->usesGpus && !m_plan.sharesGpus; }

    [[nodiscard]] bool everyRankHasAPort() const
    {
        return hasGpuLinks() && std::ranges::all_of(m_ranksOn, [&](const auto& host) {
                   return chooseHcas(m_target[host.first].facts.value(), m_target.variablesOn(host.first)).size() >=
                          host.second.size();
               });
    }

    [[nodiscard]] TestedGpu partOf(int rank) const
    {
        const RankPlace& place = m_plan.ranks[static_cast<std::size_t>(rank)];
        const Group& own = m_ranksOn.at(place.host);
        return {m_session.hosts()[place.host].label, m_plan.backend->usesGpus ? place.gpu : rank - own.front(),
                own.size()};
    }

    // A size at which an operation takes long enough to read a steady rate, and no longer.
    Sweep sweepFor(const std::vector<Group>& groups)
    {
        constexpr double wantedUs = 60e3;
        const Sweep& own = m_profile.sweep;
        Sweep sweep;
        sweep.collectives = {m_plan.sweep.collectives.front()};
        sweep.iterations =
            own.iterations != Sweep().iterations && m_profile.task == TaskKind::Isolate ? own.iterations : 3;
        sweep.warmupIterations = 0;
        sweep.checks = std::min(own.checks, 1);
        sweep.minBytes = sweep.maxBytes = own.maxBytes;
        if (own.maxBytes != Sweep().maxBytes && m_profile.task == TaskKind::Isolate)
            return sweep;
        Sweep small = sweep;
        small.minBytes = small.maxBytes = mebibyte;
        small.checks = 0;
        Values times;
        const std::vector<Attempted> results = runGroups(groups, small);
        for (std::size_t i = 0; i < results.size(); ++i) {
            if (results[i].best)
                times.push_back(results[i].best->timeUs.value_or(wantedUs));
            countFailure(groups[i], results[i]);
        }
        const double doublings = times.empty() ? 0 : std::round(std::log2(wantedUs / std::max(medianOf(times), 1.0)));
        sweep.minBytes = sweep.maxBytes = mebibyte << static_cast<unsigned>(std::clamp(
                                              doublings, 0.0, std::log2(m_plan.backend->largestBytes / mebibyte)));
        return sweep;
    }

    void countFailure(const Group& group, const Attempted& result)
    {
        for (const int rank : group)
            m_failures[rank] += result.best ? 0 : 1;
    }

    // Runs a round, looks again at the groups under their bar, and records it. False when the run was stopped.
    bool runRound(const GroupResult& record, const std::vector<Group>& groups, const Sweep& sweep,
                  const std::function<void(std::size_t, double, bool)>& report,
                  const std::function<double(std::size_t)>& bar)
    {
        std::vector<Attempted> results = runGroups(groups, sweep);
        for (std::size_t i = 0; i < results.size(); ++i) {
            report(i, results[i].rate(), false);
            countFailure(groups[i], results[i]);
        }
        std::vector<std::size_t> doubted;
        std::vector<Group> again;
        for (std::size_t i = 0; i < results.size(); ++i) {
            const bool failedBefore = std::ranges::any_of(groups[i], [&](int rank) { return m_failures[rank] > 1; });
            if (results[i].rate() < bar(i) && (results[i].best || !failedBefore)) {
                doubted.push_back(i);
                again.push_back(groups[i]);
            }
        }
        const std::vector<Attempted> second = runGroups(again, sweep);
        for (std::size_t i = 0; i < second.size(); ++i) {
            report(doubted[i], second[i].rate(), true);
            countFailure(again[i], second[i]);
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
    int searchSideBySide(Stage stage, std::span<RankSearch> searches)
    {
        std::optional<Sweep> sweep;
        bool going = true;
        std::map<std::size_t, const PairSearch*> searchOfGroup;
        const auto runPairs = [&](int round, bool recheck, const auto& choosePairs) {
            std::vector<Group> groups;
            std::vector<std::pair<PairSearch*, PairSearch::Pair>> owners;
            for (RankSearch& one : searches) {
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
            going =
                runRound({stage, round}, groups, *sweep, report, [&](std::size_t i) { return owners[i].first->bar(); });
            for (std::size_t group = first; group < m_recorded.size(); ++group)
                searchOfGroup[group] = owners[group - first].first;
            return true;
        };
        int rounds = 0;
        while (going && runPairs(rounds + 1, false, [](PairSearch& search) { return search.nextRound(); }))
            ++rounds;
        // A host is accused over several rounds, a path in one, where a passing disturbance may have hit both looks.
        if (going)
            runPairs(rounds, true, [](const PairSearch& search) { return search.pathsToRecheck(); });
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
        // A lone rank, a shared GPU or TCP over loopback measures a copy in memory: it only has to work.
        const auto bar = [&](std::size_t i) {
            const bool measuresLinks = groups[i].size() > 1 && hasGpuLinks();
            return std::max(measuresLinks ? referenceOf(bySize[groups[i].size()]) * (1 - rules(0).tolerance) : 0,
                            1e-12);
        };
        if (!runRound({Stage::Alone, 1}, groups, sweepFor(groups), report, bar))
            return;
        std::vector<RankSearch> searches;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (rates[i] < bar(i))
                m_found.badAlone.push_back(partOf(groups[i].front()).host);
            if ((rates[i] < bar(i) || groups.size() == 1) && groups[i].size() > 2 && hasGpuLinks())
                searches.push_back({groups[i], {groups[i].size(), rules(0)}});
        }
        searchSideBySide(Stage::Gpus, searches);
        for (const RankSearch& host : searches)
            for (const std::size_t part : host.search.verdict().bad)
                m_found.badGpus.push_back(partOf(host.ranks[part]));
    }

    const JobHosts& m_target;
    Session& m_session;
    const std::vector<GroupResult>& m_recorded;
    const Profile& m_profile;
    const Plan& m_plan;
    RankDriver m_driver;
    Findings m_diagnosed; // in any group
    std::map<std::size_t, Group> m_ranksOn;
    std::map<int, int> m_failures; // the times that a rank's group gave no result
    Culprits m_found;
};

} // namespace

Searched searchGroups(const JobHosts& target, RunWriter& writer, const Plan& plan)
{
    GroupSearch search(target, writer, plan);
    const Culprits culprits = search.run();
    Findings blamed = blameCulprits(culprits, writer.state().groups);
    Findings findings = search.diagnoses(blamed);
    append(findings, std::move(blamed));
    return {culprits.rounds, findings};
}

} // namespace ringside
