#pragma once

#include "core/ingest/scan.h"

namespace ringside {

// What an INFO message is about. Up to Topology they are routine, and no sign of trouble.
enum class MessageKind : std::uint8_t {
    Routine,
    Connection,
    Ring,
    Call,
    Algorithm,
    Trees,
    Topology,
    InitTimings,
    Network,
    NetworkChosen,
    CudaDriver,
    Variable,
    Version,
    Communicator,
    ClosedLocally,
    Other
};
// It tells no digit from another, so that messages of one shape have one kind.
MessageKind kindOfMessage(std::string_view message);

// Reads NCCL's INFO messages into a job's facts.
class NcclMessageReader {
public:
    // Returns true for a routine message. Most of a big log is of that kind.
    bool read(MessageKind kind, std::string_view message, const LinePlace& place, ProcessFacts& process, JobFacts& job);
    // "NCCL version 2.21.5+cuda12.4", wherever it stands in the text.
    static void readVersion(std::string_view text, const LinePlace& place, ProcessFacts& process);

private:
    void readCall(std::string_view message, const LinePlace& place, const ProcessFacts& process, JobFacts& job);

    std::map<std::uint64_t, CallFacts> m_firstCalls; // by operation number
};

} // namespace ringside
