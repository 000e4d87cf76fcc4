#include "core/config/transports.h"

#include "core/base/shell_words.h"

namespace ringside {
namespace {

#define RS_CLUSTER_ENTRY(kind, name, scheduled) {name, scheduled},
const std::map<std::string_view, bool> scheduledByName{RINGSIDE_CLUSTERS(RS_CLUSTER_ENTRY)};

Result<Strings> wordsOfTransport(std::string_view transport)
{
    const auto commands = RS_TRY(splitShellCommands(transport == "docker" ? "docker exec -i {host}" : transport));
    if (commands.size() != 1 || !contains(join(commands.front(), " "), "{host}"))
        return fail("'%1' is none of %2, nor one command with {host} in it", excerpt(transport),
                    join(transportNames(), ", "));
    return commands.front();
}

Strings systemSsh(const Profile& profile, const HostSpec& host)
{
    // It runs in the background, where it could not ask on the terminal.
    Strings words{"ssh", "-T", "-o", "BatchMode=yes"};
    for (const auto& [option, value] : {std::pair<const char*, std::string>("-F", profile.access.sshConfig),
                                        {"-J", profile.access.jump.empty() ? host.jump : profile.access.jump},
                                        {"-i", host.key},
                                        {"-l", host.user},
                                        {"-p", host.port == 0 ? "" : std::to_string(host.port)},
                                        {"-o", host.address.empty() ? "" : "HostName=" + host.address}})
        if (!value.empty())
            words.insert(words.end(), {option, value});
    words.insert(words.end(), {"--", host.name, "exec sh"});
    return words;
}

} // namespace

Strings transportNames()
{
    return {RINGSIDE_CLUSTERS(RS_ENUM_NAME) "system-ssh", "docker"};
}

bool usesScheduler(const Profile& profile)
{
    const auto found = scheduledByName.find(profile.access.transport);
    return found != scheduledByName.end() && found->second;
}

Status checkTransport(std::string_view transport)
{
    if (!has(transportNames(), transport))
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
