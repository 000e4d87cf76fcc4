#include "core/report/host_table.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/config/node.h"

namespace ringside {
namespace {

std::string describeGpus(const HostFacts& facts)
{
    std::map<std::string, int> counts;
    for (const GpuFacts& gpu : facts.gpus)
        ++counts[replaceAll(gpu.name, "NVIDIA ", "")];
    Strings parts;
    for (const auto& [name, count] : counts)
        parts.push_back(compose("%1 × %2", count, name.empty() ? "GPU" : name));
    return join(parts, ", ");
}

HostCells cellsOf(const HostFacts& facts, const Variables& variables)
{
    Strings nics;
    Strings addresses;
    Strings chosen;
    for (const NicFacts& nic : facts.nics) {
        if (nic.name == "lo")
            continue;
        nics.push_back(nic.name);
        for (const std::string& address : nic.addresses)
            if (!address.starts_with("fe80:"))
                addresses.push_back(compose("%1 %2", nic.name, address));
    }
    for (const ChosenInterface& interface : chooseInterfaces(facts, variables))
        chosen.push_back(interface.name);
    const std::string cuda = facts.cudaDriverVersion == 0 ? "" : "CUDA " + cudaVersionText(facts.cudaDriverVersion);
    return {{{describeGpus(facts)},
             {facts.driver.empty() ? cuda
              : cuda.empty()       ? std::string(facts.driver)
                                   : compose("%1 (%2)", facts.driver, cuda)},
             {ncclVersionText(facts.ncclVersion)},
             {join(chosen, ", ")},
             {join(Node(facts, variables).usedPortNames(), ", ")},
             {join(nics, ", ")},
             {join(addresses, ", ")}}};
}

} // namespace

std::vector<HostCells> hostTable(const std::vector<HostState>& hosts)
{
    std::vector<HostCells> table;
    table.reserve(hosts.size());
    for (const HostState& host : hosts)
        table.push_back(host.facts ? cellsOf(*host.facts, valuesOf(host.environment)) : HostCells());
    for (std::size_t column = 0; column < static_cast<std::size_t>(HostColumn::Addresses); ++column) {
        // A host's NCCL is known only once a rank or a full probe has loaded it.
        const auto asked = [&](std::size_t row) {
            const std::optional<HostFacts>& facts = hosts[row].facts;
            return facts && (column != static_cast<std::size_t>(HostColumn::Nccl) || facts->ncclVersion != 0 ||
                             (facts->health && facts->health->librariesRead));
        };
        std::map<std::string, int> votes;
        for (std::size_t row = 0; row < hosts.size(); ++row)
            votes[table[row][column].text] += asked(row) ? 1 : 0;
        int most = 0;
        int leaders = 0;
        for (const auto& [text, count] : votes) {
            leaders = count > most ? 1 : leaders + (count == most ? 1 : 0);
            most = std::max(most, count);
        }
        // In a tie there is no telling which is right, so all are marked.
        for (std::size_t row = 0; row < hosts.size(); ++row)
            table[row][column].odd = asked(row) && (votes[table[row][column].text] < most || leaders > 1);
    }
    return table;
}

} // namespace ringside
