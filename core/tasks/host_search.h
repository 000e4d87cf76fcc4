#pragma once

#include "core/tasks/task.h"

namespace ringside {

// What isolating and accepting share: checks the hosts, leaves out those that fail, and searches among the rest.
struct HostSearch {
    Concluded result;
    int rounds = 0;
    Phrase sharedFault;                // that singles out no host, and clears none
    std::vector<HostVerdict> verdicts; // of hosts that no group has tested, or that an earlier test decided
    double aloneLimit = 0;
    double pairLimit = 0;
};
HostSearch searchHosts(TaskRun& run);

// Its steps. Each goes on from `result`.
Concluded checkAndSetAside(TaskRun& run);
HostSearch searchWithRanks(TaskRun& run, Concluded result);
HostSearch searchRails(TaskRun& run, Concluded result);
HostSearch searchGpus(TaskRun& run, Concluded result);

// Leaves out the hosts that an error names.
void excludeBlamed(JobHosts& target, const Findings& findings);
Gate gateOfHosts(const Judged& judged, const Findings& findings);

// Records the verdict on each host.
Concluded concludeSearch(TaskRun& run, HostSearch search);

} // namespace ringside
