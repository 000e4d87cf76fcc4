#pragma once

#include "core/tasks/host_search.h"

namespace ringside {

// Loads the GPUs and the network together for the profile's time. A host that falls behind is set aside at once.
HostSearch burnIn(TaskRun& run, Concluded result);

} // namespace ringside
