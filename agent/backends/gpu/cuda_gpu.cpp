#include "agent/backends/gpu/cuda_gpu.h"
#include "agent/host/gpus.h"
#include "agent/host/pci.h"
#include <unistd.h>

namespace ringside {

Status CudaGpu::check(const char* symbol, int code)
{
    if (code == 0)
        return success;
    m_lastCode = code;
    return code < 0 ? fail("the CUDA driver lacks %1", symbol)
                    : fail("%1 failed: %2", symbol, describeCudaError(m_cuda, code));
}

GpuResult CudaGpu::failure(GpuTest test, const Error& error) const
{
    constexpr std::array notItsFault{-1, 2, 46, 801}; // absent, out of memory, busy, not supported
    return {.test = test, .gpu = number, .problem = error.text(), .skipped = has(notItsFault, m_lastCode)};
}

Status CudaGpu::enter()
{
    constexpr unsigned nonBlocking = 1;
    constexpr unsigned blockingSync = 1; // a thread for each GPU would otherwise spin
    if (cpu_set_t cpus{}; sched_getaffinity(getpid(), sizeof cpus, &cpus) == 0) {
        cpus = cpusBeside("/", busId, cpus);
        sched_setaffinity(0, sizeof cpus, &cpus);
    }
    if (m_events.back() != nullptr)
        return check("cuCtxSetCurrent", m_cuda.call("cuCtxSetCurrent", m_context));
    RS_TRY(check("cuInit", m_cuda.call("cuInit", 0U)));
    RS_TRY(call("cuDeviceGetByPCIBusId", &m_device, busId.c_str()));
    RS_TRY(call("cuDeviceTotalMem_v2", &m_memoryBytes, m_device));
    RS_TRY(call("cuDevicePrimaryCtxRetain", &m_context, m_device));
    RS_TRY(call("cuStreamCreate", &m_stream, nonBlocking));
    for (void*& event : m_events)
        RS_TRY(call("cuEventCreate", &event, blockingSync));
    return success;
}

Result<GpuMemory> CudaGpu::allocate(std::uint64_t bytes)
{
    void* memory = nullptr;
    RS_TRY(call("cuMemAlloc_v2", &memory, bytes));
    return GpuMemory(memory, [this](void* own) { std::ignore = call("cuMemFree_v2", own); });
}

Result<GpuMemory> CudaGpu::allocatePinned(std::uint64_t bytes)
{
    constexpr unsigned portable = 1;
    void* memory = nullptr;
    RS_TRY(call("cuMemHostAlloc", &memory, bytes, portable));
    return GpuMemory(memory, [this](void* own) { std::ignore = call("cuMemFreeHost", own); });
}

Result<double> CudaGpu::time(const std::function<Status()>& enqueue)
{
    busySince = Clock::now();
    RS_TRY(call("cuEventRecord", m_events[0], m_stream));
    RS_TRY(enqueue());
    RS_TRY(call("cuEventRecord", m_events[1], m_stream));
    RS_TRY(call("cuEventSynchronize", m_events[1]));
    float milliseconds = 0;
    RS_TRY(call("cuEventElapsedTime", &milliseconds, m_events[0], m_events[1]));
    return std::max(milliseconds / 1e3, 1e-9);
}

Result<bool> CudaGpu::openWayTo(CudaGpu& peer)
{
    constexpr int alreadyOpen = 704;
    int possible = 0;
    RS_TRY(call("cuDeviceCanAccessPeer", &possible, m_device, peer.m_device));
    if (possible != 0)
        if (const Status opened = call("cuCtxEnablePeerAccess", peer.m_context, 0U);
            !opened && m_lastCode != alreadyOpen)
            return opened.error();
    return possible != 0;
}

} // namespace ringside
