#include "core/cluster/ssh_session.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <pwd.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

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

// ssh and libssh take ~ from the account, not from $HOME.
Path expandSshHome(const std::string& path)
{
    passwd entry{};
    passwd* user = nullptr;
    std::array<char, 4096> buffer{};
    getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &user);
    return path.starts_with("~/") && user != nullptr ? Path(user->pw_dir) / path.substr(2) : expandHome(path);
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

short SshSession::prepareToWait() const
{
    // sshd holds a small message back until its last one is acknowledged, which the kernel would put off for 40 ms.
    const int on = 1;
    setsockopt(ssh_get_fd(m_session), IPPROTO_TCP, TCP_QUICKACK, &on, sizeof on);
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
    if (!set(SSH_OPTIONS_HOST, host.address) || !set(SSH_OPTIONS_ADD_IDENTITY, expandHome(host.key)) ||
        !set(SSH_OPTIONS_USER, host.user) ||
        !set(SSH_OPTIONS_PORT_STR, host.port == 0 ? "" : std::to_string(host.port)))
        return lastError();
    m_address = option(SSH_OPTIONS_HOST);
    return success;
}

Result<std::unique_ptr<SshSession>> SshSession::configured(const HostSpec& host, const std::string& sshConfig,
                                                           const std::optional<SshSettings>& resolved)
{
    auto session = std::make_unique<SshSession>();
    if (!resolved && session->configure(host, sshConfig))
        return session;
    if (!resolved && contains(host.name, "_"))
        return fail("libssh takes no _ in a name; install OpenSSH's client, which reads the settings for it");
    const Fd readable(memfd_create("ssh_config", MFD_CLOEXEC));
    const std::string address = resolved ? (*resolved)["hostname"] : "";
    // libssh gets a name without _, so a proxy command must not take the host from it.
    const std::string config = resolved ? resolved->forLibssh(host.name) : readableSshConfig(sshConfig);
    RS_TRY(writeAll(readable.get(),
                    contains(address, "_") && !contains(config, " -W ") ? replaceAll(config, "%h", address) : config));
    session = std::make_unique<SshSession>();
    RS_TRY(session->configure(resolved ? HostSpec{replaceAll(address, "_", "-")} : host,
                              compose("/proc/self/fd/%1", readable.get())));
    if (resolved)
        std::tie(session->m_address, session->m_settings) = std::tie(address, *resolved);
    return session;
}

KnownHost SshSession::readKnownHosts() const
{
    Strings names{lower(m_settings.values.contains("hostkeyalias") ? m_settings["hostkeyalias"] : m_address)};
    if (port() != 22 && !m_settings.values.contains("hostkeyalias"))
        names.insert(names.begin(), compose("[%1]:%2", names.front(), port()));
    Strings files = splitWords(m_settings["userknownhostsfile"] + " " + m_settings["globalknownhostsfile"]);
    if (m_settings.values.empty()) {
        const std::string own = option(SSH_OPTIONS_KNOWNHOSTS);
        files = {own.empty() ? "~/.ssh/known_hosts" : replaceAll(own, "%d", "~/.ssh"), "/etc/ssh/ssh_known_hosts"};
    }
    std::vector<Path> paths;
    std::ranges::transform(files, std::back_inserter(paths), expandSshHome);
    return {names, paths, expandSshHome(m_settings["revokedhostkeys"])};
}

std::unique_ptr<KeyAgentFilter> SshSession::filterKeyAgent() const
{
    std::string agent = m_settings["identityagent"];
    if (m_settings.values.empty() || agent == "none")
        return nullptr;
    agent = agent.empty() || agent == "SSH_AUTH_SOCK" ? environmentValue("SSH_AUTH_SOCK")
            : agent.starts_with('$')                  ? environmentValue(agent.c_str() + 1)
                                                      : expandSshHome(agent).string();
    auto filter =
        std::make_unique<KeyAgentFilter>(agent, m_settings.all("identityfile"), m_settings["identitiesonly"] == "yes");
    if (const int socket = filter->takeSocket(); socket >= 0)
        ssh_set_agent_socket(m_session, socket);
    return filter;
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
    if (const std::string types = m_known.emplace(readKnownHosts()).keyTypesToAskFor(); !types.empty())
        ssh_options_set(m_session, SSH_OPTIONS_HOSTKEYS, types.c_str());
    attempt.enter(HostStage::Connecting);
    ssh_set_blocking(m_session, 0);
    if (RS_TRY(finish(attempt, SSH_AGAIN, [&] { return ssh_connect(m_session); })) != SSH_OK)
        return lastError();
    m_connected = true;
    return success;
}

Status SshSession::verifyHostKey(const std::string& label, PromptBroker& prompts, Attempt& attempt)
{
    attempt.enter(HostStage::HostKey);
    ssh_key shown = nullptr;
    if (!m_known || ssh_get_server_publickey(m_session, &shown) != SSH_OK)
        return lastError();
    const std::unique_ptr<ssh_key_struct, void (*)(ssh_key)> owner(shown, ssh_key_free);
    const KnownHost::Verdict verdict = m_known->verdictOn(shown);
    if (verdict == KnownHost::Verdict::Known)
        return success;
    const UnknownHostKey key = describeKey(m_session, label);
    if (verdict == KnownHost::Verdict::Revoked)
        return attempt.blame("ssh-host-key-revoked", fail("the host key is revoked: %1 %2", key.type, key.fingerprint));
    if (verdict == KnownHost::Verdict::Changed)
        return attempt.blame("ssh-host-key-changed", fail("the host key has changed: %1 %2 is not the one in %3",
                                                          key.type, key.fingerprint, m_known->file()));
    // libssh passes an unknown key under "StrictHostKeyChecking no", and has no other way to tell of that setting.
    const bool lenient = m_settings.values.empty()
                             ? ssh_session_is_known_server(m_session) == SSH_KNOWN_HOSTS_OK
                             : has(std::array{"false", "accept-new"}, m_settings["stricthostkeychecking"]);
    if (!lenient && !prompts.trust(key, attempt.stop()))
        return attempt.blame("ssh-host-key-unknown",
                             fail("the host key is unknown and was not accepted: %1 %2", key.type, key.fingerprint));
    m_known->remember(shown);
    return success;
}

} // namespace ringside
