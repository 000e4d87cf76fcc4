#pragma once

#include "core/model/rail_events.h"

namespace ringside {

// Who sends to whom on one rail. Each pair gives a flow in both directions.

using Flows = std::vector<Flow>;
using PortIndexes = std::vector<std::size_t>;

// The ports of each rail, with those of one switch side by side.
std::vector<PortIndexes> portsByRail(const RailsMapped& map);

// Pairings 0 and 1 join distant ports, and so cross the switches. Pairing 2 joins neighbours.
inline constexpr std::size_t usualPairings = 3;
Flows pairUp(const PortIndexes& ports, std::size_t pairing);

// One round of all pairs. There is a round for each port, less one when their number is even.
Flows pairInCircle(const PortIndexes& ports, std::size_t round);

// Places among the flows, such that no port is in two flows of a batch.
std::vector<std::vector<std::size_t>> batchesOf(const Flows& flows);

} // namespace ringside
