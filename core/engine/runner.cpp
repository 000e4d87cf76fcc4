#include "core/engine/runner.h"

#include "core/config/catalogue.h"
#include "core/config/documents.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/engine/blame.h"
#include "core/engine/log_watch.h"
#include "core/engine/path_check.h"

#include <numeric>

namespace ringside {
namespace {

void append(Findings& findings, Findings more)
{
    std::ranges::move(more, std::back_inserter(findings));
}

// The findings and status of a wait that did not reach its goal.
Concluded explain(Outcome outcome, Session& session, bool started, const std::optional<Point>& point = {})
{
    if (outcome == Outcome::Cancelled)
        return {RunStatus::Cancelled, exit_status::cancelled};
    if (outcome == Outcome::Stalled) {
        Concluded stalled{RunStatus::Stalled, exit_status::failed, 0, blameStall(session, point)};
        locateStall(session, stalled.findings.front());
        append(stalled.findings, blameFailure(session));
        return stalled;
    }
    session.awaitOtherFailures();
    return {RunStatus::Failed, started ? exit_status::failed : exit_status::unreachable, 0, blameFailure(session)};
}

Findings doubtfulVariables(const Job& job, const RunState& run)
{
    Findings findings;
    const Hosts hosts = hostsOf(job);
    for (std::size_t i = 0; i < std::min(hosts.size(), run.hosts.size()); ++i) {
        const HostState& host = run.hosts[i];
        for (const SourcedVariable& variable : environmentToSet(job, hosts[i])) {
            const auto doubt =
                looksSecret(variable.name, variable.value)
                    ? std::nullopt
                    : doubtAbout(variable.name, variable.value, host.facts ? host.facts->ncclVersion : 0);
            if (doubt && std::ranges::find(findings, phrase("%1.", *doubt), &Finding::summary) == findings.end())
                findings.push_back(makeFinding("doubtful-variable", phrase("%1.", *doubt), {}));
        }
    }
    return findings;
}

class Runner {
public:
    Runner(const Job& job, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop)
        : m_job(job), m_writer(writer), m_session(job, prompts, sink(), stop)
    {
    }

    Concluded run()
    {
        Concluded result = proceed();
        m_logs.close(); // what ranks say as they are killed is no evidence
        m_session.abort();
        if (!m_writer.health())
            result.findings.insert(
                result.findings.begin(),
                makeFinding("run-not-saved", phrase("Ringside %1.", m_writer.health().error().message), {}));
        append(result.findings,
               remarksOn(m_session, m_collector ? m_collector->wrongByRank() : std::map<int, std::uint64_t>()));
        append(result.findings, m_plan.notes);
        append(result.findings, doubtfulVariables(m_job, m_writer.state()));
        if (m_plan.backend == Backend::Nccl) {
            m_writer.record(Mapped{m_logs.topology()});
            result.findings = m_logs.combine(std::move(result.findings), result.status);
        }
        return result;
    }

private:
    Session::Sink sink()
    {
        return {[this](const Event& event) { m_writer.record(event); },
                [this](const Output& output) {
                    m_writer.appendLog({rankLogName(output.rank), output.rank}, output.lines);
                    m_logs.add(output, m_session.hostOf(output.rank).label);
                },
                [this] {
                    m_writer.flushLogs();
                    return static_cast<bool>(m_writer.health());
                }};
    }

    void takeSample(const Sample& sample)
    {
        auto measured = m_collector->add(sample, m_writer.elapsed());
        if (!measured)
            return;
        measured->row.algorithm = m_logs.algorithmFor(measured->row);
        m_writer.record(*measured);
        if (m_writer.state().rows.size() == 2 && m_plan.backend == Backend::Nccl) // the first connections are made
            m_writer.record(Mapped{m_logs.topology()});
    }

    Concluded proceed()
    {
        const auto refused = [](const Refusal& refusal) {
            return Concluded{RunStatus::Failed, refusal.exitStatus, 0, refusal.findings};
        };
        if (const Outcome outcome = m_session.probe(m_job.profile.backend != Backend::Tcp, false);
            outcome != Outcome::Reached)
            return explain(outcome, m_session, false);
        if (const auto refusal = makePlan(m_job, m_session.hosts(), m_plan))
            return refused(*refusal);
        m_writer.record(Planned{nameOf(m_plan.backend), m_plan.ranks});
        if (const auto fault = m_job.profile.preflight ? checkPaths(m_session) : std::nullopt)
            return refused({{*fault}, exit_status::failed});
        if (const Outcome outcome = m_session.spawn(m_plan.ranks, m_plan.spawns); outcome != Outcome::Reached)
            return explain(outcome, m_session, false);
        if (const auto refusal = fitPlan(m_session.hosts(), m_session.ranks(), m_plan))
            return refused(*refusal);

        m_collector = std::make_unique<Collector>(m_plan, m_job.profile.average);
        Measure order;
        Outcome outcome = rendezvous(order);
        if (outcome == Outcome::Reached)
            outcome = m_session.measure(order, [this](const Sample& sample) { takeSample(sample); });
        if (outcome == Outcome::Reached)
            outcome = m_session.finish();
        return outcome == Outcome::Reached ? Concluded() : explain(outcome, m_session, true, m_collector->current());
    }

    // Fetches what the ranks need to find each other: every rank's endpoint for TCP, one id a team for NCCL.
    Outcome rendezvous(Measure& order)
    {
        const auto ticketOf = [&](int rank) { return m_session.ranks()[static_cast<std::size_t>(rank)].ticket; };
        const bool tcp = m_plan.backend == Backend::Tcp;
        order.sweep = m_plan.sweep;
        order.world.ranks.resize(m_plan.ranks.size());
        std::iota(order.world.ranks.begin(), order.world.ranks.end(), 0);
        std::vector<int> asked = tcp ? order.world.ranks : std::vector{0};
        if (const Outcome outcome = m_session.collectTickets(asked); outcome != Outcome::Reached)
            return outcome;
        std::ranges::transform(asked, std::back_inserter(order.world.tickets), ticketOf);

        asked.clear();
        for (const auto& group : tcp ? decltype(m_plan.groups)() : m_plan.groups)
            asked.push_back(group.front());
        const Outcome outcome = m_session.collectTickets(asked);
        for (const auto& group : m_plan.groups)
            order.groups.push_back({group, tcp ? Strings() : Strings{ticketOf(group.front())}});
        return outcome;
    }

    const Job& m_job;
    RunWriter& m_writer;
    Plan m_plan;
    LogWatch m_logs;
    std::unique_ptr<Collector> m_collector;
    Session m_session;
};

} // namespace

Result<RunWriter> beginRun(const Job& job, const Path& folder, const Path& runsFolder)
{
    if (job.profile.backend == Backend::Tcp)
        RS_TRY(checkTcpSweep(job.profile.sweep));
    Started start;
    start.name = job.profile.name;
    start.hosts = labelsOf(hostsOf(job));
    start.profileYaml = profileAsYaml(selfContained(job));
    return RunWriter::create(folder, runsFolder, start);
}

void executeRun(const Job& job, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop)
{
    prompts.forgetRefusals();
    Concluded result = Runner(job, writer, prompts, stop).run();
    std::ranges::stable_sort(result.findings, std::less(), &Finding::severity);
    if (result.status == RunStatus::Passed && hasError(result.findings)) {
        result.status = RunStatus::Failed;
        result.exitStatus = exit_status::failed;
    }
    result.seconds = writer.elapsed();
    writer.record(result);
}

RunState probeHosts(const Job& job, PromptBroker& prompts, const std::stop_token& stop, const EventObserver& observer)
{
    const auto start = Clock::now();
    RunState state;
    const auto record = [&](const Event& event) {
        state.apply(event);
        if (observer)
            observer(event, state);
    };
    prompts.forgetRefusals();
    record(Started{runFormat, RunKind::Check, "", unixSecondsNow(), labelsOf(hostsOf(job)), ""});
    Session session(job, prompts, {record, [](const Output&) {}, [] { return true; }}, stop);
    const Outcome outcome = session.probe(true, true);
    Concluded result = outcome == Outcome::Reached ? Concluded() : explain(outcome, session, false);
    result.seconds = secondsSince(start);
    record(result);
    return state;
}

} // namespace ringside
