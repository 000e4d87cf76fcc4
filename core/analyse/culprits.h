#pragma once

#include "core/run/run_state.h"

// From what the searches found to findings and a verdict on each host.
namespace ringside {

// A GPU, which also stands for the adapter beside it.
struct TestedGpu {
    std::string host;
    int gpu = 0;
    std::size_t partsOnHost = 1;
};

struct Culprits {
    int rounds = 0;
    Strings badAlone;
    std::vector<TestedGpu> badGpus;
    std::vector<TestedGpu> badRails;
    std::vector<Strings> badPaths;
    Strings undecided;
};

Findings blameCulprits(const Culprits& culprits, const std::vector<GroupResult>& groups);
std::vector<HostVerdict> judgeHosts(const RunState& run, const Findings& findings);
Strings goodHosts(const RunState& run);

// Zero for a group that failed.
double rateOf(const GroupResult& group);
// What the better groups of a stage reached.
double referenceFor(const std::vector<GroupResult>& groups, Stage stage);
// "node1, node2" or "node1, GPUs 0-1".
Phrase describeGroup(const GroupResult& group, bool withGpus);

} // namespace ringside
