#pragma once

#include "core/run/run_state.h"

// A baseline is a copy of a run's events, kept under the key of its test, so it outlives the run.
namespace ringside {

Status pinBaseline(const Path& runsFolder, const RunState& run);
Status unpinBaseline(const Path& runsFolder, const RunState& run);
// The one pinned for the run's test.
Result<RunState> baselineFor(const Path& runsFolder, const RunState& run);
// Takes the noise and the trend from the history's runs of the same test.
Result<Compared> compareWithHistory(const Path& runsFolder, const RunState& before, const RunState& after);

} // namespace ringside
