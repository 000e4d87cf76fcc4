#pragma once

#include "agent/host/nvml.h"

namespace ringside {

// `nvml` is null where there is none.
HostHealth readHealth(const HostFacts& facts, const Nvml* nvml);
// Loads what a rank would: NCCL, its network plugins and libibverbs.
void readLibraries(const std::string& ncclLibrary, HostFacts& facts, HostHealth& health);

} // namespace ringside
