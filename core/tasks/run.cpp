#include "core/analyse/expectation.h"
#include "core/analyse/transport.h"
#include "core/diagnose/gates.h"
#include "core/engine/preflight.h"
#include "core/tasks/host_search.h"
#include "core/tasks/replay.h"
#include "core/tasks/results.h"
#include "core/tasks/task.h"
#include "core/tools/adapter.h"

namespace ringside {
namespace {

// Ringside's own benchmark with the tool's ranks and sizes, then the tool.
Concluded runBeside(const JobHosts& target, RunWriter& writer)
{
    const Job& job = target.job;
    Job own = job;
    own.profile = fitToTool(job.profile, target.included.size()).valueOr(job.profile);
    own.profile.tool.kind = Tool::Builtin;
    own.profile.sweep.collectives.clear();
    for (const ToolStep& step : stepsOf(job.profile).valueOr({}))
        if (step.collective)
            addOnce(own.profile.sweep.collectives, *step.collective);
    if (own.profile.sweep.collectives.empty())
        own.profile.sweep.collectives = job.profile.sweep.collectives;
    const std::string ours = "Ringside " + upper(nameOf(backendFor(target).kind));
    Concluded first = runSingleTest(target.with(own), writer, {"ringside-", ours, 0}).conclusion;
    if (first.status != RunStatus::Passed)
        return first;
    Concluded second =
        runSingleTest(target, writer,
                      {"tool-",
                       job.profile.tool.kind == Tool::NcclTests ? "nccl-tests" : upper(nameOf(job.profile.tool.kind)),
                       1})
            .conclusion;
    for (Finding& finding : first.findings)
        if (std::ranges::find(second.findings, finding.cause, &Finding::cause) == second.findings.end())
            second.findings.push_back(std::move(finding));
    return second;
}

Concluded runAndJudge(TaskRun& run)
{
    if (backendOf(run.target.job.profile.ranks.backend).onlyGpus)
        return concludeSearch(run, searchHosts(run));
    if (run.target.job.profile.replays()) {
        Concluded result = runReplay(run);
        if (result.status == RunStatus::Passed)
            judgeTransport(run.writer.state(), result);
        return result;
    }
    Concluded result = run.target.job.profile.tool.beside
                           ? runBeside(run.target, run.writer)
                           : runSingleTest(run.target, run.writer, {}, run.warm).conclusion;
    if (result.status == RunStatus::Passed)
        judgeResults(run.writer, result);
    return result;
}

} // namespace

Task makeRunTask()
{
    return {.kind = run_kind::test,
            .help = "Runs a test",
            .menuText = translatable("&Run"),
            .shortcut = "Ctrl+R",
            .keptOnStop = KeptOnStop::Any,
            .gates =
                [](const Profile& profile) {
                    return profile.ranks.backend == BackendKind::Gpu ? Strings{gate::gpus} : gatesAskedBy(profile);
                },
            .perform = runAndJudge};
}

} // namespace ringside
