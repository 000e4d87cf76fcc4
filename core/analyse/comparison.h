#pragma once

#include "core/run/run_state.h"

namespace ringside {

// `history` holds runs of the same test, oldest first. Those with the baseline's set-up measure the noise.
Result<Compared> compareRuns(const RunState& before, const RunState& after, const std::vector<RunState>& history);
// What differs in the two runs' hardware, software and settings.
std::vector<Difference> differencesBetween(const RunState& before, const RunState& after);
// The name under which a comparison lists the row.
std::string comparedTestOf(const Row& row);
Phrase summaryOf(const Compared& comparison);
// A regression, if there is one.
Findings judgeComparison(const Compared& comparison);

} // namespace ringside
