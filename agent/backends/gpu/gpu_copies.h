#pragma once

#include "agent/backends/gpu/cuda_gpu.h"

namespace ringside {

using OnGpuResult = std::function<void(const GpuResult&)>;

// Times copies from and to the host, within the GPU's memory, and to each of the others, and checks every byte.
// It must have the host to itself.
void testCopies(CudaGpu& gpu, const std::vector<CudaGpu*>& others, const OnGpuResult& report);

} // namespace ringside
