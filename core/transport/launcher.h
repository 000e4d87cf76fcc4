#pragma once

#include "core/base/files.h"
#include "core/config/hosts.h"
#include "core/transport/attempt.h"
#include "core/transport/prompts.h"
#include "core/transport/stream.h"

namespace ringside {

// An agent that has greeted. `traffic` holds whatever came after the greeting.
struct AgentConnection {
    std::unique_ptr<Stream> stream;
    Traffic traffic;
};

// Gets an agent running on a host. Many threads may use one launcher.
class Launcher {
public:
    Launcher(std::string sshConfig, PromptBroker& prompts);

    Result<AgentConnection> launch(const HostSpec& host, const std::string& label, Attempt& attempt) const;

private:
    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string& label, Attempt& attempt) const;
    [[nodiscard]] std::string deployScript() const;
    Status awaitGreeting(AgentConnection& connection, Attempt& attempt) const;

    std::string m_sshConfig;
    PromptBroker& m_prompts;
    Path m_agentPath;
    Result<std::string> m_agent;
    std::string m_agentHash;
};

// Call once, before any thread starts.
void prepareProcessForTransports();

} // namespace ringside
