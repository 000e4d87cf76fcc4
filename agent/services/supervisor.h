#pragma once

namespace ringside {

// Serves one desk on stdin and stdout until it goes away or falls silent, then kills every child. It never touches
// CUDA and never blocks, so it cannot hang with them.
int runSupervisor();

} // namespace ringside
