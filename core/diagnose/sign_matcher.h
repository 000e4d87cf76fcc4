#pragma once

#include "core/diagnose/causes.h"

namespace ringside {

struct SignMatch {
    const Cause* cause = nullptr;
    const Sign* sign = nullptr;
};

// Every reading of a line: by the signs of all causes, and by those of the component that wrote it. A catch-all is
// left out where something says more.
std::vector<SignMatch> matchSigns(std::string_view line);

struct Captures {
    Strings groups;         // for a component's sign, the message and the component's name come first
    std::string host;       // the group of that name: the host at fault
    std::vector<int> ranks; // the group of that name, such as 1,4-6
    std::string peer;       // the other end of a connection, where the line names it
};

Captures capturesOf(const Sign& sign, std::string_view line);
// The line up to where the sign matches.
std::string_view textBefore(const Sign& sign, std::string_view line);

// "CLASS\tID". The class is cause, consequence or harmless; `component` when only its writer is known; or unknown.
std::string classOfLine(std::string_view line);

} // namespace ringside
