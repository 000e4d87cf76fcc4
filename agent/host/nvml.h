#pragma once

#include "agent/host/shared_library.h"
#include "core/protocol/messages.h"
#include <functional>

namespace ringside {

using ProbeObserver = std::function<void(const Probing&)>;

// NVIDIA's management library, which answers without starting CUDA. It is called without its header, which a CUDA
// Toolkit may lack. What a GPU does not report stays empty.
class Nvml {
public:
    static std::optional<Nvml> start();

    void describeDriver(HostFacts& facts) const;
    [[nodiscard]] std::vector<GpuFacts> listGpus(const ProbeObserver& onGpu) const;
    [[nodiscard]] GpuHealth health(const std::string& busId) const;
    [[nodiscard]] GpuReading read(const std::string& busId) const;
    [[nodiscard]] std::vector<int> processesOn(const std::string& busId) const;
    [[nodiscard]] PartIdentity identity(const std::string& busId) const;
    // For the Xids from now on. Null when the GPU cannot be watched.
    [[nodiscard]] void* watchXids(const std::string& busId) const;
    [[nodiscard]] std::optional<int> nextXid(void* watch) const;

private:
    explicit Nvml(SharedLibrary library) : m_library(std::move(library)) {}

    // Calls a function whose last parameter receives the answer.
    template <class Answer, class... Arguments>
    std::optional<Answer> ask(const char* symbol, Arguments... arguments) const
    {
        Answer answer{};
        return m_library.call(symbol, arguments..., &answer) == 0 ? std::optional(answer) : std::nullopt;
    }
    [[nodiscard]] void* deviceAt(const std::string& busId) const;
    [[nodiscard]] std::optional<std::uint64_t> uncorrectedErrors(void* device) const;
    [[nodiscard]] std::optional<std::vector<int>> tenants(void* device) const;
    [[nodiscard]] unsigned field(void* device, unsigned id) const;
    [[nodiscard]] PciLink link(void* device) const;
    void readRemapping(void* device, GpuHealth& health) const;
    void readFabric(void* device, GpuHealth& health) const;
    void readNvlinks(void* device, GpuHealth& health) const;

    SharedLibrary m_library;
};

} // namespace ringside
