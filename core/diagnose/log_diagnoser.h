#pragma once

#include "core/diagnose/job_evidence.h"
#include "core/ingest/log_parser.h"

namespace ringside {

struct Diagnosis {
    Findings findings;
    std::vector<Row> rows;
    JobFacts job;          // the one that matters most: the first that failed, or else the first
    bool relevant = false; // the text had anything to do with GPUs or MPI
};

// Feeds a parser's lines to the signs, and judges each job as it ends.
class LogDiagnoser {
public:
    // With `live`, the logs are of Ringside's own ranks, and how the run ended is for the caller to say.
    explicit LogDiagnoser(bool live = false);
    LogDiagnoser(const LogDiagnoser&) = delete;
    LogDiagnoser& operator=(const LogDiagnoser&) = delete;

    LogParser& parser() { return m_parser; }
    [[nodiscard]] const LogParser& parser() const { return m_parser; }
    Diagnosis finish();

private:
    void examine(std::string_view text, const LinePlace& place, const Speaker& speaker, bool again);
    void record(const SignMatch& match, std::string_view text, const LinePlace& place, const Speaker& speaker);
    void conclude(const JobFacts& job, std::vector<Row> rows);

    // The signs that a line matched, remembered by a hash of its text, since logs repeat themselves.
    struct Memory {
        std::uint64_t hash = 0;
        std::vector<SignMatch> matches;
    };
    const std::vector<SignMatch>& matchesOf(std::string_view text);

    bool m_live;
    LogParser m_parser;
    Hits m_hits;
    std::uint64_t m_order = 0;
    std::vector<Memory> m_memory;
    Diagnosis m_diagnosis;
    int m_tables = 0;
    int m_keptJobRank = -1;
};

} // namespace ringside
