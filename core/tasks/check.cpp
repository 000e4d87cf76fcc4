#include "core/engine/preflight.h"
#include "core/tasks/task.h"

namespace ringside {
namespace {

Concluded checkHosts(TaskRun& run)
{
    JobHosts& target = run.target;
    target.excludeAbsent();
    run.writer.record(Planned{target.included.empty() ? "" : nameOf(backendFor(target).kind), {}});
    append(run.probed.findings, preflight(target, false));
    return run.probed;
}

} // namespace

Task makeCheckTask()
{
    return {.kind = run_kind::check,
            .help = "Checks the hosts and the paths between them",
            .menuText = translatable("Chec&k hosts and paths"),
            .shortcut = "Ctrl+K",
            .measures = false,
            .needsEveryHost = false,
            .thoroughProbe = true,
            .perform = checkHosts};
}

} // namespace ringside
