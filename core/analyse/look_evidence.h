#pragma once

#include "core/base/statistics.h"

#include <optional>
#include <utility>
#include <vector>

namespace ringside {

// What a series of pair tests says about each part. It only judges; PairSearch plans.

using PartPair = std::pair<std::size_t, std::size_t>; // the lower number first

// One test of two parts.
struct Look {
    PartPair pair;
    double rate = 0; // the mean; zero when it failed
    double peak = 0;
};

enum class Standing { Open, Good, Slow, Failing, Unsteady, Excluded };

struct LookRules {
    bool allPairs = false;
    double tolerance = 0.2; // the share below the reference that still passes
    double floor = 0;       // a rate that no pair may fall below
    double possible = 0;    // from this rate on, no pair could be much faster; 0 when unknown
};

struct Assessment {
    struct Part {
        Standing standing = Standing::Open;
        bool sound = false;   // it has passed, and falls short with at most one other such part
        bool trusted = false; // to judge others by, since it keeps passing
        int passes = 0;
        // A pair whose repeat would tell a part that changes from a path that is bad.
        std::optional<PartPair> repeat;
    };

    double reference = 0; // what sound pairs reach
    double bar = 0;
    std::vector<Part> parts;
    std::vector<PartPair> badPaths; // between parts that are good with others
};

// `excluded` parts are known to be bad by other means, and their looks count against nobody. `doubts` asks that many
// more passes of a part.
Assessment assessLooks(const std::vector<Look>& looks, const LookRules& rules, const std::vector<bool>& excluded,
                       const std::vector<int>& doubts);

} // namespace ringside
