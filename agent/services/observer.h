#pragma once

#include "core/protocol/messages.h"

// The children that look at a host beside its ranks. NVML can hang, so the supervisor never calls it.
namespace ringside {

// Sends a Reading now and then, and one more for each line that arrives on `fd`, until it is killed.
Status watchMeters(const Watch& order, int fd);
Examination examine(const Examine& order);

// A port on this host for the ranks' RAS, so that a query cannot reach another job. 0 when none is free.
int freeRasPort();

} // namespace ringside
