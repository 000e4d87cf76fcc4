#pragma once

#include "core/run/run_state.h"

namespace ringside {

// Judges each table of an imported log by its band and its shape, and the hosts of many tables against each other.
void judgeSections(const RunState& run, Findings& findings);

} // namespace ringside
