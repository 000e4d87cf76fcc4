#pragma once

#include "core/base/files.h"

#include <libssh/libssh.h>
#include <memory>

namespace ringside {

// What the known-hosts files say of one host. libssh's own check reads one file, skips @revoked and has no alias.
class KnownHost {
public:
    enum class Verdict { Known, Unknown, Changed, Revoked };

    // `names` are as the files spell them, such as "[node1]:2222". A key under a later one counts only if it matches.
    // A new key goes into the first file.
    KnownHost(Strings names, std::vector<Path> files, const Path& revokedKeys);

    // Those of its known keys first, or the server might show another. Empty when none is known.
    [[nodiscard]] std::string keyTypesToAskFor() const;
    [[nodiscard]] Verdict verdictOn(ssh_key key) const;
    // If the file is read-only, the question comes again next time.
    void remember(ssh_key key) const;
    [[nodiscard]] std::string file() const { return m_files.empty() ? "" : m_files.front().string(); }

private:
    using Entry = std::shared_ptr<ssh_knownhosts_entry>;

    Strings m_names;
    std::vector<Path> m_files;
    std::vector<Entry> m_own;
    std::vector<Entry> m_underOtherNames;
    std::vector<Entry> m_revoked;
};

} // namespace ringside
