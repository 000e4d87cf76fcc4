#pragma once

#include "agent/host/shared_library.h"
#include "core/protocol/gpu_messages.h"
#include <atomic>

namespace ringside {

// Freed when the last copy goes.
using GpuMemory = std::shared_ptr<void>;

// One GPU's context and stream, for one thread at a time. The driver is called without its header.
class CudaGpu {
public:
    CudaGpu(const SharedLibrary& cuda, std::string id, int gpu) : busId(std::move(id)), number(gpu), m_cuda(cuda) {}

    // Also binds the calling thread to the CPUs beside it.
    Status enter();

    template <class... Arguments>
    Status call(const char* symbol, Arguments... arguments)
    {
        m_cuda.call("cuCtxSetCurrent", m_context);
        return check(symbol, m_cuda.call(symbol, arguments...));
    }

    Result<GpuMemory> allocate(std::uint64_t bytes);
    Result<GpuMemory> allocatePinned(std::uint64_t bytes);
    // The seconds that the stream takes for what `enqueue` puts on it.
    Result<double> time(const std::function<Status()>& enqueue);
    // False when the hardware has no direct way.
    Result<bool> openWayTo(CudaGpu& peer);

    [[nodiscard]] void* stream() const { return m_stream; }
    [[nodiscard]] std::uint64_t memoryBytes() const { return m_memoryBytes; }
    // A failed result. An error of the software, or another process's use of the GPU, makes it a skipped one.
    [[nodiscard]] GpuResult failure(GpuTest test, const Error& error) const;

    const std::string busId;
    const int number;
    std::atomic<Clock::time_point> busySince{}; // zero while it has no work

private:
    Status check(const char* symbol, int code);

    const SharedLibrary& m_cuda;
    int m_device = 0;
    int m_lastCode = 0;
    void* m_context = nullptr;
    void* m_stream = nullptr;
    std::array<void*, 2> m_events{};
    std::uint64_t m_memoryBytes = 0;
};

} // namespace ringside
