#include "core/analyse/assumed_band.h"

#include "core/analyse/gpu_tables.h"
#include "core/analyse/wiring.h"
#include "core/base/units.h"
#include "core/config/environment.h"

#include <algorithm>

namespace ringside {
namespace {

constexpr double slowestRdmaGBps = 12.5;
constexpr double slowestEthernetGBps = 1.25;
constexpr int mostGpusOfAHost = 16;

struct GpuModel {
    double nvlinkGBps = 0;
    std::string wiring;
    bool nvls = false;
    double pcieGBps = 0;
    double nicGBps = 0;

    [[nodiscard]] bool alwaysNvlink() const { return nvlinkGBps > 0 && wiring != "bridge"; }
};

std::optional<GpuModel> findModel(const std::string& gpu)
{
    const auto cells = rowForGpu("gpus.tsv", gpu);
    if (!cells)
        return std::nullopt;
    const auto number = [&](std::size_t column) { return parseReal(cells->at(column)).value_or(0); };
    return GpuModel{number(1), cells->at(2), number(3) != 0, number(4), number(5) / 8};
}

// The least and the most that the hardware may be.
struct Bounds {
    Platform least;
    Platform most;
    std::vector<Phrase> assumptions;
    bool networkAssumed = false;
};

bool uses(const Sectioned& section, std::string_view transport)
{
    return std::ranges::any_of(section.transports, [&](const Keyword& one) { return contains(one, transport); });
}

bool isSet(const Sectioned& section, const char* name, std::initializer_list<const char*> values)
{
    return section.settings.contains(name) && has(values, upper(section.settings.at(name)));
}

void assumeInside(const Sectioned& section, const GpuModel& model, Bounds& bounds)
{
    auto& [least, most, assumptions, networkAssumed] = bounds;
    const int gpus = least.gpusPerHost;
    const bool peersOff = isSet(section, "NCCL_P2P_DISABLE", {"1"}) || isSet(section, "NCCL_P2P_LEVEL", {"0", "LOC"});
    if (model.alwaysNvlink() && !peersOff) {
        // Boards of four have no switch, and a part of a mesh has only its share of the links.
        const bool mesh = model.wiring == "mesh" || (model.wiring == "switch" && gpus <= 4 && model.nvlinkGBps < 900);
        const double share = model.nvlinkGBps <= 150 ? (gpus == 8 ? 1 : gpus / 12.0) : std::min(1.0, (gpus - 1) / 3.0);
        least.link = mesh ? GpuLink::Mesh : GpuLink::Switch;
        least.linkGBps = model.nvlinkGBps * (mesh ? share : 1);
        std::tie(most.link, most.linkGBps, most.nvls) =
            std::tuple(model.wiring == "mesh" ? GpuLink::Mesh : GpuLink::Switch, model.nvlinkGBps, model.nvls);
        assumptions.push_back(mesh ? phrase("Assumed from its name: the %1 has NVLink of %2 GB/s, of which a mesh may "
                                            "give these GPUs only a part.",
                                            section.gpu, formatShortest(model.nvlinkGBps))
                                   : phrase("Assumed from its name: the %1 has NVLink of %2 GB/s through a switch.",
                                            section.gpu, formatShortest(model.nvlinkGBps)));
        return;
    }
    std::tie(least.link, least.linkGBps, least.gpusOnAnUplink) =
        std::tuple(GpuLink::SharedMemory, model.pcieGBps / 2, std::min(gpus, 4));
    const bool bridged =
        model.nvlinkGBps > 0 && !peersOff && (gpus == 2 || model.nvlinkGBps >= 450) && !uses(section, "SHM");
    std::tie(most.link, most.linkGBps) =
        bridged ? std::pair(GpuLink::Mesh, model.nvlinkGBps) : std::pair(GpuLink::PciePeer, model.pcieGBps);
    assumptions.push_back(phrase(
        "Assumed from its name: the %1 is on PCIe, anywhere from a shared slot of half its rate to a direct path.",
        section.gpu));
}

void readInside(const Sectioned& section, const Wiring& wiring, Bounds& bounds)
{
    for (Platform* platform : {&bounds.least, &bounds.most}) {
        if (!uses(section, "SHM") && wiring.nvlinkGBps > 0)
            std::tie(platform->link, platform->linkGBps) =
                std::pair(wiring.nvSwitch ? GpuLink::Switch : GpuLink::Mesh, wiring.nvlinkGBps);
        else
            std::tie(platform->link, platform->linkGBps) =
                std::pair(uses(section, "SHM") ? GpuLink::SharedMemory : GpuLink::PciePeer, wiring.pcieGBps);
        platform->nvls = wiring.nvls && wiring.nvSwitch;
    }
}

void addNetwork(const Sectioned& section, const std::optional<GpuModel>& model, const Wiring& wiring, Bounds& bounds)
{
    auto& [least, most, assumptions, networkAssumed] = bounds;
    const bool sockets = uses(section, "Socket") || isSet(section, "NCCL_IB_DISABLE", {"1"});
    const bool logged = uses(section, "NET");
    const double rate = section.nicGbps > 0 ? section.nicGbps / 8 : wiring.portGBps;
    const double ports = sockets            ? 1
                         : section.nics > 0 ? section.nics
                         : wiring.ports > 0 ? wiring.ports
                                            : section.adapters;
    least.fabric = sockets                                                 ? Fabric::Sockets
                   : section.gpuDirect || (!logged && section.nicGbps > 0) ? Fabric::Rdma
                                                                           : Fabric::RdmaThroughHost;
    most.fabric = logged || sockets ? least.fabric : Fabric::Rdma;
    least.oneDomain = uses(section, "MNNVL") && !logged;
    most.oneDomain = least.oneDomain || (model && model->wiring == "domain" && !logged);
    std::tie(least.nics, least.nicGBps, most.nics, most.nicGBps) = std::tuple(ports, rate, ports, rate);
    if ((rate > 0 && ports > 0) || least.oneDomain || sockets || !model)
        return;
    least.nics = std::max(ports, 1.0);
    most.nics = ports > 0 ? ports : 2 * most.gpusPerHost;
    if (rate <= 0)
        std::tie(least.nicGBps, most.nicGBps) = std::pair(
            model->alwaysNvlink() && model->nvlinkGBps > 150 ? slowestRdmaGBps : slowestEthernetGBps, model->nicGBps);
    networkAssumed = true;
    assumptions.push_back(phrase("The log does not describe the network, so the band reaches from %1 × %2 Gbit/s to %3 "
                                 "× %4 Gbit/s on a host. To judge the network, give --nic-gbps and --nics.",
                                 formatShortest(least.nics), formatShortest(least.nicGBps * 8),
                                 formatShortest(most.nics), formatShortest(most.nicGBps * 8)));
}

// These slow a run on purpose.
bool isThrottled(const Sectioned& section)
{
    return std::ranges::any_of(std::array{"NCCL_MAX_NCHANNELS", "NCCL_MAX_NRINGS", "NCCL_MAX_CTAS"},
                               [&](const char* name) {
                                   return section.settings.contains(name) &&
                                          parseInteger(section.settings.at(name)) < 16;
                               }) ||
           isSet(section, "NCCL_PROTO", {"LL"}) || isSet(section, "NCCL_SHM_DISABLE", {"1"});
}

} // namespace

std::optional<Band> bandFor(const Sectioned& section, const std::string& collective, const std::string& algorithm)
{
    if (section.groupHosts <= 0 || section.ranks / section.groupHosts > mostGpusOfAHost || isThrottled(section))
        return std::nullopt;
    const Platform shape{section.groupHosts, section.ranks / section.groupHosts};
    const std::optional<GpuModel> model = findModel(section.gpu);
    const Wiring wiring = wiringOf(section.drawing, shape.gpusPerHost);
    Bounds bounds{shape, shape};
    if (wiring.pcieGBps > 0 && !section.transports.empty())
        readInside(section, wiring, bounds);
    else if (model)
        assumeInside(section, *model, bounds);
    if (shape.gpusPerHost == 1 && shape.hosts > 1)
        bounds.assumptions.clear();
    if (shape.hosts > 1)
        addNetwork(section, model, wiring, bounds);

    const std::string chosen = algorithm.empty() && isSet(section, "NCCL_ALGO", {"RING", "TREE"})
                                   ? section.settings.at("NCCL_ALGO")
                                   : algorithm;
    // Inside a host, both only send from one GPU to another.
    const std::string modelled = collective == "sendrecv" && shape.hosts == 1 ? "alltoall" : collective;
    std::optional<Band> band = bandFor(bounds.least, modelled, chosen);
    const std::optional<Band> best = bandFor(bounds.most, modelled, chosen);
    if (!band || !best)
        return std::nullopt;
    if (constexpr double margin = 0.8; !bounds.assumptions.empty()) {
        band->low *= margin;
        band->steps.push_back(
            phrase("A margin for what is assumed: × %1 = %2 GB/s", formatShortest(margin), formatMeasure(band->low)));
    }
    if (band->high != best->high) {
        band->high = std::max(band->high, best->high);
        band->notes = best->notes;
        band->steps.push_back(phrase("At the most: %1 GB/s, limited by %2", formatMeasure(band->high), best->limit));
    }
    if (bounds.networkAssumed) {
        band->notes.clear();
        band->limit = phrase("A network that the log does not describe");
    }
    band->notes.insert(band->notes.begin(), bounds.assumptions.begin(), bounds.assumptions.end());
    if (!section.settings.empty())
        band->notes.push_back(phrase("The run set %1.", describeSettings(section.settings)));
    std::tie(band->assumed, band->networkAssumed) = std::pair(!bounds.assumptions.empty(), bounds.networkAssumed);
    return band;
}

} // namespace ringside
