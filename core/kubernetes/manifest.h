#pragma once

#include "core/kubernetes/nodes.h"

namespace ringside {

inline constexpr const char* runLabel = "ringside/run";
// How long the objects outlive the last sign of the desk.
inline constexpr int leaseSeconds = 60;

// What a run makes in the cluster.
struct Manifest {
    std::string name;
    // A Job that runs nothing and owns the rest. The desk keeps moving its deadline, after which all are deleted.
    Json lease;
    Json computeDomain;     // null without NVLink between the nodes
    std::vector<Json> pods; // beside the nodes

    [[nodiscard]] Json asList() const;
    // All but the lease.
    [[nodiscard]] Json ownedBy(const std::string& leaseUid) const;
};

// `model` is the pod to copy, or null.
Result<Manifest> makeManifest(const std::string& name, const std::vector<ClusterNode>& nodes, const Json& model,
                              const Profile& profile);

} // namespace ringside
