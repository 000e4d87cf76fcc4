#include "core/config/trust.h"

#include "core/config/settings.h"

namespace ringside {
namespace {

Path approvalsFile(const Library& library)
{
    return library.configFolder() / "approved-commands";
}

void addLoaders(const Variables& variables, Strings& commands)
{
    for (const auto& [name, value] : variables)
        if (has(std::array{"LD_PRELOAD", "LD_AUDIT", "BASH_ENV", "ENV", "PATH"}, name))
            addOnce(commands, compose("%1=%2", name, value));
}

Strings commandsOf(const Profile& profile, const Path& base)
{
    Strings commands;
    for (const char* key :
         {"transport", "setup", "slurm_options", "tool_path", "tool_test", "tool_args", "launcher", "launcher_args"}) {
        const std::string value = findSetting(key)->get(profile);
        const bool known = key == std::string("transport") ? !contains(value, "{host}")
                           : key == std::string("launcher") || key == std::string("tool_test") ? !contains(value, "/")
                                                                                               : value.empty();
        if (!known)
            commands.push_back(compose("%1: %2", key, value));
    }
    addLoaders(profile.variables, commands);
    for (const HostSpec& host : profile.hosts)
        addLoaders(host.variables, commands);
    if (containsIgnoringCase(profile.vary, "ld_preload") || containsIgnoringCase(profile.vary, "ld_audit"))
        commands.push_back("vary: " + profile.vary);
    const std::string config =
        profile.sshConfig.empty() ? "" : readTextFile(base / expandHome(profile.sshConfig)).valueOr("");
    for (const std::string& line : splitWords(config, "\n")) {
        const std::string keyword = lower(line.substr(0, line.find_first_of(" \t=")));
        if (keyword.ends_with("command") || keyword.ends_with("provider") || keyword == "include" ||
            (keyword == "match" && containsIgnoringCase(line, "exec")))
            commands.push_back("ssh_config: " + line);
    }
    return commands;
}

} // namespace

Strings unapprovedCommands(const Library& library, const Profile& profile, const Path& base)
{
    const Strings approved = splitWords(readFile(approvalsFile(library)).valueOr(""));
    Strings commands = commandsOf(profile, base);
    std::erase_if(commands, [&](const std::string& command) { return has(approved, toHex(command)); });
    return commands;
}

// Whole and in hexadecimal, one a line: a short hash could be matched by another command.
void approveCommands(const Library& library, const Profile& profile, const Path& base)
{
    std::string added;
    for (const std::string& command : unapprovedCommands(library, profile, base))
        added += toHex(command) + "\n";
    if (added.empty())
        return;
    std::error_code ignored;
    std::filesystem::create_directories(library.configFolder(), ignored);
    // If it cannot be kept, the question comes again.
    std::ignore = writeFileAtomically(approvalsFile(library), readFile(approvalsFile(library)).valueOr("") + added);
    std::filesystem::permissions(approvalsFile(library),
                                 std::filesystem::perms::owner_read | std::filesystem::perms::owner_write, ignored);
}

} // namespace ringside
