#include "core/config/transports.h"

#include "core/base/shell_words.h"

namespace ringside {
namespace {

Result<Strings> wordsOfTransport(std::string_view transport)
{
    const std::map<std::string_view, std::string_view> ready{{"kubectl", "kubectl exec -i {host} --"},
                                                             {"docker", "docker exec -i {host}"}};
    const auto commands = RS_TRY(splitShellCommands(ready.contains(transport) ? ready.at(transport) : transport));
    if (commands.size() != 1 || !contains(join(commands.front(), " "), "{host}"))
        return fail("'%1' is none of ssh, system-ssh, slurm, kubectl and docker, nor one command with {host} in it",
                    excerpt(transport));
    return commands.front();
}

Strings systemSsh(const Profile& profile, const HostSpec& host)
{
    // It runs in the background, where it could not ask on the terminal.
    Strings words{"ssh", "-T", "-o", "BatchMode=yes"};
    for (const auto& [option, value] : {std::pair<const char*, std::string>("-F", profile.access.sshConfig),
                                        {"-J", profile.access.jump},
                                        {"-l", host.user},
                                        {"-p", host.port == 0 ? "" : std::to_string(host.port)},
                                        {"-o", host.address.empty() ? "" : "HostName=" + host.address}})
        if (!value.empty())
            words.insert(words.end(), {option, value});
    words.insert(words.end(), {"--", host.name, "exec sh"});
    return words;
}

} // namespace

Status checkTransport(std::string_view transport)
{
    if (!has(std::array{"ssh", "system-ssh", "slurm"}, transport))
        RS_TRY(wordsOfTransport(transport));
    return success;
}

Result<Strings> transportCommand(const Profile& profile, const HostSpec& host)
{
    if (profile.access.transport == "system-ssh")
        return systemSsh(profile, host);
    Strings words = RS_TRY(wordsOfTransport(profile.access.transport));
    for (std::string& word : words)
        word = replaceAll(word, "{host}", host.address.empty() ? host.name : host.address);
    words.emplace_back("sh");
    return words;
}

} // namespace ringside
