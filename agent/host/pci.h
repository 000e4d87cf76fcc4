#pragma once

#include "core/base/files.h"
#include "core/protocol/host_facts.h"

#include <sched.h>

namespace ringside {

// Readers of the PCI tree in sysfs under `root`.

// Its maximum is the lower of the device's and that of the port above it.
PciLink readPciLink(const Path& root, const std::string& busId);
PciPlace readPciPlace(const Path& root, const std::string& busId);
// Whether or not this login may use them.
int countNvidiaGpus(const Path& root);
// ACS, the IOMMU and Data Direct, for those devices.
void readPciGuards(const Path& root, const Strings& busIds, HostHealth& health);
// Those of `allowed` that are beside the device. All of them when that would leave a rank and NCCL's proxy one CPU.
cpu_set_t cpusBeside(const Path& root, const std::string& busId, const cpu_set_t& allowed);

} // namespace ringside
