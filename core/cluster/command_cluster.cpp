#include "core/cluster/cluster.h"
#include "core/cluster/ssh_config.h"
#include "core/cluster/ssh_connector.h"

namespace ringside {
namespace {

// Hosts whose shell is a command on this machine: the system's ssh, docker exec, or the user's own.
class CommandCluster final : public Cluster {
public:
    explicit CommandCluster(const Profile& profile)
        : Cluster(profile), m_starts(profile.access.transport == "system-ssh" ? 8 : 32)
    {
    }

    Result<AgentConnection> startAgent(const HostSpec& host, const std::string& label, Attempt& attempt) override
    {
        const ConcurrencyLimit::Pass pass = RS_TRY(m_starts.enter(attempt));
        auto connection = Cluster::startAgent(host, label, attempt);
        // Its complaints use the names from its settings.
        if (const auto settings = !connection && profile().access.transport == "system-ssh"
                                      ? resolveWithSsh(profile().access.sshConfig, host)
                                      : Error()) {
            attempt.noteNames({host.name, (*settings)["hostname"]}, (*settings)["user"]);
            for (const HostSpec& jump :
                 parseHostLine((*settings)["proxyjump"] + " " + profile().access.jump + " " + host.jump).valueOr({}))
                if (const auto own = resolveWithSsh(profile().access.sshConfig, jump))
                    attempt.noteNames({jump.name, (*own)["hostname"]}, (*own)["user"]);
        }
        return connection;
    }

private:
    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string&, Attempt& attempt) override
    {
        attempt.enter(HostStage::Starting);
        return startLocalProgram(RS_TRY(transportCommand(profile(), host)));
    }

    ConcurrencyLimit m_starts; // the starts may all be requests to one server, such as a jump host
};

} // namespace

std::shared_ptr<Cluster> makeCommandCluster(const Profile& profile, PromptBroker&)
{
    return std::make_shared<CommandCluster>(profile);
}

} // namespace ringside
