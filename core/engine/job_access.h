#pragma once

#include "core/analyse/job_listing.h"
#include "core/engine/job_hosts.h"
#include "core/ingest/facts.h"

namespace ringside {

// The desk's side of looking at other people's jobs through the agents.
class JobAccess {
public:
    explicit JobAccess(const JobHosts& target);
    ~JobAccess();
    JobAccess(const JobAccess&) = delete;
    JobAccess& operator=(const JobAccess&) = delete;

    std::vector<HostLook> look(bool search);
    void wait(double seconds);
    // Each replaces the report in `files`. Nothing unless it came as JSON.
    std::optional<RasFacts> askRas(const JobLook& job);
    // The looks can go on meanwhile.
    void startGathering(const JobLook& job, bool pause);
    [[nodiscard]] bool isGathering() const;
    // One for each host that answered.
    std::vector<Gathered> finishGathering();
    // A fresh probe between the job's hosts, on the interface that has this address on that host.
    std::optional<Finding> probePaths(const JobLook& job, std::size_t host, const std::string& address);

    std::map<std::string, std::string> files; // by name

private:
    const JobHosts& m_target;
    Session& m_session;
    HostIndexes m_gathering;
    std::set<std::size_t> m_late; // they have yet to answer an earlier look
    std::size_t m_rasTurn = 0;
    double m_gatherSeconds = 0;
};

} // namespace ringside
