#pragma once

#include "core/analyse/band.h"
#include "core/backends/backend.h"
#include "core/run/run_state.h"

namespace ringside {

// The hardware that one group of the run's ranks used: from the hosts' facts, or else from the topology in NCCL's log.
// Of hosts that differ, the usual one counts, so that a bad one does not lower the bar.
Platform platformOf(const RunState& run, const Profile& profile);
// What the hosts' facts promise, whichever way NCCL then goes. `overNics` is for a test with multi-node NVLink off.
Platform promisedPlatform(const RunState& run, const Profile& profile, bool overNics = false);
BandModel bandModelOf(const RunState& run);

} // namespace ringside
