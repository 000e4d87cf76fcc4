#pragma once

#include "core/analyse/checks.h"
#include "core/engine/session.h"

namespace ringside {

// The hosts in play as the checks see them.
CheckScope scopeOf(const Session& session, bool quick);
// Runs the checks and tests the paths, records the results, and gives the findings, worst first.
Findings preflight(Session& session, bool quick);
// Benches the hosts that are lost or gave no facts.
void excludeAbsentHosts(Session& session);

} // namespace ringside
