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
        if (loadsCode(name, value))
            addOnce(commands, compose("%1=%2", name, value));
}

Strings commandsOf(const Profile& profile, const Path& base)
{
    Strings commands;
    for (const Setting& setting : allSettings())
        if (setting.runs != runsNothing && !setting.isDefault(profile))
            for (const std::string& command : setting.runs(setting.get(profile), profile, base))
                commands.push_back(compose("%1: %2", setting.key, command));
    addLoaders(profile.variables, commands);
    for (const HostSpec& host : profile.hosts)
        addLoaders(host.variables, commands);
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
    const Fd lock = library.lock();
    std::error_code ignored;
    // If it cannot be kept, the question comes again.
    std::ignore = writeFileAtomically(approvalsFile(library), readFile(approvalsFile(library)).valueOr("") + added);
    std::filesystem::permissions(approvalsFile(library),
                                 std::filesystem::perms::owner_read | std::filesystem::perms::owner_write, ignored);
}

} // namespace ringside
