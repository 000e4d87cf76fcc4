#include "core/diagnose/gates.h"
#include "core/tasks/host_search.h"

namespace ringside {

Task makeIsolateTask()
{
    return {.kind = run_kind::isolate,
            .help = "Finds the slow or failing host, GPU, port or switch",
            .menuText = translatable("Iso&late the slow part"),
            .shortcut = "Ctrl+Shift+I",
            .ownSettings = {"all_pairs"},
            .alsoSets = {{"max_bytes", "group_bytes"}, {"iterations", "group_iterations"}},
            .needsEveryHost = false,
            .gates =
                [](const Profile& profile) {
                    return profile.limits.minBusGBps > 0 && !profile.limits.failBelowBand
                               ? Strings{gate::floor, gate::hosts}
                               : Strings{gate::hosts};
                },
            .perform = [](TaskRun& run) { return concludeSearch(run, searchHosts(run)); }};
}

} // namespace ringside
