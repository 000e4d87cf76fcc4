#pragma once

#include "agent/bench/driver.h"

namespace ringside {

// Measures every point of the plan the way nccl-tests does, and sends a Sample for each.
// `buffers` are those of the last sweep, and become those of this one.
Status runSweep(Driver& driver, const Measure& plan, Reporter& reporter, Buffers& buffers);

} // namespace ringside
