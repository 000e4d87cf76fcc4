#include "agent/backends/rdma/flow_buffer.h"
#include "agent/bench/pattern.h"
#include "agent/host/gpus.h"
#include <cstring>

namespace ringside {

namespace {

constexpr std::uint64_t wordBytes = sizeof(std::uint64_t);

std::uint64_t roundedUp(std::uint64_t bytes, std::uint64_t unit)
{
    return (bytes + unit - 1) / unit * unit;
}

} // namespace

FlowBuffer::FlowBuffer(const RdmaPort& port) : m_port(port), m_region(nullptr, port.verbs().deregMr) {}

// Each step runs on a new thread, which has no current context.
template <class... Arguments>
Status FlowBuffer::callCuda(const char* symbol, Arguments... arguments) const
{
    const SharedLibrary& cuda = m_cuda.value();
    if (m_cudaContext != nullptr)
        cuda.call("cuCtxSetCurrent", m_cudaContext);
    const int code = cuda.call(symbol, arguments...);
    return code == 0 ? Status(success) : fail("%1 failed: %2", symbol, describeCudaError(cuda, code));
}

FlowBuffer::~FlowBuffer()
{
    m_region.reset();
    if (m_onGpu != 0)
        std::ignore = callCuda("cuMemFree_v2", m_onGpu);
}

ibv_mr* FlowBuffer::registerPages(unsigned access) const
{
    const VerbsApi& verbs = m_port.verbs();
    void* const start = reinterpret_cast<void*>(address());
    return verbs.regMrIova != nullptr ? verbs.regMrIova(m_port.domain(), start, m_size, address(), access)
                                      : verbs.regMr(m_port.domain(), start, m_size,
                                                    static_cast<int>(access & ~unsigned{IBV_ACCESS_RELAXED_ORDERING}));
}

Status FlowBuffer::allocateOnGpu(unsigned access)
{
    constexpr int syncMemoryOperations = 6;
    constexpr int dmaBufHandle = 1;
    const std::uint64_t pages = roundedUp(m_size, 2 * mebibyte); // so that it shares no page with another buffer
    m_cuda = RS_TRY(SharedLibrary::load(cudaFileName));
    int device = 0;
    RS_TRY(callCuda("cuInit", 0U));
    RS_TRY(callCuda("cuDeviceGetByPCIBusId", &device, m_port.choice().gpuBusId.c_str()));
    RS_TRY(callCuda("cuDevicePrimaryCtxRetain", &m_cudaContext, device));
    RS_TRY(callCuda("cuMemAlloc_v2", &m_onGpu, pages));
    const unsigned on = 1;
    std::ignore = callCuda("cuPointerSetAttribute", &on, syncMemoryOperations, m_onGpu);
    RS_TRY(callCuda("cuMemcpyHtoD_v2", m_onGpu, m_words.get(), m_size));
    int descriptor = -1;
    if (m_port.verbs().regDmaBufMr != nullptr && m_port.setting("NCCL_DMABUF_ENABLE", 1) != 0 &&
        callCuda("cuMemGetHandleForAddressRange", &descriptor, m_onGpu, pages, dmaBufHandle, 0ULL))
        m_region.reset(m_port.verbs().regDmaBufMr(m_port.domain(), 0, m_size, m_onGpu, Fd(descriptor).get(),
                                                  static_cast<int>(access)));
    if (!m_region)
        m_region.reset(registerPages(access));
    return m_region
               ? Status(success)
               : fail("GPU memory can be registered neither through DMA-BUF nor through peermem: %1", systemError());
}

Status FlowBuffer::allocate(std::uint64_t bytes, EndReport& report)
{
    constexpr std::uint64_t largestPage = 64 * kibibyte;
    m_size = std::clamp(bytes, flowProbeBytes, largestFlowBufferBytes);
    const std::uint64_t room = roundedUp(m_size, largestPage);
    m_words.reset(static_cast<std::uint64_t*>(std::aligned_alloc(largestPage, room)));
    if (!m_words)
        return failAs(report, FlowFault::NoVerbs, fail("cannot allocate %1", formatBytes(room)));
    std::memset(m_words.get(), 0, room);
    unsigned access = IBV_ACCESS_LOCAL_WRITE | IBV_ACCESS_REMOTE_WRITE;
    if (m_port.setting("NCCL_IB_PCI_RELAXED_ORDERING", 2) != 0)
        access |= IBV_ACCESS_RELAXED_ORDERING;
    if (!m_port.choice().gpuBusId.empty()) {
        const Status made = allocateOnGpu(access);
        return made ? made : failAs(report, FlowFault::NoGpuMemory, made.error());
    }
    m_region.reset(registerPages(access));
    return m_region ? Status(success) : failToCreate(report, "ibv_reg_mr");
}

Status FlowBuffer::fill(std::uint64_t bytes, std::uint64_t seed)
{
    bytes = std::min(bytes, m_size);
    for (std::uint64_t word = 0; word * wordBytes < bytes; ++word)
        m_words.get()[word] = scramble(seed, word);
    return m_onGpu != 0 ? callCuda("cuMemcpyHtoD_v2", m_onGpu, m_words.get(), bytes) : Status(success);
}

Status FlowBuffer::compare(std::uint64_t bytes, std::uint64_t seed, EndReport& report)
{
    bytes = std::min(bytes, m_size);
    if (m_onGpu != 0)
        RS_TRY(callCuda("cuMemcpyDtoH_v2", m_words.get(), m_onGpu, bytes));
    for (std::uint64_t word = 0; word * wordBytes < bytes; ++word) {
        const std::uint64_t expected = scramble(seed, word);
        const std::uint64_t* const found = m_words.get() + word;
        const bool right =
            *found == expected || std::memcmp(found, &expected, std::min(wordBytes, bytes - word * wordBytes)) == 0;
        report.wrong += right ? 0 : 1;
        report.startArrived = word == 0 ? right : report.startArrived;
    }
    return success;
}

} // namespace ringside
