#include "core/analyse/ladder_steps.h"
#include "core/diagnose/causes.h"

namespace ringside {

namespace {

// What a layer is held against. TCP has nothing, since one connection seldom fills a link.
struct Footing {
    double rateGBps = 0;
    Phrase name;
    std::optional<Layer> layer;
};

Footing footingOf(std::span<const LayerResult> under, const LayerResult& own)
{
    Footing footing;
    for (const LayerResult& layer : under)
        if (layer.rateGBps)
            footing = {*layer.rateGBps, titleOfLayer(layer.layer), layer.layer};
    if (own.layer == Layer::RdmaHost && own.ceilingGBps > footing.rateGBps)
        footing = {own.ceilingGBps, phrase("the port's rate")};
    return footing;
}

Phrase implicationOf(const LayerResult& own, const Footing& footing)
{
    const bool afterRdma = footing.layer == Layer::RdmaHost || footing.layer == Layer::RdmaGpu;
    switch (own.layer) {
    case Layer::RdmaHost:
        return own.ceilingGBps == 0
                   ? phrase("The links carry more than RDMA gets. A software adapter is limited by the CPU; otherwise "
                            "look for loss or a limit on RoCE's traffic class.")
                   : phrase(
                         "The loss is in the fabric or the adapters, and neither the GPUs nor NCCL have a part in it. "
                         "Look at loss and congestion, the traffic class, the MTU and the adapters' PCIe links.");
    case Layer::RdmaGpu:
        return phrase("The fabric is good, and the way between GPU and adapter is not. Look at ACS, the IOMMU, the "
                      "GPU's PCIe link, and whether the two share a PCIe switch.");
    case Layer::NcclOneRail:
        return afterRdma && !own.overRdma         ? phrase("RDMA works, and NCCL connected with TCP sockets. Look at "
                                                                   "NCCL_IB_DISABLE, NCCL_NET and the network plugin.")
               : footing.layer == Layer::RdmaHost ? phrase("The fabric is good. GPU memory was not tested by itself, "
                                                           "so the loss is in GPUDirect or in NCCL's settings.")
               : afterRdma
                   ? phrase("The hardware is good, and NCCL does not use it fully. Look at NCCL_NET_GDR_LEVEL, the "
                            "number of channels and queue pairs, and the CPUs that its threads get.")
                   : phrase("The network is good, and NCCL's sockets do not fill it. Look at NCCL_SOCKET_NTHREADS, "
                            "NCCL_NSOCKS_PERTHREAD, the CPUs that its threads get, and other work on the GPUs.");
    default:
        return phrase("One rail is good, and all at once are not. Look for rails that share a PCIe uplink or an "
                      "oversubscribed switch, for ports that NCCL leaves out, and at the links between the GPUs.");
    }
}

} // namespace

bool offersLadder(const RunState& run, const Finding& finding)
{
    return finding.cause == "below-expected" && !run.start.profileYaml.empty() && run.hosts.size() > 1;
}

Phrase titleOfLayer(Layer layer)
{
    return std::array{phrase("TCP"), phrase("RDMA from host memory"), phrase("RDMA from GPU memory"),
                      phrase("NCCL on one rail"), phrase("NCCL on all rails")}
        .at(static_cast<std::size_t>(layer));
}

Findings judgeLayers(std::vector<LayerResult>& layers, double tolerance)
{
    std::multimap<double, Finding> losses;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        LayerResult& own = layers[i];
        const Footing footing = footingOf(std::span(layers).first(i), own);
        if (!own.rateGBps || footing.rateGBps <= 0)
            continue;
        const double kept = *own.rateGBps / footing.rateGBps;
        own.keptPercent = std::round(kept * 1000) / 10;
        if (kept >= 1 - tolerance)
            continue;
        own.grade = std::max(own.grade, Grade::Warn);
        own.implies = implicationOf(own, footing);
        losses.emplace(
            kept, makeFinding("bandwidth-lost-at-layer",
                              phrase("%1 reaches %2 GB/s a rail, which is %3% of %4 (%5). %6", titleOfLayer(own.layer),
                                     formatMeasure(*own.rateGBps), formatFixed(kept * 100, 0), footing.name,
                                     formatMeasure(footing.rateGBps), own.implies),
                              {}));
    }
    Findings findings;
    for (auto& [kept, finding] : losses)
        findings.push_back(std::move(finding));
    return findings;
}

} // namespace ringside
