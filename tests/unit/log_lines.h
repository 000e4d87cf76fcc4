#pragma once

#include "tests/unit/explain.h"

namespace ringside::test {

inline std::string warn(const std::string& text, const std::string& host = "a", const char* file = "x.cc")
{
    return compose("%1:1:1 [0] %2:9 NCCL WARN %3\n", host, file, text);
}

inline std::string info(const std::string& text, const std::string& host = "a")
{
    return compose("%1:1:1 [0] NCCL INFO %2\n", host, text);
}

inline std::string initialised(const std::string& host, int rank, int ranks = 2)
{
    return info(compose("comm 0x1 rank %1 nranks %2 cudaDev 0 busId 1b000 - Init COMPLETE", rank, ranks), host);
}

inline Finding firstFinding(std::string_view log)
{
    return explain(log).findings.at(0);
}

} // namespace ringside::test
