#pragma once

#include "core/ingest/log_line.h"
#include "core/run/run_state.h"
#include <cmath>

namespace ringside {

// Where a line is in a run's logs. Its text stays on disk.
struct LineAddress {
    std::uint64_t offset = 0;
    std::uint32_t length = 0;
    std::uint32_t number = 0; // in its file, from 1
    std::uint32_t file = 0;
    float seconds = -1; // into the run; negative when unknown
    bool warns = false;
};

struct ShownLine {
    std::string host;
    int rank = -1;
    LogLevel level = LogLevel::Output;
    Subsystem subsystem = Subsystem::Other;
    std::string message;
    std::string whole;
};

struct LogFilter {
    std::string host;
    std::vector<int> ranks;
    LogLevel leastLevel = LogLevel::Output;
    std::optional<Subsystem> subsystem;
    std::string text; // in lower case
    double fromSeconds = -1;
    double toSeconds = HUGE_VAL;

    bool operator==(const LogFilter&) const = default;
};

// A run's log files, and who wrote each line. A copy can go to another thread.
class LogFiles {
public:
    LogFiles() = default;
    explicit LogFiles(const RunState& run);

    [[nodiscard]] std::optional<std::uint32_t> indexOf(const std::string& name) const;
    [[nodiscard]] const Path& pathOf(std::uint32_t file) const { return m_files.at(file).path; }
    [[nodiscard]] ShownLine read(const LineAddress& address) const;
    [[nodiscard]] bool passes(std::uint32_t file, std::string_view text, const LogFilter& filter) const;

private:
    struct File {
        Path path;
        std::string host;
        int rank = -1;
    };
    [[nodiscard]] std::pair<std::string_view, int> writerOf(std::uint32_t file, const LogLine& line) const;

    std::vector<File> m_files;
    std::map<std::string, std::uint32_t> m_indexes;
    std::map<std::pair<std::string, int>, int> m_ranksByDevice;
    std::map<int, std::string> m_hostsByRank;
    std::set<std::string, std::less<>> m_hosts;
};

// Finds the lines that pass a filter, in the order they were logged.
class LogScanner {
public:
    explicit LogScanner(LogFilter filter) : m_filter(std::move(filter)) {}

    // Reads a file on up to the mark. Returns how many lines that was, passing or not.
    std::uint64_t advance(const LogFiles& files, const Logged& mark, std::vector<LineAddress>& passing);

private:
    struct Position {
        std::uint64_t offset = 0;
        std::uint32_t lines = 0;
    };

    LogFilter m_filter;
    std::map<std::uint32_t, Position> m_positions;
};

} // namespace ringside
