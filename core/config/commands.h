#pragma once

// Command lines, in and out.

#include "core/config/profile.h"

namespace ringside {

struct ImportedCommand {
    Profile profile;
    std::vector<Phrase> notes; // what could not be carried over
};

// Reads a pasted mpirun, mpiexec or srun line for nccl-tests or OSU, or a bare one. Nothing in it is run.
Result<ImportedCommand> importCommand(std::string_view text);

std::string ringsideCommand(const Profile& profile);
Strings ncclTestsOptions(const Profile& profile);
// Removes OSU's -d option, and gives its value if it was there.
std::optional<std::string> dropAccelerator(Strings& arguments);

} // namespace ringside
