#pragma once

#include "agent/backends/rdma/rdma_port.h"

namespace ringside {

// Registered memory of the host, or of the GPU that the port's choice names.
class FlowBuffer {
public:
    explicit FlowBuffer(const RdmaPort& port);
    ~FlowBuffer();
    FlowBuffer(const FlowBuffer&) = delete;
    FlowBuffer& operator=(const FlowBuffer&) = delete;

    Status allocate(std::uint64_t bytes, EndReport& report);
    Status fill(std::uint64_t bytes, std::uint64_t seed);
    Status compare(std::uint64_t bytes, std::uint64_t seed, EndReport& report);

    [[nodiscard]] std::uint64_t address() const
    {
        return m_onGpu != 0 ? m_onGpu : reinterpret_cast<std::uint64_t>(m_words.get());
    }
    [[nodiscard]] std::uint64_t size() const { return m_size; }
    [[nodiscard]] const ibv_mr& region() const { return *m_region; }

private:
    Status allocateOnGpu(unsigned access);
    ibv_mr* registerPages(unsigned access) const;

    template <class... Arguments>
    Status callCuda(const char* symbol, Arguments... arguments) const;

    const RdmaPort& m_port;
    std::uint64_t m_size = 0;
    std::unique_ptr<std::uint64_t, void (*)(void*)> m_words{nullptr, std::free}; // with a GPU, a copy
    std::optional<SharedLibrary> m_cuda;
    void* m_cudaContext = nullptr;
    std::uint64_t m_onGpu = 0;
    VerbsObject<ibv_mr> m_region;
};

} // namespace ringside
