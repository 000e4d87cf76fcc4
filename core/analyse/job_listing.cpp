#include "core/analyse/job_listing.h"

#include <set>

namespace ringside {
namespace {

bool isLoopback(const std::string& address)
{
    return address.starts_with("127.") || address == "::1" || address == "localhost";
}

// Each host may have been given another name for the same meeting place.
std::string idOf(const JobProcess& process, const HostLook& own, const std::vector<HostLook>& hosts)
{
    if (process.meetingHost.empty())
        return process.key;
    const std::string name = lower(process.meetingHost);
    const std::string shortName = isDigit(name.front()) ? name : name.substr(0, name.find('.'));
    const auto isIt = [&](const HostLook& host) {
        return host.label == name || host.label == shortName || has(host.names, shortName);
    };
    const auto known = std::ranges::find_if(hosts, isIt);
    return compose("%1:%2",
                   isLoopback(name) || name == "0.0.0.0" || isIt(own) ? own.label
                   : known != hosts.end()                             ? known->label
                                                                      : shortName,
                   process.key);
}

// A job also talks to its store, its loggers and its storage, and does so while it hangs.
void keepPeerConnections(JobLook& job)
{
    std::set<std::tuple<std::string, int, int>> ends;
    for (const auto& [rank, seen] : job.ranks)
        for (const TcpConnection& connection : seen.look.connections)
            ends.emplace(connection.address, connection.port, connection.peerPort);
    const auto matched = [&](const TcpConnection& one) {
        return ends.contains({one.peerAddress, one.peerPort, one.port});
    };
    // Behind address translation no two ends match.
    const bool matching = job.whole && std::ranges::any_of(job.ranks, [&](const auto& entry) {
                              return std::ranges::any_of(entry.second.look.connections, matched);
                          });
    for (auto& [rank, seen] : job.ranks) {
        const JobProcess& process = seen.look.process;
        std::erase_if(seen.look.connections, [&](const TcpConnection& one) {
            constexpr int firstEphemeral = 32768;
            const bool store = one.port == process.storePort || one.peerPort == process.storePort;
            const bool likely =
                store || (std::min(one.port, one.peerPort) >= 1024 &&
                          (!process.torch || one.peerPort >= firstEphemeral) && !isLoopback(one.peerAddress));
            return (store && process.torch) || !(matched(one) || (!matching && likely));
        });
    }
}

void assignGpus(JobLook& job)
{
    std::map<std::pair<std::string, int>, int> users;
    for (const auto& [rank, seen] : job.ranks)
        ++users[{job.hosts[seen.host].looked.value().machine, seen.look.process.gpu}];
    for (auto& [rank, seen] : job.ranks) {
        const Looked& host = job.hosts[seen.host].looked.value();
        const auto gpu = std::ranges::find(host.meters.gpus, seen.look.process.gpu, &GpuReading::gpu);
        if (gpu != host.meters.gpus.end() && seen.look.process.nccl && users[{host.machine, gpu->gpu}] == 1)
            seen.gpu = *gpu;
    }
}

} // namespace

std::string JobLook::hostAt(const std::string& address) const
{
    for (const auto& [rank, seen] : ranks)
        if (!isLoopback(address) &&
            std::ranges::find(seen.look.connections, address, &TcpConnection::address) != seen.look.connections.end())
            return hosts[seen.host].label;
    const auto host = std::ranges::find_if(hosts, [&](const HostLook& one) { return has(one.names, address); });
    return host != hosts.end() ? host->label : address;
}

bool JobLook::any(bool JobProcess::*trait) const
{
    return std::ranges::any_of(ranks, [&](const auto& entry) { return entry.second.look.process.*trait; });
}

bool JobLook::hasRas() const
{
    return std::ranges::any_of(ranks, [](const auto& entry) { return entry.second.look.ras; });
}

std::vector<JobLook> jobsOn(const std::vector<HostLook>& hosts)
{
    std::vector<HostLook> bare = hosts;
    std::map<std::pair<std::string, int>, std::vector<SeenRank>> byJob;
    for (std::size_t host = 0; host < hosts.size(); ++host)
        if (auto& looked = bare[host].looked)
            for (const ProcessLook& look : std::exchange(looked->processes, {}))
                byJob[{idOf(look.process, hosts[host], hosts), look.process.ranks}].push_back({host, look});
    std::vector<JobLook> jobs;
    for (auto& [key, ranks] : byJob) {
        const JobProcess first = ranks.front().look.process;
        JobLook& job = jobs.emplace_back(
            JobLook{{key.first, first.user, first.command, {}, 0, first.ranks, first.slurmJob}, bare});
        job.numbered = std::ranges::all_of(ranks, [](const SeenRank& seen) { return seen.look.process.number >= 0; });
        for (SeenRank& seen : ranks) {
            int& number = seen.look.process.number =
                job.numbered ? seen.look.process.number : static_cast<int>(job.ranks.size());
            addOnce(job.listed.hosts, hosts[seen.host].label);
            // Of two with one number, the older is left over from an attempt before.
            if (const auto other = job.ranks.find(number);
                other == job.ranks.end() || other->second.look.ageSeconds > seen.look.ageSeconds)
                job.ranks[int{number}] = std::move(seen);
        }
        job.listed.ranksSeen = static_cast<int>(job.ranks.size());
        job.listed.ranks = std::max(job.listed.ranks, job.ranks.rbegin()->first + 1);
        job.whole = job.listed.ranksSeen == job.listed.ranks;
        keepPeerConnections(job);
        assignGpus(job);
    }
    for (JobLook& job : jobs)
        job.sharesRas = std::ranges::any_of(jobs, [&](const JobLook& other) {
            return &other != &job && other.hasRas() &&
                   std::ranges::find_first_of(other.listed.hosts, job.listed.hosts) != other.listed.hosts.end();
        });
    return jobs;
}

} // namespace ringside
