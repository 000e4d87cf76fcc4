#pragma once

#include "core/diagnose/causes.h"
#include "core/model/events.h"
#include "core/model/observation.h"

namespace ringside {

// The one place where findings are put in order.

// With its cause's weight.
Observation observed(Finding finding);
Observations eachAlone(Findings findings);
// Adds one.
Observation& observe(Observations& all, const std::string& cause, const Phrase& summary,
                     Confidence confidence = Confidence::High);
bool outranks(const Observation& a, const Observation& b);
// Puts the hosts into a sign's summary.
void nameHosts(Finding& finding, Strings hosts);

// One finding for each cause. The root cause comes first, with its consequences under it.
Findings rank(Observations observations);
// Adds the ranked findings of another job or group. A cause that both have is given once, with the hosts of both.
void addRanked(Findings& all, Findings more);
// Puts errors first, and makes a pass with an error a failure.
void settle(Concluded& conclusion);

} // namespace ringside
