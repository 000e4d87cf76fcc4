#pragma once

#include "core/base/files.h"
#include "core/config/hosts.h"

namespace ringside {

// What something that was dropped, pasted or named turns out to be.
struct Opening {
    enum class Kind { Run, Profile, Command, HostList, Logs };

    Kind kind = Kind::Logs;
    Hosts hosts;
    std::vector<Phrase> notes;
};

Opening classifyPaths(const std::vector<Path>& paths);
Opening classifyText(const std::string& text);

} // namespace ringside
