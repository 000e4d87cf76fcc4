#include "core/engine/runner.h"

#include "core/analyse/baselines.h"
#include "core/analyse/comparison.h"
#include "core/analyse/expectation.h"
#include "core/analyse/meters.h"
#include "core/config/catalogue.h"
#include "core/config/documents.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/engine/isolation.h"
#include "core/engine/planner.h"
#include "core/engine/preflight.h"
#include "core/engine/tool_run.h"
#include "core/engine/tuning.h"

namespace ringside {
namespace {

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
    for (const Preset& preset : job.presets)
        for (const auto& [name, chosen] :
             {std::pair("NCCL_SOCKET_IFNAME", job.profile.interface), {"NCCL_IB_HCA", job.profile.hca}})
            if (!chosen.empty() && preset.variables.contains(name) && preset.variables.at(name) != exactFilter(chosen))
                findings.push_back(makeFinding(
                    "doubtful-variable",
                    phrase("%1 of the preset '%2' is not used, because the test names %3.", name, preset.name, chosen),
                    {}));
    return findings;
}

Concluded check(Session& session, Outcome probed)
{
    Concluded result = probed == Outcome::Reached ? Concluded() : explainProbe(probed, session);
    excludeAbsentHosts(session);
    session.record(Planned{session.included().empty() ? "" : nameOf(scopeOf(session, false).backend), {}});
    append(result.findings, preflight(session, false));
    return result;
}

// Waits for a scheduler's nodes, which become the job's hosts. Gives the conclusion when there are none.
std::optional<Concluded> takeNodes(Job& job, Cluster& cluster, Started start,
                                   const std::function<void(const Event&)>& record, const std::stop_token& stop)
{
    if (!usesScheduler(job.profile))
        return std::nullopt;
    const Waker waker;
    Attempt attempt(stop, waker, std::max(job.profile.monitor.stallSeconds, 5.0), [](HostStage) {});
    const auto nodes = cluster.acquire(record, attempt);
    if (stop.stop_requested())
        return Concluded{RunStatus::Cancelled, exit_status::cancelled};
    if (!nodes)
        return Concluded{RunStatus::Failed,
                         exit_status::unreachable,
                         0,
                         {makeFinding(attempt.cause(), phrase("%1.", nodes.error().message), {})}};
    job.profile.hosts = *nodes;
    start.hosts = labelsOf(*nodes);
    record(start);
    return std::nullopt;
}

// Ringside's own benchmark with the tool's ranks and sizes, then the tool.
Concluded runBeside(Session& session, RunWriter& writer, const Job& job)
{
    Job own = job;
    own.profile = fitToTool(job.profile, session.included().size()).valueOr(job.profile);
    own.profile.tool.kind = Tool::Builtin;
    own.profile.sweep.collectives.clear();
    for (const ToolStep& step : stepsOf(job.profile).valueOr({}))
        if (step.collective)
            addOnce(own.profile.sweep.collectives, *step.collective);
    if (own.profile.sweep.collectives.empty())
        own.profile.sweep.collectives = job.profile.sweep.collectives;
    const bool tcp = scopeOf(session, true).backend == BackendKind::Tcp;
    Concluded first =
        runTrial(session, writer, own, {"ringside-", tcp ? "Ringside TCP" : "Ringside NCCL", 0}).conclusion;
    if (first.status != RunStatus::Passed)
        return first;
    Concluded second =
        runTrial(session, writer, job,
                 {"tool-",
                  job.profile.tool.kind == Tool::NcclTests ? "nccl-tests" : upper(nameOf(job.profile.tool.kind)), 1})
            .conclusion;
    for (Finding& finding : first.findings)
        if (std::ranges::find(second.findings, finding.cause, &Finding::cause) == second.findings.end())
            second.findings.push_back(std::move(finding));
    return second;
}

Concluded perform(Job job, const Confirmation* confirmation, RunWriter& writer, PromptBroker& prompts,
                  const std::stop_token& stop, SessionCache::KeptSession& kept, bool keepRanks)
{
    const auto flush = [&] {
        writer.flushLogs();
        return static_cast<bool>(writer.health());
    };
    const auto record = [&](const Event& event) { writer.record(event); };
    if (kept.session) {
        kept.session->rebind({record, flush}, stop);
        return runTrial(*kept.session, writer, job, {}, &kept.ranks).conclusion;
    }
    const auto cluster = clusterFor(job.profile, prompts);
    if (const auto ending = takeNodes(job, *cluster, writer.state().start, record, stop))
        return *ending;
    kept.session = std::make_unique<Session>(job, cluster, Session::Sink{record, flush}, stop);
    Session& session = *kept.session;
    const Task task = job.profile.task;
    const bool survey = task == Task::Check || task == Task::Isolate || task == Task::Accept; // goes on without a host
    const Outcome probed =
        session.probe(job.profile.ranks.backend != BackendKind::Tcp, task == Task::Check || task == Task::Accept);
    if (probed == Outcome::Cancelled || (probed != Outcome::Reached && !survey))
        return explainProbe(probed, session);
    if (confirmation != nullptr)
        return runExperiments(session, writer, {job, confirmation->cause, confirmation->experiments});
    switch (task) {
    case Task::Check:
        return check(session, probed);
    case Task::Isolate:
        return isolate(session, writer, probed);
    case Task::Accept:
        return acceptCluster(session, writer, probed);
    case Task::Tune:
        return tune(session, writer);
    default:
        return job.profile.tool.beside
                   ? runBeside(session, writer, job)
                   : runTrial(session, writer, job, {}, keepRanks ? &kept.ranks : nullptr).conclusion;
    }
}

Findings judgeResults(RunWriter& writer)
{
    Findings findings = judgeBandwidth(writer.state());
    const auto baseline = baselineFor(writer.runsFolder(), writer.state());
    if (const auto comparison = baseline && !writer.state().thinned()
                                    ? compareWithHistory(writer.runsFolder(), *baseline, writer.state())
                                    : Error()) {
        writer.record(*comparison);
        append(findings, judgeComparison(*comparison));
    }
    return findings;
}

void conclude(const Job& job, Concluded result, RunWriter& writer, const std::stop_token& stop)
{
    if (stop.stop_requested() && job.profile.task != Task::Run)
        result = {RunStatus::Cancelled, exit_status::cancelled};
    if (!writer.health())
        result.findings.insert(
            result.findings.begin(),
            makeFinding("run-not-saved", phrase("Ringside %1.", writer.health().error().message), {}));
    if (result.status == RunStatus::Passed && writer.state().start.kind == run_kind::test)
        append(result.findings, judgeResults(writer));
    append(result.findings, doubtfulVariables(job, writer.state()));
    append(result.findings, judgeMeters(writer.state()));
    settle(result);
    result.seconds = writer.elapsed();
    writer.record(result);
}

Result<RunWriter> begin(const Job& job, const std::string& kind, const Path& folder, const Path& runsFolder)
{
    if (job.profile.tool.kind != Tool::Builtin)
        RS_TRY(stepsOf(job.profile));
    else if (job.profile.ranks.backend == BackendKind::Tcp && kind != run_kind::check)
        RS_TRY(checkTcpSweep(job.profile.sweep));
    return RunWriter::create(folder, runsFolder,
                             {runFormat, kind, job.profile.name, 0,
                              usesScheduler(job.profile) ? Strings() : labelsOf(hostsOf(job)),
                              profileAsYaml(selfContained(job))});
}

} // namespace

Result<RunWriter> beginRun(const Job& job, const Path& folder, const Path& runsFolder)
{
    return begin(job, job.profile.task == Task::Run ? run_kind::test : nameOf(job.profile.task), folder, runsFolder);
}

Result<RunWriter> beginRun(const Confirmation& confirmation, const Path& folder, const Path& runsFolder)
{
    return begin(confirmation.job, run_kind::confirm, folder, runsFolder);
}

void executeRun(const Job& job, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop,
                SessionCache* cache)
{
    prompts.forgetRefusals();
    SessionCache::KeptSession kept = cache != nullptr ? cache->take(job) : SessionCache::KeptSession();
    Concluded result = perform(job, nullptr, writer, prompts, stop, kept, cache != nullptr && SessionCache::suits(job));
    if (cache != nullptr && kept.ranks.sweep && !hasError(result.findings))
        cache->keep(job, std::move(kept));
    kept = {};
    conclude(job, std::move(result), writer, stop);
}

void executeRun(const Confirmation& confirmation, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop)
{
    prompts.forgetRefusals();
    SessionCache::KeptSession kept;
    Concluded result = perform(confirmation.job, &confirmation, writer, prompts, stop, kept, false);
    kept = {};
    conclude(confirmation.job, std::move(result), writer, stop);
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
    record(Started{runFormat, run_kind::check, "", unixSecondsNow(), labelsOf(hostsOf(job)), ""});
    const auto cluster = clusterFor(job.profile, prompts);
    Job placed = job;
    if (const auto ending = takeNodes(placed, *cluster, state.start, record, stop)) {
        record(*ending);
        return state;
    }
    Session session(placed, cluster, {record, [] { return true; }}, stop);
    const Outcome outcome = session.probe(true, true);
    Concluded result = outcome == Outcome::Reached ? Concluded() : explainProbe(outcome, session);
    result.seconds = secondsSince(start);
    record(result);
    return state;
}

} // namespace ringside
