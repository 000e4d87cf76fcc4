#pragma once

#include "core/config/code_loading.h"
#include "core/config/profile.h"

#include <functional>

namespace ringside {

// One setting of a profile as text. The YAML key, the option, the window's field and "copy as command" all use it.
struct Setting {
    std::string key;
    std::string flags; // "-b,--min-bytes,--minbytes"; the long ones are YAML keys too
    std::string valueName;
    std::string help;
    std::string label;   // of its field in the form; empty when it has a control of its own
    std::string heading; // of its group there
    Strings choices;
    Runs runs = runsNothing;
    std::function<std::string&(Profile&)> text; // for redaction; empty unless the setting is free text
    bool identifying = false;
    std::function<Status(Profile&, std::string_view)> set;
    std::function<std::string(const Profile&)> get;

    [[nodiscard]] std::string flag() const { return flags.substr(0, flags.find(',')); }
    // Its option takes no value, though --name=0 turns it off.
    [[nodiscard]] bool isFlag() const { return valueName.empty(); }
    [[nodiscard]] bool isDefault(const Profile& profile) const { return get(profile) == get(Profile()); }
};

// Variables are not among them: they are a map.
const std::vector<Setting>& allSettings();
// Ignores case, and takes - for _. Null when there is none.
const Setting* findSetting(std::string_view key);
const Setting* findSettingByFlag(std::string_view flag);
std::string normalizeKey(std::string_view key);

} // namespace ringside
