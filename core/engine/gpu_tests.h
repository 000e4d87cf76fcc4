#pragma once

#include "core/analyse/gpu_verdicts.h"
#include "core/engine/job_hosts.h"
#include "core/model/events.h"

namespace ringside {

// Tests that run on some hosts' GPUs while the desk does other things. They end with this.
class RunningGpuTests {
public:
    RunningGpuTests(const JobHosts& target, HostIndexes hosts, bool copies, double gemmSeconds);
    ~RunningGpuTests();
    RunningGpuTests(const RunningGpuTests&) = delete;
    RunningGpuTests& operator=(const RunningGpuTests&) = delete;

    // A GPU that hangs, or a test that dies, gets a failed result. A lost host is left out.
    std::vector<TestedHost> finish();

private:
    [[nodiscard]] const GpusTested* latestOf(std::size_t host) const;

    const JobHosts m_target;
    std::vector<CheckedHost> m_checked;
    std::uint64_t m_serial;
    GpuTest m_lastTest;
};

// Hosts that see the same GPU, as containers may, go into different turns.
std::vector<HostIndexes> turnsOnGpus(const JobHosts& target);

// Tests every GPU of the hosts in play, records its figures, and ends the gate.
void testGpus(const JobHosts& target, Concluded& result);
void recordGpuVerdicts(const JobHosts& target, GpuVerdicts verdicts, Concluded& result);

// Reads the counters of every GPU and RDMA port once.
void readAllCounters(const JobHosts& target);

} // namespace ringside
