#include "core/cluster/ssh_connector.h"

#include "core/cluster/ssh_config.h"

#include <random>

namespace ringside {
namespace {

// sshd drops connections at random while too many are logging in (MaxStartups).
bool wasTurnedAway(const Error& error)
{
    const std::string text = lower(error.text());
    return contains(text, "reset by peer") || contains(text, "disconnected") || contains(text, "maxstartups");
}

} // namespace

Result<ConcurrencyLimit::Pass> ConcurrencyLimit::enter(Attempt& attempt)
{
    for (bool inside = false; !inside;) {
        attempt.renewDeadline();
        RS_TRY(attempt.check());
        inside = m_free.try_acquire_for(Milliseconds(50));
    }
    attempt.renewDeadline();
    return Pass(this, [](ConcurrencyLimit* self) { self->m_free.release(); });
}

Result<std::unique_ptr<Stream>> SshConnector::openShell(const HostSpec& host, const std::string& label,
                                                        Attempt& attempt)
{
    Hosts chain = m_jump.empty() ? RS_TRY(parseHostLine(host.jump)) : m_jump;
    for (HostSpec& hop : chain)
        hop.key = hop.key.empty() && m_jump.empty() ? host.key : hop.key;
    // Any login shell, csh and fish too, can run this.
    return execute(RS_TRY(connectVia(chain, host, label, attempt, 0)), "exec sh", attempt);
}

Result<Bastion*> SshConnector::bastionAt(Hosts chain, Attempt& attempt, int depth)
{
    if (depth > 8)
        return fail("the jump hosts lead in a circle");
    std::unique_lock lock(m_lock);
    Hop& hop = m_hops[{depth, hostsAsLine(chain)}];
    lock.unlock();
    const HostSpec last = chain.back();
    chain.pop_back();
    const ConcurrencyLimit::Pass pass = RS_TRY(hop.turn.enter(attempt));
    if (!hop.bastion && !hop.failure) {
        auto session = connectVia(chain, last, last.name, attempt, depth + 1);
        if (session)
            hop.bastion = std::make_unique<Bastion>(std::move(*session));
        else
            std::tie(hop.failure, hop.cause) =
                std::pair(fail("the jump host %1: %2", last.name, attempt.describe(session.error())), attempt.cause());
    }
    attempt.enter(HostStage::Connecting);
    return hop.failure ? Result<Bastion*>(attempt.blame(hop.cause, *hop.failure)) : hop.bastion.get();
}

Result<std::unique_ptr<SshSession>> SshConnector::connectVia(Hosts chain, const HostSpec& host,
                                                             const std::string& label, Attempt& attempt, int depth)
{
    constexpr unsigned tries = 4;
    std::optional<SshSettings> resolved;
    if (!m_libsshObeys || contains(host.name + host.address, "_")) {
        const ConcurrencyLimit::Pass pass = RS_TRY(m_resolving.enter(attempt));
        if (const auto settings = resolveWithSsh(m_sshConfig, host))
            resolved = *settings;
    }
    for (unsigned tried = 1;; ++tried) {
        auto session = RS_TRY(SshSession::configured(host, m_sshConfig, resolved));
        const std::string address = session->address();
        attempt.noteNames({host.name, address}, session->option(SSH_OPTIONS_USER));
        const std::string proxy = session->option(SSH_OPTIONS_PROXYCOMMAND);
        chain = chain.empty() ? jumpHostsOf(proxy) : chain;
        // "Host *" gives the jump host itself a ProxyJump too.
        if (depth > 0 && chain.size() == 1 && chain.front().name == host.name)
            chain.clear();

        ConcurrencyLimit::Pass pass;
        Fd socket;
        if (!chain.empty())
            socket = RS_TRY(RS_TRY(bastionAt(chain, attempt, depth))->tunnelTo(address, session->port(), attempt));
        else if (proxy.empty() || !jumpHostsOf(proxy).empty())
            socket = RS_TRY(dialTcp(address, session->port(), attempt));
        else
            pass = RS_TRY(m_proxies.enter(attempt));

        const Status connected = session->connect(std::move(socket), attempt);
        pass.reset();
        if (connected) {
            attempt.noteNames({}, session->option(SSH_OPTIONS_USER)); // by now with its default
            RS_TRY(session->verifyHostKey(label, m_prompts, attempt));
            const auto certified = [&] {
                return certifiedKeys(m_sshConfig, host.name, session->option(SSH_OPTIONS_IDENTITY));
            };
            RS_TRY(logIn(*session, label, m_prompts, attempt, certified));
            return session;
        }
        if (tried == tries || !wasTurnedAway(connected.error()))
            return connected.error();
        for (unsigned pauses = 1 + std::random_device()() % (4 * tried); pauses > 0; --pauses)
            RS_TRY(attempt.await(-1, 0));
    }
}

} // namespace ringside
