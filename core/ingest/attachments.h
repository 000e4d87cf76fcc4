#pragma once

#include "core/ingest/scan.h"
#include "core/ingest/tables.h"

namespace ringside {

// Reads the output of tools that people attach: ibstat, ibv_devinfo, nvidia-smi's -q and topo -m, pip's lists,
// perftest and nvbandwidth.
class AttachmentReader {
public:
    // `text` is without its tags, and with its indentation. True when the line is no more than a part of a table.
    bool read(std::string_view text, std::string_view host, const LinePlace& place, JobFacts& job, const RowSink& sink);
    // For a value of `nvidia-smi -q`, the line with the headings above it; otherwise nothing.
    std::string withHeadings(std::string_view text);

private:
    enum class Listing { None, Ports, Matrix, Perftest };

    void start(std::string_view text, std::string_view host, JobFacts& job);
    void readPort(std::string_view text, std::string_view host, const LinePlace& place, JobFacts& job) const;
    bool readMatrixRow(std::string_view text, const LinePlace& place, JobFacts& job);
    bool readPerftestRow(std::string_view text, JobFacts& job, const RowSink& sink);

    Listing m_listing = Listing::None;
    std::string m_name; // of the adapter or the test
    std::string m_type;
    double m_gigabytesPerUnit = 0; // zero for latencies
    std::size_t m_columns = 0;
    std::vector<std::pair<std::size_t, std::string>> m_headings; // with their indentation
    std::string m_lastValue;
};

} // namespace ringside
