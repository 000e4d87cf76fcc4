#pragma once

#include "core/tasks/task.h"

namespace ringside {

// Runs the profile's recorded or typical calls, and gives the time of each group.
Concluded runReplay(TaskRun& run);

} // namespace ringside
