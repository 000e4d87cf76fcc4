#include "core/tasks/group_search.h"

#include "core/analyse/pair_search.h"
#include "core/analyse/part_limits.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/ranker.h"
#include "core/tasks/group_runner.h"

#include <bit>
#include <span>

namespace ringside {
namespace {

// Longer than a second, so that a rate that changes every second shows in each look.
constexpr double lookSeconds = 1.4;

// One search, and the rank that stands for each of its parts.
struct RankSearch {
    Group ranks;
    PairSearch search;
};

Grade gradeAgainst(double bar, const GroupResult& group)
{
    if (group.stage == Stage::Rematch && group.result)
        return rateOf(group) < bar ? Grade::Unknown : Grade::Pass;
    return !group.result ? Grade::Fail : rateOf(group) < bar ? Grade::Warn : Grade::Pass;
}

class GroupSearch {
public:
    GroupSearch(const JobHosts& target, RunWriter& writer, const Plan& plan)
        : m_target(target),
          m_session(target.session),
          m_run(writer.state()),
          m_profile(target.job.profile),
          m_plan(plan),
          m_runner(target, writer, plan)
    {
        for (std::size_t rank = 0; rank < plan.ranks.size(); ++rank)
            m_ranksOn[plan.ranks[rank].host].push_back(static_cast<int>(rank));
        for (const auto& [host, ranks] : m_ranksOn)
            m_nodes.emplace(host, target.nodeOf(host, plan.ranks));
        // One host with a dead port must not make all rails take turns, nor change what a rail is held to.
        m_ownPorts = hasGpuLinks() && 2 * std::ranges::count_if(m_nodes, [](const auto& host) {
                                          return host.second.everyGpuHasItsOwnPort();
                                      }) > std::ssize(m_nodes);
        m_limits = partLimitsOf(m_run, m_profile, nameOf(plan.sweep.collectives.front()), m_ownPorts);
    }

    Searched run()
    {
        const auto earlier = std::ssize(m_run.groups); // of another search
        if (m_ranksOn.size() < m_plan.ranks.size() || m_profile.task == TaskKind::Accept)
            searchInsideHosts();
        searchRails();
        Findings findings = m_runner.witnessed();
        m_found.witnessed = hostsIn(findings);
        Findings blamed = blameCulprits(m_found, {m_run.groups.begin() + earlier, m_run.groups.end()});
        append(findings, diagnoses(blamed));
        append(findings, std::move(blamed));
        return {m_found, findings};
    }

private:
    static Strings hostsIn(const Findings& findings)
    {
        Strings hosts;
        for (const Finding& finding : findings)
            if (finding.cause != "isolation-undecided" && finding.cause != "slow-path")
                hosts.insert(hosts.end(), finding.hosts.begin(), finding.hosts.end());
        return hosts;
    }

    // An error in a group's logs is laid only to hosts that the search has blamed too.
    [[nodiscard]] Findings diagnoses(const Findings& blamed) const
    {
        const Strings accused = hostsIn(blamed);
        Findings findings;
        for (Finding finding : m_runner.diagnosed()) {
            if (finding.severity == Severity::Error) {
                // A rank that complains of its peer or the network says nothing about its own host.
                const Cause& cause = findCause(finding.cause);
                const bool singledOut = finding.hosts.size() == 1 && has(m_found.undecided, finding.hosts.front()) &&
                                        !cause.blamesPeer && !cause.ofNetwork && !finding.cause.starts_with("ib-");
                if (std::erase_if(finding.hosts,
                                  [&](const std::string& host) { return !singledOut && !has(accused, host); }) != 0)
                    finding.ranks.clear();
                if (finding.hosts.empty() && !m_found.witnessed.empty())
                    continue;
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

    [[nodiscard]] LookRules rules(double floor, double possible) const
    {
        return {m_profile.isolation.allPairs, m_profile.isolation.tolerancePercent / 100, floor, possible};
    }

    [[nodiscard]] bool hasGpuLinks() const { return m_plan.backend->usesGpus && !m_plan.sharesGpus; }

    [[nodiscard]] TestedGpu partOf(int rank) const
    {
        const RankPlace& place = m_plan.ranks[static_cast<std::size_t>(rank)];
        const Group& own = m_ranksOn.at(place.host);
        const bool gpus = m_plan.backend->usesGpus;
        return {m_session.hosts()[place.host].label, gpus ? place.gpu : rank - own.front(), own.size(),
                gpus ? m_nodes.at(place.host).portNamesOf(place.gpu) : Strings()};
    }

    // The user's test at one size: theirs, or one at which an operation takes long enough to read a steady rate.
    Sweep sweepFor(const std::vector<Group>& groups, std::uint64_t leastBytes)
    {
        constexpr double operationUs = 60e3;
        constexpr std::uint64_t smallest = 256 * kibibyte;
        const IsolationSettings& own = m_profile.isolation;
        const bool isolating = m_profile.task == TaskKind::Isolate;
        Sweep sweep = m_plan.sweep;
        sweep.collectives.resize(1);
        sweep.types.resize(1, DataType::Float);
        sweep.reductions.resize(1, Reduction::Sum);
        std::tie(sweep.root, sweep.cycles, sweep.warmupIterations) = std::tuple(0, 1, 0);
        const std::uint64_t given = own.bytes != 0                                    ? own.bytes
                                    : isolating && sweep.maxBytes != Sweep().maxBytes ? sweep.maxBytes
                                                                                      : 0;
        const int iterations = own.iterations != 0                                   ? own.iterations
                               : isolating && sweep.iterations != Sweep().iterations ? sweep.iterations
                                                                                     : 0;

        Sweep small = sweep;
        small.minBytes = small.maxBytes = given != 0 ? std::min(given, mebibyte) : mebibyte;
        std::tie(small.iterations, small.checks) = std::pair(2, 0);
        Values times;
        for (const GroupOutcome& outcome : m_runner.run(groups, small, 0))
            if (outcome.mean)
                times.push_back(outcome.mean->timeUs.value_or(0));
        // By the faster groups, which may be few.
        const double usPerByte =
            std::max(times.empty() ? operationUs : quantileOf(times, 0.25), 1.0) / static_cast<double>(small.maxBytes);
        const auto fitting = static_cast<std::uint64_t>(std::exp2(std::round(std::log2(operationUs / usPerByte))));
        const std::uint64_t chosen = std::max(std::clamp(fitting, smallest, m_plan.backend->largestBytes), leastBytes);
        sweep.minBytes = sweep.maxBytes = given != 0 ? given : std::min(chosen, std::bit_floor(m_runner.room(sweep)));
        sweep.iterations =
            iterations != 0
                ? iterations
                : static_cast<int>(std::clamp(
                      std::round(3 * operationUs / usPerByte / static_cast<double>(sweep.maxBytes)), 1.0, 20.0));
        return sweep;
    }

    std::size_t record(GroupResult group, const Group& ranks, const GroupOutcome& outcome, double bar)
    {
        for (const int rank : ranks) {
            addOnce(group.hosts, partOf(rank).host);
            group.gpus.push_back(partOf(rank).gpu);
        }
        std::tie(group.result, group.problem) = std::tie(outcome.mean, outcome.problem);
        group.peakGBps = outcome.mean ? std::optional(outcome.peak) : std::nullopt;
        group.grade = gradeAgainst(bar, group);
        m_session.record(group);
        return m_run.groups.size() - 1;
    }

    void excludeWitnessed(std::span<RankSearch> searches)
    {
        const Strings failed = hostsIn(m_runner.witnessed());
        for (RankSearch& one : searches)
            for (std::size_t part = 0; part < one.ranks.size() && !failed.empty(); ++part)
                if (has(failed, partOf(one.ranks[part]).host))
                    one.search.exclude(part);
    }

    struct Match {
        PairSearch* search;
        PartPair pair;
        bool brief;
    };

    // Runs the searches side by side, and gives the number of rounds.
    int searchSideBySide(Stage stage, std::span<RankSearch> searches, std::uint64_t leastBytes)
    {
        std::optional<Sweep> sweep;
        std::map<std::size_t, const PairSearch*> searchOfGroup;
        std::array<int, 2> rounds{}; // whole, and brief
        while (!m_session.cancelled()) {
            excludeWitnessed(searches);
            std::vector<Group> groups;
            std::vector<Match> matches;
            for (RankSearch& one : searches) {
                const PairSearch::Round round = one.search.nextRound();
                for (const PartPair& pair : round.pairs) {
                    groups.push_back({one.ranks[pair.first], one.ranks[pair.second]});
                    matches.push_back({&one.search, pair, round.brief});
                }
            }
            if (groups.empty())
                break;
            sweep = sweep ? sweep : sweepFor(groups, leastBytes);
            const bool brief = std::ranges::all_of(matches, &Match::brief);
            Sweep once = *sweep;
            std::tie(once.iterations, once.checks) = std::pair(1, 0);
            const std::vector<GroupOutcome> outcomes =
                m_runner.run(groups, brief ? once : *sweep, brief ? 0 : lookSeconds);
            const int round = ++rounds.at(brief ? 1 : 0);
            for (std::size_t i = 0; i < outcomes.size(); ++i)
                matches[i].search->report({matches[i].pair, outcomes[i].rate(), outcomes[i].peak}, matches[i].brief);
            for (std::size_t i = 0; i < outcomes.size(); ++i)
                searchOfGroup[record({brief ? Stage::Rematch : stage, round}, groups[i], outcomes[i],
                                     matches[i].search->assessment().bar)] = matches[i].search;
        }
        for (const auto& [group, search] : searchOfGroup)
            if (const Grade grade = gradeAgainst(search->assessment().bar, m_run.groups[group]);
                grade != m_run.groups[group].grade)
                m_session.record(Regraded{group, grade});
        return rounds.front();
    }

    void searchRails()
    {
        // Too small a size cannot be held to the band.
        const std::uint64_t given = m_profile.isolation.bytes;
        const double band = given == 0 || given >= m_limits.railBytes ? m_limits.railGBps : 0;
        m_found.railFloor = std::max(band, m_limits.railFloorGBps);
        m_found.floorIsBand = band > m_limits.railFloorGBps;
        std::vector<RankSearch> rails;
        for (std::size_t position = 0;; ++position) {
            Group ranks;
            for (const auto& [host, own] : m_ranksOn)
                if (position < own.size())
                    ranks.push_back(own[position]);
            if (ranks.size() < 2)
                break;
            rails.push_back({ranks, {ranks.size(), rules(m_found.railFloor, m_limits.railPossibleGBps)}});
        }
        // Rails that share a port would take its bandwidth from each other at random, so they take turns.
        const std::size_t together = m_ownPorts ? rails.size() : 1;
        for (std::size_t first = 0; first < rails.size(); first += together)
            m_found.rounds =
                std::max(m_found.rounds,
                         searchSideBySide(Stage::Pairs, std::span(rails).subspan(first, together), m_limits.railBytes));
        excludeWitnessed(rails);
        for (const RankSearch& rail : rails) {
            const Assessment& verdict = rail.search.assessment();
            m_found.rails.push_back({partOf(rail.ranks.front()).gpu, verdict.reference});
            for (std::size_t part = 0; part < rail.ranks.size(); ++part) {
                TestedGpu tested = partOf(rail.ranks[part]);
                std::tie(tested.standing, tested.reference) =
                    std::pair(verdict.parts[part].standing, verdict.reference);
                if (tested.standing == Standing::Open)
                    addOnce(m_found.undecided, tested.host);
                else if (tested.standing != Standing::Good && tested.standing != Standing::Excluded)
                    m_found.badRails.push_back(tested);
            }
            for (const auto& [a, b] : verdict.badPaths)
                addOnce(m_found.badPaths, Strings{partOf(rail.ranks[a]).host, partOf(rail.ranks[b]).host});
        }
    }

    // Each host alone, against its band and the others of its size. One that falls short gets two more looks.
    std::vector<bool> testAlone(const std::vector<Group>& groups)
    {
        // A lone rank, a shared GPU or TCP over loopback measures a copy in memory: it only has to work.
        const bool links = hasGpuLinks() && groups.size() < m_plan.ranks.size();
        const Sweep sweep = sweepFor(groups, m_limits.aloneBytes);
        m_found.aloneFloor = sweep.maxBytes >= m_limits.aloneBytes ? m_limits.aloneGBps : 0;
        std::map<std::size_t, Values> bySize;
        std::vector<int> shorts(groups.size());
        std::vector<std::size_t> asked(groups.size());
        std::iota(asked.begin(), asked.end(), 0);
        for (int round = 1; round <= 3 && !asked.empty(); ++round) {
            std::vector<Group> own;
            std::ranges::transform(asked, std::back_inserter(own), [&](std::size_t i) { return groups[i]; });
            const std::vector<GroupOutcome> outcomes = m_runner.run(own, sweep, links ? lookSeconds : 0);
            for (std::size_t i = 0; i < outcomes.size() && round == 1; ++i)
                bySize[own[i].size()].push_back(outcomes[i].rate());
            for (std::size_t i = 0; i < outcomes.size(); ++i) {
                const double others =
                    referenceOf(bySize[own[i].size()]) * (1 - m_profile.isolation.tolerancePercent / 100);
                const double bar =
                    std::max(links && own[i].size() > 1 ? std::max(others, m_found.aloneFloor) : 0, 1e-12);
                shorts[asked[i]] += outcomes[i].rate() < bar ? 1 : 0;
                record({Stage::Alone, round}, own[i], outcomes[i], bar);
            }
            std::erase_if(asked, [&](std::size_t i) { return shorts[i] != 1; });
        }
        std::vector<bool> bad;
        std::ranges::transform(shorts, std::back_inserter(bad), [](int count) { return count > 1; });
        return bad;
    }

    // The GPUs of a host that falls short alone are then tested pair by pair.
    void searchInsideHosts()
    {
        std::vector<Group> groups;
        for (const auto& [host, ranks] : m_ranksOn)
            groups.push_back(ranks);
        const std::vector<bool> bad = testAlone(groups);
        std::vector<RankSearch> searches;
        for (std::size_t i = 0; i < groups.size(); ++i) {
            if (bad[i])
                m_found.badAlone.push_back(partOf(groups[i].front()).host);
            // Only a switch gives every pair the same rate.
            const bool alike = m_nodes.at(m_plan.ranks[static_cast<std::size_t>(groups[i].front())].host).hasNvSwitch();
            LookRules own = rules(0, 0);
            own.tolerance = alike ? own.tolerance : 0.95;
            if ((bad[i] || groups.size() == 1) && groups[i].size() > 2 && hasGpuLinks())
                searches.push_back({groups[i], {groups[i].size(), own}});
        }
        searchSideBySide(Stage::Gpus, searches, 0);
        for (const RankSearch& host : searches) {
            const Assessment& verdict = host.search.assessment();
            for (std::size_t part = 0; part < host.ranks.size(); ++part) {
                TestedGpu tested = partOf(host.ranks[part]);
                std::tie(tested.standing, tested.reference) =
                    std::pair(verdict.parts[part].standing, verdict.reference);
                if (tested.standing == Standing::Open && !has(m_found.badAlone, tested.host))
                    addOnce(m_found.undecided, tested.host);
                else if (tested.standing > Standing::Good && tested.standing != Standing::Excluded)
                    m_found.badGpus.push_back(tested);
            }
        }
    }

    const JobHosts& m_target;
    Session& m_session;
    const RunState& m_run;
    const Profile& m_profile;
    const Plan& m_plan;
    GroupRunner m_runner;
    std::map<std::size_t, Group> m_ranksOn;
    std::map<std::size_t, Node> m_nodes;
    bool m_ownPorts = false;
    PartLimits m_limits;
    Culprits m_found;
};

} // namespace

Searched searchGroups(const JobHosts& target, RunWriter& writer, const Plan& plan)
{
    return GroupSearch(target, writer, plan).run();
}

} // namespace ringside
