#pragma once

#include "core/base/files.h"
#include "core/protocol/job_messages.h"

namespace ringside {

struct FoundRank {
    JobProcess process;
    std::vector<int> family; // all processes with its number: wrappers, data loaders and itself
    int rasPort = 0;
};

struct FoundRanks {
    std::vector<FoundRank> ranks;
    int unreadable = 0;
};

// The ranks of every job on this host, in containers too. `proc` is /proc.
FoundRanks findRanks(const Path& proc);

// As it was at the process's start.
Variables environmentOf(const Path& process);
// The fields of its stat file from the state on; empty when it is gone.
Strings statOf(const Path& process);
// The descriptor on which PyTorch waits to be asked for a dump, and the rank in its name.
std::optional<std::pair<Path, int>> dumpPipeOf(const Path& process);
// The host and port at which its RAS listens, if it has any.
std::pair<std::string, int> rasAddressIn(const Variables& environment);

} // namespace ringside
