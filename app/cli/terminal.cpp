#include "app/cli/terminal.h"

#include "core/base/posix.h"
#include "core/model/events.h"

#include <atomic>
#include <csignal>
#include <fcntl.h>
#include <poll.h>
#include <sys/signalfd.h>
#include <sys/stat.h>
#include <termios.h>
#include <thread>
#include <unistd.h>

namespace ringside {
namespace {

std::size_t displayWidth(std::string_view text)
{
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](char c) { return (static_cast<unsigned char>(c) & 0xc0U) != 0x80; }));
}

std::atomic<int> outputErrno = 0;

// Only a pipe or a socket has a reader that can go away. A lost terminal sends SIGHUP.
int pipeOnStdout()
{
    struct stat info {};
    return fstat(STDOUT_FILENO, &info) == 0 && (S_ISFIFO(info.st_mode) || S_ISSOCK(info.st_mode)) ? STDOUT_FILENO : -1;
}

} // namespace

void print(std::string_view text, std::FILE* stream)
{
    const bool written = std::fwrite(text.data(), 1, text.size(), stream) == text.size() && std::fflush(stream) == 0;
    if (!written && stream == stdout)
        outputErrno = errno;
}

Status outputHealth()
{
    // A reader that has seen enough, such as head, is no failure.
    return outputErrno == 0 || outputErrno == EPIPE
               ? Status(success)
               : fail("cannot write to standard output: %1", systemError(outputErrno));
}

bool isTerminal(std::FILE* stream)
{
    return isatty(fileno(stream)) != 0 && environmentValue("TERM") != "dumb";
}

std::string styled(std::string_view text, const char* style, std::FILE* stream)
{
    return isTerminal(stream) && environmentValue("NO_COLOR").empty() ? compose("\x1b[%1m%2\x1b[0m", style, text)
                                                                      : std::string(text);
}

std::string alignedTable(const std::vector<Strings>& rows)
{
    std::vector<std::size_t> widths;
    for (const Strings& row : rows) {
        widths.resize(std::max(widths.size(), row.size()));
        for (std::size_t i = 0; i < row.size(); ++i)
            widths[i] = std::max(widths[i], displayWidth(printable(row[i])));
    }
    std::string text;
    for (const Strings& row : rows) {
        std::string line;
        for (std::size_t i = 0; i < row.size(); ++i)
            line.append(printable(row[i])).append(widths[i] + 2 - displayWidth(printable(row[i])), ' ');
        text.append(line.substr(0, line.find_last_not_of(' ') + 1)).append("\n");
    }
    return text;
}

std::string wrapped(std::string_view text, std::string_view firstIndent, std::size_t indent)
{
    constexpr std::size_t width = 100;
    std::string out(firstIndent);
    std::size_t column = firstIndent.size();
    for (const std::string& word : splitWords(printable(text))) {
        if (column > indent && column + word.size() >= width && isTerminal(stdout)) {
            out.append("\n").append(column = indent, ' ');
        } else if (out.size() > firstIndent.size()) {
            out += ' ';
            ++column;
        }
        out += word;
        column += word.size();
    }
    return out + '\n';
}

std::stop_token stopOnSignals()
{
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        struct sigaction inherited {};
        sigaction(signal, nullptr, &inherited);
        if (signal != SIGHUP || inherited.sa_handler != SIG_IGN) // nohup
            sigaddset(&signals, signal);
    }
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    std::stop_source source;
    std::thread([signals, source]() mutable {
        int signal = 0;
        const Fd pending(signalfd(-1, &signals, SFD_CLOEXEC));
        std::array<pollfd, 2> waits{{{pending.get(), POLLIN, 0}, {pipeOnStdout(), 0, 0}}};
        while (poll(waits.data(), waits.size(), -1) < 0) {
        }
        source.request_stop();
        sigwait(&signals, &signal);
        // `timeout` and shells signal both the process and its group, which is still one request.
        for (const auto first = Clock::now(); secondsSince(first) < 0.3;)
            sigwait(&signals, &signal);
        std::_Exit(exit_status::cancelled); // the agents see the connection close, and clean up
    }).detach();
    return source.get_token();
}

bool TerminalPrompter::trust(const std::vector<UnknownHostKey>& keys, const std::stop_token& stop)
{
    if (m_acceptNewKeys)
        return true;
    std::vector<Strings> rows;
    rows.reserve(keys.size());
    for (const UnknownHostKey& key : keys)
        rows.push_back({"", key.host, key.type, key.fingerprint});
    const auto answer = ask({"These host keys are not known yet:\n" + alignedTable(rows) +
                                 "Trust them and add them to known_hosts (yes/no)?",
                             true},
                            stop);
    return answer && has(std::array{"y", "yes"}, lower(trim(*answer)));
}

std::optional<std::string> TerminalPrompter::ask(const Question& question, const std::stop_token& stop)
{
    const Fd terminal(open("/dev/tty", O_RDWR | O_CLOEXEC));
    termios before{};
    if (!terminal || tcgetpgrp(terminal.get()) != getpgrp() || tcgetattr(terminal.get(), &before) != 0)
        return std::nullopt;
    m_asking = true;
    termios during = before;
    during.c_lflag = question.echo ? before.c_lflag : (before.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
    tcsetattr(terminal.get(), TCSANOW, &during);
    bool open = static_cast<bool>(writeAll(terminal.get(), "\r\x1b[K" + question.text + " "));
    std::string answer;
    while (open && !contains(answer, "\n") && !stop.stop_requested())
        if (pollfd wait{terminal.get(), POLLIN, 0}; poll(&wait, 1, 100) > 0)
            open = readSome(terminal.get(), answer);
    tcsetattr(terminal.get(), TCSANOW, &before);
    m_asking = false;
    return contains(answer, "\n") ? std::optional(answer.substr(0, answer.find('\n'))) : std::nullopt;
}

} // namespace ringside
