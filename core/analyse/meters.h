#pragma once

#include "core/run/run_state.h"

namespace ringside {

// Throttled GPUs, links that went down, and error counters that rose between a host's first and last reading.
Findings judgeMeters(const RunState& run);
// Only the counters that rose, and by how much.
ErrorCounters riseOf(const ErrorCounters& before, const ErrorCounters& after);
// "link_downed +1, symbol_error +20".
std::string describeRise(const ErrorCounters& rise);

} // namespace ringside
