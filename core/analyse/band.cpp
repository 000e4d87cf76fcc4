#include "core/analyse/band.h"

#include "core/base/units.h"

#include <array>
#include <cmath>

namespace ringside {
namespace {

// The shares of a line rate that healthy systems are published to reach, with a margin. docs/bandwidth.md lists them.
struct Share {
    double low;
    double high;
};
constexpr Share switchShare{0.72, 0.84};
constexpr Share meshShare{0.35, 0.9}; // a ring may use only some of a mesh's links
constexpr Share peerShare{0.6, 0.88};
constexpr Share memoryShare{0.3, 0.75};
constexpr Share uplinkShare{0.45, 0.88};
constexpr Share rdmaShare{0.85, 0.99};
constexpr Share stagedShare{0.55, 0.99};
constexpr Share socketShare{0.6, 0.97};
constexpr Share nvlsShare{0.74, 0.88};
constexpr Share wideNvlsShare{0.58, 0.72};
constexpr double oneCoreGBps = 1; // what TCP can be counted on to move

std::string figure(double value)
{
    return value >= 100 ? formatFixed(value, 0) : formatShortest(parseReal(formatMeasure(value)).value_or(value));
}

Band scaled(const Phrase& part, double line, Share share)
{
    Band band{line * share.low, line * share.high, part};
    band.steps = {phrase("%1: %2 GB/s × %3 to %4 usable = %5 to %6 GB/s", part, figure(line), figure(share.low),
                         figure(share.high), figure(band.low), figure(band.high))};
    return band;
}

std::optional<Band> insideBand(const Platform& platform)
{
    if (platform.linkGBps <= 0)
        return std::nullopt;
    switch (platform.link) {
    case GpuLink::Switch:
        return scaled(phrase("NVLink"), platform.linkGBps, switchShare);
    case GpuLink::Mesh:
        return scaled(phrase("NVLink without a switch"), platform.linkGBps, meshShare);
    case GpuLink::PciePeer:
        return scaled(phrase("PCIe"), platform.linkGBps, peerShare);
    case GpuLink::SharedMemory:
        if (platform.gpusOnAnUplink > 2)
            return scaled(phrase("A PCIe uplink that %1 GPUs share", platform.gpusOnAnUplink),
                          platform.linkGBps / platform.gpusOnAnUplink, uplinkShare);
        return scaled(phrase("PCIe through host memory"), platform.linkGBps, memoryShare);
    default:
        return std::nullopt;
    }
}

std::optional<Band> networkBand(const Platform& platform)
{
    const double line = platform.nics * platform.nicGBps;
    if (line <= 0 || platform.fabric == Fabric::Unknown)
        return std::nullopt;
    const Phrase nics = phrase("%1 × %2 Gbit/s", figure(platform.nics), figure(platform.nicGBps * 8));
    if (platform.fabric == Fabric::Sockets)
        return scaled(phrase("TCP on %1", nics), line,
                      {std::min(socketShare.low, oneCoreGBps / line), socketShare.high});
    return platform.fabric == Fabric::Rdma ? scaled(phrase("RDMA on %1", nics), line, rdmaShare)
                                           : scaled(phrase("RDMA without GPUDirect on %1", nics), line, stagedShare);
}

void multiply(Band& band, Share factor, const Phrase& why)
{
    band.low *= factor.low;
    band.high *= factor.high;
    band.steps.push_back(phrase("%1: × %2 to %3 = %4 to %5 GB/s", why, figure(factor.low), figure(factor.high),
                                figure(band.low), figure(band.high)));
}

Band narrower(Band network, const std::optional<Band>& inside)
{
    if (!inside)
        return network;
    network.limit = inside->high < network.high ? inside->limit : network.limit;
    network.low = std::min(network.low, inside->low);
    network.high = std::min(network.high, inside->high);
    network.steps.insert(network.steps.end(), inside->steps.begin(), inside->steps.end());
    network.steps.push_back(
        phrase("The narrower of the two: %1 to %2 GB/s", figure(network.low), figure(network.high)));
    return network;
}

Band withNvls(Band band, int ranks)
{
    const double gain = 2.0 * (ranks - 1) / (ranks + 1);
    const Share share = ranks > 8 ? wideNvlsShare : nvlsShare;
    multiply(band, {gain * share.low, gain * share.high},
             phrase("NVLS, 2(n-1)/(n+1) at an efficiency of %1 to %2", figure(share.low), figure(share.high)));
    return band;
}

// The algorithm's own band, where it is not the ring's.
std::optional<Band> allReduceBand(const Platform& platform, const std::string& algorithm,
                                  const std::optional<Band>& inside, std::optional<Band> network)
{
    constexpr double treeFloor = 0.7;
    const double n = platform.ranks();
    const double k = platform.hosts;
    const bool nvls = inside && platform.nvls && platform.link == GpuLink::Switch;
    if (!network)
        return nvls && algorithm.starts_with("NVLS") ? std::optional(withNvls(*inside, platform.ranks()))
                                                     : std::nullopt;
    const std::optional<Band> reduced = nvls ? withNvls(*inside, platform.gpusPerHost) : inside;
    if (algorithm == "TREE") {
        multiply(*network, {treeFloor * (n - 1) / n, (k == 2 ? 2 : 1) * (n - 1) / n}, phrase("A tree"));
        Band band = narrower(*network, inside);
        band.low = std::min(band.low, inside ? inside->low * treeFloor : band.low);
        return band;
    }
    if (algorithm == "NVLS" || algorithm.starts_with("COLLNET")) {
        multiply(*network, {1, 2 * (n - 1) / n}, phrase("Reducing in the network, up to 2(n-1)/n"));
        return narrower(*network, reduced);
    }
    if (algorithm.starts_with("NVLS")) {
        multiply(*network, {1, k * (n - 1) / (n * (k - 1))},
                 phrase("Reducing inside hosts first, up to k(n-1)/(n(k-1))"));
        return narrower(*network, reduced);
    }
    return std::nullopt;
}

Band forAllReduce(const Platform& platform, const std::string& algorithm, Band ring, const std::optional<Band>& inside,
                  const std::optional<Band>& network)
{
    if (!algorithm.empty())
        return allReduceBand(platform, algorithm, inside, network).value_or(ring);
    const std::array others{"TREE", platform.nvls ? "NVLSTREE" : "TREE"};
    for (const char* other : others) {
        if (const auto band = allReduceBand(platform, other, inside, network); band && band->high > ring.high) {
            ring.high = band->high;
            ring.steps.push_back(
                phrase("The log names no algorithm, and %1 could reach %2 GB/s", other, figure(ring.high)));
        }
    }
    return ring;
}

void addNotes(Band& band, const Platform& platform, bool crossesNetwork, double wire)
{
    if (!crossesNetwork)
        band.notes.push_back(phrase("No data crosses the network in this run, so it says nothing about the network."));
    if (band.high > wire)
        band.notes.push_back(
            phrase("Bus bandwidth is worked out as if a ring had run. A tree or NVLS moves fewer bytes over the "
                   "narrowest link, so the figure can exceed that link's %1 GB/s.",
                   figure(wire)));
    if (crossesNetwork && platform.gpusPerHost > 1 && (band.high > wire || band.high < wire * rdmaShare.low))
        band.notes.push_back(phrase("This run cannot judge the network: it could lose part of its bandwidth and still "
                                    "read the same. Split the test by rail."));
}

} // namespace

std::optional<Band> bandFor(const Platform& platform, const std::string& collective, const std::string& algorithm)
{
    const bool crossesNetwork = platform.hosts > 1 && !platform.oneDomain;
    const bool crossesInside = platform.gpusPerHost > 1 || platform.oneDomain;
    const std::optional<Band> inside = crossesInside ? insideBand(platform) : std::nullopt;
    std::optional<Band> network = crossesNetwork ? networkBand(platform) : std::nullopt;
    if (platform.ranks() < 2 || (crossesInside && !inside) || (crossesNetwork && !network))
        return std::nullopt;

    const bool exchange = collective == "alltoall" || (collective == "sendrecv" && platform.gpusPerHost == 1);
    const bool ring = has(std::array{"all_reduce", "all_gather", "reduce_scatter", "broadcast", "reduce"}, collective);
    if (!exchange && !ring)
        return std::nullopt;
    if (network && exchange) {
        const double n = platform.ranks();
        const double g = platform.gpusPerHost;
        if (g > 1)
            multiply(*network, {(n - 1) / (n - g) / g, (n - 1) / (n - g) / g}, phrase("All-to-all, (n-1)/(g(n-g))"));
    }
    Band band = network ? narrower(*network, inside) : inside.value_or(Band());
    if (exchange)
        multiply(band, {0.7, 1}, phrase("Point-to-point traffic"));
    if (collective == "all_reduce")
        band = forAllReduce(platform, replaceAll(upper(algorithm.substr(0, algorithm.find('/'))), "_", ""), band,
                            inside, network);
    if (constexpr double fallPerDoubling = 0.3; platform.domains > 2)
        multiply(band, {std::pow(2.0 / platform.domains, fallPerDoubling), 1},
                 phrase("%1 NVLink domains", platform.domains));
    addNotes(band, platform, crossesNetwork, crossesNetwork ? platform.nics * platform.nicGBps : platform.linkGBps);
    return band;
}

} // namespace ringside
