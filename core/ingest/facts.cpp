#include "core/ingest/facts.h"

namespace ringside {

namespace {

// From "[0]mlx5_0:1/IB [1]={[1] mlx5_1:1/RoCE, [2] mlx5_2:1/RoCE}". False when a device in use is not in that list.
bool addAdaptersUsed(const ProcessFacts& process, Strings& adapters)
{
    std::uint64_t named = 0;
    std::uint64_t device = 0;
    for (const std::string& word :
         splitWords(process.hcaList.value.substr(0, process.hcaList.value.find("OOB")), " ")) {
        const std::size_t close = word.find(']');
        if (word.starts_with('[') && close != std::string::npos && close + 1 < word.size())
            device = 1ULL << std::clamp<std::int64_t>(parseInteger(word.substr(1, close - 1)).value_or(62), 0, 62);
        const std::string name = word.substr(word.rfind(']') + 1);
        if (contains(name, "/") && (process.hcasUsed & device) != 0) {
            addOnce(adapters, name.substr(0, name.find(':')));
            named |= device;
        }
    }
    return named == process.hcasUsed;
}

} // namespace

Strings JobFacts::hosts() const
{
    std::set<std::string> names;
    for (const ProcessFacts& process : processes)
        names.insert(process.host);
    for (const auto& [rank, facts] : ranks)
        names.insert(facts.host);
    for (const auto& [rank, host] : placedRanks)
        names.insert(host);
    if (traces)
        for (const InspectedProcess& process : traces->processes)
            names.insert(process.host);
    names.erase("");
    Strings sorted(names.begin(), names.end());
    std::ranges::sort(sorted, naturalLess);
    return sorted;
}

std::string JobFacts::hostAt(const std::string& peer) const
{
    if (const auto placed = placedAddresses.find(peer); placed != placedAddresses.end())
        return placed->second;

    for (const ProcessFacts& process : processes)
        for (const auto* devices : {&process.bootstrapInterfaces, &process.sockets})
            if (!process.host.empty() && std::ranges::find(*devices, peer, &NetDevice::detail) != devices->end())
                return process.host;
    // Clouds name a host after its address, as in ip-10-0-0-7.
    const std::string dashed = "-" + replaceAll(peer, ".", "-");
    for (const ProcessFacts& process : processes)
        if (contains(peer, ".") && process.host.ends_with(dashed))
            return process.host;
    if (peer.empty() || peer.find_first_not_of("0123456789.") == std::string::npos || contains(peer, ":"))
        return peer;
    // Reverse lookups add a domain, and often a suffix for the fabric, as in gpu1-ib.
    const std::string name = peer.substr(0, peer.find('.'));
    const Strings known = hosts();
    const std::string stem = name.substr(0, name.rfind('-'));
    return has(known, name) || !has(known, stem) ? name : stem;
}

Topology topologyOf(const JobFacts& job)
{
    Topology topology;
    for (const std::string& name : job.hosts())
        topology.hosts.push_back({name, {}, {}});
    bool adaptersKnown = true;
    for (const ProcessFacts& process : job.processes) {
        const auto host = std::ranges::find(topology.hosts, process.host, &Topology::Host::name);
        if (host == topology.hosts.end())
            continue;
        const bool sockets = process.network.value == "Socket" || process.hcas.empty();
        for (const NetDevice& device : sockets ? process.sockets : process.hcas)
            addOnce(host->nics, device.name + " " + device.detail);
        adaptersKnown = addAdaptersUsed(process, host->adaptersUsed) && adaptersKnown;
        if (host->drawing.empty())
            host->drawing = process.topology;
    }
    for (Topology::Host& host : topology.hosts)
        if (!adaptersKnown)
            host.adaptersUsed.clear();
    for (const auto& [rank, facts] : job.ranks)
        topology.ranks.push_back(facts);
    for (const auto& [ends, connection] : job.connections)
        topology.connections.push_back(connection);
    return topology;
}

} // namespace ringside
