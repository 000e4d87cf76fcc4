#pragma once

#include "core/base/phrase.h"
#include "core/model/row.h"

namespace ringside {

// A median hides a fault that began late in a run of many cycles.

struct CycleRate {
    std::uint64_t cycle = 0;
    std::optional<double> atSeconds;
    double rate = 0;
};

struct Stretch {
    double rate = 0; // its median
    Phrase when;     // "from cycle 12 on, 3.2 s into the run"; empty when it is the whole run
};

// The best rate of each cycle, in order.
std::vector<CycleRate> ratesByCycle(const std::vector<const Row*>& rows, double (*rateOf)(const Row&));
// The longest time that the rate stayed below `least`, if that was more than a hiccup.
std::optional<Stretch> stretchBelow(const std::vector<CycleRate>& cycles, double least);

} // namespace ringside
