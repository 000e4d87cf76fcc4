#pragma once

#include "agent/bench/driver.h"

namespace ringside {

// Measures every point of the plan the way nccl-tests does, and sends a Sample for each.
Status runSweep(Driver& driver, const Measure& plan, Reporter& reporter);

} // namespace ringside
