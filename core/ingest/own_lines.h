#pragma once

#include "core/model/events.h"
#include "core/model/observation.h"

namespace ringside {

// The lines that the desk adds to its ranks' logs, so that the logs alone lead to the run's verdict.

inline constexpr std::string_view ownLineStart = "RINGSIDE INFO ";

// Whose log it is.
std::string headingLine(const Part& rank);
// Whose address it is.
struct PlacedAddress {
    std::string address;
    std::string host;
};
std::string addressLine(const PlacedAddress& placed);
// What the agents saw.
std::string observationLine(const Observation& observation);
// Nothing after these two is evidence.
std::string endingLine(RunStatus status);
inline constexpr std::string_view echoesLine = "RINGSIDE INFO from here on the launcher only echoes its ranks";

using OwnLine = std::variant<std::monostate, Part, Observation, RunStatus, PlacedAddress>;
OwnLine readOwnLine(std::string_view line);

} // namespace ringside
