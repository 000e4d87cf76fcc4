#pragma once

#include "core/model/finding.h"
#include "core/model/rail_events.h"

namespace ringside {

// What a set of bad flows means.

struct Symptom {
    std::string cause;
    Phrase what; // follows the name of a port or a path
    Confidence confidence = Confidence::High;
};

Symptom symptomOfOwnFault(const FlowResult& flow);
// The flows are those from and to `port` with good partners, or those of one path, of which it is an end.
Symptom symptomOf(const std::vector<const FlowResult*>& flows, std::size_t port, double referenceGBps);

// The worst kind among the counters that rose at either end.
std::optional<CounterKind> worstCounterOf(const FlowResult& flow);
Phrase describeCounterKind(CounterKind kind);
Phrase describeFlowFault(FlowFault fault);
// The fastest flow of each path since its last failure, or that failure.
std::map<Flow, const FlowResult*> bestOnEachPath(const FlowResults& flows);
// One line of evidence, with the counters of both ends.
Evidence evidenceOf(const RailsMapped& map, const FlowResult& flow);

} // namespace ringside
