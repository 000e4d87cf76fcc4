#pragma once

#include "core/config/hosts.h"
#include <map>

// What libssh does not make of an ssh_config by itself. An empty `path` means the user's own file.
namespace ringside {

// A host's settings as the system's ssh reads them, by lower-case keyword.
struct SshSettings {
    std::multimap<std::string, std::string> values;

    [[nodiscard]] std::string operator[](const std::string& keyword) const;
    [[nodiscard]] Strings all(const std::string& keyword) const;
    // Those that libssh obeys, as a file for it.
    [[nodiscard]] std::string forLibssh(const std::string& alias) const;
};

Result<SshSettings> resolveWithSsh(const std::string& path, const HostSpec& host);
// Whether the files hold only settings that libssh reads as ssh does. That saves starting ssh once for every host.
bool libsshObeys(const std::string& path);
// Where there is no ssh: the file without the parts that libssh does not know.
std::string readableSshConfig(const std::string& path);

// The jump hosts that a proxy command stands for, first hop first. Empty when it does anything else.
Hosts jumpHostsOf(const std::string& proxyCommand);

struct CertifiedKey {
    std::string key;
    std::string certificate;
};
// Those that exist, among the host's IdentityFile and CertificateFile entries.
std::vector<CertifiedKey> certifiedKeys(const std::string& path, const std::string& host, const std::string& identity);

} // namespace ringside
