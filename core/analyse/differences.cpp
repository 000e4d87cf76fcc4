#include "core/analyse/comparison.h"
#include "core/config/settings.h"
#include "core/protocol/collective.h"
#include <bit>

namespace ringside {
namespace {

// By the pattern of the trait's name, and its argument.
using Traits = std::map<std::pair<std::string, std::string>, std::string>;

void put(Traits& traits, const Phrase& what, const Strings& values)
{
    Strings distinct;
    for (const std::string& value : values)
        if (!value.empty())
            addOnce(distinct, value);
    traits[{what.pattern, join(what.arguments, "")}] = join(distinct, ", ");
}

Traits traitsOfHost(const HostState& host, bool usesGpus)
{
    const HostFacts facts = host.facts.value_or(HostFacts());
    Strings gpus;
    Strings firmware;
    Strings rates;
    for (const GpuFacts& gpu : facts.gpus)
        gpus.push_back(compose("%1 × %2", facts.gpus.size(), gpu.name));
    for (const HcaFacts& hca : facts.hcas) {
        firmware.push_back(hca.firmware);
        rates.push_back(hca.active ? compose("%1 %2", hca.name, formatShortest(hca.rateGbps)) : "");
    }
    Traits traits;
    if (usesGpus) { // a TCP run need not have looked for them
        put(traits, phrase("GPUs"), gpus);
        put(traits, phrase("Driver"), {facts.driver});
        put(traits, phrase("NCCL"), {facts.ncclVersion != 0 ? ncclVersionText(facts.ncclVersion) : ""});
        put(traits, phrase("NCCL library"), {facts.ncclPath});
    }
    put(traits, phrase("Kernel"), {facts.kernel});
    put(traits, phrase("RDMA firmware"), firmware);
    put(traits, phrase("RDMA ports, Gbit/s"), rates);
    for (const NicFacts& nic : facts.nics)
        if (nic.physical || nic.mtu != 1500)
            put(traits, phrase("MTU and Mbit/s of %1", nic.name), {compose("%1, %2", nic.mtu, nic.speedMbps)});
    for (const SourcedVariable& variable : host.environment)
        put(traits, phrase("%1", variable.name), {variable.value});
    return traits;
}

// What an image brings or limits. Older runs and quick probes lack some, which is no difference.
Traits traitsOfImage(const HostState& host)
{
    const HostHealth health = host.facts.value_or(HostFacts()).health.value_or(HostHealth());
    const auto limit = [](std::uint64_t bytes) {
        return bytes == UINT64_MAX ? "unlimited" : formatBytes(std::bit_ceil(bytes));
    };
    Strings plugins;
    for (const PluginHealth& plugin : health.plugins)
        plugins.push_back(plugin.name + (plugin.problem.empty() ? "" : " (broken)"));
    Traits traits;
    if (!health.system.empty())
        put(traits, phrase("System"), {health.system});
    if (health.memlockBytes)
        put(traits, phrase("Locked memory"), {limit(health.memlockLifted ? UINT64_MAX : *health.memlockBytes)});
    if (health.sharedMemoryBytes) // what is free in a large one changes from run to run
        put(traits, phrase("Shared memory"),
            {*health.sharedMemoryBytes > gibibyte ? "> 1 GiB" : limit(*health.sharedMemoryBytes)});
    if (health.cpus != 0)
        put(traits, phrase("CPUs"), {std::to_string(health.cpus)});
    if (health.ncclBuild.cudaVersion != 0)
        put(traits, phrase("CUDA of NCCL"), {cudaVersionText(health.ncclBuild.cudaVersion)});
    if (health.librariesRead) {
        put(traits, phrase("Plugins"), plugins);
        put(traits, phrase("%1", "libibverbs"), {health.verbsLibrary ? "installed" : ""});
    }
    if (health.verbsDevices) {
        put(traits, phrase("Devices of libibverbs"), *health.verbsDevices);
    }
    return traits;
}

Traits traitsOfRun(const RunState& run)
{
    std::set<std::string> transports;
    for (const Connection& connection : run.topology.connections)
        transports.insert(connection.transport + (connection.gpuDirect ? " GDRDMA" : ""));
    Strings algorithms;
    for (const Row& row : run.rows)
        addOnce(algorithms, row.algorithm);
    Traits traits;
    put(traits, phrase("Back end"), {run.backend});
    put(traits, phrase("Hosts"), {compressNames(run.start.hosts)});
    put(traits, phrase("Ranks"), {std::to_string(run.ranks.size())});
    put(traits, phrase("Transports"), {transports.begin(), transports.end()});
    put(traits, phrase("Algorithms"), algorithms);
    const Profile profile = run.profile();
    for (const char* key : {"iterations", "warmup", "aggregate", "average", "graph_launches", "register", "split",
                            "tool", "transport", "image"})
        put(traits, phrase("%1", key), {findSetting(key)->get(profile)});
    return traits;
}

void addDifferences(Traits before, Traits after, const Strings& hosts, std::vector<Difference>& differences)
{
    for (const auto& [what, value] : before)
        after[what];
    for (const auto& [what, value] : after) {
        if (before[what] == value)
            continue;
        const Difference found{what.second.empty() ? phrase(what.first) : phrase(what.first, what.second),
                               before[what].empty() ? "-" : before[what], value.empty() ? "-" : value, hosts};
        const auto same = std::ranges::find_if(differences, [&](const Difference& other) {
            return std::tie(other.what, other.before, other.after) == std::tie(found.what, found.before, found.after);
        });
        if (same == differences.end())
            differences.push_back(found);
        else
            same->hosts.insert(same->hosts.end(), hosts.begin(), hosts.end());
    }
}

} // namespace

std::vector<Difference> differencesBetween(const RunState& before, const RunState& after)
{
    std::vector<Difference> differences;
    addDifferences(traitsOfRun(before), traitsOfRun(after), {}, differences);
    std::map<std::string, const HostState*> earlier;
    for (const HostState& host : before.hosts)
        earlier[host.name] = &host;
    // A host that is new is held against the baseline's first.
    for (const HostState& host : before.hosts.empty() ? before.hosts : after.hosts) {
        const HostState& old = earlier.contains(host.name) ? *earlier[host.name] : before.hosts.front();
        addDifferences(traitsOfHost(old, !has(std::array{"tcp", "rdma"}, before.backend)),
                       traitsOfHost(host, !has(std::array{"tcp", "rdma"}, after.backend)), {host.name}, differences);
        Traits was = traitsOfImage(old);
        Traits is = traitsOfImage(host);
        std::erase_if(was, [&](const auto& trait) { return !is.contains(trait.first); });
        std::erase_if(is, [&](const auto& trait) { return !was.contains(trait.first); });
        addDifferences(was, is, {host.name}, differences);
    }
    return differences;
}

} // namespace ringside
