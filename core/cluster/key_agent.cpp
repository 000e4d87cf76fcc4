#include "core/cluster/key_agent.h"

#include "core/base/files.h"
#include "core/base/threads.h"

#include <arpa/inet.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <yaml-cpp/binary.h>

namespace ringside {
namespace {

constexpr char identitiesAnswer = 12;

std::string number(std::size_t value)
{
    const std::uint32_t big = htonl(static_cast<std::uint32_t>(value));
    return {reinterpret_cast<const char*>(&big), sizeof big};
}

// The next length-prefixed field, with its prefix. Empty when it is not whole.
std::string_view nextField(std::string_view bytes)
{
    std::uint32_t big = 0;
    bytes.copy(reinterpret_cast<char*>(&big), sizeof big);
    const std::size_t size = sizeof big + ntohl(big);
    return bytes.size() < size ? std::string_view() : bytes.substr(0, size);
}

std::string readMessage(const Fd& socket)
{
    std::string bytes;
    while (nextField(bytes).empty())
        if (!readSome(socket.get(), bytes))
            return {};
    return bytes;
}

std::string fromBase64(const std::string& text)
{
    const std::vector<unsigned char> bytes = YAML::DecodeBase64(text);
    return {bytes.begin(), bytes.end()};
}

// The end of each public key, which a certificate for it holds too.
Strings publicKeysOf(const Strings& identityFiles)
{
    constexpr std::size_t tail = 32;
    Strings keys;
    for (const std::string& identity : identityFiles) {
        const std::string path = expandHome(replaceAll(identity, "%d", "~"));
        const Strings words = splitWords(readFile(path.ends_with(".pub") ? path : path + ".pub").valueOr(""));
        // Without its .pub file, the clear part of a private key holds the same bytes.
        const Strings lines = splitWords(readFile(path).valueOr(""), "\r\n");
        if (words.size() >= 2) {
            const std::string key = fromBase64(words[1]);
            keys.push_back(key.substr(key.size() - std::min(key.size(), tail)));
        } else if (lines.size() > 2 && contains(lines.front(), "OPENSSH PRIVATE KEY")) {
            const std::string file = fromBase64(join({lines.begin() + 1, lines.end() - 1}, ""));
            std::string_view rest = std::string_view(file).substr(std::min(file.size(), sizeof "openssh-key-v1"));
            for (int field = 0; field < 3; ++field) // the cipher, and how its key is derived
                rest.remove_prefix(nextField(rest).size());
            const std::string_view key = nextField(rest.substr(std::min<std::size_t>(rest.size(), 4)));
            keys.emplace_back(key.substr(key.size() - std::min(key.size(), tail)));
        }
    }
    std::erase(keys, "");
    return keys;
}

std::string reordered(std::string_view answer, const Strings& wanted, bool only)
{
    constexpr std::size_t head = 9; // length, type and count
    std::array<Strings, 2> entries;
    for (answer.remove_prefix(std::min(answer.size(), head)); !nextField(answer).empty();) {
        const std::string_view key = nextField(answer);
        const std::size_t size = key.size() + nextField(answer.substr(key.size())).size();
        if (const bool own = std::ranges::any_of(wanted, [&](const std::string& part) { return contains(key, part); });
            own || !only)
            entries.at(own ? 0 : 1).emplace_back(answer.substr(0, size));
        answer.remove_prefix(size);
    }
    const std::string body =
        identitiesAnswer + number(entries[0].size() + entries[1].size()) + join(entries[0], "") + join(entries[1], "");
    return number(body.size()) + body;
}

} // namespace

KeyAgentFilter::KeyAgentFilter(const std::string& agentSocket, const Strings& identityFiles, bool identitiesOnly)
    : m_agent(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0))
{
    sockaddr_un address{AF_UNIX, {}};
    agentSocket.copy(address.sun_path, sizeof address.sun_path - 1);
    auto pair =
        !agentSocket.empty() && connect(m_agent.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0
            ? socketPair()
            : Error();
    if (!pair)
        return;
    std::tie(m_ours, m_theirs) = std::move(*pair);
    const auto carry = [this, wanted = publicKeysOf(identityFiles), identitiesOnly](const std::stop_token&) {
        for (std::string request; !(request = readMessage(m_ours)).empty() && writeAll(m_agent.get(), request);) {
            const std::string answer = readMessage(m_agent);
            if (answer.size() < 5 ||
                !writeAll(m_ours.get(),
                          answer[4] == identitiesAnswer ? reordered(answer, wanted, identitiesOnly) : answer))
                break;
        }
        shutdown(m_ours.get(), SHUT_RDWR);
    };
    m_thread = startThread(carry, [this](const Error&) { shutdown(m_ours.get(), SHUT_RDWR); });
}

KeyAgentFilter::~KeyAgentFilter()
{
    shutdown(m_ours.get(), SHUT_RDWR);
    shutdown(m_agent.get(), SHUT_RDWR);
}

} // namespace ringside
