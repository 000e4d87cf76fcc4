#pragma once

#include "core/base/files.h"
#include "core/protocol/host_health.h"

namespace ringside {

// Reads the library's file, since NCCL has no call that tells this. What it cannot find stays empty.
NcclBuild readNcclBuild(const Path& library);

} // namespace ringside
