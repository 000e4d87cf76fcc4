#pragma once

#include "core/engine/session.h"

namespace ringside {

// Why a job cannot run on the hosts as they are.
struct Refusal {
    Findings findings;
    int exitStatus = exit_status::badInput;
};

// Who runs what, once the hosts' facts are known.
struct Plan {
    BackendKind backend = BackendKind::Tcp;
    std::vector<RankPlace> ranks;
    std::vector<Spawn> spawns;
    std::vector<std::vector<int>> groups; // empty: all ranks are one group
    Sweep sweep;
    Findings notes;

    [[nodiscard]] int groupSize() const
    {
        return static_cast<int>(groups.empty() ? ranks.size() : groups.front().size());
    }
};

// Chooses the back end and places the ranks on the hosts in play.
std::optional<Refusal> makePlan(const Session& session, Plan& plan);
std::optional<Refusal> writeSpawns(const Session& session, Plan& plan);
// One for each rank that the host would get. A number past its last GPU means that too many were asked for.
std::vector<int> gpusToUse(const Profile& profile, const LiveHost& host);
// Settles what depends on the ranks' NCCL and GPUs: the meaning of "all", and the largest size that fits.
std::optional<Refusal> fitPlan(const std::vector<LiveHost>& hosts, const std::vector<LiveRank>& ranks, Plan& plan);
// The settings that the TCP back end cannot honour.
Status checkTcpSweep(const Sweep& sweep);

} // namespace ringside
