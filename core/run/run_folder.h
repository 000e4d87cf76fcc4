#pragma once

#include "core/base/line_splitter.h"
#include "core/run/run_state.h"

#include <functional>
#include <stop_token>

namespace ringside {

inline constexpr const char* eventsFileName = "events.jsonl";
inline constexpr const char* digestFileName = "summary.json";
inline constexpr const char* profileFileName = "profile.yaml";

using EventObserver = std::function<void(const Event&, const RunState&)>;

// Appends to a run. It holds a lock on the events for as long as it lives, which tells a running run from one whose
// desk was killed.
class RunWriter {
public:
    // With an empty `folder` the run goes into `runsFolder`; otherwise `runsFolder` gets a link to it.
    static Result<RunWriter> create(const Path& folder, const Path& runsFolder, Started start);

    // To add to a run that has ended.
    static Result<RunWriter> reopen(const Path& folder, const Path& runsFolder);
    // To go on with an acceptance. What it wrote after its last whole stage is removed, since that stage runs again.
    static Result<RunWriter> resume(const Path& folder, const Path& runsFolder);

    void observe(EventObserver observer) { m_observer = std::move(observer); }
    void record(const Event& event);
    // Kept until the next flushLogs.
    void appendLog(const LogFile& file, std::string_view lines);
    void flushLogs();
    // To a file in logs/records/, which `explain` reads and the log view does not show.
    void appendRecords(const std::string& name, std::string_view bytes);
    // To a file in profiles/.
    void appendReport(const std::string& name, std::string_view bytes);

    [[nodiscard]] const RunState& state() const { return m_state; }
    [[nodiscard]] std::uint64_t linesIn(const std::string& log) const
    {
        return m_logLines.contains(log) ? m_logLines.at(log) : 0;
    }
    [[nodiscard]] const Path& runsFolder() const { return m_runsFolder; }
    [[nodiscard]] double elapsed() const { return secondsSince(m_start); }
    // The first write that failed. The state in memory stays whole.
    [[nodiscard]] const Status& health() const { return m_health; }

private:
    RunWriter() = default;
    Status takeOver(const Path& folder, const Path& runsFolder);
    void note(const Status& status, const Path& path);
    void appendTo(const Path& path, std::string_view bytes);

    RunState m_state;
    Path m_runsFolder;
    Fd m_events;
    EventObserver m_observer;
    Status m_health = success;
    Clock::time_point m_start = Clock::now();
    std::map<std::string, std::pair<int, std::string>> m_unwritten; // file: rank and lines
    std::map<std::string, std::uint64_t> m_logSizes;
    std::map<std::string, std::uint64_t> m_logLines;
};

// Reads a run's events as they arrive.
class RunReader {
public:
    // Takes the folder or its events file.
    static Result<RunReader> open(const Path& path);

    [[nodiscard]] const Path& folder() const { return m_folder; }
    // What has been added since the last call, a bounded amount at a time. A line that cannot be read is an Unread.
    std::vector<Event> readMore();
    [[nodiscard]] bool caughtUp() const { return m_caughtUp; }
    // True once everything is read and no one is writing.
    [[nodiscard]] bool exhausted() const { return m_exhausted; }

private:
    RunReader() = default;

    Path m_folder;
    Fd m_events;
    LineSplitter m_lines{64 * mebibyte};
    std::vector<Event> m_readAhead;
    std::uint64_t m_lineNumber = 0;
    bool m_exhausted = false;
    bool m_caughtUp = false;
};

Result<RunState> loadRun(const Path& path);
bool isRunFolder(const Path& path);
bool isBeingWritten(const Path& folder);

} // namespace ringside
