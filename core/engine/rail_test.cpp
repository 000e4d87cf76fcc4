#include "core/engine/rail_test.h"
#include "core/base/statistics.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/engine/agent_observations.h"
#include "core/engine/flow_runner.h"
#include "core/engine/preflight.h"

namespace ringside {

namespace {

// From each good port to the next rail of the next host.
Flows flowsAcrossRails(const RailsMapped& map, const RailsJudged& judged)
{
    std::vector<PortIndexes> rails = portsByRail(map);
    for (PortIndexes& ports : rails)
        std::erase_if(ports, [&](std::size_t port) { return judged.ports[port].grade != Grade::Pass; });
    Flows flows;
    for (std::size_t rail = 0; rail + 1 < rails.size(); ++rail) {
        const PortIndexes& next = rails[rail + 1];
        for (std::size_t i = 0; i < rails[rail].size() && !next.empty(); ++i)
            if (const Flow flow{rails[rail][i], next[(i + 1) % next.size()]};
                map.ports[flow.from].host != map.ports[flow.to].host)
                flows.push_back(flow);
    }
    return flows;
}

FlowResults probeAcrossRails(const RailsMapped& map, const MeasureFlows& measure, const RailsJudged& judged)
{
    FlowResults results = measure({flowsAcrossRails(map, judged), 1, FlowRole::Across, false, true});
    Flows failed;
    for (const FlowResult& result : results)
        if (result.fault != FlowFault::None)
            failed.push_back(result.flow());
    if (!failed.empty() && failed.size() < results.size())
        std::ranges::copy(measure({failed, 2, FlowRole::Across, false, true}), std::back_inserter(results));
    return results;
}

// NCCL may do without these ports, or reach them through a plugin that has rules of its own.
bool ncclMayNotNeedVerbs(const JobHosts& target)
{
    std::set<std::string> domains;
    bool plugin = false;
    for (const CheckedHost& host : scopeOf(target, true).hosts) {
        domains.insert(variableOf(host, "NCCL_MNNVL_ENABLE") == "0" ? "" : host.node().nvlinkDomain());
        plugin = plugin || !has(std::array{"", "ib", "ibext"}, lower(variableOf(host, "NCCL_NET")));
    }
    return plugin || (domains.size() == 1 && !domains.contains(""));
}

} // namespace

RailLayout railsOf(const JobHosts& target, PortsToTest which, bool gpuMemory)
{
    Strings leaves;
    for (const std::size_t host : target.included)
        leaves.push_back(target.specOf(host).leaf);
    return layOutRails(scopeOf(target, true).hosts, leaves, which, gpuMemory);
}

std::optional<Refusal> refuseRails(const JobHosts& target, const RailLayout& layout)
{
    const std::vector<CheckedHost> hosts = scopeOf(target, true).hosts;
    if (usesOnlyEfa(hosts))
        return refuseSettings(
            phrase("EFA has no reliable connections for this test, so it can be tested only through NCCL."));
    Strings without;
    for (const CheckedHost& host : hosts)
        if (host.node().usedPorts().empty())
            without.push_back(host.name);
    if (hosts.size() < 2 && without.empty())
        return refuseSettings(phrase("An RDMA test needs two hosts."));
    if (portsByRail(layout.map).empty() ||
        std::ranges::max(portsByRail(layout.map), std::less(), &PortIndexes::size).size() < 2) {
        const bool anyPort = std::ranges::any_of(
            hosts, [&](const CheckedHost& host) { return has(without, host.name) && !host.facts.hcas.empty(); });
        return Refusal{
            {makeFinding("rdma-unavailable",
                         without.empty() ? phrase("No two hosts have RDMA ports in the same place.")
                         : anyPort
                             ? phrase("No RDMA port on %1 is active, can be opened and is allowed by NCCL's variables.",
                                      listNames(without))
                             : phrase("There is no RDMA adapter on %1.", listNames(without)),
                         without)},
            exit_status::unreachable};
    }
    for (std::size_t port = 0; layout.map.gpuMemory && port < layout.choices.size(); ++port)
        if (const std::string& host = layout.map.ports[port].host; layout.choices[port].gpuBusId.empty())
            addOnce(without, host);
    if (layout.map.gpuMemory && !without.empty())
        return Refusal{
            {makeFinding("no-gpu", phrase("GPU memory needs a GPU, and there is none on %1.", listNames(without)),
                         without)},
            exit_status::unreachable};
    return std::nullopt;
}

PortBlame testRails(const JobHosts& target, const RailLayout& layout, const RailTestOptions& options)
{
    const Session& session = target.session;
    const Profile& profile = target.job.profile;
    FlowRunner runner(target, layout);
    if (options.recorded)
        session.record(layout.map);
    const MeasureFlows measure = [&](const FlowRound& round) {
        FlowResults results = runner.measure(round, options.speeds && !round.onlyProbes);
        if (options.recorded)
            session.record(FlowsMeasured{results});
        return results;
    };
    const PortSearchSettings settings{options.speeds, options.speeds && profile.isolation.allPairs,
                                      profile.isolation.tolerancePercent / 100};
    PortSearch search = searchPorts(layout.map, settings, measure);
    FlowResults across;
    if (options.acrossRails && !session.cancelled())
        across = probeAcrossRails(layout.map, measure, blamePorts(layout.map, search, runner.setups()).judged);
    if (std::ranges::any_of(across, [](const FlowResult& flow) { return flow.fault != FlowFault::None; }))
        repeatSearchIfChanged(search, layout.map, settings, measure, across);
    if (session.cancelled())
        return {{}, {std::vector<PortVerdict>(layout.map.ports.size()), search.references}};
    PortBlame blame = blamePorts(layout.map, search, runner.setups());
    std::erase_if(across, [&](const FlowResult& flow) {
        return blame.judged.ports[flow.from].grade != Grade::Pass || blame.judged.ports[flow.to].grade != Grade::Pass;
    });
    judgeCrossRail(layout.map, across, blame);
    append(blame.findings, layout.findings);
    if (const Findings lost = concludeProbe(target, RunStatus::Failed).findings; !lost.empty()) {
        std::erase_if(blame.findings, [](const Finding& finding) { return finding.cause == "rdma-test-silent"; });
        blame.findings.insert(blame.findings.begin(), lost.begin(), lost.end());
    }
    if (!options.recorded && !blame.findings.empty()) {
        session.record(layout.map);
        std::ranges::copy(search.flows, std::back_inserter(search.outdated));
        session.record(FlowsMeasured{search.outdated});
    }
    if (options.recorded || !blame.findings.empty())
        session.record(blame.judged);
    return blame;
}

std::optional<PortBlame> probeNcclPorts(const JobHosts& target, const RailTestOptions& options)
{
    JobHosts present = target;
    present.excludeAbsent();
    if (present.included.size() < 2 || !backendFor(present).usesGpus || backendFor(present).onlyGpus ||
        target.job.profile.ranks.split == Split::Node)
        return std::nullopt;
    const RailLayout layout = railsOf(present, PortsToTest::ThoseNcclTakes);
    if (layout.map.ports.empty())
        return std::nullopt;
    PortBlame blame = testRails(present, layout, options);
    const bool spared = !blame.findings.empty() && ncclMayNotNeedVerbs(present);
    for (Finding& finding : blame.findings) // without verbs NCCL falls back to sockets
        if (finding.cause != "host-lost" &&
            (spared || finding.cause == "rdma-unavailable" || finding.cause == "rdma-test-silent"))
            finding.severity = Severity::Warning;
    return blame;
}

std::optional<Finding> locateRdmaFault(const JobHosts& target)
{
    for (const Finding& finding : probeNcclPorts(target, {.recorded = false}).value_or(PortBlame()).findings)
        if (finding.severity == Severity::Error && finding.cause != "host-lost")
            return finding;
    return std::nullopt;
}

void foldRdmaErrors(Findings& findings, const std::string& cause)
{
    const auto follows = [&](const Finding& finding) {
        return finding.cause != cause &&
               has(std::array{"ib-retry-exceeded", "ib-transfer-error", "roce-rail-unreachable"}, finding.cause);
    };
    const auto root = std::ranges::find(findings, cause, &Finding::cause);
    if (root == findings.end())
        return;
    std::ranges::copy_if(Findings(findings), std::back_inserter(root->consequences), follows);
    std::erase_if(findings, follows);
}

void judgeRailsAgainstTheirRate(const RailsMapped& map, const RailsJudged& judged, const LimitSettings& limits,
                                Concluded& result)
{
    constexpr double leastShare = 0.75; // headers take up to a tenth, and one queue pair may not fill the rest
    Values rates(map.rails);
    for (const RailPort& port : map.ports)
        rates[port.rail] = limits.nicGbps > 0 ? limits.nicGbps / 8 : std::max(rates[port.rail], port.rateGBps);
    for (std::size_t rail = 0; rail < map.rails; ++rail) {
        const double reached = judged.referenceGBps[rail];
        const Phrase said =
            phrase("The better pairs on %1 reach %2 GB/s, and its ports should give at least %3.",
                   describeRail(map, rail), formatMeasure(reached), formatMeasure(rates[rail] * leastShare));
        if (rates[rail] == 0 || reached == 0) {
            if (limits.failBelowBand)
                leaveGateUnjudged(
                    result, gate::band,
                    phrase("The sizes are too small, or the ports' rate is unknown; --nic-gbps gives it."));
        } else if (reached < rates[rail] * leastShare) {
            const Finding below = makeFinding("below-expected", said, {});
            return limits.failBelowBand ? failGate(result, gate::band, below) : result.findings.push_back(below);
        } else if (limits.failBelowBand) {
            passGate(result, gate::band, said);
        }
    }
}

} // namespace ringside
