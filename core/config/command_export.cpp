#include "core/base/shell_words.h"
#include "core/config/commands.h"
#include "core/config/settings.h"

namespace ringside {

Strings ncclTestsOptions(const Profile& profile)
{
    const std::map<std::string, int> numbered{{"average", static_cast<int>(profile.ranks.average)},
                                              {"register", static_cast<int>(profile.sweep.registration)},
                                              {"per_iteration", 1},
                                              {"root", profile.sweep.root}};
    Strings words;
    for (const Setting& setting : allSettings()) {
        if (setting.flag().size() != 2 || setting.isDefault(profile))
            continue;
        const std::string value =
            numbered.contains(setting.key) ? std::to_string(numbered.at(setting.key)) : setting.get(profile);
        // nccl-tests takes one type and one operation, or all of them.
        words.insert(words.end(), {setting.flag(), contains(value, ",") ? "all" : value});
    }
    return words;
}

std::string ringsideCommand(const Profile& profile)
{
    Strings words{"ringside", "run"};
    for (const Setting& setting : allSettings()) {
        if (setting.isDefault(profile) || setting.key == "description")
            continue;
        if (const std::string value = setting.get(profile); value.starts_with('-') || setting.isFlag())
            words.push_back(compose("%1=%2", setting.flag(), value));
        else
            words.insert(words.end(), {setting.flag(), value});
    }
    for (const auto& [name, value] : profile.variables)
        words.insert(words.end(), {"-x", compose("%1=%2", name, value)});
    return shellJoin(words);
}

} // namespace ringside
