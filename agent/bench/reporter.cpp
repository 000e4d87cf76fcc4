#include "agent/bench/reporter.h"

#include "core/base/files.h"
#include "core/base/threads.h"

#include <condition_variable>
#include <linux/tcp.h>
#include <netinet/in.h>
#include <sys/resource.h>
#include <sys/socket.h>

namespace ringside {
namespace {

constexpr Milliseconds watchInterval{250};
// More than the keep-alive chatter of NCCL's RAS thread.
constexpr std::uint64_t meaningfulSocketBytes = 4 * kibibyte;

// One big message on a slow link finishes no operation for a long time, but its bytes move.
std::uint64_t bytesThroughSockets()
{
    std::uint64_t total = 0;
    for (const Path& entry : listFolder("/proc/self/fd")) {
        tcp_info info{};
        socklen_t length = sizeof info;
        const auto fd = static_cast<int>(parseInteger(entry.filename().native()).value_or(-1));
        if (getsockopt(fd, IPPROTO_TCP, TCP_INFO, &info, &length) == 0)
            total += info.tcpi_bytes_received + info.tcpi_bytes_acked;
    }
    return total;
}

// Loading CUDA and NCCL from a cold or remote disk is slow, but memory grows all the while.
long peakMemoryKib()
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss;
}

} // namespace

Reporter::Reporter(int fd, int rank)
    : m_fd(fd),
      m_rank(rank),
      m_watcher(startThread([this](const std::stop_token& stop) { watch(stop); },
                            [this](const Error& error) {
                                send(Trouble{m_rank, true, "ringside-error", error.text()});
                            }))
{
}

void Reporter::send(const AgentMessage& message)
{
    const std::string line = encode(message);
    const std::scoped_lock lock(m_sending);
    if (!writeAll(m_fd, line))
        std::_Exit(1); // the supervisor is gone
}

void Reporter::enter(Phase phase)
{
    if (m_phase.exchange(phase) != phase)
        sendProgress();
}

// The phase is read under the lock, so that the watching thread cannot send an older one after a newer.
void Reporter::sendProgress()
{
    const std::scoped_lock lock(m_sending);
    send(Progress{m_rank, m_phase, m_operations});
}

void Reporter::remark(const std::string& cause, const std::string& text)
{
    send(Trouble{m_rank, false, cause, text});
}

Error Reporter::blame(const std::string& cause, Error error, int peer)
{
    m_failure.cause = cause;
    m_failure.peer = peer;
    return error;
}

void Reporter::reportFailure(const Error& error)
{
    m_failure.rank = m_rank;
    m_failure.text = error.text();
    send(m_failure);
}

void Reporter::watch(const std::stop_token& stop)
{
    std::mutex unused;
    std::unique_lock lock(unused);
    std::condition_variable_any sleeper;
    std::uint64_t activity = 0;
    std::uint64_t socketBytes = 0;
    long memoryKib = 0;
    while (!sleeper.wait_for(lock, stop, watchInterval, [&] { return stop.stop_requested(); })) {
        const std::uint64_t before = std::exchange(activity, m_activity.load());
        bool moving = activity != before;
        if (!moving && m_phase != Phase::Waiting) {
            const std::uint64_t bytes = bytesThroughSockets();
            const long memory = peakMemoryKib();
            moving = bytes > socketBytes + meaningfulSocketBytes || memory > memoryKib + 256;
            socketBytes = bytes;
            memoryKib = memory;
        }
        if (moving)
            sendProgress();
    }
}

} // namespace ringside
