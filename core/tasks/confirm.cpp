#include "core/tasks/confirm.h"

#include "core/analyse/experiments.h"
#include "core/backends/backend.h"
#include "core/config/documents.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/engine/agent_observations.h"
#include "core/engine/planner.h"

namespace ringside {
namespace {

Job changed(Job job, const Experiment& experiment)
{
    applySettings(job.profile, experiment.settings);
    if (experiment.id != tcpControl)
        return job;
    Sweep& sweep = job.profile.sweep;
    job.profile.ranks.backend = BackendKind::Tcp;
    job.profile.tool.kind = Tool::Builtin;
    job.profile.ranks.perHost = job.profile.hosts.size() > 1 ? 1 : 0;
    job.profile.ranks.split = Split::None;
    job.profile.ranks.perGpu = 1;
    Sweep control;
    control.collectives = {backendOf(BackendKind::Tcp).runs(sweep.collectives.front()) ? sweep.collectives.front()
                                                                                       : Collective::AllToAll};
    control.minBytes = control.maxBytes = std::min(sweep.maxBytes, 32 * mebibyte);
    control.iterations = sweep.iterations;
    sweep = control;
    return job;
}

Finding summarise(const std::vector<Tried>& tried, const Finding& symptom)
{
    const auto control = std::ranges::find(tried, tcpControl, &Tried::experiment);
    const auto cure = std::ranges::find_if(
        tried, [](const Tried& one) { return one.symptom == Effect::Gone && !one.settings.empty(); });
    Finding finding = symptom;
    if (cure != tried.end()) {
        finding = makeFinding("workaround-found",
                              phrase("The test fails as it is, and passes with %1.", describeSettings(cure->settings)),
                              symptom.hosts);
        finding.remedy = cure->settings;
        finding.consequences = {symptom};
    } else {
        finding.summary = phrase("%1 No change of settings that was tried made it pass.", finding.summary);
    }
    if (control == tried.end())
        return finding;
    if (control->symptom == Effect::Gone)
        finding.summary = phrase("%1 Plain TCP works, so look at the GPUs, RDMA or NCCL rather than the IP network.",
                                 finding.summary);
    else if (findCause(control->cause).ofNetwork)
        finding.summary = phrase("%1 Plain TCP fails too, so the fault is in the network and not in the GPUs or NCCL.",
                                 finding.summary);
    else
        finding.summary = phrase(
            "%1 The test over plain TCP failed for a reason of its own (%2), so it says nothing about the network.",
            finding.summary, control->cause);
    return finding;
}

Concluded runExperiments(TaskRun& run, std::string cause, const std::vector<Experiment>& experiments)
{
    int number = 0;
    RunWriter& writer = run.writer;
    const auto attempt = [&](const Experiment& experiment) {
        const auto start = Clock::now();
        const TestLabel label{compose("try%1-", number), experiment.id, number, 0};
        ++number;
        Concluded result =
            runSingleTest(run.target.with(changed(run.target.job, experiment)), writer, label).conclusion;
        const std::string own = hasError(result.findings) ? result.findings.front().cause : "";
        // A cut that stalled a running test is found by the preflight the next time, under another name.
        cause = number == 1 && !own.empty() ? own : cause;
        if (result.status != RunStatus::Cancelled)
            writer.record(Tried{experiment.id, experiment.change, experiment.settings,
                                own.empty()    ? Effect::Gone
                                : own == cause ? Effect::Same
                                               : Effect::Different,
                                own, secondsSince(start)});
        return result;
    };

    Concluded unchanged = attempt({"unchanged", phrase("Nothing"), {}});
    if (unchanged.status == RunStatus::Cancelled)
        return unchanged;
    if (!hasError(unchanged.findings))
        return {RunStatus::Passed,
                exit_status::passed,
                0,
                {makeFinding(
                    "not-reproduced",
                    phrase("The small test passes with nothing changed, so no experiment could tell anything."), {})}};
    for (const Experiment& experiment : experiments) {
        if (run.target.lostAHost())
            break;
        if (Concluded result = attempt(experiment); result.status == RunStatus::Cancelled)
            return result;
    }
    // No setting could pass without that host, which says nothing about the settings.
    if (run.target.lostAHost())
        return {RunStatus::Failed, exit_status::failed, 0, concludeProbe(run.target, RunStatus::Failed).findings};
    return {
        RunStatus::Passed, exit_status::passed, 0, {summarise(writer.state().experiments, unchanged.findings.front())}};
}

} // namespace

Result<Work> planConfirmation(const RunState& failed, const Strings& ids)
{
    const std::vector<Experiment> experiments = RS_TRY(chooseExperiments(failed, ids));
    Profile profile =
        smallTest(failed, RS_TRY(parseProfile(failed.start.profileYaml, failed.folder / profileFileName)));
    if (usesScheduler(profile) && profile.hosts.empty())
        for (const std::string& node : failed.start.hosts)
            profile.hosts.push_back({node}); // other nodes would tell nothing
    profile.name = compose("Confirm: %1", failed.title());
    const auto perform = [experiments, cause = failed.findings.front().cause](TaskRun& run) {
        return runExperiments(run, cause, experiments);
    };
    return Work({profile, {}}, {.kind = run_kind::confirm, .perform = perform});
}

} // namespace ringside
