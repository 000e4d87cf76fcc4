#include "core/cluster/known_hosts.h"

#include "core/base/posix.h"

#include <fcntl.h>
#include <mutex>
#include <sys/stat.h>

namespace ringside {
namespace {

void addIfItMatches(const std::string& name, const std::string& line,
                    std::vector<std::shared_ptr<ssh_knownhosts_entry>>& entries)
{
    ssh_knownhosts_entry* entry = nullptr;
    if (ssh_known_hosts_parse_line(name.c_str(), replaceAll(line, "\t", " ").c_str(), &entry) == SSH_OK)
        entries.emplace_back(entry, ssh_knownhosts_entry_free);
}

Strings linesOf(const Path& file)
{
    return splitWords(readFile(file, 256 * mebibyte).valueOr(""), "\r\n");
}

} // namespace

KnownHost::KnownHost(Strings names, std::vector<Path> files, const Path& revokedKeys)
    : m_names(std::move(names)), m_files(std::move(files))
{
    constexpr std::string_view revoked = "@revoked";
    for (const Path& file : m_files) {
        for (const std::string& line : linesOf(file)) {
            for (const std::string& name : m_names) {
                if (line.starts_with(revoked))
                    addIfItMatches(name, std::string(trim(line.substr(revoked.size()))), m_revoked);
                else if (!line.starts_with('@') && !line.starts_with('#'))
                    addIfItMatches(name, line, name == m_names.front() ? m_own : m_underOtherNames);
            }
        }
    }
    for (const std::string& line : linesOf(revokedKeys))
        addIfItMatches("any", "* " + line, m_revoked);
}

std::string KnownHost::keyTypesToAskFor() const
{
    Strings types;
    for (const Entry& entry : m_own)
        addOnce(types, std::string(ssh_key_type_to_char(ssh_key_type(entry->publickey))));
    if (types.empty())
        return {};
    for (const char* usual :
         {"ssh-ed25519", "ecdsa-sha2-nistp256", "ecdsa-sha2-nistp384", "ecdsa-sha2-nistp521", "ssh-rsa"})
        addOnce(types, usual);
    return replaceAll(join(types, ","), "ssh-rsa", "rsa-sha2-512,rsa-sha2-256");
}

KnownHost::Verdict KnownHost::verdictOn(ssh_key key) const
{
    const auto among = [&](const std::vector<Entry>& entries) {
        return std::ranges::any_of(
            entries, [&](const Entry& entry) { return ssh_key_cmp(entry->publickey, key, SSH_KEY_CMP_PUBLIC) == 0; });
    };
    if (among(m_revoked))
        return Verdict::Revoked;
    if (among(m_own) || (m_own.empty() && among(m_underOtherNames)))
        return Verdict::Known;
    return m_own.empty() ? Verdict::Unknown : Verdict::Changed;
}

void KnownHost::remember(ssh_key key) const
{
    static std::mutex appending;
    const std::scoped_lock lock(appending);
    char* text = nullptr;
    if (m_files.empty() || ssh_pki_export_pubkey_base64(key, &text) != SSH_OK)
        return;
    const std::string before = readFile(m_files.front(), 256 * mebibyte).valueOr("");
    mkdir(m_files.front().parent_path().c_str(), 0700);
    const Fd file(open(m_files.front().c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600));
    std::ignore = writeAll(file.get(), compose("%1%2 %3 %4\n", before.empty() || before.ends_with('\n') ? "" : "\n",
                                               m_names.front(), ssh_key_type_to_char(ssh_key_type(key)), text));
    ssh_string_free_char(text);
}

} // namespace ringside
