#pragma once

#include "core/model/job_events.h"
#include "core/protocol/job_messages.h"

namespace ringside {

struct HostLook {
    std::string label;
    Strings names;                // its other names, and its addresses
    std::optional<Looked> looked; // none when it did not answer
};

struct SeenRank {
    std::size_t host = 0;
    ProcessLook look;
    std::optional<GpuReading> gpu; // only one that it has to itself
};

// One job at one moment.
struct JobLook {
    ListedJob listed;
    std::vector<HostLook> hosts; // all that were asked, without their processes
    std::map<int, SeenRank> ranks;
    bool numbered = true;   // otherwise the ranks' numbers are only Ringside's order
    bool whole = false;     // every rank is seen
    bool sharesRas = false; // another job on its hosts may answer in its place

    [[nodiscard]] const std::string& hostOf(int rank) const { return hosts[ranks.at(rank).host].label; }
    // Its host's label, or the address itself.
    [[nodiscard]] std::string hostAt(const std::string& address) const;
    [[nodiscard]] bool any(bool JobProcess::*trait) const;
    [[nodiscard]] bool hasRas() const;
};

// Sorts the hosts' processes into jobs. A rank keeps only its connections to other ranks.
std::vector<JobLook> jobsOn(const std::vector<HostLook>& hosts);

} // namespace ringside
