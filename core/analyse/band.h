#pragma once

#include "core/base/phrase.h"
#include "core/base/text.h"

// What a set-up should reach with large messages. Rates are GB/s in one direction.
namespace ringside {

enum class GpuLink { Unknown, Switch, Mesh, PciePeer, SharedMemory };
enum class Fabric { Unknown, Rdma, RdmaThroughHost, Sockets };

struct Platform {
    int hosts = 1;
    int gpusPerHost = 1;
    GpuLink link = GpuLink::Unknown;
    double linkGBps = 0;
    bool nvls = false;      // the switch can reduce
    bool oneDomain = false; // NVLink joins the hosts too
    Fabric fabric = Fabric::Unknown;
    double nics = 0; // that a host's ranks can use
    double nicGBps = 0;
    int gpusOnAnUplink = 1; // that all go through host memory
    int domains = 0;        // of multi-node NVLink, which then stand for the hosts; 0 without

    [[nodiscard]] int ranks() const { return hosts * gpusPerHost; }
};

struct Band {
    double low = 0;
    double high = 0;
    Phrase limit;              // the part that sets it
    std::vector<Phrase> steps; // the arithmetic
    std::vector<Phrase> notes;
    bool assumed = false;        // from the GPU's name
    bool networkAssumed = false; // so it is too wide to judge the network
};

// `algorithm` is as NCCL logs it, or empty. Nothing when the hardware is unknown or the collective has no model.
std::optional<Band> bandFor(const Platform& platform, const std::string& collective, const std::string& algorithm);

} // namespace ringside
