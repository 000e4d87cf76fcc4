// The libFuzzer entry. FUZZ_TARGET names one of targets.h; docs/installing.md has the commands.

#include "tests/fuzz/targets.h"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    static const auto target = ringside::test::fuzzTargets.at(ringside::environmentValue("FUZZ_TARGET"));
    target({data, size});
    return 0;
}
