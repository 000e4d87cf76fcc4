#pragma once

#include "core/engine/job_hosts.h"

namespace ringside {

struct TestedPath {
    std::size_t from = 0;
    std::size_t to = 0;
    PathResult result;
};

struct PathVerdict {
    Grade grade = Grade::Unknown;
    Phrase detail;
    std::optional<Finding> fault;
};

// Has the hosts send each other small and then full-size packets, all at once, on the interfaces that NCCL would
// choose. A failure counts when it is seen `rounds` times in a row.
PathVerdict checkPaths(const JobHosts& target, int rounds);
// Looks for an interface on which all paths work, and makes it the finding's remedy.
void offerInterface(const JobHosts& target, Finding& finding);

// A host all of whose paths fail is at fault, and its peers are not. Any other failing path names both its ends.
HostIndexes hostsAtFault(const std::vector<TestedPath>& paths);
// Every other host while there are few; then those at distances 1, 2, 4.. both ways round the list.
HostIndexes peersToTest(std::size_t host, std::size_t hosts);

} // namespace ringside
