#pragma once

#include "core/protocol/messages.h"

namespace ringside {

// Runs the desk's programs until SIGTERM or the supervisor's end, then kills all that descend from them, however they
// detached, and removes the folders. `pending` holds orders that were read with the first.
Status servePrograms(const OpenScratch& order, int controlFd, std::string pending);
// What a launcher runs in place of rsh.
int askForRemoteShell(const Strings& arguments);

} // namespace ringside
