#pragma once

// The YAML forms of profiles, host lists and presets. docs/reference.md describes them.

#include "core/base/files.h"
#include "core/config/profile.h"

namespace ringside {

inline constexpr int documentFormat = 1;

// Errors start with `source` and the line.
Result<Profile> parseProfile(const std::string& text, const std::string& source);
Result<Hosts> parseHostList(const std::string& text, const std::string& source);
Result<Preset> parsePreset(const std::string& text, const std::string& source);

// Writes only what differs from the defaults. What is unchanged from `previous`, a file's old text, keeps its
// comments, order and spelling, so that a diff shows the edit alone.
std::string profileAsYaml(const Profile& profile, const std::string& previous = {});
std::string hostListAsYaml(const Hosts& hosts);
std::string presetAsYaml(const Preset& preset);

Result<Profile> loadProfile(const Path& path);
Status saveProfile(const Profile& profile, const Path& path);

} // namespace ringside
