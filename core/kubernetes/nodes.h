#pragma once

#include "core/base/result.h"
#include "core/config/profile.h"
#include "core/kubernetes/objects.h"
#include "core/model/cluster_listing.h"

namespace ringside {

struct ClusterNode {
    ListedNode listed;
    Json allocatable;
    Json taints;
    bool nvlinkClique = false;
    bool named = false; // by the user, who may want it although it is cordoned
};

// What `kubectl get pods` must print for `gpusInUse`.
inline constexpr const char* gpuUseFormat =
    R"(--output=jsonpath={range .items[*]}{.spec.nodeName}|{.metadata.deletionTimestamp}|{.spec.containers[*].resources.limits.nvidia\.com/gpu}{"\n"}{end})";
std::map<std::string, int> gpusInUse(const std::string& printed);
// `wantedGpus` is 0 for all of a node's.
std::vector<ClusterNode> readNodes(const Json& items, const std::map<std::string, int>& inUse, int wantedGpus);
// The named nodes, or all that the selector left. Free ones make up the count.
Result<std::vector<ClusterNode>> chooseNodes(std::vector<ClusterNode> nodes, const Profile& profile);

} // namespace ringside
