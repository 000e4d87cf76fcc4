#pragma once

#include "tests/support/support.h"

namespace ringside::test {

// Builds tests/doubles/fake_perf.c against "openmpi" or "mpich", and gives the folder that holds it.
inline std::string buildPerf(const Scratch& scratch, const std::string& mpi)
{
    std::string folder = scratch / mpi;
    std::filesystem::create_directory(folder);
    const Finished built =
        run({"mpicc." + mpi, sourcePath("tests/doubles/fake_perf.c"), "-o", folder + "/all_reduce_perf"});
    EXPECT_EQ(built.status, 0) << built.err;
    return folder;
}

} // namespace ringside::test
