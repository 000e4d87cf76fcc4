#pragma once

#include "core/run/run_state.h"

// A baseline is a copy of a run's events, kept under the key of its test, so it outlives the run.
namespace ringside {

Status pinBaseline(const Path& runsFolder, const RunState& run);
Status unpinBaseline(const Path& runsFolder, const RunState& run);
// Whether one is pinned for the run's test, whole or not.
bool hasBaseline(const Path& runsFolder, const RunState& run);
Result<RunState> baselineFor(const Path& runsFolder, const RunState& run);
// Takes the noise and the trend from the history's runs of the same test.
Result<Compared> compareWithHistory(const Path& runsFolder, const RunState& before, const RunState& after);

// Ends the baseline's gate, if one is pinned.
std::optional<Compared> judgeAgainstBaseline(const Path& runsFolder, const RunState& run, Concluded& result);

// The runs that are pinned, by their place in the history.
std::set<std::int64_t> pinnedRuns(const Path& runsFolder);

} // namespace ringside
