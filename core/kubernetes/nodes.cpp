#include "core/kubernetes/nodes.h"

namespace ringside {
namespace {

Phrase obstacleOn(const Json& node, int gpus, int used, int wanted)
{
    if (textAt(itemWith(valueAt(node, {"status", "conditions"}), "type", "Ready"), {"status"}) != "True")
        return phrase("not ready");
    if (valueAt(node, {"spec", "unschedulable"}) == true)
        return phrase("cordoned");
    for (const Json& taint : valueAt(node, {"spec", "taints"}))
        if (const std::string key = textAt(taint, {"key"}); key.starts_with("node.kubernetes.io/") ||
                                                            key.starts_with("node-role.kubernetes.io/") ||
                                                            textAt(taint, {"effect"}) == "NoExecute")
            return phrase("tainted with %1", key);
    if (used > 0 && used + (wanted == 0 ? gpus : wanted) > gpus)
        return phrase("%1 of %2 GPUs in use", used, gpus);
    return wanted > gpus ? phrase("has %1 GPUs", gpus) : Phrase();
}

Error tooFewNodes(const std::vector<ClusterNode>& others, std::size_t found, std::size_t wanted)
{
    std::map<std::string, Strings> byObstacle;
    for (const ClusterNode& node : others)
        if (!node.listed.obstacle.empty())
            byObstacle[node.listed.obstacle.text()].push_back(node.listed.name);
    Strings reasons;
    for (const auto& [obstacle, names] : byObstacle)
        reasons.push_back(compose("; %1: %2", excerpt(compressNames(names)), obstacle));
    return fail("%1 nodes were asked for, and %2 are free%3", wanted, found, excerpt(join(reasons, ""), 400));
}

} // namespace

std::map<std::string, int> gpusInUse(const std::string& printed)
{
    std::map<std::string, int> used;
    for (const std::string_view line : split(printed, '\n'))
        if (const std::vector<std::string_view> cells = split(line, '|'); cells.size() == 3 && cells[1].empty())
            for (const std::string& count : splitWords(cells[2]))
                used[std::string(cells[0])] += static_cast<int>(parseInteger(count).value_or(0) % 1024);
    return used;
}

std::vector<ClusterNode> readNodes(const Json& items, const std::map<std::string, int>& inUse, int wantedGpus)
{
    std::vector<ClusterNode> nodes;
    for (const Json& node : items) {
        const std::string name = objectName(node);
        const int gpus = countAt(node, {"status", "allocatable", gpuResource});
        nodes.push_back({{name, gpus, obstacleOn(node, gpus, inUse.contains(name) ? inUse.at(name) : 0, wantedGpus)},
                         valueAt(node, {"status", "allocatable"}),
                         valueAt(node, {"spec", "taints"}),
                         !textAt(node, {"metadata", "labels", "nvidia.com/gpu.clique"}).empty()});
    }
    std::ranges::sort(nodes, naturalLess, [](const ClusterNode& node) { return node.listed.name; });
    return nodes;
}

Result<std::vector<ClusterNode>> chooseNodes(std::vector<ClusterNode> nodes, const Profile& profile)
{
    const std::string& selector = profile.kubernetes.nodeSelector;
    if (nodes.empty())
        return selector.empty() ? fail("the cluster has no node") : fail("no node has the labels %1", selector);
    if (profile.hosts.empty() && profile.scheduler.nodes == 0 && !selector.empty())
        return nodes;
    Strings names;
    for (const ClusterNode& node : nodes)
        names.push_back(node.listed.name);
    std::vector<ClusterNode> chosen;
    for (const HostSpec& host : profile.hosts) {
        const auto found = std::ranges::find(names, lower(host.name));
        if (found == names.end())
            return fail("the cluster has no node %1%2; the nearest name is %3", host.name,
                        selector.empty() ? Phrase() : phrase(" with the labels %1", selector),
                        nearest(host.name, names));
        ClusterNode& node = nodes[static_cast<std::size_t>(found - names.begin())];
        if (!std::exchange(node.named, true))
            chosen.push_back(node);
    }
    const bool anyGpu = std::ranges::any_of(nodes, [](const ClusterNode& node) { return node.listed.gpus > 0; });
    std::erase_if(nodes, [&](const ClusterNode& node) { return node.named || (anyGpu && node.listed.gpus == 0); });
    // A taint that its peers lack is how sites fence a node off.
    std::ranges::stable_sort(nodes, std::less(), [](const ClusterNode& node) { return node.taints.size(); });
    const auto wanted = static_cast<std::size_t>(std::max(profile.scheduler.nodes, 1));
    for (const ClusterNode& node : nodes)
        if (chosen.size() < wanted && node.listed.obstacle.empty())
            chosen.push_back(node);
    if (chosen.size() < wanted)
        return tooFewNodes(nodes, chosen.size(), wanted);
    return chosen;
}

} // namespace ringside
