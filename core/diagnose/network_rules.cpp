// Rules about the interfaces and transports that NCCL chose.

#include "core/config/network_choice.h"
#include "core/diagnose/job_evidence.h"

namespace ringside {
namespace {

bool sameNetwork(const std::string& a, const std::string& b)
{
    return contains(a, ".") && a.substr(0, a.rfind('.')) == b.substr(0, b.rfind('.'));
}

struct DeadEnd {
    const ProcessFacts* process = nullptr;
    NetDevice device;
    Quote quote;
    bool proven = false; // a connection really went, or tried to go, that way
};

bool isContainerAddress(const std::string& address)
{
    return address.starts_with("172.17.");
}

// The interfaces that lead nowhere, and that this process relied on.
std::optional<DeadEnd> deadEndOf(const ProcessFacts& process, const Strings& targets)
{
    const auto targeted = [&](const NetDevice& device) {
        return std::ranges::any_of(targets, [&](const std::string& target) {
            return target == device.detail || sameNetwork(target, device.detail) ||
                   (target.starts_with("fe80") && device.detail.starts_with("fe80"));
        });
    };
    for (std::size_t i = 0; i < process.sockets.size(); ++i) {
        const NetDevice& device = process.sockets[i];
        if (leadsNowhere(device.name, device.detail) && (targeted(device) || process.socketsUsed.contains(i)))
            return DeadEnd{&process, device, process.socketList.quote, true};
    }
    for (const NetDevice& device : process.bootstrapInterfaces)
        if (leadsNowhere(device.name, device.detail) &&
            (&device == process.bootstrapInterfaces.data() || targeted(device)))
            return DeadEnd{&process, device, process.bootstrap.quote, targeted(device)};
    if (!process.bootstrapInterfaces.empty() && isContainerAddress(process.bootstrapInterfaces.front().detail))
        return DeadEnd{&process, process.bootstrapInterfaces.front(), process.bootstrap.quote, false};
    // Without an address in the error, a dead end among the sockets is still the likeliest place.
    if (targets.empty() && process.socketsUsed.empty() && process.hcas.empty())
        for (const NetDevice& device : process.sockets)
            if (leadsNowhere(device.name, device.detail))
                return DeadEnd{&process, device, process.socketList.quote, false};
    return std::nullopt;
}

Strings failedTargets(const JobEvidence& evidence)
{
    Strings targets;
    for (const auto& [sign, hit] : evidence.hits)
        if (hit.match.cause->id == "connect-trouble")
            targets.insert(targets.end(), hit.peers.begin(), hit.peers.end());
    return targets;
}

void findDeadEnds(const JobEvidence& evidence, Observations& all)
{
    if (evidence.holds("finished|measured|one-host"))
        return;
    const Hit* trouble = evidence.find("connect-trouble");
    const Strings targets = failedTargets(evidence);
    std::vector<DeadEnd> deadEnds;
    for (const ProcessFacts& process : evidence.job.processes) {
        const auto deadEnd = deadEndOf(process, targets);
        const bool container = deadEnd && !leadsNowhere(deadEnd->device.name, deadEnd->device.detail);
        const bool onlyListed = deadEnd && !deadEnd->proven && deadEnd->quote.line != process.bootstrap.quote.line;
        const bool hanging = evidence.holds("several-hosts") && !container && !onlyListed &&
                             (deadEnd && (deadEnd->proven || process.initsCompleted == 0));
        // On loopback a refused connection more often means that a local rank has died.
        const bool excused = deadEnd && deadEnd->device.name == "lo" && !evidence.holds("several-hosts") &&
                             (targets.empty() || targets.front().starts_with("127."));
        if (deadEnd && (trouble != nullptr || hanging) && !excused)
            deadEnds.push_back(*deadEnd);
    }
    const auto deadTarget = std::ranges::find_if(targets, [](const std::string& target) {
        return isContainerAddress(target) || target == "192.168.122.1" || target.starts_with("fe80") ||
               target.starts_with("169.254.");
    });
    if (deadEnds.empty() && deadTarget == targets.end())
        return;

    Observation& added = observe(all, "socket-interface-unroutable", {});
    Finding& finding = added.finding;
    for (const DeadEnd& deadEnd : deadEnds) {
        if (!has(finding.hosts, deadEnd.process->host) && finding.evidence.size() < 4)
            finding.evidence.push_back(deadEnd.quote);
        addOnce(finding.hosts, deadEnd.process->host);
    }
    std::erase(finding.hosts, "");
    finding.summary =
        deadEnds.empty()
            ? phrase("A rank was told to connect to %1, an address that only means something on the peer's own host.",
                     *deadTarget)
            : phrase("NCCL chose %1 (%2)%3, an interface that other hosts cannot reach.", deadEnds.front().device.name,
                     deadEnds.front().device.detail, onHosts(finding.hosts));
    fillAdvice(finding, AdviceValue::Address, !targets.empty() ? targets.front() : deadEnds.front().device.detail);
    if (!deadEnds.empty())
        finding.fix = phrase("%1 NCCL_SOCKET_IFNAME=^%2 leaves this one out.", finding.fix,
                             deadEnds.front().device.name == "lo" ? "lo" : "lo," + deadEnds.front().device.name);
    if (trouble == nullptr || std::ranges::none_of(deadEnds, &DeadEnd::proven))
        finding.confidence = Confidence::Medium;
    if (trouble == nullptr)
        added.weight = 44; // any error with a line of its own is a better lead
    else
        finding.evidence.push_back(trouble->quotes.front());
}

void noteForcedSockets(const JobEvidence& evidence, Observations& all)
{
    Finding finding;
    for (const ProcessFacts& process : evidence.job.processes) {
        if (process.network.value != "Socket" || process.hcas.empty() || has(finding.hosts, process.host))
            continue;
        if (finding.hosts.empty()) {
            finding.summary =
                phrase("Sockets are forced, as NCCL_NET=Socket does, although there are %1 ports such as %2.",
                       process.hcas.front().detail, process.hcas.front().name);
            finding.evidence = {process.hcaList.quote, process.network.quote};
        }
        finding.hosts.push_back(process.host);
    }
    if (!finding.hosts.empty() && !evidence.holds("one-host"))
        observe(all, "sockets-forced", finding.summary).finding.evidence = finding.evidence;
}

void noteMissingGpuDirect(const JobEvidence& evidence, Observations& all)
{
    int rdma = 0;
    for (const auto& [ends, connection] : evidence.job.connections) {
        if (connection.gpuDirect)
            return;
        rdma += connection.transport.starts_with("NET/IB") ? 1 : 0;
    }
    if (rdma != 0 && !evidence.holds("one-host|gpudirect-enabled"))
        observe(all, "gdr-unavailable",
                phrase("No RDMA connection uses GPUDirect, so all data is copied through host memory."),
                Confidence::Medium)
            .finding.evidence = {evidence.job.lastConnection};
}

} // namespace

void examineNetwork(const JobEvidence& evidence, Observations& all)
{
    for (const auto rule : {findDeadEnds, noteForcedSockets, noteMissingGpuDirect})
        rule(evidence, all);
}

} // namespace ringside
