#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

namespace ringside {

inline constexpr const char* agentName = "ringside-agent";

// A path by which another process of this host can start the agent.
std::string ownProgram();
// For a container with no folder to run from. Empties `file`, and replaces this process with a copy of it in memory.
Error runFromMemory(const std::string& file, const std::string& hash, const std::string& role);

} // namespace ringside
