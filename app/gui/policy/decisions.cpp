#include "app/gui/policy/decisions.h"

#include "core/analyse/baselines.h"
#include "core/analyse/expectation.h"
#include "core/config/environment.h"
#include "core/config/transports.h"
#include "core/config/trust.h"
#include "core/diagnose/causes.h"

namespace ringside {

std::vector<HostState> statesOfHosts(const Job& job, const std::map<std::string, HostState>& known)
{
    const Hosts specs = hostsOf(job);
    std::vector<HostState> hosts;
    for (const std::string& label : labelsOf(specs)) {
        HostState& host = hosts.emplace_back(known.contains(label) ? known.at(label) : HostState{label});
        host.stage = host.stage == HostStage::Finished ? HostStage::Ready : host.stage;
        if (host.facts)
            host.environment = effectiveEnvironment(job, specs[hosts.size() - 1], *host.facts);
    }
    return hosts;
}

Strings commandsToAskAbout(const Library& library, const Profile& profile, const Profile& fromFile, const Path& base)
{
    const Strings foreign = unapprovedCommands(library, fromFile, base);
    Strings commands = unapprovedCommands(library, profile, base);
    std::erase_if(commands, [&](const std::string& command) { return !has(foreign, command); });
    return commands;
}

Profile withRemedy(Profile profile, const Hosts& shown, const Variables& settings)
{
    Profile listed{.hosts = shown};
    applySettings(listed, settings);
    if (listed.hosts != shown) { // a saved list's own overrides would win, and it must not be changed
        profile.hosts = listed.hosts;
        profile.hostList.clear();
    }
    applySettings(profile, settings);
    return profile;
}

Result<std::pair<RunState, RunState>> pairToCompare(const Path& runsFolder, std::vector<RunState> chosen,
                                                    const RunState& shown)
{
    if (chosen.size() == 1) {
        if (hasBaseline(runsFolder, chosen.front())) {
            RunState baseline = RS_TRY(baselineFor(runsFolder, chosen.front()));
            return std::pair(std::move(baseline), std::move(chosen.front()));
        }
        if (shown.folder.empty() || shown.folder == chosen.front().folder)
            return fail("Select two runs in the history, or pin a baseline for this test first.");
        chosen.push_back(shown);
    }
    std::ranges::sort(chosen, std::less(),
                      [](const RunState& run) { return std::pair(run.start.placeInHistory(), run.folder); });
    return std::pair(std::move(chosen.front()), std::move(chosen.back()));
}

bool deservesNotification(RunStatus status, double seconds, bool windowActive)
{
    return status != RunStatus::Cancelled && seconds >= (windowActive ? 20 : 3);
}

RunStatus statusToShow(RunStatus status, bool hasCause)
{
    return status == RunStatus::Cancelled && hasCause ? RunStatus::Failed : status;
}

Strings hostsWithoutFault(const RunState& run)
{
    Strings hosts;
    for (const HostState& host : run.hosts)
        if (host.stage != HostStage::Failed)
            hosts.push_back(host.name);
    for (const HostVerdict& verdict : run.judged.value_or(Judged()).hosts)
        if (verdict.grade == Grade::Fail)
            std::erase(hosts, verdict.host);
    return hosts;
}

NextStep nextStepAfter(const RunState& run)
{
    const bool ours = run.start.kind != run_kind::imported && !run.attached && !run.start.profileYaml.empty();
    if (run.status == RunStatus::Running)
        return NextStep::None;
    if (run.start.kind == run_kind::accept)
        return run.status == RunStatus::Cancelled || run.status == RunStatus::Interrupted ? NextStep::Resume
                                                                                          : NextStep::Export;
    if (ours && !run.findings.empty() && !run.findings.front().remedy.empty())
        return NextStep::UseRemedy;
    if (const std::size_t good = hostsWithoutFault(run).size(); ours && good > 0 && good < run.hosts.size())
        return NextStep::TestWithout;
    const bool unlocated =
        !run.findings.empty() && run.findings.front().severity != Severity::Info && run.findings.front().hosts.empty();
    if (run.start.kind == run_kind::test && (unlocated || passedWithBandwidthUnjudged(run)) && run.hosts.size() > 2 &&
        !run.ranks.empty())
        return NextStep::Isolate;
    return run.status == RunStatus::Cancelled ? NextStep::None : NextStep::Export;
}

bool settingApplies(const Setting& setting, const Profile& profile)
{
    const auto task = [&](std::initializer_list<TaskKind> kinds) { return has(kinds, profile.task); };
    const auto key = [&](std::initializer_list<const char*> keys) { return has(keys, setting.key); };
    const auto under = [&](const char* heading) { return setting.heading == heading; };
    const bool rdma = profile.ranks.backend == BackendKind::Rdma;
    const bool sweeps =
        task({TaskKind::Run, TaskKind::Tune, TaskKind::Accept}) && profile.ranks.backend != BackendKind::Gpu;
    if (under(SchedulerSettings::heading))
        return usesScheduler(profile);
    if (under(SlurmSettings::heading))
        return profile.usesSlurm();
    if (under(KubernetesSettings::heading))
        return profile.usesKubernetes() || (profile.access.transport == "kubectl" && key({"context", "namespace"}));
    if (key({"ssh_config", "jump"}))
        return profile.usesSlurm() || profile.access.transport.ends_with("ssh");
    if (under(AccessSettings::heading) || key({"name", "description", "task", "hostfile", "stall_timeout"}))
        return true;
    if (under(AttachSettings::heading) || task({TaskKind::Attach}))
        return under(AttachSettings::heading) && task({TaskKind::Attach});
    if (under(IsolationSettings::heading))
        return task({TaskKind::Isolate, TaskKind::Accept});
    if (under(TuningSettings::heading))
        return task({TaskKind::Tune});
    if (under(RdmaSettings::heading) || (rdma && key({"buffers"})))
        return rdma || task({TaskKind::Accept, TaskKind::Ladder});
    if (under(GpuSettings::heading))
        return task({TaskKind::Accept}) || (profile.ranks.backend == BackendKind::Gpu && !key({"burn_in"}));
    if (under(ReplaySettings::heading))
        return task({TaskKind::Run}) && sweeps && !rdma;
    if (under(ToolSettings::heading))
        return task({TaskKind::Run, TaskKind::Tune}) && sweeps && !rdma &&
               (key({"tool", "profiler"}) || profile.tool.kind != Tool::Builtin);
    if (under(LimitSettings::heading))
        return !task({TaskKind::Check, TaskKind::Tune});
    if (key({"backend", "interface", "hca", "nccl_library", "ranks_per_host"}))
        return true;
    return sweeps ||
           (key({"max_bytes", "min_bytes", "step_factor", "preflight", "telemetry"}) && !task({TaskKind::Check}));
}

} // namespace ringside
