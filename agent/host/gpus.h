#pragma once

#include "agent/host/nvml.h"
#include "core/protocol/host_facts.h"

namespace ringside {

inline constexpr const char* cudaFileName = "libcuda.so.1";

// Fills in the GPUs and the driver. It needs no CUDA headers, so every build can tell a GPU host.
// CUDA takes seconds to start on a big node, so it is started only on request or where NVML cannot tell.
void findGpus(HostFacts& facts, const Nvml* nvml, bool startCuda, const ProbeObserver& onGpu);
// After cuInit.
GpuFacts describeCudaDevice(const SharedLibrary& cuda, int ordinal);
// "out of memory (CUDA error 2)".
std::string describeCudaError(const SharedLibrary& cuda, int code);

} // namespace ringside
