#pragma once

#include "core/analyse/band.h"
#include "core/run/run_state.h"

namespace ringside {

enum class Fit { Within, Below, Above, TooSmall };
constexpr auto enumNames(Fit)
{
    return std::array{"within", "below", "above", "sizes-too-small"};
}

// One collective's plateau beside what the hardware should give.
struct Expectation {
    std::string collective;
    std::uint64_t sizeBytes = 0;
    double plateauGBps = 0;
    std::uint64_t sizeNeeded = 0; // for the curve to level off
    Band band;
    Fit fit = Fit::Within;
};

// Empty where the hardware is unknown.
std::vector<Expectation> expectationsOf(const RunState& run);
// Plateaus below their band, and results that miss the profile's own thresholds.
Findings judgeBandwidth(const RunState& run);

} // namespace ringside
