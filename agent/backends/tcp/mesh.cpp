#include "agent/backends/tcp/mesh.h"

#include "agent/backends/tcp/sockets.h"

#include <poll.h>
#include <sys/socket.h>

namespace ringside {
namespace {

constexpr std::size_t rankDigits = 10;
constexpr std::size_t maxStrangers = 256;

} // namespace

// The caller sends the token and its rank.
struct Mesh::Handshake {
    Fd socket;
    int peer = -1; // known from the start when this rank calls
    std::string endpoint;
    std::string hello; // still to send, or received so far
};

Result<std::string> Mesh::listen(const std::string& address)
{
    m_address = address;
    auto [listener, endpoint] = RS_TRY(listenAt(address));
    m_listener = std::move(listener);
    return endpoint;
}

Result<Mesh::Handshake> Mesh::dial(int peer, const std::string& endpoint, const std::string& hello)
{
    auto socket = startConnecting(m_address, endpoint);
    if (!socket)
        return m_reporter.blame("peer-unreachable", fail("connect to %1 failed: %2", endpoint, socket.error().message),
                                peer);
    return Handshake{std::move(*socket), peer, endpoint, hello};
}

// Gives up the handshake's socket when it is over, one way or the other.
Status Mesh::advance(Handshake& handshake, const std::set<int>& peers, const std::string& token)
{
    const int fd = handshake.socket.get();
    if (handshake.peer >= 0) {
        if (!writeSome(fd, handshake.hello))
            return m_reporter.blame("peer-unreachable",
                                    fail("connect to %1 failed: %2", handshake.endpoint, systemError()),
                                    handshake.peer);
        if (handshake.hello.empty())
            m_sockets[handshake.peer] = std::move(handshake.socket);
        return success;
    }
    std::string chunk(token.size() + rankDigits - handshake.hello.size(), '\0');
    const ssize_t count = recv(fd, chunk.data(), chunk.size(), 0);
    if (count > 0)
        handshake.hello.append(chunk, 0, static_cast<std::size_t>(count));
    else if (count == 0 || errno != EAGAIN)
        handshake.socket.reset();
    if (handshake.hello.size() < token.size() + rankDigits)
        return success;
    const std::string_view hello = handshake.hello;
    const auto peer = static_cast<int>(parseInteger(trim(hello.substr(token.size()))).value_or(-1));
    if (sameSecret(hello.substr(0, token.size()), token) && peers.contains(peer) && !m_sockets.contains(peer))
        m_sockets[peer] = std::move(handshake.socket);
    handshake.socket.reset();
    return success;
}

Status Mesh::connect(const Team& world, const std::set<int>& peers, const std::string& token)
{
    std::string hello = token + std::to_string(m_reporter.rank());
    hello.resize(token.size() + rankDigits, ' ');
    std::vector<Handshake> pending;
    for (std::size_t i = 0; i < std::min(world.ranks.size(), world.endpoints.size()); ++i)
        if (world.ranks[i] > m_reporter.rank() && peers.contains(world.ranks[i]))
            pending.push_back(RS_TRY(dial(world.ranks[i], world.endpoints[i], hello)));

    while (m_sockets.size() < peers.size()) {
        std::vector<pollfd> waits;
        waits.reserve(pending.size() + 1);
        for (const Handshake& handshake : pending)
            waits.push_back({handshake.socket.get(), handshake.peer >= 0 ? short{POLLOUT} : short{POLLIN}, 0});
        waits.push_back({m_listener.get(), POLLIN, 0});
        poll(waits.data(), waits.size(), -1);

        const std::size_t connected = m_sockets.size();
        for (std::size_t i = 0; i < pending.size(); ++i)
            if (waits[i].revents != 0)
                RS_TRY(advance(pending[i], peers, token));
        std::erase_if(pending, [](const Handshake& handshake) { return !handshake.socket; });
        if (pending.size() > peers.size() + maxStrangers) // silent callers must not use up the descriptors
            pending.erase(std::ranges::find(pending, -1, &Handshake::peer));
        if (Fd caller(accept4(m_listener.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)); caller)
            pending.push_back({std::move(caller), -1, {}, {}});
        if (m_sockets.size() != connected)
            m_reporter.noteActivity();
    }
    m_listener.reset();
    return success;
}

// Moves what the socket takes without blocking, and says whether that was anything.
Result<bool> Mesh::move(Transfer& transfer, bool lend)
{
    const int fd = m_sockets.at(transfer.peer).get();
    const ssize_t count = !transfer.sending ? recv(fd, transfer.data, transfer.bytes, 0)
                          : lend            ? m_lenders[transfer.peer].send(fd, transfer.data, transfer.bytes)
                                            : send(fd, transfer.data, transfer.bytes, MSG_NOSIGNAL);
    if (count < 0 && (errno == EAGAIN || errno == EINTR))
        return false;
    if (count <= 0) {
        const bool closed = count == 0 || errno == ECONNRESET || errno == EPIPE;
        return m_reporter.blame(closed ? "peer-exited" : "peer-unreachable",
                                fail("the connection to rank %1 ended: %2", transfer.peer,
                                     count == 0 ? "closed by remote peer" : systemError()),
                                transfer.peer);
    }
    transfer.data += count;
    transfer.bytes -= static_cast<std::uint64_t>(count);
    m_reporter.noteActivity();
    return true;
}

Status Mesh::exchange(std::vector<Transfer> transfers, bool lend)
{
    std::vector<pollfd> waits;
    for (;;) {
        bool moved = false;
        waits.clear();
        for (Transfer& transfer : transfers) {
            if (transfer.bytes != 0 && RS_TRY(move(transfer, lend)))
                moved = true;
            if (transfer.bytes != 0)
                waits.push_back(
                    {m_sockets.at(transfer.peer).get(), transfer.sending ? short{POLLOUT} : short{POLLIN}, 0});
        }
        if (waits.empty())
            return success;
        if (!moved)
            poll(waits.data(), waits.size(), -1);
    }
}

} // namespace ringside
