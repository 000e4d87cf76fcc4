#include "core/cluster/ssh_session.h"

#include <sys/mman.h>
#include <sys/stat.h>

namespace ringside {
namespace {

ino_t inodeOf(int fd)
{
    struct stat info {};
    return fstat(fd, &info) == 0 ? info.st_ino : 0;
}

UnknownHostKey describeKey(ssh_session session, const std::string& label)
{
    UnknownHostKey described{label, "", ""};
    ssh_key key = nullptr;
    unsigned char* hash = nullptr;
    std::size_t length = 0;
    if (ssh_get_server_publickey(session, &key) == SSH_OK &&
        ssh_get_publickey_hash(key, SSH_PUBLICKEY_HASH_SHA256, &hash, &length) == SSH_OK) {
        char* text = ssh_get_fingerprint_hash(SSH_PUBLICKEY_HASH_SHA256, hash, length);
        described = {label, ssh_key_type_to_char(ssh_key_type(key)), text != nullptr ? text : ""};
        ssh_string_free_char(text);
    }
    ssh_clean_pubkey_hash(&hash);
    ssh_key_free(key);
    return described;
}

} // namespace

SshSession::SshSession() : m_session(ssh_new())
{
    ssh_callbacks_init(&m_callbacks);
    ssh_set_callbacks(m_session, &m_callbacks);
}

SshSession::~SshSession()
{
    if (ssh_is_connected(m_session) != 0)
        ssh_disconnect(m_session);
    ssh_free(m_session);
    // Whether libssh closes a socket that it was given depends on its version and on how the session ended.
    if (inodeOf(m_socket.get()) != m_socketInode)
        m_socket.release();
}

std::string SshSession::option(ssh_options_e name) const
{
    char* value = nullptr;
    if (ssh_options_get(m_session, name, &value) != SSH_OK)
        return {};
    std::string text = value;
    ssh_string_free_char(value);
    return text;
}

Error SshSession::lastError() const
{
    const std::string text = printable(trim(ssh_get_error(m_session)));
    return text.empty() ? fail("the connection was closed") : fail("%1", text);
}

short SshSession::pollEvents() const
{
    return (ssh_get_poll_flags(m_session) & SSH_WRITE_PENDING) != 0 ? POLLIN | POLLOUT : POLLIN;
}

Status SshSession::configure(const HostSpec& host, const std::string& sshConfig)
{
    const auto set = [&](ssh_options_e name, const std::string& value) {
        return value.empty() || ssh_options_set(m_session, name, value.c_str()) == SSH_OK;
    };
    // The user is set twice: before, for `Match user`; after, because the file would overwrite it.
    if (!set(SSH_OPTIONS_HOST, host.name) || !set(SSH_OPTIONS_USER, host.user))
        return lastError();
    if (ssh_options_parse_config(m_session, sshConfig.empty() ? nullptr : sshConfig.c_str()) != SSH_OK)
        return fail("%1; --transport system-ssh leaves the file to ssh itself", lastError().message);
    if (!set(SSH_OPTIONS_HOST, host.address) || !set(SSH_OPTIONS_USER, host.user) ||
        !set(SSH_OPTIONS_PORT_STR, host.port == 0 ? "" : std::to_string(host.port)))
        return lastError();
    return success;
}

Result<std::unique_ptr<SshSession>> SshSession::configured(const HostSpec& host, const std::string& sshConfig)
{
    auto session = std::make_unique<SshSession>();
    if (session->configure(host, sshConfig))
        return session;
    const Fd readable(memfd_create("ssh_config", MFD_CLOEXEC));
    RS_TRY(writeAll(readable.get(), readableSshConfig(sshConfig, host.name)));
    session = std::make_unique<SshSession>();
    RS_TRY(session->configure(host, compose("/proc/self/fd/%1", readable.get())));
    return session;
}

int SshSession::port() const
{
    unsigned number = 22;
    ssh_options_get_port(m_session, &number);
    return static_cast<int>(number);
}

Status SshSession::connect(Fd socket, Attempt& attempt)
{
    m_socket = std::move(socket);
    m_socketInode = inodeOf(m_socket.get());
    if (const int fd = m_socket.get(); m_socket)
        ssh_options_set(m_session, SSH_OPTIONS_FD, &fd);
    attempt.enter(HostStage::Connecting);
    ssh_set_blocking(m_session, 0);
    if (RS_TRY(finish(attempt, SSH_AGAIN, [&] { return ssh_connect(m_session); })) != SSH_OK)
        return lastError();
    return success;
}

Status SshSession::verifyHostKey(const std::string& label, PromptBroker& prompts, Attempt& attempt)
{
    static std::mutex knownHostsLock; // libssh appends to the file without one
    attempt.enter(HostStage::HostKey);
    // With "StrictHostKeyChecking no" libssh passes even a changed key, so it is asked again, strictly.
    const bool lenient = ssh_session_is_known_server(m_session) == SSH_KNOWN_HOSTS_OK;
    const int strict = 1;
    ssh_options_set(m_session, SSH_OPTIONS_STRICTHOSTKEYCHECK, &strict);
    const ssh_known_hosts_e verdict = ssh_session_is_known_server(m_session);
    if (verdict == SSH_KNOWN_HOSTS_OK)
        return success;
    if (verdict == SSH_KNOWN_HOSTS_ERROR)
        return lastError();

    const UnknownHostKey key = describeKey(m_session, label);
    if (verdict == SSH_KNOWN_HOSTS_CHANGED || verdict == SSH_KNOWN_HOSTS_OTHER)
        return attempt.blame("ssh-host-key-changed", fail("the host key has changed: %1 %2 is not the one in %3",
                                                          key.type, key.fingerprint, option(SSH_OPTIONS_KNOWNHOSTS)));
    if (!lenient && !prompts.trust(key, attempt.stop()))
        return attempt.blame("ssh-host-key-unknown",
                             fail("the host key is unknown and was not accepted: %1 %2", key.type, key.fingerprint));
    const std::scoped_lock lock(knownHostsLock);
    ssh_session_update_known_hosts(m_session); // if the file is read-only, the question comes again next time
    return success;
}

} // namespace ringside
