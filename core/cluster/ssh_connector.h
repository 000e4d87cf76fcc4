#pragma once

#include "core/cluster/bastion.h"

#include "core/cluster/ssh_config.h"
#include "core/config/profile.h"
#include <semaphore>

namespace ringside {

// Lets only so many threads at a time through to something that breaks under a crowd.
class ConcurrencyLimit {
public:
    using Pass = std::shared_ptr<void>;

    explicit ConcurrencyLimit(int width) : m_free(width) {}
    // The wait does not count against the attempt's deadline.
    Result<Pass> enter(Attempt& attempt);

private:
    std::counting_semaphore<64> m_free;
};

// Logs in to hosts, from any thread, with one login to each jump host for all of them. It must outlive the sessions.
class SshConnector {
public:
    SshConnector(const AccessSettings& access, PromptBroker& prompts)
        : m_sshConfig(access.sshConfig),
          m_jump(parseHostLine(access.jump).valueOr({})),
          m_prompts(prompts),
          m_libsshObeys(libsshObeys(m_sshConfig))
    {
    }

    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string& label, Attempt& attempt);

private:
    struct Hop {
        ConcurrencyLimit turn{1};
        std::unique_ptr<Bastion> bastion;
        std::optional<Error> failure;
        std::string cause;
    };

    Result<std::unique_ptr<SshSession>> connectVia(Hosts chain, const HostSpec& host, const std::string& label,
                                                   Attempt& attempt, int depth);
    Result<Bastion*> bastionAt(Hosts chain, Attempt& attempt, int depth);

    std::string m_sshConfig;
    Hosts m_jump; // overrides the config's ProxyJump
    PromptBroker& m_prompts;
    bool m_libsshObeys;
    ConcurrencyLimit m_resolving{8};
    ConcurrencyLimit m_proxies{8}; // each is probably a login to one sshd, whose MaxStartups is 10
    std::mutex m_lock;
    std::map<std::pair<int, std::string>, Hop> m_hops;
};

} // namespace ringside
