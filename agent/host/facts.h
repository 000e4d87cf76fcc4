#pragma once

#include "core/protocol/messages.h"

namespace ringside {

// Runs in a child of the supervisor, because a sick driver can hang whoever asks it.
HostFacts gatherFacts(const Probe& probe);
// The variables of this process that bear on NCCL.
Variables relevantEnvironment();

} // namespace ringside
