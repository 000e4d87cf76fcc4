#pragma once

#include "core/run/run_state.h"

namespace ringside {

// What the window, the report and the terminal show of each host.
enum class HostColumn { Gpus, Driver, Nccl, Interface, Hcas, Nics, Addresses };
inline constexpr std::size_t hostColumnCount = 7;

struct HostCell {
    std::string text;
    bool odd = false; // differs from what most hosts have
};

using HostCells = std::array<HostCell, hostColumnCount>;

// One entry for each host. Interface and Hcas are what NCCL would choose under the host's environment.
std::vector<HostCells> hostTable(const std::vector<HostState>& hosts);

} // namespace ringside
