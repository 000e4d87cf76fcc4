#include "core/analyse/job_motion.h"

#include "core/base/units.h"

namespace ringside {
namespace {

std::uint64_t riseFrom(std::uint64_t before, std::uint64_t after)
{
    return after > before ? after - before : 0;
}

std::string perSecond(double bytes)
{
    return formatBytes(static_cast<std::uint64_t>(bytes));
}

struct Traffic {
    std::uint64_t total = 0;
    std::uint64_t busiest = 0; // of one connection
    bool counted = false;
};

Traffic trafficBetween(const ProcessLook& before, const ProcessLook& after)
{
    std::map<std::tuple<int, std::string, int>, std::uint64_t> earlier;
    for (const TcpConnection& one : before.connections)
        earlier[{one.port, one.peerAddress, one.peerPort}] = one.bytes.value_or(UINT64_MAX);
    Traffic traffic;
    for (const TcpConnection& one : after.connections) {
        // A connection that is new to the list may only now have been taken for a peer's.
        const auto known = earlier.find({one.port, one.peerAddress, one.peerPort});
        const std::uint64_t bytes = known != earlier.end() ? riseFrom(known->second, one.bytes.value_or(0)) : 0;
        traffic = {traffic.total + bytes, std::max(traffic.busiest, bytes), traffic.counted || one.bytes};
    }
    return traffic;
}

// The ports' counters hold every job's traffic, and the storage's, so all the job's hosts must show it.
double leastRdmaRate(const JobLook& before, const JobLook& after)
{
    double least = after.any(&JobProcess::rdma) && after.listed.hosts.size() > 1 ? 1e18 : 0;
    for (const auto& [rank, seen] : after.ranks) {
        const Reading earlier = before.hosts[seen.host].looked.value_or(Looked()).meters;
        const Reading& now = after.hosts[seen.host].looked.value().meters;
        std::uint64_t bytes = 0;
        for (std::size_t port = 0; port < std::min(earlier.nics.size(), now.nics.size()); ++port)
            bytes += riseFrom(earlier.nics[port].sentBytes.value_or(0) + earlier.nics[port].receivedBytes.value_or(0),
                              now.nics[port].sentBytes.value_or(0) + now.nics[port].receivedBytes.value_or(0));
        least = std::min(least, static_cast<double>(bytes) / std::max(now.hostSeconds - earlier.hostSeconds, 1e-3));
    }
    return least;
}

// A kernel that waits for its peers shows full use, and touches no memory.
bool computes(const SeenRank& rank)
{
    return rank.gpu && rank.gpu->memoryUsePercent >= 3;
}

Phrase workOf(const std::string& host, const ProcessLook& before, const SeenRank& after, double seconds,
              double leastRate)
{
    const ProcessLook& now = after.look;
    const std::uint64_t bytes = riseFrom(before.ioBytes, now.ioBytes);
    if (static_cast<double>(bytes) > leastRate * seconds &&
        bytes > 2 * kibibyte * riseFrom(before.ioCalls, now.ioCalls))
        return phrase("process %1 on %2 reads or writes %3 a second", now.process.pid, host,
                      perSecond(static_cast<double>(bytes) / seconds));
    if (computes(after))
        return phrase("the GPU of process %1 on %2 computes", now.process.pid, host);
    return {};
}

bool isStarting(const ProcessLook& before, const ProcessLook& now, double seconds)
{
    return now.connections.empty() && !now.ras &&
           (now.ageSeconds < 15 || (now.ageSeconds < 300 && now.cpuSeconds - before.cpuSeconds > seconds / 20));
}

} // namespace

Motion motionBetween(const JobLook& before, const JobLook& after, OwnQueries own)
{
    Motion motion;
    std::map<std::pair<std::size_t, int>, const ProcessLook*> earlier;
    for (const auto& [rank, seen] : before.ranks)
        earlier[{seen.host, seen.look.process.pid}] = &seen.look;
    const bool ras = after.hasRas();
    double tcpRate = 0;
    bool tcpMoved = false;
    for (const auto& [rank, seen] : after.ranks) {
        const ProcessLook& now = seen.look;
        AttachedRank& row = motion.ranks.emplace_back(
            AttachedRank{rank, after.hostOf(rank), now.process.pid, now.state, now.waitingIn});
        for (const TcpConnection& one : now.connections) {
            row.unsentBytes += one.unsentBytes;
            row.unreadBytes += one.unreadBytes;
        }
        const auto known = earlier.find({seen.host, now.process.pid});
        if (known == earlier.end())
            continue;
        const ProcessLook& then = *known->second;
        const double seconds = std::max(now.ageSeconds - then.ageSeconds, 0.05);
        row.cpuPercent = std::round(std::clamp((now.cpuSeconds - then.cpuSeconds) / seconds, 0.0, 1.0) * 100);
        Traffic traffic = trafficBetween(then, now);
        // RAS keeps its connections alive with a few hundred bytes a second.
        double chatter = !ras ? 0 : own.ras ? 262144 + 4096.0 * after.listed.ranks : 2048 * (1 + seconds);
        if (!traffic.counted && !now.connections.empty()) {
            traffic.total = traffic.busiest = riseFrom(then.interfaceBytes, now.interfaceBytes);
            chatter += 262144 * seconds;
        }
        row.bytesPerSecond = std::round(static_cast<double>(traffic.total) / seconds);
        tcpRate += row.bytesPerSecond.value_or(0) / 2; // both ends count it
        tcpMoved = tcpMoved || static_cast<double>(traffic.busiest) > chatter;
        if (isStarting(then, now, seconds))
            std::tie(motion.starting, motion.working) =
                std::pair(true, phrase("process %1 on %2 is still starting", now.process.pid, row.host));
        else if (motion.working.empty())
            motion.working = workOf(row.host, then, seen, seconds, own.dumps ? 1e8 : 1e6);
    }
    motion.ownTraffic = tcpMoved;
    if (const double rdmaRate = leastRdmaRate(before, after); rdmaRate > 1e6)
        motion.moved = phrase("every host's RDMA ports carry %1 a second or more", perSecond(rdmaRate));
    else if (tcpMoved)
        motion.moved = phrase("its ranks exchange %1 a second", perSecond(tcpRate));
    else if (!after.ranks.empty() &&
             std::ranges::all_of(after.ranks, [](const auto& entry) { return computes(entry.second); }))
        motion.moved = phrase("all its GPUs compute");
    return motion;
}

} // namespace ringside
