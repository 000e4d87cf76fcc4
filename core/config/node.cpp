#include "core/config/node.h"

#include "core/base/statistics.h"
#include "core/config/network_choice.h"

#include <set>

namespace ringside {
namespace {

Distance distanceBetween(const PciPlace& a, const PciPlace& b)
{
    const auto common = static_cast<std::size_t>(std::ranges::mismatch(a.above, b.above).in1 - a.above.begin());
    // The first two steps are the root complex and its port.
    if (common > 2)
        return a.above.size() <= common + 1 && b.above.size() <= common + 1 ? Distance::SameSwitch
                                                                            : Distance::SharedSwitches;
    return a.numaNode == b.numaNode ? Distance::SameCpu : Distance::OtherCpu;
}

bool isWanted(const NodePort& port, const Variables& variables)
{
    if (port.isEfa()) // its plugin reads none of NCCL_IB_*
        return lower(valueIn(variables, "NCCL_NET")) != "socket" &&
               lower(valueIn(variables, "NCCL_NET_PLUGIN")) != "none";
    return !rdmaIsOff(variables) && !port.health.managesSwitch &&
           (port.facts.linkLayer == "InfiniBand" || port.facts.linkLayer == "Ethernet") &&
           matchesFilter(valueIn(variables, "NCCL_IB_HCA"), port.facts.name, port.facts.port);
}

// NCCL merges such ports into one device.
bool onOneAdapter(const NodePort& a, const NodePort& b)
{
    const auto slot = [](const std::string& busId) { return std::string_view(busId).substr(0, busId.rfind('.')); };
    return a.facts.linkLayer == b.facts.linkLayer &&
           (a.facts.name == b.facts.name || (!a.health.busId.empty() && slot(a.health.busId) == slot(b.health.busId)));
}

// The stock driver gives gaming cards no P2P.
bool arePciPeers(const NodeGpu& a, const NodeGpu& b)
{
    return !contains(a.facts.name, "GeForce") &&
           distanceBetween(a.health.place, b.health.place) <= Distance::SharedSwitches;
}

double capped(double rate, double limit)
{
    return limit > 0 ? std::min(rate, limit) : rate;
}

} // namespace

double pcieGBps(const PciLink& link)
{
    constexpr double laneOfGeneration3 = 0.985;
    return link.maxGeneration < 3 ? 0
                                  : std::ldexp(laneOfGeneration3, std::min(link.maxGeneration, 8) - 3) * link.maxWidth;
}

double NodePort::rateGBps() const
{
    return capped(facts.rateGbps / 8, isEfa() ? 0 : pcieGBps(health.link));
}

int NodeGpu::nvlinksWired() const
{
    // A card may have no bridge, and the export models have links turned off by design.
    const bool allAreWired = health.nvSwitch && !contains(facts.name, "800");
    return std::max(allAreWired ? health.nvlinks : 0, health.nvlinksUp.value_or(0));
}

double NodeGpu::nvlinkGBps() const
{
    const double usual = facts.architecture < 70    ? 20
                         : facts.architecture < 100 ? 25
                                                    : 50; // for drivers that do not tell
    return nvlinksWired() * (health.nvlinkGBps > 0 ? health.nvlinkGBps : usual);
}

double NodeGpu::pcieGBps() const
{
    return health.chipToChip ? 0 : ringside::pcieGBps(health.link);
}

Node::Node(const HostFacts& facts, const Variables& variables, const std::vector<int>& gpusInUse,
           const Strings& portsInUse)
    : m_gpusOnPort(facts.hcas.size())
{
    static const HostHealth unread;
    const HostHealth& health = facts.health ? *facts.health : unread;
    m_treeIsKnown = valueIn(variables, "NCCL_TOPO_FILE").empty();
    for (std::size_t i = 0; i < facts.hcas.size(); ++i) {
        const HcaFacts& hca = facts.hcas[i];
        NodePort& port = m_ports.emplace_back(NodePort{compose("%1:%2", hca.name, hca.port), hca,
                                                       i < health.ports.size() ? health.ports[i] : PortHealth()});
        port.wanted = isWanted(port, variables);
    }
    // A host whose GPUs are not known still has ports to show.
    for (std::size_t i = 0; i < std::max<std::size_t>(facts.gpus.size(), 1); ++i) {
        NodeGpu gpu{static_cast<int>(i), i < facts.gpus.size() ? facts.gpus[i] : GpuFacts(),
                    i < health.gpus.size() ? health.gpus[i] : GpuHealth()};
        choosePorts(gpu, portsInUse);
        const bool inUse = gpusInUse.empty() || has(gpusInUse, gpu.number);
        for (const std::size_t port : gpu.ports) {
            ++m_gpusOnPort[port];
            m_ports[port].used = m_ports[port].used || inUse;
        }
        m_nvSwitch = m_nvSwitch || gpu.health.nvSwitch || health.nvSwitches > 0;
        if (inUse && i < facts.gpus.size())
            m_gpus.push_back(std::move(gpu));
    }
}

// NCCL's rule: the widest path, and among those the nearest.
void Node::choosePorts(NodeGpu& gpu, const Strings& portsInUse) const
{
    constexpr double betweenCpusGBps = 22;
    const auto usable = [&](const NodePort& port) {
        return port.wanted && port.facts.active && port.opens() &&
               (portsInUse.empty() || has(portsInUse, port.facts.name));
    };
    std::tuple<double, int, double> best;
    for (std::size_t i = 0; i < m_ports.size(); ++i) {
        const NodePort& port = m_ports[i];
        if (!usable(port))
            continue;
        double width = 0;
        for (const NodePort& other : m_ports)
            width += usable(other) && onOneAdapter(port, other) ? other.rateGBps() : 0;
        const Distance distance = distanceBetween(gpu.health.place, port.health.place);
        width = capped(capped(width, gpu.pcieGBps()), distance == Distance::OtherCpu ? betweenCpusGBps : 0);
        // In a tie, a storage adapter's two slow ports yield to a fast one.
        const std::tuple merit(width, -static_cast<int>(distance), port.facts.rateGbps);
        if (gpu.ports.empty() || merit > best)
            std::tie(best, gpu.ports, gpu.portDistance) = std::tuple(merit, std::vector{i}, distance);
        else if (merit == best)
            gpu.ports.push_back(i);
    }
}

std::vector<NodePort> Node::usedPorts() const
{
    std::vector<NodePort> used;
    std::ranges::copy_if(m_ports, std::back_inserter(used), &NodePort::used);
    return used;
}

Strings Node::usedPortNames() const
{
    Strings names;
    std::ranges::transform(usedPorts(), std::back_inserter(names), &NodePort::name);
    return names;
}

Strings Node::portNamesOf(int gpu) const
{
    Strings names;
    if (const auto found = std::ranges::find(m_gpus, gpu, &NodeGpu::number); found != m_gpus.end())
        for (const std::size_t port : found->ports)
            names.push_back(m_ports[port].name);
    return names;
}

double Node::networkGBpsPerGpu() const
{
    std::vector<int> users(m_ports.size());
    for (const NodeGpu& gpu : m_gpus)
        for (const std::size_t port : gpu.ports)
            ++users[port];
    Values rates;
    for (const NodeGpu& gpu : m_gpus) {
        double now = 0;
        double usually = 0;
        for (const std::size_t port : gpu.ports) {
            now += m_ports[port].rateGBps() / users[port];
            usually += m_ports[port].rateGBps() / m_gpusOnPort[port];
        }
        // With its neighbours idle a GPU can count on one whole port, but not on theirs as well.
        const double one = gpu.ports.empty() ? 0 : m_ports[gpu.ports.front()].rateGBps();
        rates.push_back(capped(std::min(now, std::max(one, usually)), gpu.pcieGBps()));
    }
    return medianOf(rates);
}

bool Node::everyGpuHasItsOwnPort() const
{
    return std::ranges::all_of(m_gpus, [&](const NodeGpu& gpu) {
        const auto rivals = std::ranges::count_if(m_gpus, [&](const NodeGpu& other) {
            return std::ranges::find_first_of(other.ports, gpu.ports) != other.ports.end();
        });
        return !gpu.ports.empty() && rivals <= std::ssize(gpu.ports);
    });
}

const NodeGpu* Node::gpuNearest(std::size_t port) const
{
    const auto merit = [&](const NodeGpu& gpu) {
        return std::pair(distanceBetween(gpu.health.place, m_ports.at(port).health.place), !has(gpu.ports, port));
    };
    std::vector<const NodeGpu*> nearest;
    for (const NodeGpu& gpu : m_gpus)
        if (merit(gpu) == merit(*std::ranges::min_element(m_gpus, std::less(), merit)))
            nearest.push_back(&gpu);
    if (nearest.empty())
        return nullptr;
    const std::vector<std::size_t>& shared = nearest.front()->ports;
    return nearest[static_cast<std::size_t>(std::ranges::find(shared, port) - shared.begin()) % nearest.size()];
}

std::vector<NodePort> Node::bypassedPorts() const
{
    Values distances;
    Values counts;
    for (const NodeGpu& gpu : m_gpus) {
        distances.push_back(-static_cast<double>(gpu.portDistance));
        counts.push_back(static_cast<double>(gpu.ports.size()));
    }
    const auto usual = static_cast<Distance>(-medianOf(distances));
    std::set<std::size_t> found;
    for (const NodeGpu& gpu : m_gpus) {
        if (gpu.ports.empty() ||
            (gpu.portDistance <= usual && static_cast<double>(gpu.ports.size()) >= medianOf(counts)))
            continue;
        const HcaFacts& taken = m_ports[gpu.ports.front()].facts;
        for (std::size_t i = 0; i < m_ports.size(); ++i)
            if (const NodePort& port = m_ports[i];
                m_gpusOnPort[i] == 0 && port.wanted && port.opens() && port.facts.linkLayer == taken.linkLayer &&
                port.facts.firmware == taken.firmware && distanceBetween(gpu.health.place, port.health.place) <= usual)
                found.insert(i);
    }
    std::vector<NodePort> ports;
    for (const std::size_t port : found)
        ports.push_back(m_ports[port]);
    return ports;
}

bool Node::expectsGpuDirect() const
{
    const auto direct = std::ranges::count_if(m_gpus, [](const NodeGpu& gpu) {
        return gpu.portDistance <= (gpu.health.chipToChip ? Distance::SameCpu : Distance::SharedSwitches) &&
               !contains(gpu.facts.name, "GeForce");
    });
    return !m_treeIsKnown || direct * 2 > std::ssize(m_gpus);
}

bool Node::nvlinkJoinsAll() const
{
    if (m_gpus.empty() || m_gpus.front().nvlinkGBps() <= 0)
        return false;
    // A run from before the peers were recorded has none.
    if (m_nvSwitch || m_gpus.front().health.nvlinkPeers.empty())
        return true;
    std::vector<const NodeGpu*> reached{&m_gpus.front()};
    for (std::size_t i = 0; i < reached.size(); ++i)
        for (const NodeGpu& gpu : m_gpus)
            if (has(reached[i]->health.nvlinkPeers, gpu.facts.busId))
                addOnce(reached, &gpu);
    return reached.size() == m_gpus.size();
}

bool Node::allArePciPeers() const
{
    return std::ranges::all_of(m_gpus, [&](const NodeGpu& gpu) { return arePciPeers(gpu, m_gpus.front()); });
}

bool Node::anyArePciPeers() const
{
    return std::ranges::adjacent_find(m_gpus, arePciPeers) != m_gpus.end();
}

int Node::mostGpusOnOneUplink() const
{
    std::ptrdiff_t most = 1;
    for (const NodeGpu& gpu : m_gpus)
        most = std::max(most, std::ranges::count_if(m_gpus, [&](const NodeGpu& other) {
                            return distanceBetween(gpu.health.place, other.health.place) <= Distance::SharedSwitches;
                        }));
    return static_cast<int>(most);
}

std::string Node::nvlinkDomain() const
{
    const GpuHealth first = m_gpus.empty() ? GpuHealth() : m_gpus.front().health;
    const bool agreed = std::ranges::all_of(m_gpus, [&](const NodeGpu& gpu) {
        return gpu.health.nvlinkCluster == first.nvlinkCluster && gpu.health.nvlinkClique == first.nvlinkClique;
    });
    return agreed && !first.nvlinkCluster.empty() ? compose("%1.%2", first.nvlinkCluster, first.nvlinkClique) : "";
}

} // namespace ringside
