#include "core/cluster/launcher.h"

#include "core/cluster/deployment.h"
#include "core/cluster/slurm.h"
#include "core/cluster/ssh_connector.h"
#include "core/config/transports.h"
#include "core/protocol/messages.h"

#include <cmath>
#include <csignal>

namespace ringside {

void prepareProcessForTransports()
{
    std::signal(SIGPIPE, SIG_IGN);
    raiseOpenFileLimit();
    setenv("OPENSSH_PROXYJUMP", "1", 0); // libssh 0.11 then treats ProxyJump as 0.10 does
    ssh_init();
}

Launcher::Launcher(Profile profile, PromptBroker& prompts)
    : m_profile(std::move(profile)),
      m_ssh(std::make_unique<SshConnector>(m_profile.access.sshConfig, parseHostLine(m_profile.access.jump).valueOr({}),
                                           prompts)),
      // Each start is a request to one server: Slurm's controller, a Kubernetes API or, for ssh, maybe a jump host.
      m_starts(std::make_unique<ConcurrencyLimit>(m_profile.access.transport == "system-ssh" ? 8 : 32))
{
}

Launcher::~Launcher() = default;

bool Launcher::isThisMachine(const HostSpec& host) const
{
    return host ==
               HostSpec{"localhost", "", "", 0, host.slotCount, host.gpus, host.interface, host.hca, host.variables} &&
           ((m_profile.access.sshConfig.empty() && m_profile.access.jump.empty()) ||
            (m_profile.hosts.empty() && m_profile.slurm.login.empty()));
}

std::string Launcher::slurmJob() const
{
    return m_allocation ? m_allocation->job() : "";
}

Result<Hosts> Launcher::allocate(const std::function<void(const Queued&)>& onQueue, Attempt& attempt)
{
    const HostSpec login =
        m_profile.slurm.login.empty() ? HostSpec{"localhost"} : RS_TRY(parseHostLine(m_profile.slurm.login)).front();
    auto shell = m_profile.slurm.login.empty()
                     ? startLocalProgram({"sh"})
                     : execute(RS_TRY(m_ssh->connect(login, login.name, attempt)), "exec sh", attempt);
    // Slurm's commands are often on the PATH of a login shell alone.
    const Deployment relay{"relay", login.name, "", !m_profile.slurm.login.empty()};
    AgentConnection connection = RS_TRY(deployAgent(RS_TRY(std::move(shell)), relay, attempt));
    const Milliseconds patience =
        std::max(defaultPatience, Milliseconds(std::llround(m_profile.monitor.stallSeconds * 1000)));
    m_allocation = std::make_unique<Allocation>(
        std::make_unique<RelayLink>(std::move(connection.stream), std::move(connection.traffic.incoming), patience));

    const auto nodes = m_allocation->acquire(m_profile, onQueue, attempt.stop());
    if (!nodes)
        return attempt.blame("slurm-refused", nodes.error());
    for (const HostSpec& named : m_profile.hosts)
        if (!has(*nodes, named.name))
            return attempt.blame("slurm-refused", fail("job %1 has %2, and %3 is not among them", slurmJob(),
                                                       compressNames(*nodes), named.name));
    Hosts hosts;
    const bool onlyNamed = !m_profile.slurm.job.empty() && !m_profile.hosts.empty();
    for (const std::string& node : *nodes)
        if (const auto named = std::ranges::find(m_profile.hosts, node, &HostSpec::name);
            named != m_profile.hosts.end() || !onlyNamed)
            hosts.push_back(named != m_profile.hosts.end() ? *named : HostSpec{node});
    return hosts;
}

Result<std::unique_ptr<Stream>> Launcher::openShell(const HostSpec& host, const std::string& label, Attempt& attempt)
{
    if (m_profile.access.transport == "ssh" && !isThisMachine(host)) // any login shell, csh and fish too, can run this
        return execute(RS_TRY(m_ssh->connect(host, label, attempt)), "exec sh", attempt);
    attempt.enter(HostStage::Starting);
    if (m_allocation)
        return m_allocation->shellOn(host.name);
    return startLocalProgram(m_profile.access.transport == "ssh" ? Strings{"sh"}
                                                                 : RS_TRY(transportCommand(m_profile, host)));
}

Result<AgentConnection> Launcher::launch(const HostSpec& host, const std::string& label, Attempt& attempt)
{
    if (m_profile.access.transport == "ssh" && isThisMachine(host) && m_profile.access.setup.empty())
        return startAgentHere(attempt);
    const ConcurrencyLimit::Pass pass =
        m_profile.access.transport == "ssh" ? nullptr : RS_TRY(m_starts->enter(attempt));
    return deployAgent(RS_TRY(openShell(host, label, attempt)),
                       {"serve", host.name, m_profile.access.setup, !m_profile.access.setup.empty()}, attempt);
}

} // namespace ringside
