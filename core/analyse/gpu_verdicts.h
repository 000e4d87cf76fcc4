#pragma once

#include "core/analyse/checks.h"
#include "core/config/profile.h"
#include "core/model/acceptance_events.h"
#include "core/protocol/gpu_messages.h"

namespace ringside {

// Holds each GPU against its model and against the fleet.

struct TestedHost {
    CheckedHost host;
    GpusTested tested;
};

struct GpuVerdicts {
    Figures figures;
    Findings findings;
    Strings busy; // GPUs that fell short while another process used them, and are not judged
};

// A burn-in is judged by each GPU's slowest period.
GpuVerdicts judgeGpus(const std::vector<TestedHost>& hosts, const Profile& profile, bool burnIn = false);

enum class XidAction { None, RestartJob, Reset, Reboot, Return };
XidAction actionForXid(int xid);
Phrase describeXidAction(XidAction action);

} // namespace ringside
