#include "agent/host/ras_client.h"

#include "agent/host/connections.h"

#include <netdb.h>
#include <poll.h>

namespace ringside {
namespace {

Fd connectBeside(const Path& process, const std::string& host, int port)
{
    const addrinfo hints{.ai_socktype = SOCK_STREAM};
    addrinfo* found = nullptr;
    if (getaddrinfo(replaceAll(replaceAll(host, "[", ""), "]", "").c_str(), std::to_string(port).c_str(), &hints,
                    &found) != 0)
        return {};
    const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(found, freeaddrinfo);
    for (const addrinfo* address = found; address != nullptr; address = address->ai_next) {
        Fd socket = socketBeside(process, address->ai_family, SOCK_STREAM, 0);
        const timeval patience{1, 0};
        setsockopt(socket.get(), SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof patience);
        if (connect(socket.get(), address->ai_addr, address->ai_addrlen) == 0)
            return socket;
    }
    return {};
}

} // namespace

std::string askRas(const Path& process, const std::string& host, int port, const Strings& settings,
                   const std::string& command)
{
    const Fd socket = connectBeside(process, host, port);
    std::string answer;
    const auto exchange = [&](const std::string& request, int patienceMs, bool oneLine) {
        answer.clear();
        pollfd wait{socket.get(), POLLIN, 0};
        if (send(wait.fd, (request + "\n").c_str(), request.size() + 1, MSG_NOSIGNAL) < 0)
            return false;
        while (!(oneLine && answer.ends_with('\n')) && answer.size() < 64 * mebibyte &&
               poll(&wait, 1, patienceMs) > 0 && readSome(wait.fd, answer)) {
        }
        return !answer.empty();
    };
    // RAS takes one command at a time. It waits a second for its peers, and then answers with what it has.
    bool answers = exchange("TIMEOUT 1", 400, true);
    for (const std::string& setting : settings)
        answers = answers && exchange(setting, 400, true);
    return answers && exchange(command, 1600, false) ? std::string(trim(answer)) : "";
}

} // namespace ringside
