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
    Phrase when; // if it was below for only a part of the run, whose plateau is then the one given
    const Sectioned* section = nullptr; // in the run, for an imported log
};

// Empty where the hardware is unknown.
std::vector<Expectation> expectationsOf(const RunState& run);
// What a floor is held against, in GB/s; 0 without results.
double plateauOfFirstTest(const RunState& run);
// From which the curve should be level.
std::uint64_t sizeNeededFor(const Band& band, int ranks);
// Those that the profile itself asks of a test.
Strings gatesAskedBy(const Profile& profile);
// A test that passed with nothing to hold its bandwidth against: no band at its sizes, no floor and no baseline.
bool passedWithBandwidthUnjudged(const RunState& run);
// Holds the results to the profile's thresholds and to the band.
void judgeBandwidth(const RunState& run, Concluded& result);

} // namespace ringside
