#pragma once

#include "core/analyse/culprits.h"
#include "core/engine/planner.h"
#include "core/run/run_folder.h"

namespace ringside {

// Tests groups of the plan's ranks side by side, round after round, and names the slow or failing hosts, GPUs, rails
// and paths. The plan must have its spawns.
struct Searched {
    Culprits culprits;
    Findings findings;
};

Searched searchGroups(const JobHosts& target, RunWriter& writer, const Plan& plan);

} // namespace ringside
