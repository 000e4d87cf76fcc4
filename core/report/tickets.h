#pragma once

#include "core/analyse/part_record.h"

namespace ringside {

// What a vendor or an administrator can act on.

struct Ticket {
    Phrase title;
    std::string text; // in the chosen language
};

// One for each failed GPU or port, and for each failed host that has neither.
std::vector<Ticket> ticketsOf(const RunState& run, const std::vector<PartRecord>& parts);

// The lines that would take the failed hosts out of service. Ringside never runs them.
Strings drainCommands(const RunState& run, const std::vector<PartRecord>& parts);

// "none", or the counters that are not zero.
std::string describeCounters(const std::optional<ErrorCounters>& counters);

} // namespace ringside
