#include "core/analyse/platform.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"

#include <cmath>

namespace ringside {
namespace {

// One host's links. Zero is unknown.
struct Wiring {
    double nvlinkGBps = 0;
    bool nvSwitch = false;
    bool nvls = false;
    double pcieGBps = 0;
    double ports = 0;
    double portGBps = 0;
    double gpus = 0;
};

struct Routes {
    bool peer = false;
    bool memory = false;
    bool peerAcrossHosts = false;
    Fabric fabric = Fabric::Unknown;
};

double pcieGBps(const PciLink& link)
{
    constexpr double laneOfGeneration3 = 0.985;
    return link.maxGeneration < 3 ? 0
                                  : std::ldexp(laneOfGeneration3, std::min(link.maxGeneration, 8) - 3) * link.maxWidth;
}

void readPorts(const HostState& host, bool sockets, Wiring& wiring)
{
    const HostFacts& facts = host.facts.value();
    const Variables variables = valuesOf(host.environment);
    const auto add = [&](double rate) {
        wiring.portGBps = ++wiring.ports == 1 ? rate : std::min(wiring.portGBps, rate);
    };
    if (sockets) {
        // A virtual interface reports a made-up speed.
        for (const ChosenInterface& chosen : chooseInterfaces(facts, variables))
            if (const auto nic = std::ranges::find(facts.nics, chosen.name, &NicFacts::name); wiring.ports == 0)
                add(nic != facts.nics.end() && nic->physical ? nic->speedMbps / 8e3 : 0);
        return;
    }
    const Strings chosen = chooseHcas(facts, variables);
    for (std::size_t i = 0; i < facts.hcas.size(); ++i) {
        const double slot = facts.health && i < facts.health->ports.size() ? pcieGBps(facts.health->ports[i].link) : 0;
        if (has(chosen, compose("%1:%2", facts.hcas[i].name, facts.hcas[i].port)))
            add(slot > 0 ? std::min(slot, facts.hcas[i].rateGbps / 8) : facts.hcas[i].rateGbps / 8);
    }
}

Wiring wiringFromFacts(const HostState& host, bool sockets)
{
    const HostFacts& facts = host.facts.value();
    Wiring wiring;
    wiring.gpus = static_cast<double>(facts.gpus.size());
    if (facts.health && !facts.health->gpus.empty() && !facts.gpus.empty()) {
        const GpuHealth& gpu = facts.health->gpus.front();
        const int architecture = facts.gpus.front().architecture;
        wiring.nvlinkGBps = gpu.nvlinksUp.value_or(0) * (architecture < 70 ? 20 : architecture < 100 ? 25 : 50);
        wiring.nvSwitch = gpu.nvSwitch || facts.health->nvSwitches > 0;
        wiring.nvls = architecture >= 90;
        wiring.pcieGBps = pcieGBps(gpu.link);
    }
    readPorts(host, sockets, wiring);
    return wiring;
}

// NCCL draws the rates that it expects to use, such as "+ NVL[370.8] - NVS/0-0", and those are below the line rates.
Wiring wiringFromDrawing(const std::string& drawing)
{
    constexpr double nvlinkUsed = 0.81;
    constexpr double pcieUsed = 48.0 / 63;
    constexpr double rateWhenUnread = 1.25;
    constexpr double usualGpus = 8; // the drawing leaves out those that the job does not use
    Wiring wiring;
    int gpusSeen = 0;
    for (const std::string& line : splitWords(drawing, "\n")) {
        const Strings words = splitWords(line, " []");
        const double rate = words.size() >= 5 && contains(words[2], ".") ? parseReal(words[2]).value_or(0) : 0;
        if (!(rate > 0 && rate < 5000))
            continue;
        if (words[1] == "PCI" && words[4].starts_with("GPU/") && ++gpusSeen == 1) {
            wiring.pcieGBps = rate / pcieUsed;
        } else if (words[1] == "NVL" && gpusSeen == 1 && !words[4].starts_with("CPU/")) {
            wiring.nvlinkGBps += rate / nvlinkUsed;
            wiring.nvSwitch = words[4].starts_with("NVS/");
            wiring.nvls = rate >= 300 || std::fmod(rate, 20) != 0; // before Hopper a link counts as 20
        } else if (words[1] == "NET" && rate > rateWhenUnread + 0.06) {
            wiring.ports = rate > wiring.portGBps ? 1 : wiring.ports + (rate == wiring.portGBps ? 1 : 0);
            wiring.portGBps = std::max(wiring.portGBps, rate);
        }
    }
    wiring.gpus = std::max<double>(gpusSeen, usualGpus);
    return wiring;
}

Routes routesOf(const RunState& run)
{
    Routes routes;
    for (const Connection& connection : run.topology.connections) {
        const std::string& via = connection.transport;
        routes.peer = routes.peer || via.starts_with("P2P");
        routes.memory = routes.memory || via.starts_with("SHM") || contains(via, "shared memory");
        routes.peerAcrossHosts = routes.peerAcrossHosts || contains(via, "MNNVL");
        if (via.starts_with("NET"))
            routes.fabric = std::max(routes.fabric, containsIgnoringCase(via, "socket") ? Fabric::Sockets
                                                    : connection.gpuDirect              ? Fabric::Rdma
                                                                                        : Fabric::RdmaThroughHost);
    }
    if (bandModelOf(run) == BandModel::Sockets)
        routes.fabric = Fabric::Sockets;
    return routes;
}

Wiring slowestWiring(const RunState& run, const std::map<std::size_t, int>& used, bool sockets)
{
    std::optional<Wiring> slowest;
    for (const auto& [index, ranks] : used) {
        const HostState& host = run.hosts[index];
        const auto logged = std::ranges::find(run.topology.hosts, host.name, &Topology::Host::name);
        const bool probed = host.facts && run.start.kind != run_kind::imported;
        if (!probed && (logged == run.topology.hosts.end() || logged->drawing.empty()))
            continue;
        const Wiring own = probed ? wiringFromFacts(host, sockets) : wiringFromDrawing(logged->drawing);
        slowest = slowest.value_or(own);
        for (const auto rate : {&Wiring::nvlinkGBps, &Wiring::pcieGBps, &Wiring::ports, &Wiring::portGBps})
            (*slowest).*rate = std::min((*slowest).*rate, own.*rate);
    }
    return slowest.value_or(Wiring());
}

} // namespace

Platform platformOf(const RunState& run, const Profile& profile)
{
    std::map<std::size_t, int> used;
    for (const RankState& rank : run.ranks)
        ++used[rank.place.host];
    if (used.empty() || used.rbegin()->first >= run.hosts.size() ||
        std::ranges::any_of(used, [&](const auto& host) { return host.second != used.begin()->second; }))
        return {};
    const int perHost = used.begin()->second;
    const Routes routes = routesOf(run);
    const bool sockets = routes.fabric == Fabric::Sockets;
    const Wiring wiring = slowestWiring(run, used, sockets);

    Platform platform{profile.ranks.split == Split::Node ? 1 : static_cast<int>(used.size()),
                      profile.ranks.split == Split::Rail ? 1 : perHost};
    if (routes.peer && !routes.memory && wiring.nvlinkGBps > 0)
        std::tie(platform.link, platform.linkGBps) =
            std::pair(wiring.nvSwitch ? GpuLink::Switch : GpuLink::Mesh, wiring.nvlinkGBps);
    else if (routes.peer || routes.memory)
        std::tie(platform.link, platform.linkGBps) =
            std::pair(routes.memory ? GpuLink::SharedMemory : GpuLink::PciePeer, wiring.pcieGBps);
    platform.nvls = wiring.nvls && wiring.nvSwitch;
    platform.oneDomain = routes.peerAcrossHosts && routes.fabric == Fabric::Unknown;
    platform.fabric = routes.fabric;
    platform.nicGBps = profile.limits.nicGbps > 0 ? profile.limits.nicGbps / 8 : wiring.portGBps;
    // A GPU reaches only the ports beside it, and no faster than its own slot.
    const double perGpu = std::max(1.0, std::floor(wiring.ports / std::max(wiring.gpus, 1.0)));
    platform.nics = sockets ? 1 : std::clamp(wiring.ports, 1.0, perGpu * perHost);
    if (wiring.pcieGBps > 0 && !sockets)
        platform.nicGBps = std::min(platform.nicGBps, wiring.pcieGBps * perHost / platform.nics);
    platform.nics /= profile.ranks.split == Split::Rail ? perHost : 1;
    return platform;
}

BandModel bandModelOf(const RunState& run)
{
    const Backend* backend = findBackend(run.backend);
    return backend != nullptr && std::ranges::none_of(run.rows, &Row::sharedGpu) &&
                   run.profile().tool.profiler == Profiler::None
               ? backend->band
               : BandModel::None;
}

} // namespace ringside
