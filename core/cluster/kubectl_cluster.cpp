#include "core/cluster/cluster.h"
#include "core/cluster/pod_watch.h"
#include "core/cluster/ssh_connector.h"

namespace ringside {
namespace {

// Hosts that are the names of pods which someone else made. Only a failure needs the right to list them.
class KubectlCluster final : public Cluster {
public:
    using Cluster::Cluster;

    Result<AgentConnection> startAgent(const HostSpec& host, const std::string& label, Attempt& attempt) override
    {
        const ConcurrencyLimit::Pass pass = RS_TRY(m_starts.enter(attempt));
        auto connection = Cluster::startAgent(host, label, attempt);
        if (connection || attempt.stop().stop_requested())
            return connection;
        if (contains(connection.error().text(), "(Forbidden)"))
            return attempt.blame("kubernetes-right-missing", connection.error());
        if (const auto trouble = troubleOn(host, false))
            return attempt.blame(trouble->cause, {trouble->problem});
        if (const auto rights = m_kubectl.missingRights({{"get", "pods"}}, attempt.stop()); !rights)
            return attempt.blame("kubernetes-refused", connection.error());
        return connection;
    }

    [[nodiscard]] bool knowsTroubles() const override { return true; }

    std::optional<HostTrouble> troubleOn(const HostSpec& host, bool lost) override
    {
        // kubectl also takes "deployment/NAME", and then chooses the pod.
        const std::string pod = replaceAll(targetOf(host), "pod/", "");
        return contains(pod, "/") ? std::nullopt : m_watch.troubleOf(pod, lost);
    }

private:
    static std::string targetOf(const HostSpec& host) { return host.address.empty() ? host.name : host.address; }

    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string&, Attempt& attempt) override
    {
        attempt.enter(HostStage::Starting);
        return startLocalProgram(m_kubectl.command({"exec", "-i", targetOf(host), "--", "sh"}));
    }

    Kubectl m_kubectl{profile().kubernetes.context, profile().kubernetes.space};
    PodWatch m_watch{m_kubectl, ""};
    ConcurrencyLimit m_starts{32}; // each is a request to the API server
};

} // namespace

std::shared_ptr<Cluster> makeKubectlCluster(const Profile& profile, PromptBroker&)
{
    return std::make_shared<KubectlCluster>(profile);
}

} // namespace ringside
