#include "core/cluster/ssh_config.h"

#include "core/base/files.h"
#include "core/base/shell_words.h"
#include "core/cluster/stream.h"

#include <glob.h>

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

Result<std::string> askSsh(const std::string& path, const std::string& host)
{
    Strings command{"ssh", "-G", "--", host};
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

} // namespace

std::string readableSshConfig(const std::string& path, const std::string& host)
{
    const auto resolved = askSsh(path, host);
    return essentialsOf(
        resolved ? *resolved : readTextFile(path.empty() ? homeFolder() / ".ssh/config" : Path(path)).valueOr(""), 0);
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
