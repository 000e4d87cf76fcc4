#include "core/tasks/replay.h"

#include "core/analyse/workload.h"
#include "core/diagnose/ranker.h"
#include "core/engine/benchmark_steps.h"
#include "core/engine/preflight.h"
#include "core/engine/telemetry.h"
#include <numeric>

namespace ringside {
namespace {

// Gathers the ranks' passes. A call's time is the shortest of its ranks', since the others' hold their wait for that
// one.
class ReplayResults {
public:
    ReplayResults(const Workload& workload, int cycles)
        : m_workload(workload),
          m_wrong(workload.calls.size()),
          m_timesUs(static_cast<std::size_t>(cycles), std::vector(workload.calls.size(), 1e18))
    {
        for (std::size_t index = 0; index < workload.calls.size(); ++index) {
            const ReplayCall& call = workload.calls[index];
            const std::vector<int>& members = workload.groups[call.group].ranks;
            for (std::size_t place = 0; place < members.size(); ++place)
                if (call.involves(static_cast<int>(place)))
                    callsOfRanks[members[place]].push_back(index);
        }
    }

    void add(const ReplayPass& pass)
    {
        const std::vector<std::size_t>& own = callsOfRanks[pass.rank];
        const std::size_t cycle = m_passes[pass.rank]++ - 1;
        for (std::size_t i = 0; i < std::min(own.size(), pass.wrong.size()); ++i) {
            m_wrong[own[i]] = m_wrong[own[i]].value_or(0) + pass.wrong[i];
            if (pass.wrong[i] != 0)
                addOnce(wrongRanks, pass.rank);
        }
        for (std::size_t i = 0; i < std::min(own.size(), pass.timesUs.size()) && cycle < m_timesUs.size(); ++i)
            if (waitsForData(m_workload.calls[own[i]], pass.rank))
                m_timesUs[cycle][own[i]] = std::min(m_timesUs[cycle][own[i]], pass.timesUs[i]);
    }

    // One for each kind of group, collective, type and size.
    [[nodiscard]] std::vector<Row> rows() const
    {
        std::map<std::tuple<std::string, Collective, DataType, std::uint64_t>, std::vector<std::size_t>> alike;
        for (std::size_t index = 0; index < m_workload.calls.size(); ++index) {
            const ReplayCall& call = m_workload.calls[index];
            alike[{m_workload.groups[call.group].kind, call.collective, call.type, m_workload.shapeOf(call).sizeBytes}]
                .push_back(index);
        }
        std::vector<Row> rows;
        for (const auto& [key, calls] : alike) {
            const auto& [kind, collective, type, bytes] = key;
            const ReplayCall& first = m_workload.calls[calls.front()];
            const int section = rows.empty() ? 0 : rows.back().section + (rows.back().variant != kind ? 1 : 0);
            Row& row = rows.emplace_back(
                Row{nameOf(collective), bytes, first.count, nameOf(type), reduces(collective) ? "sum" : ""});
            double timeUs = 0;
            for (const std::size_t call : calls) {
                timeUs += timeOf(call) / static_cast<double>(calls.size());
                row.wrong =
                    m_wrong[call] ? std::optional(row.wrong.value_or(0) + m_wrong[call].value_or(0)) : row.wrong;
            }
            row.ranks =
                collective == Collective::SendRecv ? 2 : static_cast<int>(m_workload.groups[first.group].ranks.size());
            const Bandwidth bandwidth = bandwidthOf(collective, bytes, row.ranks.value_or(1), timeUs);
            std::tie(row.timeUs, row.algorithmGBps, row.busGBps, row.variant, row.section) =
                std::tuple(std::round(timeUs * 1e3) / 1e3, bandwidth.algorithmGBps, bandwidth.busGBps, kind, section);
        }
        return rows;
    }

    [[nodiscard]] Replayed groups() const
    {
        Replayed replayed;
        for (const Workload::Group& group : m_workload.groups)
            replayed.groups.push_back({group.name, group.ranks, 0, 0, 0, 0});
        for (std::size_t index = 0; index < m_workload.calls.size(); ++index) {
            ReplayedGroup& group = replayed.groups[m_workload.calls[index].group];
            const std::optional<double>& recorded = m_workload.recordedUs[index];
            ++group.calls;
            group.bytes += m_workload.shapeOf(m_workload.calls[index]).sizeBytes;
            group.timeUs += timeOf(index);
            group.recordedUs =
                group.recordedUs && recorded ? std::optional(*group.recordedUs + *recorded) : std::nullopt;
        }
        return replayed;
    }

    std::map<int, std::vector<std::size_t>> callsOfRanks;
    std::vector<int> wrongRanks;

private:
    // A rank that only sends is done when its buffer is free.
    [[nodiscard]] bool waitsForData(const ReplayCall& call, int rank) const
    {
        const bool root =
            call.root >= 0 && m_workload.groups[call.group].ranks[static_cast<std::size_t>(call.root)] == rank;
        return call.root < 0 ||
               root == (call.collective == Collective::Reduce || call.collective == Collective::Gather);
    }

    [[nodiscard]] double timeOf(std::size_t call) const
    {
        double sum = 0;
        for (const std::vector<double>& cycle : m_timesUs)
            sum += cycle[call];
        return sum / static_cast<double>(m_timesUs.size());
    }

    const Workload& m_workload;
    std::vector<std::optional<std::uint64_t>> m_wrong;
    std::vector<std::vector<double>> m_timesUs; // by cycle
    std::map<int, std::size_t> m_passes;
};

class ReplayRun {
public:
    explicit ReplayRun(TaskRun& run) : m_target(run.target), m_profile(m_target.job.profile), m_writer(run.writer) {}

    Concluded run()
    {
        if (const auto refusal = plan())
            return refusal->conclusion();
        m_writer.record(Planned{nameOf(m_plan.backend->kind), m_plan.ranks});
        Findings warnings = m_profile.monitor.preflight ? preflight(m_target, true) : Findings();
        if (hasError(warnings))
            return Refusal{warnings, exit_status::failed}.conclusion();
        const auto refusal = writeSpawns(m_target, m_plan);
        Concluded result = refusal ? refusal->conclusion() : drive();
        append(result.findings, std::move(warnings));
        append(result.findings, m_plan.notes);
        for (const Phrase& note : m_workload.notes)
            result.findings.push_back(makeFinding("replay-differs", note, {}));
        settle(result);
        return result;
    }

private:
    std::optional<Refusal> plan()
    {
        const bool recorded = !m_profile.replay.path.empty();
        if (auto read = recorded ? readWorkload(m_profile.replay.path) : Workload())
            m_workload = std::move(*read);
        else
            return refuseSettings(phrase("%1.", read.error().message));
        const int hosts = static_cast<int>(m_target.included.size());
        if (recorded && m_profile.ranks.perHost == 0 && m_workload.ranks % hosts == 0 &&
            std::ranges::all_of(m_profile.hosts,
                                [](const HostSpec& host) { return host.gpus.empty() && host.slotCount == 0; }))
            m_profile.ranks.perHost = m_workload.ranks / hosts;
        m_profile.sweep.collectives = {Collective::AllToAll}; // so that TCP connects every pair
        if (auto refusal = makePlan(m_target, m_plan))
            return refusal;
        if (!recorded)
            m_workload =
                typicalWorkload(m_profile.replay.workload, m_plan.ranks,
                                m_profile.sweep.types.empty() ? DataType::Bfloat16 : m_profile.sweep.types.front(),
                                m_profile.sweep.maxBytes);
        if (m_workload.ranks != std::ssize(m_plan.ranks))
            return refuseSettings(
                phrase("The job had %1 ranks, and these hosts give %2. Name other hosts, or set the ranks for each.",
                       m_workload.ranks, m_plan.ranks.size()));
        if (m_workload.calls.empty())
            return refuseSettings(phrase("A workload needs two ranks or more."));
        Sweep& sweep = m_plan.sweep;
        std::tie(sweep.maxBytes, sweep.types) = std::pair(16, std::vector<DataType>());
        for (const ReplayCall& call : m_workload.calls) {
            sweep.minBytes = sweep.maxBytes = std::max(sweep.maxBytes, m_workload.shapeOf(call).sizeBytes);
            addOnce(sweep.types, call.type);
        }
        m_profile.sweep.maxBytes = sweep.maxBytes;
        return std::nullopt;
    }

    // A rank may lead many groups, and makes one id at a time.
    void addFetchingEndpoints(Session& session, RankGroup& group)
    {
        m_order = {m_plan.sweep, {group.ranks, {}}};
        for (const Workload::Group& one : m_workload.groups)
            m_order.groups.push_back({one.ranks, {}});
        std::map<int, std::vector<Team*>> led;
        for (const int rank : std::span(group.ranks).first(m_plan.backend->endpointPerRank ? group.ranks.size() : 1))
            led[rank].push_back(&m_order.world);
        for (Team& team : std::span(m_order.groups).first(m_plan.backend->endpointPerRank ? 0 : m_order.groups.size()))
            led[team.ranks.front()].push_back(&team);
        while (!led.empty()) {
            std::map<int, Team*> round;
            for (auto& [rank, teams] : led) {
                round[rank] = teams.back();
                teams.pop_back();
            }
            std::erase_if(led, [](const auto& entry) { return entry.second.empty(); });
            group.then(
                [&session, round] {
                    for (const auto& [rank, team] : round)
                        session.askForEndpoint(rank);
                },
                [&session, round] {
                    return std::ranges::none_of(
                        round, [&](const auto& entry) { return session.rank(entry.first).endpoint.empty(); });
                });
            group.then([&session, round] {
                for (const auto& [rank, team] : round)
                    team->endpoints.push_back(session.rank(rank).endpoint);
            });
        }
    }

    // Each host gets only the groups and calls of its own ranks.
    void sendOrders(Session& session, ReplayResults& results) const
    {
        std::map<std::size_t, std::vector<int>> ranksOfHosts;
        for (const int rank : m_order.world.ranks)
            ranksOfHosts[session.rank(rank).place.host].push_back(rank);
        for (const auto& [host, ranks] : ranksOfHosts) {
            Replay own{m_order.sweep, m_order.world, m_order.groups};
            for (Team& team : own.groups)
                team = std::ranges::find_first_of(ranks, team.ranks) != ranks.end() ? team : Team();
            std::set<std::size_t> calls;
            for (const int rank : ranks)
                calls.insert(results.callsOfRanks[rank].begin(), results.callsOfRanks[rank].end());
            for (const std::size_t call : calls)
                own.calls.push_back(m_workload.calls[call]);
            session.assign(ranks, own);
        }
    }

    void record(const ReplayResults& results, RankGroup& group)
    {
        m_writer.record(results.groups());
        for (Row& row : results.rows()) {
            row.sharedGpu = m_plan.sharesGpus;
            m_writer.record(Measured{row, std::nullopt});
        }
        if (results.wrongRanks.empty())
            return;
        Finding finding =
            makeFinding("data-corruption", phrase("%1 got wrong values.", describeRanks(results.wrongRanks)), {});
        finding.ranks = results.wrongRanks;
        for (const int rank : finding.ranks)
            addOnce(finding.hosts, m_target.session.hostOf(rank).label);
        group.fail(std::move(finding));
    }

    Concluded drive()
    {
        Session& session = m_target.session;
        std::vector<int> ranks(m_plan.ranks.size());
        std::iota(ranks.begin(), ranks.end(), 0);
        RankDriver driver(m_target, m_writer, m_plan, "");
        std::deque<RankGroup> groups;
        RankGroup& group = groups.emplace_back(ranks);
        group.wholeTest = true;
        ReplayResults results(m_workload, m_plan.sweep.cycles);
        group.listeners.emplace_back([&](std::size_t, const AgentMessage& message) {
            if (const auto* pass = std::get_if<ReplayPass>(&message))
                results.add(*pass);
        });
        if (m_profile.monitor.telemetry)
            startTelemetry(m_target, m_plan);
        addStart(driver, group);
        group.then([&] {
            if (const auto refusal = fitPlan(session, m_plan))
                return group.refuse(*refusal);
            addFetchingEndpoints(session, group);
            group.then([&] { sendOrders(session, results); },
                       [&] { return std::ranges::all_of(session.ranks(), &LiveRank::done); });
            group.then([&] { record(results, group); });
            addFinish(driver, group);
        });
        driver.run(groups);
        if (m_profile.monitor.telemetry && !session.cancelled())
            endTelemetry(m_target);
        if (m_plan.backend->usesGpus)
            m_writer.record(Mapped{topologyOf(group.logged)});
        return group.conclusion.value();
    }

    JobHosts m_target;
    Profile& m_profile;
    RunWriter& m_writer;
    Workload m_workload;
    Plan m_plan;
    Replay m_order;
};

} // namespace

Concluded runReplay(TaskRun& run)
{
    return ReplayRun(run).run();
}

} // namespace ringside
