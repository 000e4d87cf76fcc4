#pragma once

#include "core/config/profile.h"
#include "core/ingest/traces.h"
#include "core/model/events.h"

namespace ringside {

// The calls of all ranks in one order. Each rank makes its own in that order, so none can wait in a ring.
struct Workload {
    struct Group {
        std::string name;
        std::string kind; // the same for groups that do the same work on other ranks
        std::vector<int> ranks;
    };

    int ranks = 0;
    std::vector<Group> groups;
    std::vector<ReplayCall> calls;
    std::vector<std::optional<double>> recordedUs; // for each call
    std::vector<Phrase> notes;                     // on what the recording lacks

    [[nodiscard]] Shape shapeOf(const ReplayCall& call) const { return call.shapeIn(groups[call.group].ranks.size()); }
};

// From a job's dumps, its COLL lines, or a run that holds either.
Result<Workload> readWorkload(const std::string& path);
Result<Workload> workloadOf(const Traces& traces);
// A few layers of such training, whose messages have that size.
Workload typicalWorkload(WorkloadKind kind, const std::vector<RankPlace>& ranks, DataType type, std::uint64_t bytes);

} // namespace ringside
