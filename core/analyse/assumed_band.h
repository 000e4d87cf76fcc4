#pragma once

#include "core/analyse/band.h"
#include "core/model/events.h"

namespace ringside {

// The band for a table of an imported log. Where the log does not tell how its GPUs are wired, it reaches from the
// slowest to the fastest way that such GPUs are sold, and its notes say so.
std::optional<Band> bandFor(const Sectioned& section, const std::string& collective, const std::string& algorithm);

} // namespace ringside
