#pragma once

#include "core/ingest/log_line.h"
#include "core/ingest/scan.h"

namespace ringside {

// Reads what a job says of its ranks: PyTorch's watchdog, torchrun's summary, NCCL's RAS, and stack dumps.
class JobReportReader {
public:
    // `text` is without its tags. `host` and `rank` are those of the line, where known.
    void read(std::string_view text, std::string_view host, int rank, const LinePlace& place, JobFacts& job);

private:
    void readRas(std::string_view text, const LinePlace& place, RasFacts& ras);
    void readStack(std::string_view text, std::string_view host, const LinePlace& place, JobFacts& job);

    std::string m_failedHost; // in torchrun's summary, whose next line has the rank
    enum class RasPart { None, Missing, Ahead, Behind } m_rasPart = RasPart::None;
    std::int64_t m_highestCount = 0;
    std::string m_communicator;
    bool m_inPythonStack = false;
};

} // namespace ringside
