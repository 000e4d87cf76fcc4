#pragma once

#include "core/analyse/band.h"
#include "core/backends/backend.h"
#include "core/config/profile.h"
#include "core/run/run_state.h"

namespace ringside {

// The hardware that one group of the run's ranks used: from the hosts' facts, or else from the topology in NCCL's log.
// Of hosts that differ, the slowest counts.
Platform platformOf(const RunState& run, const Profile& profile);

BandModel bandModelOf(const RunState& run);

} // namespace ringside
