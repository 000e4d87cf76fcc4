#pragma once

#include "core/engine/job_hosts.h"
#include "core/run/run_folder.h"

namespace ringside {

// Tells one of a run's many tests from the others. The default is for a run that has only one.
struct TestLabel {
    std::string logPrefix;
    std::string variant;
    int section = 0;
    std::uint64_t cycle = 0;
};

struct TestResult {
    Concluded conclusion;
    std::vector<Row> rows; // kept only for a labelled test
    Variables understood;  // what NCCL logged as read from the environment
};

// Ranks that a test has left running, and what the next must know of their past.
struct WarmRanks {
    std::optional<Sweep> sweep; // their last; none when there are no such ranks
    std::vector<Output> startUp;
    std::size_t startUpBytes = 0;
};

// One test on all the hosts in play, from the plan to the end of its ranks. With `warm` it takes over those ranks, and
// leaves its own there if it passes.
TestResult runSingleTest(const JobHosts& hosts, RunWriter& writer, const TestLabel& label = {},
                         WarmRanks* warm = nullptr);

} // namespace ringside
