#pragma once

#include "core/protocol/messages.h"

namespace ringside {

// The descriptor on which a child talks to the supervisor; its stdout and stderr are the log.
inline constexpr int controlFd = 3;

// A child's side of that talk.
class Orders {
public:
    Result<DeskMessage> next();
    [[nodiscard]] const std::string& unread() const { return m_buffer; }

private:
    std::string m_buffer;
};

Status reply(const AgentMessage& message);

// The services: each is the child's whole work for the order that starts it, in a file of its own.
Status serve(const Spawn& spawn, Orders& orders);
Status serve(const StartSpares& order, Orders& orders);
Status serve(const Probe& order, Orders& orders);
Status serve(const OpenPaths& order, Orders& orders);
Status serve(const Watch& order, Orders& orders);
Status serve(const Examine& order, Orders& orders);
Status serve(const OpenScratch& order, Orders& orders);
Status serve(const OpenLooks& order, Orders& orders);
Status serve(const AskRas& order, Orders& orders);
Status serve(const GatherEvidence& order, Orders& orders);
Status serve(const OpenFlows& order, Orders& orders);
Status serve(const TestGpus& order, Orders& orders);

// Runs the service that the first order asks for. Returns the exit status.
int runService();

// A port on this host for the ranks' RAS, so that a query cannot reach another job. 0 when none is free.
int freeRasPort();
int sparesWanted(const StartSpares& order);
// What a launcher runs in place of rsh.
int askForRemoteShell(const Strings& arguments);

} // namespace ringside
