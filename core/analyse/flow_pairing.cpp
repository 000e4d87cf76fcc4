#include "core/analyse/flow_pairing.h"

namespace ringside {

namespace {

// All that go one way come first, so that they fall into one batch.
Flows withReturns(Flows flows)
{
    for (const Flow& flow : Flows(flows))
        flows.push_back({flow.to, flow.from});
    return flows;
}

} // namespace

std::vector<PortIndexes> portsByRail(const RailsMapped& map)
{
    std::vector<PortIndexes> rails(map.rails);
    for (std::size_t port = 0; port < map.ports.size(); ++port)
        rails.at(map.ports[port].rail).push_back(port);
    for (PortIndexes& ports : rails)
        std::ranges::stable_sort(
            ports, [&](std::size_t a, std::size_t b) { return naturalLess(map.ports[a].leaf, map.ports[b].leaf); });
    return rails;
}

Flows pairUp(const PortIndexes& ports, std::size_t pairing)
{
    const std::size_t half = ports.size() / 2;
    Flows flows;
    for (std::size_t i = 0; i < half; ++i)
        flows.push_back(pairing == 2 ? Flow{ports[2 * i], ports[2 * i + 1]}
                                     : Flow{ports[i], ports[half + (i + pairing * (half / 2)) % half]});
    if (ports.size() % 2 == 1 && half > 0)
        flows.push_back({ports.back(), ports[pairing % (ports.size() - 1)]});
    return withReturns(std::move(flows));
}

Flows pairInCircle(const PortIndexes& ports, std::size_t round)
{
    const std::size_t circle = ports.size() - (ports.size() + 1) % 2;
    if (ports.size() < 2 || round >= circle)
        return {};
    Flows flows;
    if (circle < ports.size())
        flows.push_back({ports[round], ports.back()});
    for (std::size_t step = 1; 2 * step < circle; ++step)
        flows.push_back({ports[(round + step) % circle], ports[(round + circle - step) % circle]});
    return withReturns(std::move(flows));
}

std::vector<std::vector<std::size_t>> batchesOf(const Flows& flows)
{
    std::vector<std::vector<std::size_t>> batches;
    std::set<std::pair<std::size_t, std::size_t>> busy; // batch and port
    for (std::size_t i = 0; i < flows.size(); ++i) {
        std::size_t batch = 0;
        while (busy.contains({batch, flows[i].from}) || busy.contains({batch, flows[i].to}))
            ++batch;
        busy.insert({{batch, flows[i].from}, {batch, flows[i].to}});
        batches.resize(std::max(batches.size(), batch + 1));
        batches[batch].push_back(i);
    }
    return batches;
}

} // namespace ringside
