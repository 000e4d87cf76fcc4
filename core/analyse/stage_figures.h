#pragma once

#include "core/run/run_state.h"

namespace ringside {

// What the stages of an acceptance measured, for each part. The limits are those that the stage held it to.

Figures figuresOfRails(const RailTest& test, const Profile& profile);
Figures figuresOfGroups(const RunState& run, double aloneLimit, double pairLimit, const Findings& findings);
Figures figuresOfCluster(const RunState& run, const Strings& hosts);

} // namespace ringside
