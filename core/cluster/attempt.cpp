#include "core/cluster/attempt.h"

#include <atomic>
#include <future>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <thread>

namespace ringside {
namespace {

constexpr int glanceMs = 50;

std::atomic<Clock::time_point> lastUploadProgress;

using Addresses = std::shared_ptr<addrinfo>;

// getaddrinfo cannot be interrupted, so it runs on a thread that may be left behind.
Result<Addresses> lookUp(const std::string& host, int port, Attempt& attempt)
{
    std::packaged_task<Result<Addresses>()> task([host, port]() -> Result<Addresses> {
        addrinfo hints{};
        hints.ai_socktype = SOCK_STREAM;
        addrinfo* found = nullptr;
        if (const int code = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &found); code != 0)
            return fail("cannot find %1: %2", host, gai_strerror(code));
        return Addresses(found, freeaddrinfo);
    });
    auto answer = task.get_future();
    std::thread(std::move(task)).detach();
    while (answer.wait_for(Milliseconds(glanceMs)) != std::future_status::ready)
        RS_TRY(attempt.check());
    return answer.get();
}

Result<Fd> dialAddress(const addrinfo& address, Attempt& attempt)
{
    Fd socket(::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    const int on = 1;
    if (!socket || setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0)
        return fail("%1", systemError());
    // Calling connect again reports how the first call ended.
    while (connect(socket.get(), address.ai_addr, address.ai_addrlen) != 0 && errno != EISCONN) {
        if (errno != EINPROGRESS && errno != EALREADY && errno != EINTR)
            return fail("%1", systemError());
        RS_TRY(attempt.await(socket.get(), POLLOUT));
    }
    return socket;
}

} // namespace

bool uploadsAreMoving()
{
    return lastUploadProgress.load() != Clock::time_point() && secondsSince(lastUploadProgress) < 5;
}

void Attempt::noteUploaded(int percent)
{
    lastUploadProgress = Clock::now();
    m_onStage(m_stage, percent);
}

void Attempt::enter(HostStage stage)
{
    renewDeadline();
    if (std::exchange(m_stage, stage) != stage)
        m_onStage(stage, std::nullopt);
}

void Attempt::noteNames(const Strings& hosts, const std::string& user)
{
    for (const std::string& host : hosts)
        addOnce(namesUsed.hosts, host);
    if (!user.empty())
        addOnce(namesUsed.users, user);
}

Status Attempt::check()
{
    // A long gap between two checks means that this process was suspended.
    if (secondsSince(std::exchange(m_checked, Clock::now())) > 2 || uploadsAreMoving())
        renewDeadline();
    if (m_stop.stop_requested())
        return fail("cancelled");
    if (secondsSince(m_since) > m_stepSeconds)
        return fail("timed out: no answer for %1", formatDuration(m_stepSeconds));
    return success;
}

Status Attempt::await(int fd, short events)
{
    pollfd wait{fd, events, 0};
    poll(&wait, 1, glanceMs);
    return check();
}

Error Attempt::blame(std::string cause, Error error)
{
    m_cause = std::move(cause);
    return error;
}

std::string Attempt::cause() const
{
    if (!m_cause.empty())
        return m_cause;
    if (m_stage <= HostStage::HostKey)
        return "ssh-unreachable";
    return m_stage == HostStage::Authenticating ? "ssh-login-refused" : "agent-not-started";
}

Phrase Attempt::describe(const Error& error) const
{
    if (!m_cause.empty() && !m_cause.starts_with("ssh-") && m_cause != "agent-not-started")
        return error.message;
    switch (m_stage) {
    case HostStage::Waiting:
        return phrase("reading the SSH settings: %1", error.message);
    case HostStage::Resolving:
        return phrase("resolving the name: %1", error.message);
    case HostStage::Connecting:
        return phrase("connecting: %1", error.message);
    case HostStage::HostKey:
        return phrase("checking the host key: %1", error.message);
    case HostStage::Authenticating:
        return phrase("authenticating: %1", error.message);
    case HostStage::Uploading:
        return phrase("uploading the agent: %1", error.message);
    default:
        return phrase("starting the agent: %1", error.message);
    }
}

Result<Fd> dialTcp(const std::string& host, int port, Attempt& attempt)
{
    attempt.enter(HostStage::Resolving);
    const Addresses addresses = RS_TRY(lookUp(host, port, attempt));
    Error last;
    for (const addrinfo* address = addresses.get(); address != nullptr; address = address->ai_next) {
        attempt.enter(HostStage::Connecting);
        auto socket = dialAddress(*address, attempt);
        if (socket)
            return socket;
        last = socket.error();
    }
    return fail("%1 port %2: %3", host, port, last.message);
}

} // namespace ringside
