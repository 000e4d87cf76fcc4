#pragma once

#include "agent/backends/nccl/apis.h"
#include "agent/bench/layout.h"
#include "agent/bench/reporter.h"

namespace ringside {

// Writes and checks GPU memory: with kernels, or through the host when they do not load. The tested stream must
// be idle, since nothing orders this work after it.
class Validator {
public:
    Validator(const CudaApi& cuda, Reporter& reporter);

    Status write(const std::vector<Segment>& segments);
    Result<std::uint64_t> countWrong(const std::vector<Segment>& segments);

private:
    Status loadKernels();
    Status launch(CUfunction kernel, Segment segment);
    Status finish() const;
    Result<std::uint64_t> throughHost(const Segment& segment, bool writing);

    const CudaApi& m_cuda;
    Reporter& m_reporter;
    bool m_onGpu = false;
    CUfunction m_fill = nullptr;
    CUfunction m_check = nullptr;
    CUdeviceptr m_total = 0;
};

} // namespace ringside
