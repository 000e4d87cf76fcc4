#pragma once

#include "agent/backends/gpu/gemm_inputs.h"
#include "agent/backends/gpu/gpu_copies.h"

namespace ringside {

// Multiplies for that long, and checks both products at the start and after each period. It reports after each.
void runGemm(CudaGpu& gpu, const SharedLibrary& cublas, const GemmInputs& inputs, double seconds,
             const OnGpuResult& report);

} // namespace ringside
