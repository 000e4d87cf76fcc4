#pragma once

// The ways in which a setting or a variable can make this machine or a host run code.

#include "core/base/files.h"
#include "core/config/profile.h"

namespace ringside {

// The parts of a setting's value, which is not the default, that the user must approve. `base` is the profile's folder.
using Runs = Strings (*)(const std::string& value, const Profile& profile, const Path& base);

Strings runsNothing(const std::string& value, const Profile& profile, const Path& base);
Strings runsAlways(const std::string& value, const Profile& profile, const Path& base);
Strings runsIfACommand(const std::string& value, const Profile& profile, const Path& base);
Strings runsIfNoKnownLauncher(const std::string& value, const Profile& profile, const Path& base);
Strings runsIfNoBenchmark(const std::string& value, const Profile& profile, const Path& base);
Strings runsIfItVariesCode(const std::string& value, const Profile& profile, const Path& base);
Strings runsWhatTheFileNames(const std::string& value, const Profile& profile, const Path& base);

Strings knownLaunchers();
bool loadsCode(std::string_view variable, std::string_view value);

} // namespace ringside
