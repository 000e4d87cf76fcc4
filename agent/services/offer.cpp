#include "agent/services/offer.h"

#include "agent/backends/tcp/sockets.h"
#include "agent/host/facts.h"
#include "core/base/files.h"
#include "core/base/units.h"

#include <list>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

namespace ringside {
namespace {

constexpr std::size_t mostAddresses = 3; // a peer loses seconds on each one that it cannot reach
constexpr double peerSeconds = 30;
constexpr double idleSeconds = 120; // the desk ends an offer far sooner, unless it is cut off

// The one that the desk logged in to comes first, since its peers were reached on the same network.
Strings ownAddresses()
{
    Strings addresses;
    const Strings login = splitWords(environmentValue("SSH_CONNECTION"));
    const auto add = [&](const std::string& address) {
        if (!address.starts_with("127.") && address != "::1" && !address.starts_with("fe80") &&
            addresses.size() < mostAddresses)
            addOnce(addresses, address);
    };
    if (login.size() == 4)
        add(login[2]);
    const std::vector<NicFacts> nics = findNics();
    for (const bool physical : {true, false})
        for (const NicFacts& nic : nics)
            if (nic.running && nic.physical == physical && !nic.addresses.empty())
                add(nic.addresses.front().substr(0, nic.addresses.front().find('/')));
    return addresses;
}

struct Fetcher {
    Fd socket;
    std::string heard;
    std::size_t sent = 0;
    Clock::time_point since = Clock::now();
};

// False when it is done with.
bool serveFetcher(Fetcher& peer, const std::string& request, std::string_view program)
{
    if (secondsSince(peer.since) > peerSeconds)
        return false;
    if (peer.heard.size() < request.size() && !readSome(peer.socket.get(), peer.heard))
        return false;
    if (peer.heard.size() < request.size())
        return true;
    if (!sameSecret(peer.heard, request))
        return false;
    const ssize_t count = write(peer.socket.get(), program.data() + peer.sent, program.size() - peer.sent);
    peer.sent += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
    return (count >= 0 || errno == EAGAIN) && peer.sent < program.size();
}

} // namespace

int offerOwnProgram(const std::string& token)
{
    const std::string program = readFile("/proc/self/exe", gibibyte).valueOr("");
    const std::string request = token + "\n";
    std::vector<Fd> listeners;
    Strings endpoints;
    for (const std::string& address : ownAddresses()) {
        if (auto listener = listenAt(address)) {
            listeners.push_back(std::move(listener->socket));
            endpoints.push_back(join(splitWords(listener->endpoint, "<>"), "/"));
        }
    }
    if (!writeAll(STDOUT_FILENO, compose("\nRINGSIDE-OFFERS %1\n", join(endpoints, " "))))
        return 1;
    std::list<Fetcher> peers;
    for (auto lastServed = Clock::now(); secondsSince(lastServed) < idleSeconds;) {
        std::vector<pollfd> waits{{STDIN_FILENO, POLLIN, 0}};
        for (const Fd& listener : listeners)
            waits.push_back({listener.get(), POLLIN, 0});
        for (const Fetcher& peer : peers) {
            const bool asked = peer.heard.size() >= request.size();
            waits.push_back({peer.socket.get(), static_cast<short>(asked ? POLLOUT : POLLIN), 0});
            lastServed = asked ? Clock::now() : lastServed;
        }
        poll(waits.data(), waits.size(), 1000);
        if (char last = 0; waits.front().revents != 0) // one byte, because what follows is the agent's
            return read(STDIN_FILENO, &last, 1) == 1 ? 0 : 1;
        for (const Fd& listener : listeners)
            while (Fd socket{accept4(listener.get(), nullptr, nullptr, SOCK_NONBLOCK | SOCK_CLOEXEC)})
                peers.push_back({std::move(socket)});
        peers.remove_if([&](Fetcher& peer) { return !serveFetcher(peer, request, program); });
    }
    return 1;
}

} // namespace ringside
