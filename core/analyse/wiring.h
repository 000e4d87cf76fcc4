#pragma once

#include "core/analyse/band.h"
#include "core/config/node.h"

namespace ringside {

// One host's links. Zero is unknown.
struct Wiring {
    double nvlinkGBps = 0; // where it joins all the GPUs in use
    double pcieGBps = 0;
    double portGBps = 0;
    double ports = 0; // that the GPUs in use can fill

    bool nvSwitch = false;
    bool nvls = false;
    int gpusOnAnUplink = 1;
    std::string domain;
};

Wiring wiringOf(const Node& node);
// From NCCL's own drawing of a node, of which `gpus` are in use.
Wiring wiringOf(const std::string& drawing, int gpus);
// Each rate is the median.
Wiring usualWiring(const std::vector<Wiring>& hosts);

} // namespace ringside
