#pragma once

#include "core/tasks/task.h"

namespace ringside {

// Goes on with an acceptance that was stopped, from the stage that it was in.
Result<Work> planResumption(const RunState& run);

// Accepts those hosts again, or else all that did not pass, beside a few good ones. It is a run of its own, whose
// results then replace those hosts' in the first.
Result<Work> planRetest(const RunState& run, Strings hosts, const Path& runsFolder);

} // namespace ringside
