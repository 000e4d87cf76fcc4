#pragma once

#include "tests/support/lab.h"
#include <list>

namespace ringside::test {

// tests/doubles/ring_job.py, with one rank on each of the lab's first hosts.
class RingJob {
public:
    RingJob(const Lab& lab, int size, int port = 29500, const std::string& variables = {})
    {
        for (int rank = 0; rank < size; ++rank)
            m_ranks.emplace_back(lab.on(
                rank + 1,
                compose("env RANK=%1 WORLD_SIZE=%2 MASTER_ADDR=node1 MASTER_PORT=%3 FLAGS=%4 %5 python3 %6", rank, size,
                        port, m_flags.path(), replaceAll(variables, "FLAGS", m_flags.path().string()),
                        sourcePath("tests/doubles/ring_job.py"))));
        for (int rank = 0; rank < size; ++rank) {
            const Path ready = m_flags / compose("ready-%1-%2", port, rank);
            EXPECT_TRUE(eventually([&] { return !readFile(ready).valueOr("").empty(); }));
            pids.push_back(std::stoi(contentOf(ready)));
        }
    }

    void putToSleep(int rank) const { std::ignore = m_flags.write(compose("sleep-%1", rank), ""); }

    static constexpr const char* withDumps =
        "TORCH_NCCL_DEBUG_INFO_PIPE_FILE=FLAGS/pipe_ TORCH_FR_DUMP_TEMP_FILE=FLAGS/dump_";
    std::vector<pid_t> pids;

private:
    Scratch m_flags;
    std::list<Process> m_ranks;
};

} // namespace ringside::test
