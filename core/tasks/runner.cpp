#include "core/tasks/runner.h"

#include "core/analyse/meters.h"
#include "core/analyse/rails.h"
#include "core/base/threads.h"
#include "core/config/catalogue.h"
#include "core/config/documents.h"
#include "core/config/environment.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/diagnose/sign_matcher.h"
#include "core/engine/agent_observations.h"
#include "core/engine/preflight.h"
#include "core/tools/adapter.h"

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

// Gets the job's hosts, which may mean waiting in a scheduler's queue, and starts their agents. Gives the conclusion
// when there are none.
std::optional<Concluded> openSession(Job& job, Started start, const Session::Sink& sink, PromptBroker& prompts,
                                     const std::stop_token& stop, std::unique_ptr<Session>& session)
{
    const std::shared_ptr<Cluster> cluster = clusterFor(job.profile, prompts);
    const Waker waker;
    Attempt attempt(stop, waker, std::max(job.profile.monitor.stallSeconds, 5.0), [](HostStage, std::optional<int>) {});
    const auto hosts = cluster->acquire(sink.record, attempt);
    if (!attempt.namesUsed.hosts.empty())
        sink.record(attempt.namesUsed);
    if (stop.stop_requested())
        return Concluded{RunStatus::Cancelled, exit_status::cancelled};
    if (!hosts)
        return Refusal{{makeFinding(attempt.cause(), phrase("%1.", hosts.error().message), {})},
                       exit_status::unreachable}
            .conclusion();
    job.profile.hosts = *hosts;
    const Strings earlierHosts = std::exchange(start.hosts, labelsOf(*hosts));
    const bool resumed = usesScheduler(job.profile) && !earlierHosts.empty() && !start.profileYaml.empty();
    if (resumed && start.hosts != earlierHosts)
        return refuseSettings(phrase("The run was on %1, and this job has %2, so it cannot be resumed here.",
                                     listNames(earlierHosts), listNames(start.hosts)))
            .conclusion();
    if (usesScheduler(job.profile) && !resumed)
        sink.record(start);
    session = std::make_unique<Session>(job, cluster, sink, stop);
    return std::nullopt;
}

// The GPUs also tell which ports are rails.
bool needsToSeeGpus(const Profile& profile)
{
    const Backend& backend = backendOf(profile.ranks.backend);
    return backend.usesGpus || backend.testsPorts || profile.task == TaskKind::Ladder;
}

bool startsWithNcclRanks(const Work& work)
{
    const Profile& profile = work.job.profile;
    return work.task.kind == run_kind::test && profile.tool.kind == Tool::Builtin &&
           profile.tool.profiler == Profiler::None && backendOf(profile.ranks.backend).kind == BackendKind::Nccl;
}

Findings useNcclOnEfa(JobHosts& target)
{
    JobHosts present = target;
    present.excludeAbsent();
    Profile& profile = target.job.profile;
    if (!backendOf(profile.ranks.backend).testsPorts || profile.task == TaskKind::Ladder)
        return {};
    const std::vector<CheckedHost> hosts = scopeOf(present, true).hosts;
    if (!usesOnlyEfa(hosts) || hosts.front().facts.gpus.empty())
        return {};
    profile.ranks.backend = BackendKind::Nccl;
    profile.tool.buffers.clear();
    return {makeFinding("test-skipped",
                        phrase("EFA has no reliable connections for the RDMA back end, so it was tested through NCCL."),
                        {})};
}

Findings alteredAgents(const Session& session)
{
    std::map<std::string, Strings> hostsByPeer;
    for (const LiveHost& host : session.hosts())
        if (!host.refusedPeer.empty())
            hostsByPeer[host.refusedPeer].push_back(host.label);
    Findings findings;
    for (const auto& [peer, hosts] : hostsByPeer)
        findings.push_back(makeFinding(
            "agent-altered",
            phrase("The agent that %1 fetched from %2 had the wrong hash. It was not run, and was uploaded instead.",
                   listNames(hosts), peer),
            {}));
    return findings;
}

// Pods that share a node are hosts called NODE:POD, and it is the node that people drain.
void nameNodesOfPods(Findings& findings)
{
    for (Finding& finding : findings) {
        for (const std::string& host : std::exchange(finding.hosts, {})) {
            addOnce(finding.hosts, host.substr(0, host.find(':')));
            if (contains(host, ":"))
                addOnce(finding.parts, host);
        }
        nameNodesOfPods(finding.consequences);
    }
}

Concluded performWork(Work work, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop,
                      SessionCache::KeptSession& kept, bool keepRanks)
{
    // A session's clock starts after the wait for a scheduler, and results are timed by the run's.
    const auto record = [&](const Event& event) {
        const auto* metered = std::get_if<Metered>(&event);
        metered != nullptr
            ? writer.record(Metered{metered->host, std::round(writer.elapsed() * 100) / 100, metered->reading})
            : writer.record(event);
    };
    const Session::Sink sink{record, [&] {
                                 writer.flushLogs();
                                 return static_cast<bool>(writer.health());
                             }};
    // The signs are compiled while the hosts log in. An error would come again where they are used.
    const auto compiling = startThread([](const std::stop_token&) { matchSigns({}); }, [](const Error&) {});
    RunStatus probed = RunStatus::Passed;
    if (kept.session)
        kept.session->rebind(sink, stop);
    else if (const auto ending = openSession(work.job, writer.state().start, sink, prompts, stop, kept.session))
        return *ending;
    else
        probed = kept.session->probe(needsToSeeGpus(work.job.profile),
                                     work.task.thoroughProbe || backendOf(work.job.profile.ranks.backend).onlyGpus,
                                     startsWithNcclRanks(work));
    const JobHosts target = JobHosts::all(*kept.session, work.job);
    TaskRun run{target, writer, concludeProbe(target, probed), keepRanks ? &kept.ranks : nullptr};
    if (probed == RunStatus::Cancelled || (probed != RunStatus::Passed && work.task.needsEveryHost))
        return run.probed;
    const Findings notes = useNcclOnEfa(run.target);
    Concluded result = work.task.perform(run);
    // A task may have had no step left that would miss the host. The hosts of a job that is watched may just end.
    if (result.status == RunStatus::Passed && !hasError(result.findings) && work.task.kind != run_kind::attach)
        append(result.findings, concludeProbe(target, RunStatus::Failed).findings);
    append(result.findings, notes);
    append(result.findings, alteredAgents(*kept.session));
    return result;
}

} // namespace

Result<RunWriter> beginRun(const Work& work, const Path& folder, const Path& runsFolder)
{
    const Profile& profile = work.job.profile;
    if (profile.tool.kind != Tool::Builtin)
        RS_TRY(stepsOf(profile));
    else if (work.task.measures && !profile.replay.path.empty() && !pathExists(std::string(profile.replay.path)))
        return fail("cannot read %1: %2", profile.replay.path, systemError());
    else if (work.task.measures)
        RS_TRY(backendOf(profile.ranks.backend).checkSweep(profile.sweep));
    if (!work.resumes.empty())
        return RunWriter::resume(work.resumes, runsFolder);
    return RunWriter::create(folder, runsFolder,
                             {runFormat, work.task.kind, profile.name, 0,
                              usesScheduler(profile) ? Strings() : labelsOf(hostsOf(work.job)),
                              profileAsYaml(selfContained(work.job))});
}

void executeRun(const Work& work, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop,
                SessionCache* cache)
{
    prompts.forgetRefusals();
    const bool test = work.task.kind == run_kind::test;
    const bool keepRanks = cache != nullptr && test && !backendOf(work.job.profile.ranks.backend).onlyGpus &&
                           !work.job.profile.replays() && SessionCache::suits(work.job);
    if (cache != nullptr && !keepRanks)
        cache->release();
    SessionCache::KeptSession kept = keepRanks ? cache->take(work.job) : SessionCache::KeptSession();
    Concluded result = performWork(work, writer, prompts, stop, kept, keepRanks);
    // Whatever the hosts then seemed to do followed from it.
    if (const auto own = kept.session ? kept.session->deskFault() : std::nullopt)
        result = {RunStatus::Failed, exit_status::failed, 0, {*own}};
    if (keepRanks && kept.ranks.sweep && !hasError(result.findings))
        cache->keep(work.job, std::move(kept));
    kept = {};

    if (stop.stop_requested() &&
        work.task.keptOnStop < (result.status == RunStatus::Cancelled ? KeptOnStop::Cancelled : KeptOnStop::Any))
        result = {RunStatus::Cancelled, exit_status::cancelled};
    if (!writer.health()) {
        std::tie(result.status, result.exitStatus) = std::pair(RunStatus::Failed, exit_status::failed);
        result.findings.insert(
            result.findings.begin(),
            makeFinding("run-not-saved", phrase("Ringside %1.", writer.health().error().message), {}));
    }
    append(result.findings, doubtfulVariables(work.job, writer.state()));
    for (Finding& metered : judgeMeters(writer.state()))
        if (std::ranges::none_of(result.findings, [&](const Finding& known) {
                return known.cause == metered.cause && has(known.hosts, metered.hosts.front());
            }))
            result.findings.push_back(std::move(metered));
    if (work.job.profile.usesKubernetes())
        nameNodesOfPods(result.findings);
    closeGates(result, work.task.gates(work.job.profile));
    if (work.afterwards && result.status != RunStatus::Cancelled) {
        RunState ended = writer.state();
        ended.apply(result);
        if (const Status saved = work.afterwards(ended); !saved)
            result.findings.insert(result.findings.begin(),
                                   makeFinding("run-not-saved", phrase("%1.", saved.error().message), {}));
        settle(result);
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
    record(Started{runFormat, run_kind::check, "", unixSecondsNow(), labelsOf(hostsOf(job)), ""});
    Job placed = job;
    std::unique_ptr<Session> session;
    const auto ending = openSession(placed, state.start, {record, [] { return true; }}, prompts, stop, session);
    Concluded result = ending ? *ending : concludeProbe(JobHosts::all(*session, placed), session->probe(true, true));
    result.seconds = secondsSince(start);
    record(result);
    return state;
}

} // namespace ringside
