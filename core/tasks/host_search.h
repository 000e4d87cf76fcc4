#pragma once

#include "core/tasks/task.h"

namespace ringside {

// What isolating and accepting share: checks the hosts, leaves out those that fail, and searches among the rest.
struct HostSearch {
    Concluded result;
    int rounds = 0;
    Phrase sharedFault;   // that singles out no host, and clears none
    bool byPorts = false; // the run's test of the rails gives the verdicts
};
HostSearch searchHosts(TaskRun& run);
// Leaves out the hosts that an error names.
void excludeBlamed(JobHosts& target, const Findings& findings);
// Records the verdict on each host.
Concluded concludeSearch(TaskRun& run, HostSearch search);

} // namespace ringside
