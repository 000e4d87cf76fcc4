#pragma once

// Command lines, in and out.

#include "core/config/profile.h"

namespace ringside {

struct ImportedCommand {
    Profile profile;
    std::vector<Phrase> notes; // what could not be carried over
};

// Reads a line, a script or a Kubernetes manifest that starts nccl-tests or OSU, or an nccl.conf. Nothing in it is run.
Result<ImportedCommand> importCommand(std::string_view text);

std::string ringsideCommand(const Profile& profile);
Strings ncclTestsOptions(const Profile& profile);
// Removes OSU's -d option, and gives its value if it was there.
std::optional<std::string> dropAccelerator(Strings& arguments);

} // namespace ringside
