#include "core/analyse/job_faults.h"

#include "core/analyse/autopsy.h"
#include "core/analyse/meters.h"
#include "core/diagnose/ranker.h"

namespace ringside {
namespace {

// Bytes that wait because the reader is slow are not sent again.
bool goesUnanswered(const TcpConnection& connection)
{
    return connection.unsentBytes > 0 && connection.retransmissions >= 3;
}

// Those for which the condition held at the first look and at the last.
std::vector<int> ranksThatStay(const QuietJob& job, const std::function<bool(const ProcessLook&)>& condition)
{
    std::vector<int> ranks;
    for (const auto& [rank, seen] : job.last.ranks)
        if (const auto then = job.first.ranks.find(rank);
            then != job.first.ranks.end() && condition(then->second.look) && condition(seen.look))
            ranks.push_back(rank);
    return ranks;
}

// Its summary starts with who they are.
Finding aboutSeenRanks(const JobLook& job, const char* cause, const std::vector<int>& ranks, const char* pattern)
{
    Strings hosts;
    std::vector<int> pids;
    for (const int rank : ranks) {
        addOnce(hosts, job.hostOf(rank));
        pids.push_back(job.ranks.at(rank).look.process.pid);
    }
    Finding finding =
        makeFinding(cause,
                    phrase(pattern, job.numbered ? describeRanks(ranks) : phrase("Process %1", listNumbers(pids)),
                           listNames(hosts)),
                    hosts);
    finding.ranks = job.numbered ? ranks : std::vector<int>();
    for (const int rank : std::span(ranks).first(std::min<std::size_t>(ranks.size(), 4))) {
        const ProcessLook& look = job.ranks.at(rank).look;
        finding.evidence.push_back({job.hostOf(rank), 0,
                                    compose("process %1 is in state %2%3", look.process.pid, look.state,
                                            look.waitingIn.empty() ? "" : ", in " + look.waitingIn)});
    }
    return finding;
}

// Empty when it is not known to have been on one of the hosts that were looked at.
std::string hostOfMissing(const QuietJob& job, int rank, const Strings& emptyHosts, std::size_t unplaced)
{
    const JobLook& last = job.last;
    if (const auto known = job.hostsOfRanks.find(rank); known != job.hostsOfRanks.end())
        return known->second;
    if (const auto listed = std::ranges::find(job.ras.missing, rank, &RasFacts::Rank::rank);
        listed != job.ras.missing.end() && std::ranges::any_of(job.ras.world, [&](const RasFacts::Rank& one) {
            return one.rank == rank && one.pid == listed->pid;
        }))
        return last.hostAt(listed->node);
    // A launcher gives each host a block of numbers, if all hosts have the same count.
    const int perHost = last.ranks.begin()->second.look.process.localRanks;
    const bool even = perHost > 0 && std::ranges::all_of(last.ranks, [&](const auto& entry) {
                          return entry.second.look.process.localRanks == perHost;
                      });
    for (const auto& [other, seen] : last.ranks)
        if (even && other / perHost == rank / perHost)
            return last.hostOf(other);
    const std::size_t hostsNeeded =
        unplaced / std::max(static_cast<std::size_t>(even ? perHost : 0), last.ranks.size() / last.listed.hosts.size());
    return emptyHosts.size() == 1 && hostsNeeded <= 1 ? emptyHosts.front() : "";
}

// In the same state as all the others means waiting as they do.
std::optional<Finding> blameOddOneOut(const QuietJob& job)
{
    const auto postureOf = [&](int rank) {
        const auto [then, now] = std::pair(&job.first.ranks.at(rank).look, &job.last.ranks.at(rank).look);
        const bool spins = now->cpuSeconds - then->cpuSeconds > (now->ageSeconds - then->ageSeconds) / 10;
        return spins ? std::string("spins") : now->waitingIn == then->waitingIn ? "sleeps in " + now->waitingIn : "";
    };
    std::map<std::string, std::vector<int>> postures;
    for (const int rank : ranksThatStay(job, [](const ProcessLook&) { return true; }))
        postures[postureOf(rank)].push_back(rank);
    if (postures.size() != 2 || postures.contains("") || !job.last.whole)
        return std::nullopt;
    const bool firstIsOdd = postures.begin()->second.size() < postures.rbegin()->second.size();
    const auto& odd = firstIsOdd ? *postures.begin() : *postures.rbegin();
    const auto& usual = firstIsOdd ? *postures.rbegin() : *postures.begin();
    // A rank waits for its peers on its GPU, a lock or a socket.
    const auto mayWait = [](const std::string& posture) {
        return std::ranges::any_of(std::array{"spins", "futex", "poll", "select", "wait_woken", "sk_wait"},
                                   [&](const char* part) { return contains(posture, part); });
    };
    if (odd.second.size() * 2 > usual.second.size() || !mayWait(usual.first) ||
        (mayWait(odd.first) && odd.first != "spins" && usual.first != "spins"))
        return std::nullopt;
    Finding finding =
        aboutSeenRanks(job.last, "rank-absent", odd.second,
                       translatable("%1 on %2 does something else than the other ranks, which all wait alike."));
    finding.evidence.push_back({job.last.hostOf(usual.second.front()), 0,
                                compose("each of the other %1 ranks %2", usual.second.size(), usual.first)});
    finding.confidence = Confidence::Medium;
    return finding;
}

Autopsied portsOf(const QuietJob& job)
{
    Autopsied ports;
    for (std::size_t host = 0; host < job.last.hosts.size() && job.last.any(&JobProcess::rdma); ++host) {
        const std::vector<NicReading> before = job.first.hosts[host].looked.value_or(Looked()).meters.nics;
        StalledHost now{job.last.hosts[host].label, true, job.last.hosts[host].looked.value_or(Looked()).meters.nics};
        for (std::size_t port = 0; port < now.nics.size(); ++port)
            now.nics[port].errors =
                port < before.size() ? riseOf(before[port].errors, now.nics[port].errors) : ErrorCounters();
        if (has(job.last.listed.hosts, now.host))
            ports.hosts.push_back(std::move(now));
    }
    return ports;
}

} // namespace

std::optional<Finding> blameSuspended(const QuietJob& job)
{
    const std::vector<int> ranks = ranksThatStay(job, [](const ProcessLook& look) { return lower(look.state) == "t"; });
    if (ranks.empty())
        return std::nullopt;
    if (ranks.size() == job.last.ranks.size() && job.last.whole)
        return makeFinding("rank-stopped", phrase("All ranks are suspended, as when a scheduler sets a job aside."),
                           {});
    Finding finding = aboutSeenRanks(job.last, "rank-stopped", ranks,
                                     translatable("%1 on %2 is suspended, by a signal or a debugger."));
    finding.fix = phrase("`kill -CONT` on that process lets the job go on, if it has not timed out.");
    return finding;
}

std::optional<Finding> blameMissing(const QuietJob& job)
{
    const JobLook& last = job.last;
    std::vector<int> missing;
    for (int rank = 0; rank < last.listed.ranks && last.numbered; ++rank)
        if (!last.ranks.contains(rank))
            missing.push_back(rank);
    Strings emptyHosts;
    for (const HostLook& host : last.hosts)
        if (!has(last.listed.hosts, host.label))
            emptyHosts.push_back(host.label);
    const bool met = job.last.hasRas() || std::ranges::any_of(last.ranks, [](const auto& entry) {
                         return !entry.second.look.connections.empty();
                     });
    Finding finding = makeFinding(met ? "peer-exited" : "rank-absent", {}, {});
    for (const int rank : missing) {
        if (const std::string host = hostOfMissing(job, rank, emptyHosts, missing.size()); !host.empty()) {
            finding.ranks.push_back(rank);
            addOnce(finding.hosts, host);
        }
    }
    if (finding.ranks.empty())
        return std::nullopt;
    if (finding.ranks.size() > last.ranks.size() && finding.hosts.size() > 1)
        return makeFinding("stalled-teardown",
                           phrase("Most of the job's ranks have ended. %1 of %2 are left, on %3.", last.ranks.size(),
                                  last.listed.ranks, listNames(last.listed.hosts)),
                           {});
    const bool answered = std::ranges::none_of(
        last.hosts, [&](const HostLook& host) { return !host.looked && has(finding.hosts, host.label); });
    if (!answered)
        return makeFinding(
            "host-lost",
            phrase("%1 belongs on %2, which does not answer.", describeRanks(finding.ranks), listNames(finding.hosts)),
            finding.hosts);
    finding.summary = phrase("%1 belongs on %2, and has no process there. It has ended, or it never started.",
                             describeRanks(finding.ranks), listNames(finding.hosts));
    finding.confirm =
        phrase("Read that rank's own output, and `dmesg` on %1 for an out-of-memory kill.", listNames(finding.hosts));
    if (!job.hostsOfRanks.contains(finding.ranks.front()) && job.ras.missing.empty() &&
        has(emptyHosts, finding.hosts.front()))
        finding.confidence = Confidence::Medium; // it may be on a host that was not named
    return finding;
}

std::optional<std::pair<std::size_t, std::string>> firstUnanswered(const JobLook& job)
{
    for (const auto& [rank, seen] : job.ranks)
        if (const auto one = std::ranges::find_if(seen.look.connections, goesUnanswered);
            one != seen.look.connections.end())
            return std::pair(seen.host, one->address);
    return std::nullopt;
}

std::optional<Finding> blameUnanswered(const QuietJob& job)
{
    std::set<std::pair<std::string, std::string>> paths;
    Finding finding = makeFinding("stalled-transfer", {}, {});
    for (const auto& [rank, seen] : job.last.ranks) {
        for (const TcpConnection& one : seen.look.connections) {
            if (!goesUnanswered(one) || paths.size() > 256 ||
                !paths.emplace(job.last.hostOf(rank), job.last.hostAt(one.peerAddress)).second ||
                finding.evidence.size() >= 6)
                continue;
            fillAdvice(finding, AdviceValue::Address, one.peerAddress);
            finding.evidence.push_back(
                {job.last.hostOf(rank), 0,
                 compose("process %1 has %2 waiting for %3 (%4), sent again %5 times", seen.look.process.pid,
                         formatBytes(one.unsentBytes), job.last.hostAt(one.peerAddress), one.peerAddress,
                         one.retransmissions)});
        }
    }
    if (paths.empty())
        return std::nullopt;
    // Either end may be the one that drops them, so only a host with a share in all is named.
    for (const std::string& host : {paths.begin()->first, paths.begin()->second})
        if (std::ranges::all_of(paths, [&](const auto& path) { return path.first == host || path.second == host; }))
            addOnce(finding.hosts, host);
    finding.confidence = finding.hosts.size() == 1 ? Confidence::High : Confidence::Medium;
    finding.summary = phrase("Bytes from %1 to %2 get no answer.", paths.begin()->first, paths.begin()->second);
    return finding;
}

Observations observeQuietJob(const QuietJob& job, const std::optional<Finding>& path)
{
    Observations all;
    const auto add = [&](const std::optional<Finding>& finding, int weight) {
        if (finding)
            all.push_back({*finding, weight});
    };
    std::optional<Finding> unanswered = blameUnanswered(job);
    if (unanswered && path) {
        unanswered->summary = phrase("%1 %2", unanswered->summary, path->summary);
        std::tie(unanswered->hosts, unanswered->confidence) =
            std::pair(path->hosts, path->hosts.size() == 1 ? Confidence::High : Confidence::Medium);
    }
    const std::vector<int> held = ranksThatStay(job, [](const ProcessLook& look) { return look.state == "D"; });
    const Autopsied ports = portsOf(job);
    // What is seen on the spot outweighs what dumps and RAS infer. What only stands out does not.
    add(blameSuspended(job), findCause("rank-stopped").weight);
    add(blameMissing(job), 60);
    add(blameLinks(ports), 58);
    add(unanswered, 56);
    if (!held.empty() && held.size() * 2 <= job.last.ranks.size())
        add(aboutSeenRanks(job.last, "rank-stuck", held,
                           translatable("%1 on %2 is held in the kernel, by a driver or a file system.")),
            54);
    add(blameTimeouts(ports), 52);
    add(blameOddOneOut(job), 34);
    add(makeFinding("job-stuck", phrase("Nothing moved between the ranks for %1.", formatDuration(job.seconds)), {}),
        findCause("job-stuck").weight);
    Finding& silence = all.back().finding;
    const bool blind =
        job.last.listed.hosts.size() == 1 && !job.ras.complete &&
        std::ranges::none_of(job.last.ranks, [](const auto& entry) {
            return entry.second.gpu || (!entry.second.look.process.nccl && !entry.second.look.connections.empty());
        });
    silence.confidence = blind ? Confidence::Low : Confidence::Medium;
    if (blind)
        silence.summary = phrase(
            "%1 Inside one host, data may move where the kernel does not count it, so this does not prove a hang.",
            silence.summary);
    return all;
}

} // namespace ringside
