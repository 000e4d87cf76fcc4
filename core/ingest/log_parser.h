#pragma once

#include "core/base/line_splitter.h"
#include "core/ingest/log_line.h"
#include "core/ingest/nccl_messages.h"
#include "core/ingest/program_output.h"
#include "core/ingest/tables.h"

#include "core/ingest/attachments.h"
#include "core/ingest/job_reports.h"
#include "core/ingest/line_scan.h"
#include "core/ingest/own_lines.h"
#include <deque>
#include <unordered_map>

namespace ringside {

// Who wrote a line, as far as it tells.
struct Speaker {
    std::string_view host;
    int process = -1; // in the job's list
    int rank = -1;
};

// Turns the text of one or more log files into facts and results, job by job. The files' bytes may come in any pieces
// and in any interleaving, and memory does not grow with their length.
class LogParser {
public:
    struct Listener {
        // Text that might be a sign of trouble. `again` marks a wrapped line, joined to what came before.
        // `shape` is that of the text, or 0.
        std::function<void(std::string_view text, const LinePlace&, const Speaker&, bool again, std::uint64_t shape)>
            onText;
        std::function<void(const JobFacts&, std::vector<Row>)> onJobEnd;
        std::function<void(OwnLine)> onOwnLine;
    };

    explicit LogParser(Listener listener) : m_listener(std::move(listener)) {}

    // `host` and `rank` are given when the file is known to be one rank's.
    std::size_t addSource(std::string name, std::string host = {}, int rank = -1, std::uint64_t firstLine = 1);
    // Lines of exactly this width were wrapped by a terminal and continue on the next.
    void setWrapWidth(std::size_t source, std::size_t width) { m_sources.at(source).wrapWidth = width; }
    void feed(std::size_t source, std::string_view bytes);
    // The same as feeding its bytes.
    void feed(std::size_t source, const ScannedPiece& piece);
    void endSource(std::size_t source);
    bool feedJson(std::size_t source, std::string text);
    void finish();
    // What follows is another run.
    void separateJobs();
    // Also hands each result over as it is read, while a program is still running.
    void watchRows(std::function<void(const Row&)> watcher) { m_rowWatcher = std::move(watcher); }

    [[nodiscard]] const JobFacts& job() const { return m_job; }
    // For the readers of records.
    Traces& traces() { return *(m_job.traces = m_job.traces ? m_job.traces : std::make_shared<Traces>()); }
    RasFacts& ras() { return m_job.ras; }
    // Also hands over each of NCCL's lines.
    void watchLines(std::function<void(const LogLine&)> watcher) { m_lineWatcher = std::move(watcher); }
    // "RING/LL", where a TUNING line has named it for this result.
    [[nodiscard]] std::string algorithmFor(const Row& row) const;
    [[nodiscard]] std::uint64_t rowsLeftOut() const { return m_rowsLeftOut; }

private:
    struct Source {
        std::string name;
        std::string host;
        int rank = -1;
        LineSplitter lines{longestLine};
        std::uint64_t number = 1;
        bool closed = false;    // the rest is no evidence
        bool decorated = false; // may have colour, carriage returns or Open MPI's tags
        std::size_t wrapWidth = 0;
        std::string wrapped;
        std::uint64_t wrappedLines = 0;
        std::string warning; // the last WARN, which the next lines may continue
        std::uint64_t warningLine = 0;
        int process = -1; // that spoke last
    };

    struct Tables {
        NcclTestsTable ncclTests;
        PlainTable plain;
    };

    void takeLine(Source& source, std::string_view line, bool complete, const ScannedLine* scanned = nullptr);
    bool takeOwnLine(Source& source, std::string_view line);
    void readLine(Source& source, std::string_view line, std::uint64_t number);
    void readSegment(Source& source, const ScannedLine& scanned, std::uint64_t number);
    void readPrefixed(Source& source, const ScannedLine& scanned, const LinePlace& place);
    void readOutput(Source& source, const TaggedText& output, const LinePlace& place, bool whole,
                    std::uint64_t shape = 0);
    void continueWarning(Source& source, std::string_view text, const LinePlace& place);
    std::string_view ownHost(const LogLine& line, bool afterOutput) const;
    void learnTask(const Tags& tags, int process);
    bool readTables(std::string_view content, const TaggedText& output, const LinePlace& place);
    void noteHeading(std::string_view content, bool banner, const LinePlace& place);
    [[nodiscard]] int findProcess(std::string_view host, std::int64_t pid) const;
    int processOf(Source& source, std::string_view host, std::int64_t pid);
    Speaker speakerOf(const Source& source, int process, const Tags& tags) const;
    void maybeStartJob(const Source& source, bool command);
    void addRow(const Row& row);
    void endJob();

    Listener m_listener;
    std::function<void(const Row&)> m_rowWatcher;
    std::function<void(const LogLine&)> m_lineWatcher;
    std::deque<Source> m_sources;
    JobFacts m_job;
    std::vector<Row> m_rows;
    std::unordered_multimap<std::int64_t, int> m_processesByPid;
    std::map<int, Tables> m_tables; // by launcher tag
    NcclMessageReader m_messages;
    ProgramOutputReader m_output;
    JobReportReader m_reports;
    AttachmentReader m_attachments;
    std::map<int, int> m_processesByTask; // the first of each
    bool m_tasksAreRanks = true;
    std::array<std::string, 4> m_headings; // a ring of the last short lines before a banner
    std::size_t m_headingsSeen = 0;
    Strings m_hints; // to this job's collective
    std::set<std::string> m_sourcesWithWholeRuns;
    std::vector<std::string_view> m_words;
    RowSink m_rowSink = [this](const Row& row) { addRow(row); };
    std::size_t m_jobs = 0;
    std::uint64_t m_rowsKept = 0;
    std::uint64_t m_rowsLeftOut = 0;
    bool m_jobEnding = false;
};

} // namespace ringside
