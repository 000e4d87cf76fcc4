#include "core/kubernetes/pods.h"

namespace ringside {
namespace {

const Json& statusOfMain(const Json& pod)
{
    return itemWith(valueAt(pod, {"status", "containerStatuses"}), "name", textAt(mainContainerOf(pod), {"name"}));
}

std::string reasonIn(const Json& state)
{
    return printable(
        excerpt(join(splitWords(textAt(state, {"reason"}) + "\n" + textAt(state, {"message"}), "\n"), ": "), 400));
}

std::optional<HostTrouble> troubleOfContainer(const std::string& name, const Json& pod)
{
    const Json& status = statusOfMain(pod);
    const Json& waiting = valueAt(status, {"state", "waiting"});
    const std::string awaited = textAt(waiting, {"reason"});
    if (contains(awaited, "Image") || awaited == "RegistryUnavailable")
        return {{"pod-image-failed", phrase("pod %1 cannot get the image %2: %3", name,
                                            textAt(mainContainerOf(pod), {"image"}), reasonIn(waiting))}};
    if (awaited.ends_with("Error"))
        return {{"pod-not-started", phrase("pod %1 cannot start: %2", name, reasonIn(waiting))}};
    const Json& ended = valueAt(status, {waiting.is_null() ? "state" : "lastState", "terminated"});
    if (ended.is_null())
        return std::nullopt;
    const std::string reason = textAt(ended, {"reason"});
    if (const std::string limit = textAt(mainContainerOf(pod), {"resources", "limits", "memory"});
        reason == "OOMKilled")
        return {{"pod-out-of-memory",
                 limit.empty() ? phrase("pod %1 was killed, because its node ran out of memory", name)
                               : phrase("pod %1 was killed for using more than its %2 of memory", name, limit)}};
    if (reason == "StartError" || reason == "ContainerCannotRun")
        return {{"pod-not-started", phrase("pod %1 cannot start: %2", name, reasonIn(ended))}};
    return {{"pod-ended", phrase("the container of pod %1 ended with status %2", name, textAt(ended, {"exitCode"}))}};
}

bool belongsTo(const Json& pod, const std::string& job)
{
    constexpr std::array labels{"training.kubeflow.org/job-name",
                                "jobset.sigs.k8s.io/jobset-name",
                                "batch.kubernetes.io/job-name",
                                "job-name",
                                "volcano.sh/job-name",
                                "ray.io/cluster",
                                "leaderworkerset.sigs.k8s.io/name"};
    return objectName(pod) == job || !itemWith(valueAt(pod, {"metadata", "ownerReferences"}), "name", job).is_null() ||
           std::ranges::any_of(labels, [&](const char* label) {
               return textAt(pod, {"metadata", "labels", label}) == job;
           });
}

} // namespace

const Json& mainContainerOf(const Json& pod)
{
    const Json& containers = valueAt(pod, {"spec", "containers"});
    for (const Json& container : containers)
        if (countAt(container, {"resources", "limits", gpuResource}) > 0 ||
            !valueAt(container, {"resources", "claims"}).empty())
            return container;
    const Json& marked = itemWith(containers, "name",
                                  textAt(pod, {"metadata", "annotations", "kubectl.kubernetes.io/default-container"}));
    return marked.is_null() && !containers.empty() ? containers.front() : marked;
}

bool containerRuns(const Json& pod)
{
    return !valueAt(statusOfMain(pod), {"state", "running"}).is_null();
}

std::optional<HostTrouble> troubleOfPod(const std::string& name, const Json& pod)
{
    if (pod.is_null())
        return {{"pod-deleted", phrase("pod %1 was deleted, or never existed", name)}};
    const Json& status = valueAt(pod, {"status"});
    if (const Json& disruption = itemWith(valueAt(status, {"conditions"}), "type", "DisruptionTarget");
        textAt(status, {"reason"}) == "Evicted" || textAt(disruption, {"status"}) == "True")
        return {{"pod-evicted",
                 phrase("pod %1 was evicted: %2", name, reasonIn(disruption.is_null() ? status : disruption))}};
    if (!valueAt(pod, {"metadata", "deletionTimestamp"}).is_null())
        return {{"pod-deleted", phrase("pod %1 was deleted", name)}};
    if (textAt(status, {"phase"}) == "Failed" && !textAt(status, {"reason"}).empty())
        return {{textAt(status, {"reason"}) == "DeadlineExceeded" ? "pod-ended" : "pod-not-started",
                 phrase("pod %1 was stopped by its node: %2", name, reasonIn(status))}};
    return troubleOfContainer(name, pod);
}

Phrase whyPodWaits(const Json& pod)
{
    const std::string message =
        textAt(itemWith(valueAt(pod, {"status", "conditions"}), "type", "PodScheduled"), {"message"});
    // The rest is about nodes that the pod did not ask for, and about preemption.
    Strings reasons;
    const std::size_t list = message.find("available: ");
    if (list != std::string::npos)
        for (const std::string& reason :
             splitWords(message.substr(list + 11, message.find(". ", list) - list - 11), ","))
            if (!containsIgnoringCase(reason, "affinity"))
                reasons.push_back(reason.substr(reason.find(' ') + 1));
    return message.empty() ? phrase("no scheduler has looked at it")
                           : phrase("%1", printable(excerpt(reasons.empty() ? message : join(reasons, ", "), 400)));
}

bool isLabelSelector(std::string_view job)
{
    return job.find_first_of("=!(") != std::string_view::npos;
}

std::vector<Json> podsOfJob(const Json& pods, const std::string& job)
{
    std::vector<Json> own;
    const std::string name = job.substr(job.find('/') + 1); // "pytorchjob/NAME", as kubectl prints it
    std::string newest;
    for (const Json& pod : pods)
        if (isLabelSelector(job) || belongsTo(pod, name))
            newest = std::max(newest, textAt(own.emplace_back(pod), {"metadata", "creationTimestamp"}));
    // A launcher has no rank, and a pod that ended before the newest was made has been replaced.
    const auto bystander = [&](const Json& pod) {
        const std::string ended = textAt(statusOfMain(pod), {"state", "terminated", "finishedAt"});
        return textAt(pod, {"metadata", "labels", "training.kubeflow.org/job-role"}) == "launcher" ||
               textAt(pod, {"status", "phase"}) == "Succeeded" ||
               (textAt(pod, {"status", "phase"}) == "Failed" && !ended.empty() && ended <= newest);
    };
    if (!std::ranges::all_of(own, bystander))
        std::erase_if(own, bystander);
    std::ranges::sort(own, naturalLess, objectName);
    return own;
}

} // namespace ringside
