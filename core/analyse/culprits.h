#pragma once

#include "core/analyse/look_evidence.h"
#include "core/run/run_state.h"

// From what the searches found to findings and a verdict on each host.
namespace ringside {

// A GPU, which also stands for the adapter beside it.
struct TestedGpu {
    std::string host;
    int gpu = 0;
    std::size_t partsOnHost = 1;
    Strings ports; // beside it
    Standing standing = Standing::Slow;
    double reference = 0; // what its like reach
};

struct Culprits {
    int rounds = 0;
    Strings badAlone;
    std::vector<TestedGpu> badGpus;
    std::vector<TestedGpu> badRails;
    std::vector<Strings> badPaths;
    Strings undecided;
    Strings witnessed;                         // to fail by the agents themselves, so they need no second finding
    std::vector<std::pair<int, double>> rails; // each one's GPU, and what its sound pairs reach
    double aloneFloor = 0;
    double railFloor = 0;
    bool floorIsBand = false;
};

Findings blameCulprits(const Culprits& culprits, const std::vector<GroupResult>& groups);
// When even the sound pairs of a rail are below its floor. That singles out no host, and clears none.
std::optional<Finding> blameSharedShortfall(const Culprits& culprits);
// With `sharedFault`, no host passes.
std::vector<HostVerdict> judgeHosts(const RunState& run, const Findings& findings, const Phrase& sharedFault = {});
Strings goodHosts(const RunState& run);

// Zero for a group that failed.
double rateOf(const GroupResult& group);
// What the better ones reach.
double referenceOf(const Values& rates);
double referenceFor(const std::vector<GroupResult>& groups, Stage stage);
// "node1, node2" or "node1, GPUs 0-1".
Phrase describeGroup(const GroupResult& group, bool withGpus);

} // namespace ringside
