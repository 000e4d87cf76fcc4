#pragma once

#include "core/analyse/checks.h"
#include "core/model/rail_events.h"

namespace ringside {

// Which ports of different hosts belong together.

struct RailLayout {
    RailsMapped map;
    // Beside the map's ports.
    std::vector<std::size_t> hosts; // among those given
    std::vector<PortChoice> choices;
    Findings findings; // of ports that a host lacks, or has alone
};

enum class PortsToTest {
    ThoseNcclTakes,
    WholeRails // also a port that NCCL would pass over because it is down or slow
};

// Matches by subnet, then by PCI address, then by PCI order. `leaves` are beside the hosts.
RailLayout layOutRails(const std::vector<CheckedHost>& hosts, const Strings& leaves, PortsToTest which,
                       bool gpuMemory = false);

// NCCL would use only EFA, which has no reliable connections to test.
bool usesOnlyEfa(const std::vector<CheckedHost>& hosts);

// "rail 2 (mlx5_4)", with the name that most of its ports have.
Phrase describeRail(const RailsMapped& map, std::size_t rail);
std::string usualNameOn(const RailsMapped& map, std::size_t rail);

} // namespace ringside
