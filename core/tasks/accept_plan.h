#pragma once

#include "core/engine/job_hosts.h"
#include "core/model/acceptance_events.h"

namespace ringside {

// Which stages of an acceptance apply to these hosts, and about how long each takes when nothing fails.
std::vector<PlannedStage> planStages(JobHosts target);

} // namespace ringside
