#include "core/cluster/ssh_config.h"

#include "core/base/files.h"
#include "core/base/shell_words.h"
#include "core/cluster/stream.h"

#include <glob.h>
#include <span>

namespace ringside {
namespace {

constexpr std::array essentials{"host",
                                "hostname",
                                "user",
                                "port",
                                "identityfile",
                                "identityagent",
                                "proxycommand",
                                "proxyjump",
                                "userknownhostsfile",
                                "globalknownhostsfile",
                                "stricthostkeychecking"};

Result<std::string> askSsh(const std::string& path, const std::string& host, const Strings& options = {})
{
    Strings command{"ssh", "-G", "--", host};
    command.insert(command.begin() + 1, options.begin(), options.end());
    if (!path.empty())
        command.insert(command.begin() + 1, {"-F", path});
    return outputOf(*RS_TRY(startLocalProgram(command)), 10, {});
}

Strings includedFiles(const std::string& pattern)
{
    glob_t found{};
    glob((homeFolder() / ".ssh" / expandHome(pattern)).c_str(), 0, nullptr, &found);
    Strings files(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    return files;
}

bool libsshKnowsMatch(const Strings& words)
{
    for (std::size_t i = 1; i < words.size(); ++i) {
        const std::string criterion = lower(words[i].substr(words[i].starts_with('!') ? 1 : 0));
        if (has(std::array{"host", "originalhost", "user", "localuser"}, criterion))
            ++i;
        else if (!has(std::array{"all", "canonical", "final"}, criterion))
            return false;
    }
    return true;
}

std::string essentialsOf(const std::string& config, int depth)
{
    std::string kept;
    for (const std::string& line : splitWords(config, "\n")) {
        const Strings words = splitWords(line, " \t=");
        const std::string keyword = words.size() < 2 ? "" : lower(words.front());
        if (keyword == "match")
            kept += (libsshKnowsMatch(words) ? line : "Host ringside.invalid") + "\n";
        else if (has(essentials, keyword))
            kept += line + "\n";
        for (std::size_t i = 1; keyword == "include" && depth < 8 && i < words.size(); ++i)
            for (const std::string& file : includedFiles(words[i]))
                kept += essentialsOf(readTextFile(file).valueOr(""), depth + 1);
    }
    return kept;
}

bool isPlain(const Path& file, int depth)
{
    constexpr std::array alike{"host",
                               "hostname",
                               "user",
                               "port",
                               "identityfile",
                               "userknownhostsfile",
                               "sendenv",
                               "hashknownhosts",
                               "gssapiauthentication",
                               "forwardagent",
                               "forwardx11",
                               "addkeystoagent",
                               "serveraliveinterval",
                               "serveralivecountmax"};
    for (const std::string& line : splitWords(readTextFile(file).valueOr(""), "\n")) {
        const Strings words = splitWords(line, " \t=");
        if (line.front() == '#' || words.size() < 2)
            continue;
        const std::string keyword = lower(words.front());
        if (keyword == "include") {
            for (const std::string& pattern : std::span(words).subspan(1))
                if (depth == 8 || !std::ranges::all_of(includedFiles(pattern),
                                                       [&](const std::string& one) { return isPlain(one, depth + 1); }))
                    return false;
        } else if (!has(alike, keyword) || contains(line, "%") || contains(line, "$") ||
                   (keyword == "userknownhostsfile" && words.size() > 2) ||
                   (keyword == "hostname" && contains(line, "_"))) {
            return false;
        }
    }
    return true;
}

} // namespace

std::string SshSettings::operator[](const std::string& keyword) const
{
    return values.contains(keyword) ? values.lower_bound(keyword)->second : "";
}

Strings SshSettings::all(const std::string& keyword) const
{
    Strings found;
    for (auto entry = values.lower_bound(keyword); entry != values.upper_bound(keyword); ++entry)
        found.push_back(entry->second);
    return found;
}

std::string SshSettings::forLibssh(const std::string& alias) const
{
    const std::string keyAlias = values.contains("hostkeyalias") ? (*this)["hostkeyalias"] : alias;
    std::string config;
    for (const auto& [keyword, value] : values) {
        // libssh lacks these tokens.
        std::string expanded = replaceAll(value, "%%", "\n");
        for (const auto& [token, meaning] : {std::pair("%n", alias), {"%k", keyAlias}})
            expanded = replaceAll(expanded, token, meaning);
        expanded = replaceAll(expanded, "\n", "%%");
        if (keyword == "identityfile" || keyword == "identityagent")
            config += compose("%1 \"%2\"\n", keyword, expanded);
        else if (has(std::array{"user", "port", "proxycommand", "proxyjump", "ciphers", "macs", "kexalgorithms",
                                "compression"},
                     keyword))
            config += compose("%1 %2\n", keyword, expanded);
    }
    return config;
}

Result<SshSettings> resolveWithSsh(const std::string& path, const HostSpec& host)
{
    Strings options;
    for (const auto& [option, value] : {std::pair("User=", host.user),
                                        {"Port=", host.port == 0 ? "" : std::to_string(host.port)},
                                        {"HostName=", host.address},
                                        {"IdentityFile=", host.key.empty() ? "" : compose("\"%1\"", host.key)}})
        if (!value.empty())
            options.push_back(compose("-o%1%2", option, value));
    SshSettings settings;
    for (const std::string& line : splitWords(RS_TRY(askSsh(path, host.name, options)), "\n"))
        if (const std::size_t space = line.find(' '); space != std::string::npos)
            settings.values.emplace(line.substr(0, space), line.substr(space + 1));
    return settings.values.contains("hostname") ? Result<SshSettings>(settings) : fail("ssh -G gave no settings");
}

bool libsshObeys(const std::string& path)
{
    return path.empty() ? isPlain(homeFolder() / ".ssh/config", 0) && isPlain("/etc/ssh/ssh_config", 0)
                        : isPlain(path, 0);
}

std::string readableSshConfig(const std::string& path)
{
    return essentialsOf(readTextFile(path.empty() ? homeFolder() / ".ssh/config" : Path(path)).valueOr(""), 0);
}

Hosts jumpHostsOf(const std::string& proxyCommand)
{
    const std::vector<Strings> commands = splitShellCommands(proxyCommand).valueOr({});
    if (commands.size() != 1 || commands[0].empty() || Path(commands[0][0]).filename() != "ssh")
        return {};
    std::map<std::string, std::string> options;
    const Strings& words = commands[0];
    for (std::size_t i = 1; i < words.size(); ++i) {
        if (has(std::array{"-l", "-p", "-J", "-W"}, words[i]) && i + 1 < words.size()) {
            options[words[i]] = words[i + 1];
            ++i;
        } else if (words[i] != "-q" && (words[i].starts_with('-') || !options.emplace("host", words[i]).second)) {
            return {};
        }
    }
    Hosts named = parseHostLine(options["host"]).valueOr({});
    Hosts others = parseHostLine(options["-J"]).valueOr({});
    if (named.size() != 1 || (options["-W"] != "%h:%p" && options["-W"] != "[%h]:%p") ||
        others.empty() != options["-J"].empty())
        return {};
    named[0].user = options["-l"].empty() ? named[0].user : options["-l"];
    named[0].port = static_cast<int>(parseInteger(options["-p"]).value_or(named[0].port));
    // libssh writes "ProxyJump a,b" as "ssh -J b -W '[%h]:%p' a", which to ssh would mean b first.
    others.insert(contains(proxyCommand, "'[%h]:%p'") ? others.begin() : others.end(), named[0]);
    return others;
}

std::vector<CertifiedKey> certifiedKeys(const std::string& path, const std::string& host, const std::string& identity)
{
    Strings keys{expandHome(replaceAll(identity, "%d", "~/.ssh"))};
    Strings certificates;
    for (const std::string& line : splitWords(askSsh(path, host).valueOr(""), "\n")) {
        const std::string file = expandHome(replaceAll(line.substr(line.find(' ') + 1), "%d", "~"));
        if (line.starts_with("identityfile "))
            addOnce(keys, file);
        else if (line.starts_with("certificatefile "))
            certificates.push_back(file);
    }
    std::erase_if(keys, [](const std::string& key) { return !pathExists(key); });
    std::vector<CertifiedKey> found;
    for (const std::string& key : keys) {
        Strings own = certificates;
        addOnce(own, key + "-cert.pub");
        for (const std::string& certificate : own)
            if (pathExists(certificate))
                found.push_back({key, certificate});
    }
    return found;
}

} // namespace ringside
