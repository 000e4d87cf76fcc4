#pragma once

#include "core/analyse/flow_pairing.h"

#include <functional>

namespace ringside {

using FlowTest = std::function<bool(const FlowResult& flow)>;

// When a flow is bad between two ports that have been good, either its path is bad or a port has turned bad since. To
// tell which, this gives the last good flow at each end, and on the path itself, unless it came after the bad one.
// `flows` are in the order in which they ran.
std::set<Flow> flowsToRecheck(const FlowResults& flows, std::size_t ports, const FlowTest& isGood,
                              const FlowTest& isBad);

} // namespace ringside
