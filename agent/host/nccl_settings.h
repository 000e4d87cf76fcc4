#pragma once

#include "core/protocol/host_facts.h"

namespace ringside {

// The entries of the nccl.conf files; the first of a name wins.
std::vector<SourcedVariable> readConfFiles();
// A variable as NCCL would see it in this process.
std::string ncclSetting(const char* name);

} // namespace ringside
