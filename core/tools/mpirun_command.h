#pragma once

#include "core/config/profile.h"

namespace ringside {

// One line for each program of the profile's tool, or of nccl-tests for the built-in benchmark.
// `ranksPerHost` is for the hosts that the job gives no number.
Result<std::string> mpirunCommand(const Job& job, int ranksPerHost);

} // namespace ringside
