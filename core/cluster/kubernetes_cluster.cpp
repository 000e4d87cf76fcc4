#include "core/cluster/cluster.h"
#include "core/cluster/pod_lease.h"
#include "core/cluster/pod_watch.h"
#include "core/cluster/ssh_connector.h"
#include "core/kubernetes/pods.h"

namespace ringside {
namespace {

struct HostPod {
    std::string name;
    std::string container;
    int gpus = 0;
    std::string refusal;
};

HostPod hostPodOf(const Json& pod)
{
    const Json& container = mainContainerOf(pod);
    return {objectName(pod), textAt(container, {"name"}), countAt(container, {"resources", "limits", gpuResource})};
}

// Nodes, each entered through a pod: a new one, or one of the job that the profile names.
class KubernetesCluster final : public Cluster {
public:
    using Cluster::Cluster;

    Result<Hosts> acquire(const QueueObserver&, Attempt& attempt) override
    {
        m_kubectl.pinContext(attempt.stop());
        std::ignore = attempt.blame("kubernetes-refused", {}); // unless a step knows better
        return profile().scheduler.job.empty() ? makePods(attempt) : joinJob(attempt);
    }

    Result<AgentConnection> startAgent(const HostSpec& host, const std::string& label, Attempt& attempt) override
    {
        const HostPod& pod = m_pods.at(host.name);
        if (!pod.refusal.empty())
            return attempt.blame("pod-refused", fail("%1", pod.refusal));
        RS_TRY(m_watch->awaitRunning(pod.name, m_lease ? profile().kubernetes.waitSeconds : 0, attempt));
        const ConcurrencyLimit::Pass pass = RS_TRY(m_starts.enter(attempt));
        auto connection = Cluster::startAgent(host, label, attempt);
        if (const auto trouble = connection || attempt.stop().stop_requested() ? std::nullopt : troubleOn(host, true))
            return attempt.blame(trouble->cause, {trouble->problem});
        return connection;
    }

    [[nodiscard]] int gpusGranted(const HostSpec& host) const override { return m_pods.at(host.name).gpus; }
    [[nodiscard]] bool knowsTroubles() const override { return true; }
    std::optional<HostTrouble> troubleOn(const HostSpec& host, bool lost) override
    {
        return m_watch->troubleOf(m_pods.at(host.name).name, lost);
    }

    ClusterListing list(Attempt& attempt) override
    {
        ClusterListing listing;
        listing.contexts =
            splitWords(Kubectl().output({"config", "get-contexts", "--output=name"}, attempt.stop()).valueOr(""), "\n");
        const auto nodes = listNodes(attempt.stop());
        listing.problem = nodes ? Phrase() : nodes.error().message;
        for (const ClusterNode& node : nodes.valueOr({}))
            listing.nodes.push_back(node.listed);
        for (const Json& space : m_kubectl.items({"namespaces"}, attempt.stop(), 10).valueOr({}))
            listing.namespaces.push_back(objectName(space));
        return listing;
    }

    Result<std::string> manifest(Attempt& attempt) override
    {
        if (!profile().scheduler.job.empty())
            return fail("a run in a job's own pods makes nothing, so it has no manifest");
        const std::vector<ClusterNode> nodes = RS_TRY(findNodes(attempt));
        return RS_TRY(plan(nodes, attempt.stop())).asList().dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    }

private:
    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string&, Attempt& attempt) override
    {
        attempt.enter(HostStage::Starting);
        const HostPod& pod = m_pods.at(host.name);
        return startLocalProgram(
            m_kubectl.command({"exec", "-i", pod.name, "--container=" + pod.container, "--", "sh"}));
    }

    Status requireRights(const std::vector<Strings>& rights, Attempt& attempt) const
    {
        const Strings missing = RS_TRY(m_kubectl.missingRights(rights, attempt.stop()));
        if (missing.empty())
            return success;
        return attempt.blame("kubernetes-right-missing", fail("In the namespace %1 you may not: %2. Nothing was made",
                                                              m_kubectl.space, join(missing, ", ")));
    }

    Result<std::vector<ClusterNode>> listNodes(const std::stop_token& stop) const
    {
        const Json items = RS_TRY(m_kubectl.items({"nodes", "--selector=" + profile().kubernetes.nodeSelector}, stop));
        Strings words{"get", "pods", "--field-selector=status.phase!=Succeeded,status.phase!=Failed", gpuUseFormat,
                      "--all-namespaces"};
        auto used = m_kubectl.output(words, stop);
        words.pop_back();
        used = used ? used : m_kubectl.output(words, stop);
        return readNodes(items, gpusInUse(used.valueOr("")), profile().scheduler.gpusPerNode);
    }

    Result<std::vector<ClusterNode>> findNodes(Attempt& attempt) const
    {
        const auto listed = listNodes(attempt.stop());
        if (listed)
            return chooseNodes(*listed, profile());
        if (!contains(listed.error().text(), "(Forbidden)"))
            return listed.error();
        // Many users may not list nodes, and can do without.
        if (profile().hosts.empty() || (profile().kubernetes.like.empty() && profile().scheduler.gpusPerNode == 0))
            return attempt.blame("kubernetes-right-missing", fail("You may not: list nodes. To do without, name them "
                                                                  "with --hosts and add --like or --gpus-per-node"));
        std::vector<ClusterNode> nodes;
        for (const HostSpec& host : profile().hosts)
            nodes.push_back({.listed = {lower(host.name)}, .named = true});
        return nodes;
    }

    Result<std::vector<Json>> findPods(const std::string& job, const std::stop_token& stop) const
    {
        std::vector<Json> pods =
            podsOfJob(RS_TRY(m_kubectl.items({"pods", "--selector=" + (isLabelSelector(job) ? job : "")}, stop)), job);
        if (pods.empty())
            return fail("The namespace %1 has no pod of '%2'", m_kubectl.space, job);
        return pods;
    }

    Result<Manifest> plan(const std::vector<ClusterNode>& nodes, const std::stop_token& stop) const
    {
        const std::string& like = profile().kubernetes.like;
        const Json model = like.empty() ? Json() : RS_TRY(findPods(like, stop)).front();
        return makeManifest("ringside-" + randomHex(4), nodes, model, profile());
    }

    [[nodiscard]] HostSpec hostNamed(const std::string& node) const
    {
        const auto named =
            std::ranges::find(profile().hosts, node, [](const HostSpec& host) { return lower(host.name); });
        HostSpec host = named != profile().hosts.end() ? *named : HostSpec();
        host.name = node;
        return host;
    }

    Result<Hosts> makePods(Attempt& attempt)
    {
        RS_TRY(requireRights({{"create", "pods"},
                              {"get", "pods"},
                              {"list", "pods"},
                              {"create", "pods", "--subresource=exec"},
                              {"create", "jobs.batch"},
                              {"get", "jobs.batch"},
                              {"patch", "jobs.batch"},
                              {"delete", "jobs.batch"}},
                             attempt));
        const std::vector<ClusterNode> nodes = RS_TRY(findNodes(attempt));
        const Manifest manifest = RS_TRY(plan(nodes, attempt.stop()));
        if (!manifest.computeDomain.is_null())
            RS_TRY(requireRights({{"create", "computedomains.resource.nvidia.com"}}, attempt));
        m_lease = std::make_unique<PodLease>(m_kubectl, manifest.name);
        auto refusals = m_lease->create(manifest, attempt.stop());
        if (!refusals)
            return attempt.blame(contains(refusals.error().text(), "(NotFound)") ? "kubernetes-refused" : "pod-refused",
                                 refusals.error());
        m_watch = std::make_unique<PodWatch>(m_kubectl, compose("%1=%2", runLabel, manifest.name));
        Hosts hosts;
        for (const Json& pod : manifest.pods) {
            const HostSpec& host = hosts.emplace_back(hostNamed(nodes[hosts.size()].listed.name));
            (m_pods[host.name] = hostPodOf(pod)).refusal = (*refusals)[objectName(pod)];
        }
        return hosts;
    }

    Result<Hosts> joinJob(Attempt& attempt)
    {
        const std::string& job = profile().scheduler.job;
        RS_TRY(requireRights({{"get", "pods"}, {"list", "pods"}, {"create", "pods", "--subresource=exec"}}, attempt));
        const std::vector<Json> pods = RS_TRY(findPods(job, attempt.stop()));
        m_watch = std::make_unique<PodWatch>(m_kubectl, isLabelSelector(job) ? job : "");
        Strings nodes;
        for (const Json& pod : pods)
            nodes.push_back(textAt(pod, {"spec", "nodeName"}));
        Strings wanted;
        for (const HostSpec& host : profile().hosts)
            if (!has(nodes, wanted.emplace_back(lower(host.name))))
                return fail("job %1 has %2, and %3 is not among them", job, compressNames(nodes), host.name);
        Hosts hosts;
        for (std::size_t i = 0; i < pods.size(); ++i) {
            if (!wanted.empty() && !has(wanted, nodes[i]))
                continue;
            HostSpec& host = hosts.emplace_back(hostNamed(nodes[i]));
            if (nodes[i].empty() || std::ranges::count(nodes, nodes[i]) > 1)
                host.name += (nodes[i].empty() ? "" : ":") + objectName(pods[i]);
            m_pods[host.name] = hostPodOf(pods[i]);
        }
        return hosts;
    }

    Kubectl m_kubectl{profile().kubernetes.context, profile().kubernetes.space};
    ConcurrencyLimit m_starts{32}; // each is a request to the API server
    std::map<std::string, HostPod> m_pods;
    std::unique_ptr<PodLease> m_lease;
    std::unique_ptr<PodWatch> m_watch;
};

} // namespace

std::shared_ptr<Cluster> makeKubernetesCluster(const Profile& profile, PromptBroker&)
{
    return std::make_shared<KubernetesCluster>(profile);
}

} // namespace ringside
