#pragma once

#include "core/model/finding.h"
#include "core/model/rail_events.h"
#include "core/run/run_state.h"

namespace ringside {

// Holds each layer against the one under it. Fills in what it kept, and gives a finding for each step that loses.
Findings judgeLayers(std::vector<LayerResult>& layers, double tolerance);

// For a result below the band, on hosts that Ringside can reach again.
bool offersLadder(const RunState& run, const Finding& finding);

Phrase titleOfLayer(Layer layer);

} // namespace ringside
