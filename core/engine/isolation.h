#pragma once

#include "core/engine/session.h"
#include "core/run/run_folder.h"

namespace ringside {

// Finds the slow or failing hosts, GPUs and rails among the hosts in play. `probed` is how their probe ended.
Concluded isolate(Session& session, RunWriter& writer, Outcome probed);
// Checks the hosts, runs each alone, isolates, and then tests the good ones together.
Concluded acceptCluster(Session& session, RunWriter& writer, Outcome probed);

} // namespace ringside
