#pragma once

#include "core/base/posix.h"

namespace ringside {

// One row of resources/variables.tsv.
struct KnownVariable {
    std::string name;
    std::string kind; // int, text, list, or the words it takes, joined by |
    std::string fallback;
    int since = 0; // NCCL version codes; 0 is unknown or never
    int removed = 0;
    bool mustMatch = false; // across ranks
    std::string meaning;    // empty for a name that NCCL reads but nobody documents
};

const std::vector<KnownVariable>& catalogue();
const KnownVariable* findVariable(std::string_view name);

// What is likely wrong with a setting. `ncclVersion` is 0 when unknown.
std::optional<Phrase> doubtAbout(const std::string& name, const std::string& value, int ncclVersion = 0);

} // namespace ringside
