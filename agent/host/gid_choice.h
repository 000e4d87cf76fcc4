#pragma once

#include "core/base/files.h"
#include "core/protocol/flow_messages.h"

namespace ringside {

// NCCL's variable as a number, which may be hexadecimal.
int numberIn(const Variables& settings, const char* name, int usual);

// The GID that NCCL would take on the RoCE port with that folder in sysfs. It fails when that entry is empty.
Result<PortSetup> chooseGid(const Path& portFolder, const Variables& settings, int ncclVersion);

} // namespace ringside
