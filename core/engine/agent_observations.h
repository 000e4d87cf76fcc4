#pragma once

#include "core/engine/rank_group.h"

namespace ringside {

// What the agents themselves saw, as opposed to what the logs say.

// Lost hosts, dead ranks, and the errors that ranks reported.
void observeFailures(const Session& session, const RankGroup& group, Observations& all);
// Wrong values, and the ranks' remarks.
void observeResults(const Session& session, const RankGroup& group, Observations& all);
Finding describeStall(const Session& session, const RankGroup& group, double quietSeconds);
// How a probe ended, with the hosts that failed it.
Concluded concludeProbe(const JobHosts& target, RunStatus status);

// Where each rank of a silent group stands, from what it last reported.
Traced traceQuietRanks(const Session& session, const RankGroup& group);

} // namespace ringside
