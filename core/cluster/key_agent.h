#pragma once

#include "core/base/posix.h"

#include <thread>

namespace ringside {

// Stands between libssh and ssh-agent, and lists the configured keys first, or only those. libssh would offer every
// key in the agent's order, and a server hangs up after six.
class KeyAgentFilter {
public:
    KeyAgentFilter(const std::string& agentSocket, const Strings& identityFiles, bool identitiesOnly);
    ~KeyAgentFilter();

    // For libssh, which closes it. Negative when there is no agent.
    int takeSocket() { return m_theirs.release(); }

private:
    Fd m_agent;
    Fd m_ours;
    Fd m_theirs;
    std::jthread m_thread;
};

} // namespace ringside
