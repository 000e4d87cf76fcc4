// The libFuzzer entry, which tests/sanitize runs. FUZZ_TARGET names one of targets.h, and its seeds are written into
// the folder FUZZ_CORPUS.

#include "core/base/posix.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"

using namespace ringside;

extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t most);

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/)
{
    if (const Path corpus = environmentValue("FUZZ_CORPUS"); !corpus.empty())
        for (const std::string& seed : test::fuzzSeeds(RINGSIDE_SOURCE_DIR, environmentValue("FUZZ_TARGET")))
            std::ignore = writeFileAtomically(corpus / contentHash(seed), seed);
    return 0;
}

// Changes of single bytes seldom get past the syntax, so half of the changes are of values.
extern "C" std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t most, unsigned seed)
{
    std::mt19937 random(seed);
    if (random() % 2 == 0)
        return LLVMFuzzerMutate(data, size, most);
    return test::mutated({data, size}, random).copy(data, most);
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size)
{
    static const test::FuzzTarget target = test::fuzzTargets().at(environmentValue("FUZZ_TARGET"));
    target({data, size});
    return 0;
}
