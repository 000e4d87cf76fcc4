#include "core/kubernetes/manifest.h"

#include "core/base/resources.h"
#include "core/kubernetes/pods.h"

namespace ringside {
namespace {

Json listOf(Json items)
{
    return {{"apiVersion", "v1"}, {"kind", "List"}, {"items", std::move(items)}};
}

Json metadataOf(const std::string& name, const std::string& run)
{
    return {{"name", name}, {"labels", {{"app.kubernetes.io/managed-by", "ringside"}, {runLabel, run}}}};
}

void copyFields(const Json& from, Json& to, std::initializer_list<const char*> keys)
{
    for (const char* key : keys)
        if (from.contains(key))
            to[key] = from[key];
}

void copyItems(const Json& from, Json& to, const char* key, const auto& isWanted)
{
    for (const Json& item : valueAt(from, {key}))
        if (isWanted(textAt(item, {"name"})))
            to[key].push_back(item);
}

// Labels and owners would let the job's controller and services claim the copy, and a priority would evict others.
void copyModel(const Json& model, Json& pod, Json& container)
{
    const Json& spec = valueAt(model, {"spec"});
    const Json& own = mainContainerOf(model);
    copyFields(spec, pod["spec"],
               {"tolerations", "imagePullSecrets", "securityContext", "hostNetwork", "hostIPC", "dnsPolicy",
                "runtimeClassName", "resourceClaims", "serviceAccountName"});
    copyFields(own, container, {"image", "imagePullPolicy", "resources", "envFrom", "securityContext", "workingDir"});
    copyItems(own, container, "env", [](const std::string& name) {
        return !name.starts_with("MASTER_") && !name.starts_with("PET_") &&
               !has(std::array{"RANK", "NODE_RANK", "WORLD_SIZE", "JOB_COMPLETION_INDEX"}, name);
    });
    copyItems(own, container, "volumeMounts",
              [](const std::string& name) { return !name.starts_with("kube-api-access"); });
    copyItems(spec, pod["spec"], "volumes", [&](const std::string& name) {
        return !itemWith(valueAt(container, {"volumeMounts"}), "name", name).is_null();
    });
    for (const auto& entry : valueAt(model, {"metadata", "annotations"}).items())
        if (entry.key() == "k8s.v1.cni.cncf.io/networks" || entry.key() == "networking.gke.io/interfaces" ||
            entry.key() == "networking.gke.io/default-interface")
            pod["metadata"]["annotations"][entry.key()] = entry.value();
}

// Sites choose these names. Those that need a network annotation are left to --like.
void requestDevices(const ClusterNode& node, int gpus, Json& resources)
{
    for (const auto& entry : node.allocatable.items()) {
        const std::string& name = entry.key();
        const int count = entry.value() == "0" ? 0 : std::max(countAt(entry.value(), {}), 1);
        if (count == 0 || name.starts_with("networking.gke.io"))
            continue;
        if (name == "vpc.amazonaws.com/efa") {
            resources["limits"][name] = entry.value();
            if (const std::string pages = textAt(node.allocatable, {"hugepages-2Mi"}); !pages.empty() && pages != "0") {
                resources["limits"]["hugepages-2Mi"] = pages;
                resources["requests"]["memory"] = "1Gi"; // huge pages are refused without one
            }
        } else if (name.starts_with("rdma/")) {
            resources["limits"][name] = "1"; // one unit of a shared pool gives all its devices
        } else if (std::ranges::any_of(std::array{"rdma", "roce", "mlnx", "hostdev"},
                                       [&](const char* part) { return contains(name, part); })) {
            resources["limits"][name] = std::to_string(std::min(count, std::max(gpus, 1)));
        }
    }
}

void mountEmptyFolder(Json& spec, Json& container, const char* name, const char* path, const Json& kind)
{
    if (!itemWith(valueAt(container, {"volumeMounts"}), "mountPath", path).is_null())
        return;
    container["volumeMounts"].push_back({{"name", name}, {"mountPath", path}});
    spec["volumes"].push_back({{"name", name}, {"emptyDir", kind}});
}

void placeOn(const ClusterNode& node, Json& spec)
{
    const Json byName{{"key", "metadata.name"}, {"operator", "In"}, {"values", Json::array({node.listed.name})}};
    // With nodeName, a full node would fail the pod and no claim would be allocated.
    spec["affinity"]["nodeAffinity"]["requiredDuringSchedulingIgnoredDuringExecution"]["nodeSelectorTerms"][0]
        ["matchFields"][0] = byName;
    // So that NCCL's log names the node.
    if (const std::string host = replaceAll(node.listed.name, ".", "-"); host.size() < 64)
        spec["hostname"] = host;
    Strings keys{gpuResource};
    for (const Json& taint : node.taints)
        if (const std::string key = textAt(taint, {"key"});
            !key.starts_with("node.kubernetes.io/") || (node.named && key.ends_with("/unschedulable")))
            addOnce(keys, key);
    for (const std::string& key : keys)
        spec["tolerations"].push_back({{"key", key}, {"operator", "Exists"}});
}

Json podOn(const ClusterNode& node, Json metadata, const Json& model, const Profile& profile)
{
    Json pod{
        {"apiVersion", "v1"},
        {"kind", "Pod"},
        {"metadata", std::move(metadata)},
        {"spec",
         {{"restartPolicy", "Never"}, {"terminationGracePeriodSeconds", 2}, {"automountServiceAccountToken", false}}}};
    pod["metadata"]["annotations"]["sidecar.istio.io/inject"] = "false"; // a mesh breaks NCCL's ports
    Json container{{"name", "agent"}, {"image", ""}, {"resources", Json::object()}};
    int gpus = profile.scheduler.gpusPerNode;
    if (model.is_null()) {
        gpus = gpus == 0 ? node.listed.gpus : gpus;
        requestDevices(node, gpus, container["resources"]);
        container["securityContext"]["capabilities"]["add"] = Json::array({"IPC_LOCK"});
        if (gpus == 0) // some runtimes would show it every GPU, other tenants' too
            container["env"].push_back({{"name", "NVIDIA_VISIBLE_DEVICES"}, {"value", "void"}});
    } else {
        copyModel(model, pod, container);
    }
    Json& spec = pod["spec"];
    if (gpus > 0)
        for (const char* kind : {"limits", "requests"})
            container["resources"][kind][gpuResource] = std::to_string(gpus);
    if (!profile.scheduler.image.empty())
        container["image"] = profile.scheduler.image;
    if (profile.kubernetes.restricted)
        container["securityContext"] = {{"runAsNonRoot", true},
                                        {"runAsUser", 65534},
                                        {"allowPrivilegeEscalation", false},
                                        {"capabilities", {{"drop", Json::array({"ALL"})}}},
                                        {"seccompProfile", {{"type", "RuntimeDefault"}}}};
    // Kubernetes expands $(NAME) in a command, and reads $$ as $.
    container["command"] = Json::array({"sh", "-c", replaceAll(resource("pod_main.sh"), "$", "$$")});
    // A copy keeps the job's own /dev/shm, since a small one may be the fault.
    if (model.is_null())
        mountEmptyFolder(spec, container, "ringside-shm", "/dev/shm", {{"medium", "Memory"}});
    if (valueAt(container, {"securityContext", "readOnlyRootFilesystem"}) == true)
        mountEmptyFolder(spec, container, "ringside-tmp", "/tmp", Json::object());
    placeOn(node, spec);
    spec["containers"].push_back(std::move(container));
    return pod;
}

} // namespace

Json Manifest::asList() const
{
    Json items = Json::array({lease});
    if (!computeDomain.is_null())
        items.push_back(computeDomain);
    for (const Json& pod : pods)
        items.push_back(pod);
    return listOf(std::move(items));
}

Json Manifest::ownedBy(const std::string& leaseUid) const
{
    Json list = asList();
    list["items"].erase(0);
    for (Json& item : list["items"])
        item["metadata"]["ownerReferences"][0] = {
            {"apiVersion", "batch/v1"}, {"kind", "Job"}, {"name", name}, {"uid", leaseUid}};
    return list;
}

Result<Manifest> makeManifest(const std::string& name, const std::vector<ClusterNode>& nodes, const Json& model,
                              const Profile& profile)
{
    Manifest manifest{.name = name};
    const auto multiNode = profile.variables.find("NCCL_MNNVL_ENABLE");
    const auto inClique = std::ranges::count(nodes, true, &ClusterNode::nvlinkClique);
    if (inClique > 0 && valueAt(model, {"spec", "resourceClaims"}).empty() &&
        (multiNode == profile.variables.end() || multiNode->second != "0"))
        manifest.computeDomain = {
            {"apiVersion", "resource.nvidia.com/v1beta1"},
            {"kind", "ComputeDomain"},
            {"metadata", metadataOf(name, name)},
            {"spec", {{"numNodes", inClique}, {"channel", {{"resourceClaimTemplate", {{"name", name}}}}}}}};
    const Json overrides = Json::parse(profile.kubernetes.overrides, nullptr, false);
    for (const ClusterNode& node : nodes) {
        const std::string podName = compose("%1-%2", name, manifest.pods.size());
        Json pod = podOn(node, metadataOf(podName, name), model, profile);
        if (node.nvlinkClique && !manifest.computeDomain.is_null()) {
            pod["spec"]["resourceClaims"][0] = {{"name", "imex"}, {"resourceClaimTemplateName", name}};
            pod["spec"]["containers"][0]["resources"]["claims"][0]["name"] = "imex";
        }
        if (overrides.is_object()) {
            // A merge patch replaces a list whole, so the one container is patched by itself.
            Json container = pod["spec"]["containers"][0];
            for (const Json& patch : valueAt(overrides, {"spec", "containers"}))
                container.merge_patch(patch);
            const Json affinity = pod["spec"]["affinity"];
            pod.merge_patch(overrides);
            if (objectName(pod) != podName || textAt(pod, {"metadata", "labels", runLabel}) != name ||
                textAt(pod, {"kind"}) != "Pod" || valueAt(pod, {"spec", "affinity"}) != affinity ||
                !textAt(pod, {"spec", "nodeName"}).empty() || !textAt(pod, {"metadata", "namespace"}).empty())
                return fail("the overrides may not change a pod's kind, name, namespace, run label or node");
            pod["spec"]["containers"] = Json::array({container});
        }
        manifest.pods.push_back(std::move(pod));
    }
    manifest.lease = {{"apiVersion", "batch/v1"},
                      {"kind", "Job"},
                      {"metadata", metadataOf(name, name)},
                      {"spec",
                       {{"parallelism", 0},
                        {"activeDeadlineSeconds", leaseSeconds},
                        {"ttlSecondsAfterFinished", 0},
                        {"template", {{"spec", manifest.pods.at(0)["spec"]}}}}}};
    return manifest;
}

} // namespace ringside
