#pragma once

#include "core/config/profile.h"
#include "core/run/run_state.h"

namespace ringside {

// A rerun with one thing changed.
struct Experiment {
    std::string id; // "p2p-off", or "interface:eth0"
    Phrase change;
    Variables settings; // none for the TCP control
};

inline constexpr const char* tcpControl = "tcp-control";

// Those that the finding's cause lists and that can make a difference on the run's hosts.
std::vector<Experiment> experimentsFor(const RunState& run, const Finding& finding);
// For every error of the run, root cause first; or those with the given ids, whatever the findings.
Result<std::vector<Experiment>> chooseExperiments(const RunState& run, const Strings& ids);
// The part of the run's test that failed, cut down to one size and a few iterations.
Profile smallTest(const RunState& run, Profile profile);

} // namespace ringside
