#pragma once

#include "core/base/result.h"
#include "core/ingest/log_line.h"
#include "core/ingest/traces.h"

namespace ringside {

// Turns NCCL's COLL lines into each rank's calls. The Init lines say who is in each communicator.
class CallLog {
public:
    void read(const LogLine& line);
    [[nodiscard]] Result<Traces> finish();

private:
    struct Communicator {
        int size = 0;
        std::map<int, std::size_t> members; // processes, by their rank in it
    };
    struct Process {
        std::map<std::string, std::string> communicators; // by pointer
        std::vector<TracedCall> calls;
        std::map<std::string, std::int32_t> counts; // of collectives; opCount is no such count
        int rank = -1;
        int ofRanks = 0;
    };

    void readInit(std::string_view message, std::size_t process);
    void readCall(std::string_view message, std::size_t process);
    void joinAllToAll(Process& process, std::size_t ranks);

    std::map<std::tuple<std::string, std::int64_t, int>, std::size_t> m_indexes; // by host, pid and device
    std::vector<Process> m_processes;
    std::map<std::string, Communicator> m_communicators;
    std::map<std::string, std::uint32_t> m_groups;
    Traces m_traces;
    std::size_t m_calls = 0;
};

} // namespace ringside
