#include "core/diagnose/job_evidence.h"

#include "core/protocol/collective.h"

namespace ringside {

const Hit* JobEvidence::find(std::string_view id) const
{
    const Hit* earliest = nullptr;
    for (const auto& [sign, hit] : hits)
        if (hit.match.cause->id == id && (earliest == nullptr || hit.order < earliest->order))
            earliest = &hit;
    return earliest;
}

std::string JobEvidence::hostOf(const Part& part, std::string_view source) const
{
    if (!part.host.empty())
        return part.host;
    if (const auto known = job.ranks.find(part.rank); known != job.ranks.end() && !known->second.host.empty())
        return known->second.host;
    if (const auto placed = job.placedRanks.find(part.rank); placed != job.placedRanks.end())
        return placed->second;
    if (const auto listed = std::ranges::find(job.ras.world, part.rank, &RasFacts::Rank::rank);
        listed != job.ras.world.end() && part.rank >= 0 && std::ssize(job.ras.world) >= job.worldSize)
        return job.hostAt(listed->node);
    Strings named;
    for (const std::string& host : hosts) {
        const std::size_t at = source.find(host);
        const auto isPartOfName = [&](std::size_t index) {
            return index < source.size() && (isLetter(source[index]) || isDigit(source[index]));
        };
        if (at != std::string_view::npos && !isPartOfName(at - 1) && !isPartOfName(at + host.size()))
            named.push_back(host);
    }
    return named.size() == 1 ? named.front() : "";
}

bool JobEvidence::builtIn(std::string_view name) const
{
    const auto anyProcess = [&](const auto& condition) { return std::ranges::any_of(job.processes, condition); };
    const auto anyConnection = [&](const char* transport) {
        return std::ranges::any_of(job.connections,
                                   [&](const auto& entry) { return entry.second.transport.starts_with(transport); });
    };
    const auto anyLinkLayer = [&](const char* layer) {
        return anyProcess([&](const ProcessFacts& process) {
            return std::ranges::find(process.hcas, layer, &NetDevice::detail) != process.hcas.end();
        });
    };
    if (name == "finished")
        // a test that finished beside a job's dumps was another program
        return job.concluded && job.wrongRows.empty() && (!job.traces || job.traces->ranks.empty()) &&
               find("failure") == nullptr;
    if (name == "measured")
        return job.rows != 0;
    if (name == "initialised")
        return anyProcess([](const ProcessFacts& process) {
            return process.initsCompleted > 0 && process.initsCompleted >= process.initsStarted;
        });
    if (name == "several-hosts")
        return hosts.size() > 1 || job.nodes > 1 || anyConnection("NET");
    if (name == "one-host") // only when every rank is accounted for
        return hosts.size() <= 1 && (job.nodes == 1 || (job.nodes == 0 && job.worldSize != 0 &&
                                                        std::ranges::count_if(job.ranks, [](const auto& entry) {
                                                            return !entry.second.host.empty();
                                                        }) >= job.worldSize));
    if (name == "sockets")
        return anyConnection("NET/Socket") || anyProcess([](const ProcessFacts& process) {
                   return process.network ? process.network.value == "Socket"
                                          : !process.sockets.empty() && process.hcas.empty();
               });
    if (name == "rdma")
        return anyConnection("NET/IB") || anyProcess([](const ProcessFacts& process) {
                   return !process.hcas.empty() && process.network.value != "Socket";
               });
    if (name == "mixed-link-layers")
        return anyLinkLayer("IB") && anyLinkLayer("RoCE");
    if (name == "before-cumem-host")
        return anyProcess([](const ProcessFacts& process) {
            return process.version && ncclVersionCode(process.version.value) < 22300;
        });
    if (name == "versions-differ")
        return versionGroups().size() > 1;
    return name == "nvshmem" && job.tool == "nvshmem";
}

bool JobEvidence::holds(std::string_view condition) const
{
    return std::ranges::any_of(split(condition, '|'), [&](std::string_view name) {
        const bool negated = name.starts_with('!');
        name.remove_prefix(negated ? 1 : 0);
        return (find(name) != nullptr || builtIn(name)) != negated;
    });
}

std::vector<JobEvidence::ValueGroup>
JobEvidence::groupsBy(const std::function<Stated(const ProcessFacts&)>& valueOf) const
{
    std::vector<ValueGroup> found;
    if (job.overflowed)
        return found;
    for (const ProcessFacts& process : job.processes) {
        const Stated stated = valueOf(process);
        auto group = std::ranges::find(found, stated.value, &ValueGroup::value);
        if (!stated || (group == found.end() && found.size() >= 16))
            continue;
        if (group == found.end())
            group = found.insert(group, {stated.value, {}, stated.quote});
        if (!process.host.empty())
            addOnce(group->hosts, process.host);
    }
    std::ranges::stable_sort(found, std::greater(), [](const ValueGroup& group) { return group.hosts.size(); });
    return found;
}

// A framework's error gives the version that it was built with, sometimes garbled, so it is compared only with its
// like.
std::vector<JobEvidence::ValueGroup> JobEvidence::versionGroups() const
{
    const auto among = [&](bool frameworks) {
        return groupsBy([&](const ProcessFacts& process) {
            const std::string& text = process.version.value;
            const bool fromFramework =
                !contains(text, "+") && containsIgnoringCase(process.version.quote.text, "error");
            return fromFramework == frameworks
                       ? Stated{text.substr(0, text.find_first_not_of("0123456789.")), process.version.quote}
                       : Stated();
        });
    };
    std::vector<ValueGroup> own = among(false);
    return own.size() > 1 ? own : among(true);
}

} // namespace ringside
