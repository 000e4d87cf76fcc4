#pragma once

#include "core/cluster/attempt.h"
#include "core/cluster/key_agent.h"
#include "core/cluster/known_hosts.h"
#include "core/cluster/prompts.h"
#include "core/cluster/ssh_config.h"
#include "core/cluster/stream.h"
#include "core/config/hosts.h"

#include <libssh/callbacks.h>
#include <libssh/libssh.h>
#include <poll.h>

namespace ringside {

// One non-blocking libssh session. It has a thread to itself, because sessions that share an event fail together.
class SshSession {
public:
    SshSession();
    ~SshSession();
    SshSession(const SshSession&) = delete;
    SshSession& operator=(const SshSession&) = delete;

    // An empty `sshConfig` means the user's own. It is not read when ssh has `resolved` it.
    static Result<std::unique_ptr<SshSession>> configured(const HostSpec& host, const std::string& sshConfig,
                                                          const std::optional<SshSettings>& resolved);
    // Up to the end of the key exchange. Without a socket, libssh runs the config's ProxyCommand.
    Status connect(Fd socket, Attempt& attempt);
    Status verifyHostKey(const std::string& label, PromptBroker& prompts, Attempt& attempt);

    [[nodiscard]] ssh_session get() const { return m_session; }
    [[nodiscard]] ssh_callbacks_struct& callbacks() { return m_callbacks; }
    [[nodiscard]] std::string option(ssh_options_e name) const;
    [[nodiscard]] int port() const;
    [[nodiscard]] const std::string& address() const { return m_address; }
    // Until the result is destroyed, ssh-agent's keys are offered as the settings say.
    [[nodiscard]] std::unique_ptr<KeyAgentFilter> filterKeyAgent() const;
    [[nodiscard]] Error lastError() const;
    // Gives the events to poll for.
    [[nodiscard]] short prepareToWait() const;

    // Repeats a call for as long as it returns `again`.
    Result<int> finish(Attempt& attempt, int again, const auto& call) const
    {
        for (;;) {
            if (const int result = call(); result != again)
                return result;
            if (m_connected && ssh_is_connected(m_session) == 0) // libssh would go on waiting
                return lastError();
            RS_TRY(attempt.await(ssh_get_fd(m_session), prepareToWait()));
        }
    }

private:
    Status configure(const HostSpec& host, const std::string& sshConfig);

    [[nodiscard]] KnownHost readKnownHosts() const;

    ssh_session m_session;
    std::string m_address;
    SshSettings m_settings; // empty unless ssh resolved them
    std::optional<KnownHost> m_known;
    bool m_connected = false;
    ssh_callbacks_struct m_callbacks{};
    Fd m_socket;
    ino_t m_socketInode = 0;
};

// Keys first, then keyboard-interactive, then a password; several in turn when the server wants more than one.
Status logIn(SshSession& session, const std::string& label, PromptBroker& prompts, Attempt& attempt,
             const std::function<std::vector<CertifiedKey>()>& certifiedKeys);
Result<std::unique_ptr<Stream>> execute(std::unique_ptr<SshSession> session, const std::string& command,
                                        Attempt& attempt);

} // namespace ringside
