#pragma once

#include "core/diagnose/hit_collector.h"
#include "core/diagnose/job_evidence.h"
#include "core/ingest/log_parser.h"
#include "core/model/events.h"

namespace ringside {

struct Diagnosis {
    Findings findings;
    std::vector<Row> rows;
    JobFacts job;                    // the one that matters most: the first that failed, or else the first
    std::vector<Sectioned> sections; // of the rows
    std::set<std::string> hosts;     // of all jobs
    std::set<std::string> mentioned; // other names and addresses that findings may quote
    std::optional<RunStatus> ending; // of a test of Ringside's own
    Traced traced;
};

// The way from evidence to findings, for a live test and for any file: the parser's lines go to the signs and rules,
// and what those observe goes to the ranker, with what the agents observed.
class LogDiagnoser {
public:
    LogDiagnoser();
    LogDiagnoser(const LogDiagnoser&) = delete;
    LogDiagnoser& operator=(const LogDiagnoser&) = delete;

    LogParser& parser() { return m_parser; }
    [[nodiscard]] const LogParser& parser() const { return m_parser; }
    // As if the line had been in a log.
    void take(OwnLine line);
    Diagnosis finish();

private:
    void conclude(const JobFacts& job, std::vector<Row> rows);

    LogParser m_parser;
    HitCollector m_collector;
    bool m_allFinished = true;
    bool m_own = false; // the logs are of Ringside's ranks, so all their jobs are one test
    bool m_finishing = false;
    Observations m_logged;
    Observations m_seenByAgents;
    Diagnosis m_diagnosis;
    int m_tables = 0;
    int m_keptJobInterest = -1;
};

} // namespace ringside
