#include "core/transport/launcher.h"

#include "core/base/resources.h"
#include "core/base/shell_words.h"
#include "core/protocol/messages.h"
#include "core/transport/ssh_session.h"

#include <csignal>
#include <random>
#include <sys/utsname.h>

namespace ringside {
namespace {

Path findAgent()
{
    const std::string named = environmentValue("RINGSIDE_AGENT");
    return named.empty() ? executablePath().parent_path() / "ringside-agent" : absolutePath(named);
}

// What follows the marker on its line, which is removed with everything before it.
std::optional<std::string> takeMarkedLine(std::string& incoming, std::string_view marker)
{
    const std::size_t start = incoming.find("\n" + std::string(marker));
    const std::size_t end = start == std::string::npos ? start : incoming.find('\n', start + 1);
    if (end == std::string::npos)
        return std::nullopt;
    std::string rest = incoming.substr(start + 1 + marker.size(), end - start - 1 - marker.size());
    incoming.erase(0, end + 1);
    return rest;
}

// sshd drops connections at random while too many are logging in (MaxStartups).
bool wasTurnedAway(const Error& error)
{
    const std::string text = lower(error.text());
    return contains(text, "reset by peer") || contains(text, "disconnected") || contains(text, "maxstartups");
}

} // namespace

void prepareProcessForTransports()
{
    std::signal(SIGPIPE, SIG_IGN);
    raiseOpenFileLimit();
    setenv("OPENSSH_PROXYJUMP", "1", 0); // libssh 0.11 then treats ProxyJump as 0.10 does
    ssh_init();
}

Launcher::Launcher(std::string sshConfig, PromptBroker& prompts)
    : m_sshConfig(std::move(sshConfig)),
      m_prompts(prompts),
      m_agentPath(findAgent()),
      m_agent(readFile(m_agentPath, gibibyte)),
      m_agentHash(m_agent ? contentHash(*m_agent) : "")
{
}

Result<AgentConnection> Launcher::launch(const HostSpec& host, const std::string& label, Attempt& attempt) const
{
    const bool local =
        host.name == "localhost" && host.address.empty() && host.user.empty() && host.port == 0 && m_sshConfig.empty();
    if (local || !m_agent)
        attempt.enter(HostStage::Starting);
    if (!m_agent)
        return m_agent.error();
    AgentConnection connection;
    if (local) {
        connection.stream = RS_TRY(startLocalProgram({m_agentPath, "serve"}));
    } else {
        connection.stream = RS_TRY(openShell(host, label, attempt));
        connection.traffic.outgoing = deployScript();
    }
    RS_TRY(awaitGreeting(connection, attempt));
    return connection;
}

Result<std::unique_ptr<Stream>> Launcher::openShell(const HostSpec& host, const std::string& label,
                                                    Attempt& attempt) const
{
    constexpr unsigned tries = 4;
    auto session = std::make_unique<SshSession>();
    for (unsigned tried = 1;; ++tried) {
        const Status connected = session->connect(host, m_sshConfig, attempt);
        if (connected)
            break;
        if (tried == tries || !wasTurnedAway(connected.error()))
            return connected.error();
        session = std::make_unique<SshSession>();
        for (unsigned pauses = 1 + std::random_device()() % (4 * tried); pauses > 0; --pauses)
            RS_TRY(attempt.await(-1, 0));
    }
    RS_TRY(session->verifyHostKey(label, m_prompts, attempt));
    RS_TRY(logIn(*session, label, m_prompts, attempt));
    // Every login shell, csh and fish too, can run this; the script then needs no quoting for it.
    return execute(std::move(session), "exec sh", attempt);
}

std::string Launcher::deployScript() const
{
    utsname system{};
    uname(&system);
    return compose("{\nhash=%1 size=%2 machine=%3 nonce=%4\n%5}\n", m_agentHash, m_agent->size(),
                   shellQuote(compose("%1 %2", system.sysname, system.machine)), randomHex(6), resource("deploy.sh"));
}

Status Launcher::awaitGreeting(AgentConnection& connection, Attempt& attempt) const
{
    Traffic& traffic = connection.traffic;
    for (;;) {
        const std::size_t unsent = traffic.outgoing.size();
        attempt.doorbell().clear();
        const bool open = connection.stream->pump(traffic, true, attempt.doorbell(), Milliseconds(100));
        if (traffic.outgoing.size() != unsent)
            attempt.renewDeadline();
        if (const auto version = takeMarkedLine(traffic.incoming, agentGreeting)) {
            if (parseInteger(*version) != protocolVersion)
                return fail("%1 speaks protocol %2, and this Ringside speaks %3", m_agentPath, excerpt(*version),
                            protocolVersion);
            traffic.errors.clear(); // the login's chatter
            return success;
        }
        if (const auto problem = takeMarkedLine(traffic.incoming, "RINGSIDE-FAILED "))
            return fail("%1", printable(trim(*problem)));
        if (takeMarkedLine(traffic.incoming, "RINGSIDE-SEND")) {
            attempt.enter(HostStage::Uploading);
            traffic.outgoing += *m_agent;
        }
        keepTail(traffic.incoming);
        if (!open) {
            const std::string lastWords = join(splitWords(traffic.incoming + "\n" + traffic.errors, "\n"), " ");
            return fail("the login ended before the agent ran: %1",
                        lastWords.empty() ? "it printed nothing" : printable(excerpt(lastWords, 300)));
        }
        RS_TRY(attempt.check());
    }
}

} // namespace ringside
