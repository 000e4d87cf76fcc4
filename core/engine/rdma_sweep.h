#pragma once

#include "core/analyse/rails.h"
#include "core/engine/single_test.h"

namespace ringside {

// The RDMA back end's test: the hosts in pairs on all rails at once, one way, then back, then latency.
TestResult runRdmaSweep(const JobHosts& target, RunWriter& writer, const TestLabel& label);

// Each port stands for a rank, and its rail for the GPU.
void recordPortsAsRanks(const JobHosts& target, const RailLayout& layout);

} // namespace ringside
