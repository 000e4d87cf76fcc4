#include "core/tasks/host_search.h"

namespace ringside {

Task makeIsolateTask()
{
    return {.kind = run_kind::isolate,
            .help = "Finds the slow or failing host, GPU or NIC",
            .menuText = translatable("Iso&late the slow part"),
            .shortcut = "Ctrl+Shift+I",
            .ownSettings = {"all_pairs"},
            .needsEveryHost = false,
            .perform = [](TaskRun& run) { return concludeSearch(run, searchHosts(run)); }};
}

} // namespace ringside
