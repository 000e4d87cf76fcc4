#pragma once

#include "core/kubernetes/objects.h"
#include "core/model/cluster_listing.h"

namespace ringside {

// The one with GPUs, or the one that kubectl would enter.
const Json& mainContainerOf(const Json& pod);
bool containerRuns(const Json& pod);
// What has ended the pod or will keep it from starting. Nothing while it runs or may still start. Null is a missing
// pod.
std::optional<HostTrouble> troubleOfPod(const std::string& name, const Json& pod);
// The scheduler's reason, for a pod with no node.
Phrase whyPodWaits(const Json& pod);
bool isLabelSelector(std::string_view job);
// The pods that hold a job's ranks, by its name or one pod's. A selector has already chosen them.
std::vector<Json> podsOfJob(const Json& pods, const std::string& job);

} // namespace ringside
