#pragma once

#include "core/engine/planner.h"

// Looking at the hosts while ranks run, and when they have stalled.
namespace ringside {

void startTelemetry(const JobHosts& target, const Plan& plan);
// One last reading, so that even a short run has two to compare.
void endTelemetry(const JobHosts& target);

// The hosts' links by their latest readings, with the errors since the first.
Autopsied linksSoFar(const JobHosts& target, const HostIndexes& hosts);
// How long a silence must last before an RDMA fault would show in it.
double secondsToWaitForRdma(const JobHosts& target, const Plan& plan);
// Gathers and records the state of the stalled ranks, and names the host at fault where `stall` names none.
void performAutopsy(const JobHosts& target, const Plan& plan, Finding& stall);

} // namespace ringside
