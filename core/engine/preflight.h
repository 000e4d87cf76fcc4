#pragma once

#include "core/analyse/checks.h"
#include "core/backends/backend.h"
#include "core/engine/job_hosts.h"

namespace ringside {

// The hosts in play as the checks see them.
CheckScope scopeOf(const JobHosts& target, bool quick);
// Runs the checks and tests the paths, records the results, and gives the findings, worst first.
Findings preflight(const JobHosts& target, bool quick);
// What a test of the ports has shown replaces what was only read from their settings.
void addPortFindings(Findings& findings, Findings tested);

// The profile's, or the one that suits these hosts.
const Backend& backendFor(const JobHosts& target);

} // namespace ringside
