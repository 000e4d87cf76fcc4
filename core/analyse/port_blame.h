#pragma once

#include "core/analyse/port_search.h"
#include "core/model/finding.h"
#include "core/model/verdicts.h"

namespace ringside {

// From a search to findings, and a verdict on each port.

struct PortBlame {
    Findings findings;
    RailsJudged judged;
};

// `setups` are those of the ports that opened.
PortBlame blamePorts(const RailsMapped& map, const PortSearch& search, const std::map<std::size_t, PortSetup>& setups);

// Rails that are not joined are a property. Joined ones, between which only some paths work, are a fault.
void judgeCrossRail(const RailsMapped& map, const FlowResults& flows, PortBlame& blame);

// A host passes when all its ports do. Errors in `findings` fail the hosts that have no port to judge.
std::vector<HostVerdict> judgeHostsByPorts(const Strings& hosts, const RailsMapped& map, const RailsJudged& judged,
                                           const Findings& findings);

} // namespace ringside
