#pragma once

#include "core/base/files.h"
#include "core/protocol/readings.h"

namespace ringside {

// A process as /proc under `root` shows it, with the connections on which bytes wait.
ProcessReading readProcess(const Path& root, int pid);

} // namespace ringside
