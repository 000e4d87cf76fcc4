#include "core/engine/confirmation.h"

#include "core/config/documents.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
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
    Sweep control;
    control.collectives = {runsOverTcp(sweep.collectives.front()) ? sweep.collectives.front() : Collective::AllToAll};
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
    if (control != tried.end())
        finding.summary =
            control->symptom == Effect::Gone
                ? phrase("%1 Plain TCP works, so look at the GPUs, RDMA or NCCL rather than the IP network.",
                         finding.summary)
                : phrase("%1 Plain TCP fails too, so the fault is in the network and not in the GPUs or NCCL.",
                         finding.summary);
    return finding;
}

} // namespace

Result<Confirmation> planConfirmation(const RunState& failed, const Strings& ids)
{
    std::vector<Experiment> experiments = RS_TRY(chooseExperiments(failed, ids));
    Profile profile =
        smallTest(failed, RS_TRY(parseProfile(failed.start.profileYaml, failed.folder / profileFileName)));
    for (const std::string& node : usesScheduler(profile) && profile.hosts.empty() ? failed.start.hosts : Strings())
        profile.hosts.push_back({node}); // other nodes would tell nothing
    profile.name = compose("Confirm: %1", failed.title());
    return Confirmation{{profile, {}}, failed.findings.front().cause, std::move(experiments)};
}

Concluded runExperiments(Session& session, RunWriter& writer, const Confirmation& confirmation)
{
    int number = 0;
    std::string cause = confirmation.cause;
    const auto attempt = [&](const Experiment& experiment) {
        const auto start = Clock::now();
        const TrialLabel label{compose("try%1-", number), experiment.id, number, 0};
        ++number;
        Concluded result = runTrial(session, writer, changed(confirmation.job, experiment), label).conclusion;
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
    for (const Experiment& experiment : confirmation.experiments)
        if (Concluded result = attempt(experiment); result.status == RunStatus::Cancelled)
            return result;
    return {
        RunStatus::Passed, exit_status::passed, 0, {summarise(writer.state().experiments, unchanged.findings.front())}};
}

} // namespace ringside
