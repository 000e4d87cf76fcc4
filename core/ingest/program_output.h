#pragma once

#include "core/ingest/scan.h"

namespace ringside {

// Whether the text, without its tags, is a shell command that starts a job.
bool isLaunchCommand(std::string_view text);
// Whether it is one of the first lines of nccl-tests or an OSU benchmark.
bool isBanner(std::string_view text);

// Reads what programs print around their tables: device lists, footers, NVSHMEM's PEs, and nvidia-smi.
class ProgramOutputReader {
public:
    void read(std::string_view text, const LinePlace& place, JobFacts& job);
    // Of the last shell prompt.
    [[nodiscard]] const std::string& promptHost() const { return m_promptHost; }

private:
    void readFooter(std::string_view text, const LinePlace& place, JobFacts& job);
    void readSmi(std::string_view text, const LinePlace& place, JobFacts& job) const;

    std::string m_promptHost;
    std::uint64_t m_rowsAtFooter = 0;
};

} // namespace ringside
