#pragma once

#include "core/model/records.h"
#include "core/model/row.h"

// Keeps a soak's state within bounds. The run folder has everything.
namespace ringside {

// Keeps the slowest row of each stretch of cycles, since dips are what a soak is for, and the fastest of all.
void thinRows(std::vector<Row>& rows, std::size_t most);
// Drops every other reading of each host but its last. The counters in them are totals, so no error is lost.
void thinMeters(std::vector<Metered>& meters);

} // namespace ringside
