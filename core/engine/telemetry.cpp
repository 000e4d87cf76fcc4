#include "core/engine/telemetry.h"

#include "core/analyse/autopsy.h"
#include "core/analyse/meters.h"
#include "core/config/network_choice.h"
#include "core/engine/path_check.h"
#include "core/engine/rail_test.h"

namespace ringside {
namespace {

// The parts of a host that its ranks use.
Meters metersOn(const JobHosts& target, const Plan& plan, std::size_t host)
{
    const HostFacts& facts = target[host].facts.value();
    const Variables variables = target.variablesOn(host);
    const bool gpus = plan.backend->usesGpus;
    Meters meters;
    for (const RankPlace& place : plan.ranks)
        if (gpus && place.host == host)
            meters.gpus[facts.gpus.at(static_cast<std::size_t>(place.gpu)).busId] = place.gpu;
    if (target.included.size() == 1)
        return meters;
    meters.ports = gpus ? target.nodeOf(host, plan.ranks).usedPortNames() : Strings();
    for (const ChosenInterface& chosen : chooseInterfaces(facts, variables))
        if (meters.interfaces.empty() || (gpus && meters.ports.empty() && !leadsNowhere(chosen.name, chosen.address)))
            meters.interfaces.push_back(chosen.name);
    return meters;
}

// An address that several hosts have is left as it is.
std::map<std::string, std::string> hostsByAddress(const JobHosts& target)
{
    std::map<std::string, std::string> hosts;
    for (const LiveHost& host : target.session.hosts()) {
        if (!host.facts)
            continue;
        for (const NicFacts& nic : host.facts->nics) {
            for (const std::string& address : nic.addresses) {
                const std::string bare = ChosenInterface{"", address}.bareAddress();
                hosts[bare] = hosts.contains(bare) ? bare : host.label;
            }
        }
    }
    return hosts;
}

StalledHost describeHost(const LiveHost& host, const Reading* now)
{
    StalledHost stalled{host.label, now != nullptr, now != nullptr ? now->nics : std::vector<NicReading>()};
    const std::vector<NicReading> before = host.firstReading.value_or(Reading()).nics;
    for (NicReading& nic : stalled.nics) {
        const auto first = std::ranges::find(before, nic.name, &NicReading::name);
        nic.errors = first != before.end() ? riseOf(first->errors, nic.errors) : ErrorCounters();
        nic.up = nic.up || (first != before.end() && !first->up); // one that never was up did not go down
    }
    return stalled;
}

Autopsied assemble(const JobHosts& target)
{
    Autopsied autopsy;
    for (const std::size_t host : target.included) {
        const auto* found = target.session.replyOf<Examination>(host);
        autopsy.hosts.push_back(describeHost(target[host], found != nullptr ? &found->meters : nullptr));
        if (found != nullptr && autopsy.ras.empty())
            autopsy.ras = found->ras;
    }
    const auto hosts = hostsByAddress(target);
    const Examination nothing;
    for (int number = 0; number < std::ssize(target.session.ranks()); ++number) {
        const LiveRank& rank = target.session.rank(number);
        const auto* reply = target.session.replyOf<Examination>(rank.place.host);
        const Examination& found = reply != nullptr ? *reply : nothing;
        StalledRank& stalled = autopsy.ranks.emplace_back(
            StalledRank{target.session.hostOf(number).label, rank.phase, rank.operations, std::nullopt, {number}});
        if (const auto process = std::ranges::find(found.processes, number, &ProcessReading::rank);
            process != found.processes.end())
            stalled.process = *process;
        if (const auto gpu = std::ranges::find(found.meters.gpus, rank.place.gpu, &GpuReading::gpu);
            gpu != found.meters.gpus.end())
            stalled.gpuUsePercent = gpu->usePercent;
        for (Backlog& backlog : stalled.process.backlogs)
            backlog.address = hosts.contains(backlog.address) ? hosts.at(backlog.address) : backlog.address;
    }
    return autopsy;
}

} // namespace

void startTelemetry(const JobHosts& target, const Plan& plan)
{
    constexpr double hostsPerSecond = 128; // of readings, which bounds the run folder's growth
    const HostIndexes hosts = target.included;
    for (const std::size_t host : hosts)
        if (const Meters meters = metersOn(target, plan, host); !meters.gpus.empty() || !meters.interfaces.empty())
            target.session.ask<Reading>(
                host, Watch{meters, std::max(0.5, static_cast<double>(hosts.size()) / hostsPerSecond)});
}

void endTelemetry(const JobHosts& target)
{
    HostIndexes watched = target.included;
    std::erase_if(watched, [&](std::size_t host) { return !target[host].firstReading; });
    for (const std::size_t host : watched)
        target.session.ask<Reading>(host, ReadMeters{});
    target.session.awaitReplies<Reading>(watched, 0.3);
}

Autopsied linksSoFar(const JobHosts& target, const HostIndexes& hosts)
{
    Autopsied links;
    for (const std::size_t host : hosts)
        links.hosts.push_back(describeHost(target[host], target.session.replyOf<Reading>(host)));
    return links;
}

double secondsToWaitForRdma(const JobHosts& target, const Plan& plan)
{
    const std::size_t first = target.included.front();
    if (!plan.backend->usesGpus || target.included.size() < 2 || target.nodeOf(first, plan.ranks).usedPorts().empty())
        return 0;
    return secondsUntilRdmaGivesUp(target.variablesOn(first), target[first].facts.value().ncclVersion,
                                   blameTimeouts(linksSoFar(target, target.included)).has_value());
}

void performAutopsy(const JobHosts& target, const Plan& plan, Finding& stall)
{
    if (target.session.rank(0).discarded || stall.cause == "host-lost" || stall.cause == "desk-cut-off")
        return;
    const auto start = Clock::now();
    std::map<std::size_t, std::vector<RankProcess>> foreign;
    for (const LiveRank& rank : target.session.ranks())
        if (rank.foreign && rank.ready)
            foreign[rank.place.host].push_back({rank.ready->rank, rank.ready->pid});
    for (const std::size_t host : target.included)
        target.session.ask<Examination>(host, Examine{metersOn(target, plan, host), foreign[host]});
    const bool open = stall.hosts.empty();
    const PathVerdict paths = open && target.included.size() > 1 ? checkPaths(target, 1) : PathVerdict();
    target.session.awaitReplies<Examination>(target.included, std::max(2.0 - secondsSince(start), 0.1));
    Autopsied autopsy = assemble(target);
    autopsy.paths = paths.detail;
    target.session.record(autopsy);
    if (!open)
        return;

    std::optional<Finding> located = blameLinks(autopsy);
    located = located ? located : locateRdmaFault(target);
    for (const auto& next : {paths.fault, blameTimeouts(autopsy), blameRanks(autopsy)})
        located = located ? located : next;
    if (located) {
        located->summary = phrase("%1 %2", stall.summary, located->summary);
        if (stall.cause == "stalled-transfer" && located->cause == "peer-unreachable") // the ranks did meet once
            std::tie(located->cause, located->confirm, located->fix) = std::tie(stall.cause, stall.confirm, stall.fix);
        stall = std::move(*located);
    } else {
        stall.summary =
            paths.grade == Grade::Pass
                ? phrase("%1 The TCP paths work and no rank stands out, so the evidence is not enough to name a host.",
                         stall.summary)
                : phrase("%1 No rank stands out, so the evidence is not enough to name one.", stall.summary);
        stall.confidence = Confidence::Low;
    }
    const std::vector<Evidence> waiting = unansweredConnections(autopsy);
    stall.evidence.insert(stall.evidence.begin(), waiting.begin(), waiting.end());
}

} // namespace ringside
