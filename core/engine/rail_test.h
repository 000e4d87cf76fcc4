#pragma once

#include "core/analyse/port_blame.h"
#include "core/analyse/rails.h"
#include "core/engine/planner.h"

namespace ringside {

// Tests of the RDMA ports of the hosts in play.

RailLayout railsOf(const JobHosts& target, PortsToTest which, bool gpuMemory = false);

// Why the RDMA back end cannot run on that layout.
std::optional<Refusal> refuseRails(const JobHosts& target, const RailLayout& layout);

struct RailTestOptions {
    bool speeds = false;
    bool acrossRails = false;
    bool recorded = true; // otherwise only when it finds a fault
};

// Its findings include those of the layout, and of hosts that were lost.
PortBlame testRails(const JobHosts& target, const RailLayout& layout, const RailTestOptions& options);

// Probes the ports that NCCL takes. Nothing when it takes none that can be tested.
std::optional<PortBlame> probeNcclPorts(const JobHosts& target, const RailTestOptions& options);

// The first error of such a probe, for a test that has stalled or failed.
std::optional<Finding> locateRdmaFault(const JobHosts& target);

// Makes NCCL's RDMA errors consequences of the finding with that cause, so that they name nobody.
void foldRdmaErrors(Findings& findings, const std::string& cause);

// Holds what each rail's better pairs reach to its ports' rate.
void judgeRailsAgainstTheirRate(const RailsMapped& map, const RailsJudged& judged, const LimitSettings& limits,
                                Concluded& result);

} // namespace ringside
