#pragma once

#include "agent/backends/rdma/queue_pair.h"

namespace ringside {

// The traffic of one flow. Each puts its size and time, or its fault, into the report.

Status sendProbe(QueuePair& queue, const FlowPace& pace, EndReport& report);
// From the first post to the last completion, with the queue kept full.
Status timeWrites(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report);
// The same for about a third of a second, with messages of at most `bytes`.
Status saturate(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report);
// Half the median round trip.
Status timePings(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report);
Status answerPings(QueuePair& queue, std::uint64_t bytes, const FlowPace& pace, EndReport& report);

} // namespace ringside
