#pragma once

#include "core/analyse/flow_pairing.h"

#include <functional>

namespace ringside {

// Finds the ports and paths that fail or are slow. A flow tells nothing of which end is at fault, so a port is blamed
// only when it does badly again with two partners that are known to be good.

struct PortSearchSettings {
    bool speeds = true; // or only probes
    bool allPairs = false;
    double tolerance = 0.2;
};

struct FlowRound {
    Flows flows;
    int round = 0;
    FlowRole role = FlowRole::Together;
    bool oneAtATime = false;
    bool onlyProbes = false;
};

// Gives a result for each flow, or none when the run is cancelled.
using MeasureFlows = std::function<FlowResults(const FlowRound& round)>;

// A port's two directions are judged apart.
enum class SideState { Unproven, Good, Bad };

struct PortState {
    SideState sending = SideState::Unproven;
    SideState receiving = SideState::Unproven;
    std::optional<std::size_t> ownFault; // the flow that showed it
    std::vector<std::size_t> badFlows;   // from or to it
    bool slowInCompany = false;          // and good alone

    [[nodiscard]] bool isGood() const
    {
        return !ownFault && sending == SideState::Good && receiving == SideState::Good;
    }
    [[nodiscard]] bool isBad() const { return sending == SideState::Bad || receiving == SideState::Bad; }
};

struct PortSearch {
    FlowResults flows;
    FlowResults outdated; // from before a port turned bad
    std::vector<PortState> ports;
    std::vector<std::size_t> badPaths;       // the last flow of each that stayed bad, with no bad port to explain it
    std::vector<double> references;          // of each rail
    std::map<std::size_t, double> slowRails; // with what the other rails reach
    double togetherGBps = 0;                 // when ports are slower at once than one at a time
    int rounds = 0;
    bool noisy = false;
};

PortSearch searchPorts(const RailsMapped& map, const PortSearchSettings& settings, const MeasureFlows& measure);

// A good port may stop or slow down. If a flow that was good no longer is, the search begins again. `probes` are any
// that ran after the search, whose failures could have that reason too.
void repeatSearchIfChanged(PortSearch& search, const RailsMapped& map, const PortSearchSettings& settings,
                           const MeasureFlows& measure, FlowResults probes);

} // namespace ringside
