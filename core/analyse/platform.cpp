#include "core/analyse/platform.h"

#include "core/analyse/wiring.h"
#include "core/config/environment.h"
#include "core/config/network_choice.h"

namespace ringside {
namespace {

// Which ways the data takes.
struct Routes {
    bool peer = false;
    bool memory = false;
    bool peerAcrossHosts = false;
    Fabric fabric = Fabric::Unknown;
};

using GpusByHost = std::map<std::size_t, std::vector<int>>;

Routes loggedRoutes(const RunState& run)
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
    return routes;
}

// Those of the best-equipped host.
Routes promisedRoutes(const RunState& run, const GpusByHost& used)
{
    Routes routes{.memory = true, .fabric = Fabric::Sockets};
    for (const auto& [index, gpus] : used) {
        const HostState& host = run.hosts[index];
        const Variables variables = valuesOf(host.environment);
        const Node node(host.facts.value_or(HostFacts()), variables, gpus);
        const bool peers = parseInteger(valueIn(variables, "NCCL_P2P_DISABLE")).value_or(0) == 0;
        routes.peer = routes.peer || (peers && (node.nvlinkJoinsAll() || node.anyArePciPeers()));
        routes.memory = routes.memory && !(peers && (node.nvlinkJoinsAll() || node.allArePciPeers()));
        routes.peerAcrossHosts = routes.peerAcrossHosts || (peers && !node.nvlinkDomain().empty() &&
                                                            valueIn(variables, "NCCL_MNNVL_ENABLE") != "0");
        if (!node.usedPorts().empty())
            routes.fabric = std::min(routes.fabric, node.expectsGpuDirect() ? Fabric::Rdma : Fabric::RdmaThroughHost);
    }
    return routes;
}

// A virtual interface reports a made-up speed.
double interfaceGBps(const HostFacts& facts, const Variables& variables)
{
    const auto chosen = chooseInterfaces(facts, variables);
    const auto nic = std::ranges::find(facts.nics, chosen.empty() ? "" : chosen.front().name, &NicFacts::name);
    return nic != facts.nics.end() && nic->physical ? nic->speedMbps / 8e3 : 0;
}

std::vector<Wiring> wiringOfEach(const RunState& run, const GpusByHost& used, bool sockets, bool asLogged)
{
    std::map<std::string, const Topology::Host*> logged;
    for (const Topology::Host& host : run.topology.hosts)
        logged[host.name] = &host;
    std::vector<Wiring> all;
    for (const auto& [index, gpus] : used) {
        const HostState& host = run.hosts[index];
        const Topology::Host* log = asLogged && logged.contains(host.name) ? logged.at(host.name) : nullptr;
        if (host.facts && run.start.kind != run_kind::imported) {
            const Variables variables = valuesOf(host.environment);
            Wiring& wiring = all.emplace_back(
                wiringOf(Node(*host.facts, variables, gpus, log != nullptr ? log->adaptersUsed : Strings())));
            if (sockets)
                wiring.portGBps = interfaceGBps(*host.facts, variables);
        } else if (log != nullptr && !log->drawing.empty()) {
            all.push_back(wiringOf(log->drawing, static_cast<int>(gpus.size())));
        }
    }
    return all;
}

// NCCL takes an NVLink domain for one node. Of unequal ones, the smallest has the fewest NICs.
void countDomains(Platform& platform, const std::vector<Wiring>& hosts, bool networkUsed)
{
    std::map<std::string, int> sizes;
    for (const Wiring& host : hosts)
        ++sizes[host.domain];
    if (sizes.size() < 2) {
        platform.oneDomain = !networkUsed;
        return;
    }
    const int smallest = sizes.contains("") ? 1 : std::ranges::min_element(sizes, std::less(), [](const auto& domain) {
                                                      return domain.second;
                                                  })->second;
    platform.domains = static_cast<int>(sizes.size());
    platform.gpusPerHost = platform.ranks() / platform.domains;
    platform.hosts = platform.domains;
    platform.nics *= smallest;
}

Platform platformFor(const RunState& run, const Profile& profile, bool asLogged, bool overNics)
{
    GpusByHost used;
    for (const RankState& rank : run.ranks)
        used[rank.place.host].push_back(rank.place.gpu);
    if (used.empty() || used.rbegin()->first >= run.hosts.size() ||
        std::ranges::any_of(used, [&](const auto& host) { return host.second.size() != used.begin()->second.size(); }))
        return {};
    const auto perHost = static_cast<int>(used.begin()->second.size());
    const Routes routes = bandModelOf(run) == BandModel::Sockets ? Routes{.fabric = Fabric::Sockets}
                          : asLogged                             ? loggedRoutes(run)
                                                                 : promisedRoutes(run, used);
    const bool sockets = routes.fabric == Fabric::Sockets;
    const std::vector<Wiring> hosts = wiringOfEach(run, used, sockets, asLogged);
    const Wiring wiring = usualWiring(hosts);

    Platform platform{profile.ranks.split == Split::Node ? 1 : static_cast<int>(used.size()),
                      profile.ranks.split == Split::Rail ? 1 : perHost};
    if (routes.peer && !routes.memory && wiring.nvlinkGBps > 0)
        std::tie(platform.link, platform.linkGBps) =
            std::pair(wiring.nvSwitch ? GpuLink::Switch : GpuLink::Mesh, wiring.nvlinkGBps);
    else if (routes.peer || routes.memory)
        std::tie(platform.link, platform.linkGBps) =
            std::pair(routes.memory ? GpuLink::SharedMemory : GpuLink::PciePeer, wiring.pcieGBps);
    platform.gpusOnAnUplink = routes.peer ? 1 : wiring.gpusOnAnUplink;
    platform.nvls = wiring.nvls && wiring.nvSwitch;
    platform.fabric = routes.fabric;
    platform.nicGBps = profile.limits.nicGbps > 0 ? profile.limits.nicGbps / 8 : wiring.portGBps;
    platform.nics =
        (sockets || wiring.ports <= 0 ? 1 : wiring.ports) / (profile.ranks.split == Split::Rail ? perHost : 1);
    if (routes.peerAcrossHosts && !overNics && platform.hosts > 1)
        countDomains(platform, hosts, asLogged && routes.fabric != Fabric::Unknown);
    return platform;
}

} // namespace

Platform platformOf(const RunState& run, const Profile& profile)
{
    return platformFor(run, profile, !run.topology.connections.empty() || run.start.kind == run_kind::imported, false);
}

Platform promisedPlatform(const RunState& run, const Profile& profile, bool overNics)
{
    return platformFor(run, profile, false, overNics);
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
