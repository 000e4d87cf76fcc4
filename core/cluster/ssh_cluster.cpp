#include "core/cluster/cluster.h"
#include "core/cluster/deployment.h"
#include "core/cluster/ssh_connector.h"

namespace ringside {
namespace {

// Hosts behind SSH, and this machine, which needs none.
class SshCluster final : public Cluster {
public:
    SshCluster(const Profile& profile, PromptBroker& prompts) : Cluster(profile), m_ssh(profile.access, prompts) {}

    Result<AgentConnection> startAgent(const HostSpec& host, const std::string& label, Attempt& attempt) override
    {
        return isThisMachine(host) && profile().access.setup.empty() ? startAgentHere(attempt)
                                                                     : Cluster::startAgent(host, label, attempt);
    }

private:
    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string& label, Attempt& attempt) override
    {
        return isThisMachine(host) ? startLocalProgram({"sh"}) : m_ssh.openShell(host, label, attempt);
    }

    [[nodiscard]] bool isThisMachine(const HostSpec& host) const
    {
        return host.name == "localhost" && host.address.empty() && host.user.empty() && host.port == 0 &&
               ((profile().access.sshConfig.empty() && profile().access.jump.empty()) || profile().hosts.empty());
    }

    SshConnector m_ssh;
};

} // namespace

std::shared_ptr<Cluster> makeSshCluster(const Profile& profile, PromptBroker& prompts)
{
    return std::make_shared<SshCluster>(profile, prompts);
}

} // namespace ringside
