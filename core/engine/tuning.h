#pragma once

#include "core/engine/trial.h"

namespace ringside {

// Runs the test with the defaults and with each variation in turn, round after round, then retests the leader.
Concluded tune(Session& session, RunWriter& writer);

} // namespace ringside
