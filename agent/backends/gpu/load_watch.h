#pragma once

#include "agent/host/nvml.h"
#include "core/protocol/gpu_messages.h"

namespace ringside {

// What NVML says of one GPU from now on.
class LoadWatch {
public:
    LoadWatch(const Nvml& nvml, std::string busId, int number);

    void sample(bool busy);
    // Row remapping is slow to read.
    void readMemoryRepairs();
    [[nodiscard]] GpuUnderLoad seen() const;

private:
    const Nvml& m_nvml;
    std::string m_busId;
    void* m_xids;
    ErrorCounters m_before;
    std::map<int, int> m_clocks; // how often each was seen
    GpuUnderLoad m_load;
};

} // namespace ringside
