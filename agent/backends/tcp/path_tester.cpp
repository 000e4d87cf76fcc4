#include "agent/backends/tcp/path_tester.h"

#include "agent/backends/tcp/sockets.h"

#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

namespace ringside {
namespace {

// Several segments even with jumbo frames.
constexpr std::size_t blockBytes = 32 * kibibyte;
// Long enough for one lost SYN, which is sent again after a second.
constexpr double quietSeconds = 1.5;
constexpr std::size_t mostAnswers = 512;

} // namespace

std::vector<PathResult> PathTester::test(const Strings& endpoints)
{
    for (const std::string& endpoint : endpoints) {
        auto socket = startConnecting(m_address, endpoint);
        m_calls.push_back(socket ? Call{std::move(*socket), m_token}
                                 : Call{{}, {}, {}, {PathState::NoConnection, socket.error().text()}});
    }
    const auto open = [](const Call& call) { return static_cast<bool>(call.socket); };
    for (auto lastMoved = Clock::now(); std::ranges::any_of(m_calls, open) && secondsSince(lastMoved) < quietSeconds;) {
        const int waiting = unacknowledgedBytes();
        if (turn() || unacknowledgedBytes() < waiting) // a slow link is not a broken one
            lastMoved = Clock::now();
    }
    std::vector<PathResult> results;
    for (const Call& call : std::exchange(m_calls, {}))
        results.push_back(call.result);
    return results;
}

int PathTester::unacknowledgedBytes() const
{
    int total = 0;
    for (const Call& call : m_calls)
        if (int bytes = 0; call.socket && ioctl(call.socket.get(), SIOCOUTQ, &bytes) == 0)
            total += bytes;
    return total;
}

bool PathTester::advance(Call& call)
{
    const std::size_t before = call.acknowledgements.size();
    errno = 0;
    if (!writeSome(call.socket.get(), call.unsent) || !readSome(call.socket.get(), call.acknowledgements)) {
        call.result.detail = errno == 0 || errno == EAGAIN ? "closed by the other end" : systemError();
        call.socket.reset();
    }
    if (before == 0 && !call.acknowledgements.empty()) {
        call.result = {PathState::LosesLargePackets, "small packets arrive and full-size ones do not"};
        call.unsent.assign(blockBytes, 'x');
    }
    if (call.acknowledgements.size() >= 2) {
        call.result = {PathState::Open, ""};
        call.socket.reset();
    }
    return call.acknowledgements.size() != before;
}

void PathTester::advance(Answer& answer) const
{
    const bool open = readSome(answer.socket.get(), answer.received);
    const std::size_t due = answer.received.size() >= m_token.size() + blockBytes ? 2
                            : answer.received.size() >= m_token.size()            ? 1
                                                                                  : 0;
    const bool stranger = due != 0 && !sameSecret(std::string_view(answer.received).substr(0, m_token.size()), m_token);
    for (; !stranger && answer.acknowledged < due; ++answer.acknowledged)
        send(answer.socket.get(), "+", 1, MSG_NOSIGNAL);
    if (!open || stranger || due == 2)
        answer.socket.reset();
}

bool PathTester::turn()
{
    std::vector<pollfd> waits{{m_listener.get(), POLLIN, 0}};
    for (const Call& call : m_calls)
        waits.push_back({call.socket.get(), call.unsent.empty() ? short{POLLIN} : short{POLLOUT}, 0});
    for (const Answer& answer : m_answers)
        waits.push_back({answer.socket.get(), POLLIN, 0});
    poll(waits.data(), waits.size(), 100);

    bool moved = false;
    auto wait = waits.begin();
    for (Call& call : m_calls)
        if ((++wait)->revents != 0 && advance(call))
            moved = true;
    for (Answer& answer : m_answers) {
        if ((++wait)->revents == 0)
            continue;
        advance(answer);
        moved = moved || answer.acknowledged > 0; // on a slow link, a peer's acknowledgements wait behind its block
    }
    m_answers.remove_if([](const Answer& answer) { return !answer.socket; });
    if (Fd caller(accept4(m_listener.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)); caller)
        m_answers.push_back({std::move(caller)});
    if (m_answers.size() > mostAnswers)
        m_answers.pop_front();
    return moved;
}

} // namespace ringside
