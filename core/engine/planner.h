#pragma once

#include "core/engine/job_hosts.h"

#include "core/backends/backend.h"

namespace ringside {

// Why a job cannot run on the hosts as they are.
struct Refusal {
    Findings findings;
    int exitStatus = exit_status::badInput;

    [[nodiscard]] Concluded conclusion() const { return {RunStatus::Failed, exitStatus, 0, findings}; }
};

// Who runs what, once the hosts' facts are known.
struct Plan {
    const Backend* backend = nullptr;
    std::vector<RankPlace> ranks;
    std::vector<Spawn> spawns;
    std::vector<std::vector<int>> groups; // empty: all ranks are one group
    Sweep sweep;
    Findings notes;
    bool sharesGpus = false;
    bool endsAtLargest = false; // the sweep is shifted so that it does

    [[nodiscard]] int groupSize() const
    {
        return static_cast<int>(groups.empty() ? ranks.size() : groups.front().size());
    }
};

// Chooses the back end and places the ranks on the hosts in play.
std::optional<Refusal> makePlan(const JobHosts& target, Plan& plan);
std::optional<Refusal> writeSpawns(const JobHosts& target, Plan& plan);

// The largest message that fits on each rank that has started.
std::uint64_t roomOnRanks(const Session& session, const Backend& backend, const Sweep& sweep);
// Settles what depends on the ranks' NCCL and GPUs: the meaning of "all", and the largest size that fits.
std::optional<Refusal> fitPlan(const Session& session, Plan& plan);

// When the settings cannot be met.
Refusal refuseSettings(const Phrase& summary);

} // namespace ringside
