#pragma once

#include "agent/backends/nccl/apis.h"
#include "agent/bench/driver.h"

namespace ringside {

// One NCCL communicator, and each collective's form in NCCL calls.
class Communicator {
public:
    Communicator(const CudaApi& cuda, const NcclApi& nccl, CUstream stream)
        : m_cuda(cuda), m_nccl(nccl), m_stream(stream)
    {
    }

    Status connect(const Team& team, int rank);
    Status registerBuffer(Registration how, char* data, std::uint64_t bytes);
    Status destroy();

    Status enqueue(const Operation& operation, Buffers pointers);
    Status enqueueBarrier(char* scratch);
    Status beginGroup();
    Status endGroup();
    // The first error of work that is already on the stream.
    [[nodiscard]] Status health() const;

private:
    Status settle(ncclResult_t result, const char* action);
    Status exchange(const std::vector<Transfer>& transfers, DataType type);
    Status hypercube(const Operation& operation, Buffers pointers);
    Result<ncclRedOp_t> reductionOf(const Series& series);

    const CudaApi& m_cuda;
    const NcclApi& m_nccl;
    CUstream m_stream;
    ncclComm_t m_comm = nullptr;
    TeamPosition m_position;
    std::map<DataType, ncclRedOp_t> m_mulSums;
    std::vector<std::pair<Registration, void*>> m_registered;
};

} // namespace ringside
