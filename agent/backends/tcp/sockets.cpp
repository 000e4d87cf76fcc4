#include "agent/backends/tcp/sockets.h"

#include <array>
#include <cstring>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

namespace ringside {
namespace {

struct SocketAddress {
    sockaddr_storage storage{};
    socklen_t length = sizeof(sockaddr_storage);

    sockaddr* address() { return reinterpret_cast<sockaddr*>(&storage); }
};

Result<SocketAddress> endpointOf(const std::string& address, const std::string& port)
{
    addrinfo hints{};
    hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
    hints.ai_socktype = SOCK_STREAM;
    addrinfo* found = nullptr;
    if (getaddrinfo(address.c_str(), port.c_str(), &hints, &found) != 0)
        return fail("'%1' is not an IP address", address);
    SocketAddress endpoint;
    endpoint.length = found->ai_addrlen;
    std::memcpy(&endpoint.storage, found->ai_addr, found->ai_addrlen);
    freeaddrinfo(found);
    return endpoint;
}

Result<Fd> socketAt(const std::string& address, int port = 0)
{
    SocketAddress local = RS_TRY(endpointOf(address, std::to_string(port)));
    Fd socket(::socket(local.storage.ss_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0));
    const int on = 1; // accepted sockets inherit it
    if (!socket || setsockopt(socket.get(), IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0 ||
        bind(socket.get(), local.address(), local.length) != 0)
        return fail("cannot open a socket on %1: %2", address, systemError());
    return socket;
}

} // namespace

Result<Listener> listenAt(const std::string& address, int port)
{
    Fd socket = RS_TRY(socketAt(address, port));
    SocketAddress local;
    std::array<char, NI_MAXSERV> service{};
    if (listen(socket.get(), SOMAXCONN) != 0 || getsockname(socket.get(), local.address(), &local.length) != 0 ||
        getnameinfo(local.address(), local.length, nullptr, 0, service.data(), service.size(), NI_NUMERICSERV) != 0)
        return fail("cannot listen on %1: %2", address, systemError());
    return Listener{std::move(socket), compose("%1<%2>", address, service.data())};
}

Result<Fd> startConnecting(const std::string& fromAddress, const std::string& endpoint)
{
    const Strings parts = splitWords(endpoint, "<>");
    if (parts.size() != 2)
        return fail("'%1' is not a TCP endpoint", endpoint);
    SocketAddress remote = RS_TRY(endpointOf(parts[0], parts[1]));
    Fd socket = RS_TRY(socketAt(fromAddress));
    if (connect(socket.get(), remote.address(), remote.length) != 0 && errno != EINPROGRESS)
        return fail("%1", systemError());
    return socket;
}

bool sameSecret(std::string_view a, std::string_view b)
{
    unsigned difference = a.size() == b.size() ? 0 : 1;
    for (std::size_t i = 0; i < std::min(a.size(), b.size()); ++i)
        difference |= static_cast<unsigned char>(a[i] ^ b[i]);
    return difference == 0;
}

} // namespace ringside
