#include "core/analyse/rails.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"

namespace ringside {

namespace {

struct CandidatePort {
    RailPort port;
    PortChoice choice;
    bool used = false;

    [[nodiscard]] std::string position() const
    {
        return port.busId.empty() ? "" : compose("%1/%2", port.busId, choice.port);
    }
};

using CandidatePorts = std::vector<CandidatePort>;

std::string subnetOfPort(const NodePort& port, const HostFacts& facts)
{
    for (const auto& [index, gid] : port.health.gids) {
        const std::size_t at = gid.find("0000:ffff:");
        const std::string bytes =
            at == std::string::npos ? "" : fromHex(replaceAll(gid.substr(at + 10), ":", "")).value_or("");
        std::vector<int> numbers;
        for (const char byte : bytes)
            numbers.push_back(static_cast<unsigned char>(byte));
        for (const NicFacts& nic : facts.nics)
            for (const std::string& address : nic.addresses)
                if (address.starts_with(joinNumbers(numbers, ".") + "/"))
                    return ChosenInterface{nic.name, address}.network();
    }
    return {};
}

// In PCI order.
CandidatePorts candidatesOn(const CheckedHost& host, PortsToTest which, bool gpuMemory)
{
    const Node node = host.node();
    const bool named = which == PortsToTest::WholeRails && variableOf(host, "NCCL_IB_HCA").starts_with('=');
    CandidatePorts candidates;
    for (std::size_t i = 0; i < node.ports().size(); ++i) {
        const NodePort& port = node.ports()[i];
        if (!port.wanted || port.isEfa())
            continue;
        const bool software = port.facts.firmware.empty() || port.facts.firmware == "0.0.0"; // its rate is made up
        const NodeGpu* gpu = gpuMemory ? node.gpuNearest(i) : nullptr;
        candidates.push_back(
            {{host.name, port.facts.port == 1 ? port.facts.name : port.name, 0, "", software ? 0 : port.rateGBps(),
              port.health.busId, subnetOfPort(port, host.facts)},
             {port.facts.name, port.facts.port, port.health.busId, gpu != nullptr ? gpu->facts.busId : ""},
             port.used || named});
    }
    std::ranges::sort(candidates, [](const CandidatePort& a, const CandidatePort& b) {
        return a.port.busId != b.port.busId ? a.port.busId < b.port.busId : naturalLess(a.port.name, b.port.name);
    });
    return candidates;
}

// The ports of the first host with the usual layout; in a tie, the fuller one.
CandidatePorts usualLayout(const std::vector<CandidatePorts>& hosts)
{
    std::map<Strings, std::vector<const CandidatePorts*>> layouts;
    for (const CandidatePorts& ports : hosts) {
        Strings positions;
        std::ranges::transform(ports, std::back_inserter(positions), &CandidatePort::position);
        layouts[positions].push_back(&ports);
    }
    const auto merit = [](const auto& layout) {
        return std::tuple(!layout.first.empty(), layout.second.size(), layout.first.size());
    };
    return *std::ranges::max_element(layouts, std::less(), merit)->second.front();
}

// Gives each port a place among `rails`, which grows when a host has more.
void matchToRails(CandidatePorts& ports, CandidatePorts& rails)
{
    std::vector<CandidatePort*> open;
    for (CandidatePort& port : ports)
        open.push_back(&port);
    std::set<std::size_t> taken;
    const auto take = [&](CandidatePort* port, std::size_t rail) {
        const bool free = rail < rails.size() && taken.insert(rail).second;
        port->port.rail = free ? rail : port->port.rail;
        return free;
    };
    const auto onlyRailWith = [&](const CandidatePort& port, const auto& keyOf) {
        const std::string key = keyOf(port);
        const bool unique =
            !key.empty() && std::ranges::count(rails, key, keyOf) == 1 && std::ranges::count(ports, key, keyOf) == 1;
        return unique ? static_cast<std::size_t>(std::ranges::find(rails, key, keyOf) - rails.begin()) : rails.size();
    };
    const auto subnet = [](const CandidatePort& port) { return port.port.subnet; };
    const auto position = [](const CandidatePort& port) { return port.position(); };
    std::erase_if(open, [&](CandidatePort* port) { return take(port, onlyRailWith(*port, subnet)); });
    // On another kind of host, a few addresses may be the same by chance.
    const auto placed =
        std::ranges::count_if(open, [&](CandidatePort* port) { return onlyRailWith(*port, position) < rails.size(); });
    if (static_cast<std::size_t>(placed) >= std::min(open.size(), rails.size() - taken.size()))
        std::erase_if(open, [&](CandidatePort* port) { return take(port, onlyRailWith(*port, position)); });
    for (const bool used : {true, false})
        for (std::size_t rail = 0; rail < rails.size(); ++rail)
            if (const auto next = std::ranges::find(open, used, &CandidatePort::used);
                next != open.end() && rails[rail].used == used && take(*next, rail))
                open.erase(next);
    for (CandidatePort* port : open) {
        std::size_t rail = 0;
        while (taken.contains(rail))
            ++rail;
        if (rail == rails.size())
            rails.push_back(*port);
        take(port, rail);
    }
}

void noteMissingPorts(const std::vector<CheckedHost>& hosts, RailLayout& layout)
{
    std::vector<std::set<std::size_t>> present(layout.map.rails);
    for (std::size_t i = 0; i < layout.hosts.size(); ++i)
        present[layout.map.ports[i].rail].insert(layout.hosts[i]);
    Finding missing = makeFinding("part-missing", {}, {});
    for (std::size_t rail = 0; rail < present.size(); ++rail) {
        for (std::size_t host = 0; host < hosts.size() && 2 * present[rail].size() >= hosts.size(); ++host) {
            if (!present[rail].contains(host)) {
                addOnce(missing.hosts, hosts[host].name);
                missing.parts.push_back(partName(hosts[host].name, usualNameOn(layout.map, rail)));
            }
        }
    }
    missing.severity = Severity::Error;
    missing.summary = phrase("Other hosts have an RDMA port where these are missing or left out by NCCL_IB_HCA: %1.",
                             excerpt(join(missing.parts, ", "), 300));
    if (!missing.parts.empty())
        layout.findings.push_back(std::move(missing));
}

} // namespace

RailLayout layOutRails(const std::vector<CheckedHost>& hosts, const Strings& leaves, PortsToTest which, bool gpuMemory)
{
    std::vector<CandidatePorts> candidates;
    for (const CheckedHost& host : hosts)
        candidates.push_back(candidatesOn(host, which, gpuMemory));
    CandidatePorts rails = candidates.empty() ? CandidatePorts() : usualLayout(candidates);
    std::map<std::size_t, Strings> users;
    for (CandidatePorts& ports : candidates) {
        matchToRails(ports, rails);
        for (const CandidatePort& port : ports)
            if (port.used)
                users[port.port.rail].push_back(port.port.part());
    }
    RailLayout layout{{.gpuMemory = gpuMemory}};
    const bool whole = which == PortsToTest::WholeRails;
    std::map<std::size_t, std::size_t> numbers;
    Strings lone;
    for (const auto& [rail, parts] : users)
        if (parts.size() > 1 || (whole && hosts.size() == 2))
            numbers[rail] = layout.map.rails++;
        else
            lone.push_back(parts.front());
    for (std::size_t host = 0; host < hosts.size(); ++host) {
        for (CandidatePort& port : candidates[host]) {
            if (!numbers.contains(port.port.rail) || !(whole || port.used))
                continue;
            std::tie(port.port.rail, port.port.leaf) = std::pair(numbers[port.port.rail], leaves.at(host));
            layout.map.ports.push_back(port.port);
            layout.hosts.push_back(host);
            layout.choices.push_back(port.choice);
        }
    }
    if (whole)
        noteMissingPorts(hosts, layout);
    if (whole && !lone.empty())
        layout.findings.push_back(
            makeFinding("hosts-differ",
                        phrase("No other host uses a port in the same place as %1, so that rail was not tested.",
                               excerpt(join(lone, ", "), 300)),
                        {}));
    return layout;
}

bool usesOnlyEfa(const std::vector<CheckedHost>& hosts)
{
    return !hosts.empty() && std::ranges::all_of(hosts, [](const CheckedHost& host) {
        const std::vector<NodePort> ports = host.node().usedPorts();
        return !ports.empty() && std::ranges::all_of(ports, &NodePort::isEfa);
    });
}

std::string usualNameOn(const RailsMapped& map, std::size_t rail)
{
    std::map<std::string, int> names{{"", 0}};
    for (const RailPort& port : map.ports)
        if (port.rail == rail)
            ++names[port.name];
    return std::ranges::max_element(names, std::less(), [](const auto& name) { return name.second; })->first;
}

Phrase describeRail(const RailsMapped& map, std::size_t rail)
{
    return phrase("rail %1 (%2)", rail, usualNameOn(map, rail));
}

} // namespace ringside
