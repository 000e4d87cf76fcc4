#pragma once

#include "core/config/node.h"
#include "core/engine/session.h"

namespace ringside {

// A job on those of a session's hosts that are in play. The job lists all the session's hosts, in the same order.
struct JobHosts {
    Session& session;
    Job job;
    HostIndexes included;

    static JobHosts all(Session& session, Job job);
    [[nodiscard]] JobHosts with(Job other) const { return {session, std::move(other), included}; }
    // Those that are lost or gave no facts.
    void excludeAbsent();
    [[nodiscard]] bool lostAHost() const;

    const LiveHost& operator[](std::size_t host) const { return session.hosts().at(host); }
    [[nodiscard]] HostSpec specOf(std::size_t host) const;
    // What Ringside sets for a host's ranks.
    [[nodiscard]] Variables variablesToSet(std::size_t host) const;
    // The same, over those of its login and its nccl.conf.
    [[nodiscard]] Variables variablesOn(std::size_t host) const;
    // With the GPUs that those ranks have there.
    [[nodiscard]] Node nodeOf(std::size_t host, const std::vector<RankPlace>& ranks) const;
};

// Of the hosts in play.
Strings labelsIn(const JobHosts& target);

} // namespace ringside
