#pragma once

#include "agent/host/shared_library.h"
#include "core/protocol/host_facts.h"

namespace ringside {

inline constexpr const char* cudaFileName = "libcuda.so.1";

// Fills in the GPUs and the driver. It needs no CUDA headers, so every build can tell a GPU host.
void findGpus(HostFacts& facts);
// After cuInit.
GpuFacts describeCudaDevice(const SharedLibrary& cuda, int ordinal);
// "out of memory (CUDA error 2)".
std::string describeCudaError(const SharedLibrary& cuda, int code);

} // namespace ringside
