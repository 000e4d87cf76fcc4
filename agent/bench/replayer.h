#pragma once

#include "agent/bench/driver.h"

namespace ringside {

// Makes this rank's calls, and sends a ReplayPass after each pass.
Status runReplay(Driver& driver, const Replay& order, Reporter& reporter);

} // namespace ringside
