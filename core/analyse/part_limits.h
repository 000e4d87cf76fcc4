#pragma once

#include "core/run/run_state.h"

namespace ringside {

// What a host alone, and one rail between two hosts, must reach whatever the others do. Zero is no limit.
struct PartLimits {
    double aloneGBps = 0;
    std::uint64_t aloneBytes = 0; // from which that can be judged
    double railGBps = 0;
    std::uint64_t railBytes = 0;
    double railFloorGBps = 0;    // its share of the profile's floor
    double railPossibleGBps = 0; // see LookRules
};

// `ownPorts` says that a host's rails do not share one. The run must have its plan.
PartLimits partLimitsOf(const RunState& run, const Profile& profile, const std::string& collective, bool ownPorts);

} // namespace ringside
