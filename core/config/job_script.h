#pragma once

#include "core/config/hosts.h"

namespace ringside {

// The command of a script or a manifest that starts a benchmark, and what surrounds it.
struct JobScript {
    Strings words;
    Strings exported;   // NAME=VALUE
    Strings directives; // the words of its #SBATCH lines
    int workers = 0;    // of a manifest
    int slotsPerWorker = 0;
    std::vector<Phrase> notes;
};

bool isBenchmarkProgram(const std::string& word);
// Nothing in the text is run. Without such a command, `words` is empty.
Result<JobScript> readJobScript(const std::string& text);
Result<JobScript> readJobManifest(const std::string& text);

} // namespace ringside
