#pragma once

#include "core/base/files.h"
#include "core/cluster/attempt.h"
#include "core/cluster/prompts.h"
#include "core/cluster/stream.h"
#include "core/config/profile.h"
#include "core/model/host_stage.h"

namespace ringside {

class Allocation;
class SshConnector;
class ConcurrencyLimit;

// An agent that has greeted. `traffic` holds whatever came after the greeting.
struct AgentConnection {
    std::unique_ptr<Stream> stream;
    Traffic traffic;
};

// Gets an agent running on a host, by the profile's transport. Many threads may use one launcher, and it must outlive
// their connections.
class Launcher {
public:
    Launcher(Profile profile, PromptBroker& prompts);
    ~Launcher();
    Launcher(const Launcher&) = delete;
    Launcher& operator=(const Launcher&) = delete;

    // For Slurm, before any launch: reaches the login node and waits for the job. Gives the hosts to use.
    Result<Hosts> allocate(const std::function<void(const Queued&)>& onQueue, Attempt& attempt);
    [[nodiscard]] std::string slurmJob() const;
    Result<AgentConnection> launch(const HostSpec& host, const std::string& label, Attempt& attempt);

private:
    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string& label, Attempt& attempt);
    [[nodiscard]] bool isThisMachine(const HostSpec& host) const;

    Profile m_profile;
    std::unique_ptr<SshConnector> m_ssh;
    std::unique_ptr<Allocation> m_allocation;
    std::unique_ptr<ConcurrencyLimit> m_starts;
};

// Call once, before any thread starts.
void prepareProcessForTransports();

} // namespace ringside
