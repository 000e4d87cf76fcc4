#pragma once

#include "core/config/hosts.h"

// What libssh does not make of an ssh_config by itself. An empty `path` means the user's own file.
namespace ringside {

// For a file that libssh refuses: the host's settings as the system's ssh reads them, or else the file without the
// parts that libssh does not know.
std::string readableSshConfig(const std::string& path, const std::string& host);

// The jump hosts that a proxy command stands for, first hop first. Empty when it does anything else.
Hosts jumpHostsOf(const std::string& proxyCommand);

struct CertifiedKey {
    std::string key;
    std::string certificate;
};
// Those that exist, among the host's IdentityFile and CertificateFile entries.
std::vector<CertifiedKey> certifiedKeys(const std::string& path, const std::string& host, const std::string& identity);

} // namespace ringside
