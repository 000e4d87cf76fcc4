#pragma once

#include "core/config/profile.h"

namespace ringside {

// A flag of nccl-tests that is no setting of Ringside's.
struct TestFlag {
    std::string letter;
    std::string word;
    std::string help;
};

const std::vector<TestFlag>& otherTestFlags();
// Null when it is none of those.
const TestFlag* findTestFlag(std::string_view flag);

struct TestFlags {
    Status apply(Profile& profile, const std::string& flag, const std::string& value);

    int gpusPerProcess = 0; // 0 unless given
    std::vector<Phrase> notes;
    std::vector<Phrase> refusals; // of values that would change what is measured, each with its equivalent
};

} // namespace ringside
