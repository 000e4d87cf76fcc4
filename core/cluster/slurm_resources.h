#pragma once

#include "core/base/text.h"
#include "core/model/cluster_listing.h"

#include <map>

namespace ringside {

// Reads what Slurm's commands print of GPUs and CPUs.

struct GrantedGpus {
    std::string gres; // "gpu:h100:8"
    int count = 0;
};

// By node, from `scontrol --details show job`.
std::map<std::string, GrantedGpus> gpusOfJob(const std::string& printed);
// By node, from `scontrol show topology`: the lowest switch that lists it. Blocks are no switches.
std::map<std::string, std::string> leavesOfNodes(const std::string& printed);

// What every node can give a rank for each GPU, up to four. From `sinfo --Node --format="%c %G"`.
int cpusForEachGpu(const std::string& printed);

// From `sinfo --Node --format="%N %P %T %G"`. An empty partition is the default one.
ClusterListing listingOfNodes(const std::string& printed, const std::string& partition);

} // namespace ringside
