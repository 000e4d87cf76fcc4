#pragma once

#include "core/base/files.h"

#include <sys/types.h>

namespace ringside {

// Of the process and all that descend from it.
std::uint64_t residentBytesUnder(pid_t pid);
bool isSuspended(pid_t pid);
// As its standard output.
bool hasOpen(pid_t pid, const Path& file);
// Asks this process's descendants to end, then kills them. A subreaper loses none.
void endDescendants();

} // namespace ringside
