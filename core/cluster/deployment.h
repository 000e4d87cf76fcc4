#pragma once

#include "core/cluster/cluster.h"

namespace ringside {

struct Deployment {
    std::string role; // serve or relay
    std::string host;
    std::string setup;
    bool loginShell = false;
};

// Has a shell start the agent that suits its machine, and uploads that if the host lacks it.
Result<AgentConnection> deployAgent(std::unique_ptr<Stream> shell, const Deployment& deployment, Attempt& attempt);
Result<AgentConnection> startAgentHere(Attempt& attempt);

} // namespace ringside
