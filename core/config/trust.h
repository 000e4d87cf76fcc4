#pragma once

#include "core/config/library.h"

namespace ringside {

// What the profile would have run, here or on the hosts, beyond Ringside itself, and that this user has not yet
// typed or approved. `base` is the folder of its file.
Strings unapprovedCommands(const Library& library, const Profile& profile, const Path& base);
void approveCommands(const Library& library, const Profile& profile, const Path& base);

} // namespace ringside
