#pragma once

#include "core/ingest/scan.h"

namespace ringside {

// Reads NCCL's INFO messages into a job's facts.
class NcclMessageReader {
public:
    // Returns true for a routine message, which can be no sign of trouble. Most of a big log is of that kind.
    bool read(std::string_view message, const LinePlace& place, ProcessFacts& process, JobFacts& job);
    // "NCCL version 2.21.5+cuda12.4", wherever it stands in the text.
    static void readVersion(std::string_view text, const LinePlace& place, ProcessFacts& process);

private:
    void readCall(std::string_view message, const LinePlace& place, const ProcessFacts& process, JobFacts& job);

    std::map<std::uint64_t, CallFacts> m_firstCalls; // by operation number
};

} // namespace ringside
