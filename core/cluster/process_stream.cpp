#include "core/cluster/stream.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <thread>

namespace ringside {
namespace {

class ProcessStream final : public Stream {
public:
    ProcessStream(pid_t pid, Fd data, Fd errors) : m_pid(pid), m_data(std::move(data)), m_errors(std::move(errors))
    {
        setNonBlocking(m_data.get());
        setNonBlocking(m_errors.get());
    }

    ~ProcessStream() override
    {
        m_data.reset();
        for (const auto start = Clock::now(); waitpid(m_pid, nullptr, WNOHANG) == 0;) {
            if (secondsSince(start) > 1)
                kill(-m_pid, SIGKILL);
            std::this_thread::sleep_for(Milliseconds(1));
        }
    }

    bool pump(Traffic& traffic, bool reading, const Waker& waker, Milliseconds timeout) override
    {
        const int events = (reading ? POLLIN : 0) | (traffic.outgoing.empty() ? 0 : POLLOUT);
        std::array<pollfd, 3> waits{{{events == 0 ? -1 : m_data.get(), static_cast<short>(events), 0},
                                     {m_errors.get(), POLLIN, 0},
                                     {waker.fd(), POLLIN, 0}}};
        poll(waits.data(), waits.size(), static_cast<int>(timeout.count()));
        if (!writeSome(m_data.get(), traffic.outgoing))
            traffic.outgoing.clear(); // its last words may still be unread
        if (m_errors && !readSome(m_errors.get(), traffic.errors))
            m_errors.reset();
        keepTail(traffic.errors);
        return !reading || readSome(m_data.get(), traffic.incoming);
    }

    void closeInput() override { shutdown(m_data.get(), SHUT_WR); }

private:
    pid_t m_pid;
    Fd m_data;
    Fd m_errors;
};

} // namespace

Result<std::string> outputOf(Stream& program, double seconds, const std::stop_token& stop)
{
    const Waker unrung;
    Traffic traffic;
    program.closeInput();
    for (const auto start = Clock::now(); program.pump(traffic, true, unrung, Milliseconds(50));)
        if (stop.stop_requested() || secondsSince(start) > seconds || traffic.incoming.size() > 16 * mebibyte)
            return fail("no answer for %1", formatDuration(secondsSince(start)));
    if (traffic.incoming.empty() && !traffic.errors.empty())
        return fail("%1", printable(excerpt(trim(traffic.errors), 300)));
    return traffic.incoming;
}

Result<std::unique_ptr<Stream>> startLocalProgram(const Strings& arguments)
{
    auto [data, theirData] = RS_TRY(socketPair());
    auto [errors, theirErrors] = RS_TRY(socketPair());
    const pid_t pid =
        RS_TRY(startChild({arguments, currentEnvironment(), {theirData.get(), theirData.get(), theirErrors.get()}}));
    return std::unique_ptr<Stream>(std::make_unique<ProcessStream>(pid, std::move(data), std::move(errors)));
}

} // namespace ringside
