#pragma once

#include "core/run/run_state.h"

namespace ringside {

// A preset sets this to 1 to make the use of RDMA a gate.
inline constexpr const char* requireRdmaVariable = "RINGSIDE_REQUIRE_RDMA";

// Whether NCCL used RDMA, where a preset asks for it, the hosts have EFA, or a cluster with RDMA ports is accepted.
void judgeTransport(const RunState& run, Concluded& result);

} // namespace ringside
