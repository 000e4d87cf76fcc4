#pragma once

#include "agent/host/nvml.h"

namespace ringside {

// Runs in a child of the supervisor, because a sick driver can hang whoever asks it.
HostFacts gatherFacts(const Probe& probe, const ProbeObserver& onGpu);
std::vector<NicFacts> findNics();
// The variables of this process that bear on NCCL.
Variables relevantEnvironment();

} // namespace ringside
