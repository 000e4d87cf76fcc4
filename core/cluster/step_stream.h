#pragma once

#include "core/cluster/stream.h"

namespace ringside {

// "12: text", as `srun --label` prints it. Task -1 is a line without a label.
std::pair<int, std::string_view> splitLabel(std::string_view line);

// Makes a running step look like a relay, on which starting the program "12" gives the agent of that task.
std::unique_ptr<Stream> stepAsRelay(std::unique_ptr<Stream> srun, Traffic traffic, std::string mark, int tasks);

} // namespace ringside
