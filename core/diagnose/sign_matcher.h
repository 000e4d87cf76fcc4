#pragma once

#include "core/diagnose/causes.h"

namespace ringside {

struct SignMatch {
    const Cause* cause = nullptr;
    const Sign* sign = nullptr;
};

// Tries every sign of every cause on a line, in one pass.
std::vector<SignMatch> matchSigns(std::string_view line);

struct Captures {
    Strings groups;
    std::string host;       // the group of that name: the host at fault
    std::vector<int> ranks; // the group of that name, such as 1,4-6
    std::string peer;       // the other end of a connection, where the line names it
};
Captures capturesOf(const Sign& sign, std::string_view line);

} // namespace ringside
