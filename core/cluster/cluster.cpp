#include "core/cluster/cluster.h"

#include "core/cluster/deployment.h"

#include <csignal>
#include <libssh/libssh.h>

namespace ringside {

Result<AgentConnection> Cluster::startAgent(const HostSpec& host, const std::string& label, Attempt& attempt)
{
    const std::string& setup = m_profile.access.setup;
    UploadPlan::Place place(m_uploads);
    return deployAgent(RS_TRY(openShell(host, label, attempt)), {"serve", host.name, setup, !setup.empty(), &place},
                       attempt);
}

std::shared_ptr<Cluster> clusterFor(const Profile& profile, PromptBroker& prompts)
{
#define RS_CLUSTER_MAKER(kind, name, scheduled) {name, make##kind##Cluster},
    const std::map<std::string, decltype(&makeCommandCluster)> makers{RINGSIDE_CLUSTERS(RS_CLUSTER_MAKER)};
    const auto found = makers.find(profile.access.transport);
    return (found != makers.end() ? found->second : makeCommandCluster)(profile, prompts);
}

ClusterListing listCluster(const Profile& profile, PromptBroker& prompts, const std::stop_token& stop)
{
    const Waker waker;
    Attempt attempt(stop, waker, profile.monitor.stallSeconds, [](HostStage, std::optional<int>) {});
    return clusterFor(profile, prompts)->list(attempt);
}

Result<std::string> manifestOf(const Profile& profile, PromptBroker& prompts, const std::stop_token& stop)
{
    const Waker waker;
    Attempt attempt(stop, waker, profile.monitor.stallSeconds, [](HostStage, std::optional<int>) {});
    return clusterFor(profile, prompts)->manifest(attempt);
}

void prepareProcessForTransports()
{
    std::signal(SIGPIPE, SIG_IGN);
    raiseOpenFileLimit();
    setenv("OPENSSH_PROXYJUMP", "1", 0); // libssh 0.11 then treats ProxyJump as 0.10 does
    ssh_init();
}

} // namespace ringside
