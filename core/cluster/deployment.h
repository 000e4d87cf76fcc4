#pragma once

#include "core/cluster/cluster.h"

namespace ringside {

struct Deployment {
    std::string role; // the agent's arguments
    std::string host; // empty in a Slurm step, where each task knows its own
    std::string setup;
    bool loginShell = false;
    UploadPlan::Place* place = nullptr; // without one, the agent comes from the desk
};

// Has a shell start the agent that suits its machine, and uploads that if the host lacks it.
Result<AgentConnection> deployAgent(std::unique_ptr<Stream> shell, const Deployment& deployment, Attempt& attempt);
// The parts of that, for shells that share one input: the script, the bytes that it may ask for, and the wait.
Result<std::string> deployScript(const Deployment& deployment, double stepSeconds);
std::string_view agentBytesFor(const std::string& machine);
Result<AgentConnection> awaitGreeting(AgentConnection connection, Attempt& attempt, UploadPlan::Place* place = nullptr);
Result<AgentConnection> startAgentHere(Attempt& attempt);

} // namespace ringside
