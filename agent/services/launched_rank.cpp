#include "agent/services/launched_rank.h"

#include "agent/host/process_tree.h"
#include "core/base/shell_words.h"

#include <csignal>
#include <fcntl.h>

namespace ringside {
namespace {

constexpr std::string_view startMark = "RINGSIDE-STARTED ";
constexpr std::string_view endMark = "RINGSIDE-ENDED ";

} // namespace

Status LaunchedRank::prepare(const RankCommand& command)
{
    if (command.rank != m_rank)
        return success;
    Strings words{"env"};
    for (const auto& [name, value] : command.variables)
        words.push_back(compose("%1=%2", name, value));
    words.insert(words.end(), command.arguments.begin(), command.arguments.end());
    m_expected = true;
    return writeFileAtomically(
        m_folder / scratch::rankScript,
        compose("exec >%1 2>&1\nsh -c 'echo %2$$; exec \"$@\"' sh %3\nstatus=$?\necho \"\n%4$status\"\nexit $status\n",
                shellQuote((m_folder / scratch::rankOutput).string()), startMark, shellJoin(words), endMark));
}

void LaunchedRank::takeLine(std::string_view line, std::string& wire)
{
    if (line.starts_with(startMark)) {
        m_pid = static_cast<pid_t>(parseInteger(line.substr(startMark.size())).value_or(0));
        m_peakBytes = 0;
        wire += encode(AgentMessage(Ready{m_rank, m_pid})) + encode(AgentMessage(Progress{m_rank, Phase::Bootstrap}));
    } else if (line.starts_with(endMark)) {
        constexpr int signalled = 128;
        const auto status = static_cast<int>(parseInteger(line.substr(endMark.size())).value_or(1));
        if (status == 0)
            wire += encode(AgentMessage(Progress{m_rank, Phase::Teardown}));
        wire += encode(AgentMessage(Exited{
            m_rank, status == 0, false,
            describeExit(status > signalled && status < signalled + SIGRTMIN ? status - signalled : status << 8)}));
        m_pid = 0;
        m_expected = false;
    } else {
        appendOutputLine(wire, m_rank, line);
    }
}

void LaunchedRank::relay(std::string& wire)
{
    std::string bytes;
    readSome(m_output.get(), bytes);
    m_lines.feed(bytes, [&](std::string_view line, bool) { takeLine(line, wire); });
    if (m_pid <= 0 || secondsSince(m_lastLook) < 0.5)
        return;
    m_lastLook = Clock::now();
    if (isSuspended(m_pid))
        wire += encode(AgentMessage(Heartbeat{{m_rank}}));
    if (const std::uint64_t resident = residentBytesUnder(m_pid); resident > m_peakBytes + mebibyte) { // still loading
        m_peakBytes = resident;
        wire += encode(AgentMessage(Progress{m_rank, Phase::Bootstrap}));
    }
}

void LaunchedRank::close(std::string& wire)
{
    if (m_pid > 0 && hasOpen(m_pid, m_folder / scratch::rankOutput)) // and is not a stranger with its number
        kill(m_pid, SIGKILL);
    m_lines.finish([&](std::string_view line, bool) { takeLine(line, wire); });
    if (m_expected)
        wire += encode(AgentMessage(Exited{m_rank, false, true, ""}));
}

Status LaunchedRank::sendReports(int fd) const
{
    for (const Path& path : listFolder(m_folder)) {
        const Fd file(path.stem() == scratch::report ? open(path.c_str(), O_RDONLY | O_CLOEXEC) : -1);
        for (std::string bytes; file && readSome(file.get(), bytes); bytes.clear())
            RS_TRY(writeAll(fd, encode(AgentMessage(ReportPart{m_rank, path.extension(), toHex(bytes)}))));
    }
    return success;
}

} // namespace ringside
