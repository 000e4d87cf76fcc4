#pragma once

#include "core/base/files.h"
#include "core/base/line_splitter.h"
#include "core/protocol/messages.h"

namespace ringside {

// A rank that another launcher starts. It runs a script of ours, whose output tells its process, its lines and its end,
// and this reports them as a rank of Ringside's own would. `wire` takes encoded messages.
class LaunchedRank {
public:
    LaunchedRank(int rank, Path folder, Fd output)
        : m_rank(rank), m_folder(std::move(folder)), m_output(std::move(output))
    {
    }

    // Does nothing for another rank's command.
    Status prepare(const RankCommand& command);
    void relay(std::string& wire);
    // Kills it, for a launcher whose processes do not descend from ours.
    void close(std::string& wire);
    Status sendReports(int fd) const;
    [[nodiscard]] int fd() const { return m_output.get(); }

private:
    void takeLine(std::string_view line, std::string& wire);

    int m_rank;
    Path m_folder;
    Fd m_output;
    LineSplitter m_lines{maxLogLineBytes};
    bool m_expected = false;
    pid_t m_pid = 0;
    std::uint64_t m_peakBytes = 0;
    Clock::time_point m_lastLook;
};

} // namespace ringside
