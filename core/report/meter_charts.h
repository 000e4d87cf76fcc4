#pragma once

#include "core/report/svg.h"
#include "core/run/run_state.h"

namespace ringside {

// One chart over the run's time for each quantity that was read. Of many GPUs or links, the extremes and the median.
std::vector<Chart> meterCharts(const RunState& run);

} // namespace ringside
