#pragma once

#include "core/analyse/experiments.h"
#include "core/engine/trial.h"

namespace ringside {

// A failed run cut down to a small test, and the changes to try on it.
struct Confirmation {
    Job job;
    std::string cause; // of the failed run
    std::vector<Experiment> experiments;
};

// `ids` picks the experiments; none means all that bear on the findings.
Result<Confirmation> planConfirmation(const RunState& failed, const Strings& ids);
// Reruns the small test as it was, then once for each experiment.
Concluded runExperiments(Session& session, RunWriter& writer, const Confirmation& confirmation);

} // namespace ringside
