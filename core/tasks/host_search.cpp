#include "core/tasks/host_search.h"

#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/engine/agent_observations.h"
#include "core/engine/gpu_tests.h"
#include "core/engine/preflight.h"
#include "core/engine/rail_test.h"
#include "core/engine/rdma_sweep.h"
#include "core/tasks/group_search.h"

namespace ringside {
namespace {

// Two names of one machine would meet over loopback, and set a standard that no real pair can reach.
Findings excludeAliases(JobHosts& target)
{
    Findings findings;
    std::map<Strings, std::string> machines;
    for (const std::size_t host : HostIndexes(target.included)) {
        const LiveHost& live = target[host];
        const HostFacts facts = live.facts.value_or(HostFacts());
        Strings identity{facts.hostName};
        for (const NicFacts& nic : facts.nics)
            identity.insert(identity.end(), nic.addresses.begin(), nic.addresses.end());
        if (const auto [first, isNew] = machines.try_emplace(identity, live.label); !isNew) {
            findings.push_back(makeFinding(
                "test-skipped", phrase("%1 is the same machine as %2, so it is left out.", live.label, first->second),
                {live.label}));
            std::erase(target.included, host);
        }
    }
    return findings;
}

// What only slows a job down is still no state in which to sign for a host.
void failMissingParts(Findings& findings)
{
    for (Finding& finding : findings)
        if (has(std::array{"part-missing", "link-down", "link-rate-differs", "pcie-link-degraded"}, finding.cause))
            finding.severity = Severity::Error;
}

void checkAndExclude(TaskRun& run, Findings& findings)
{
    const bool accepting = run.target.job.profile.task == TaskKind::Accept;
    // The groups themselves test the paths, with more to show for it.
    const CheckScope scope = scopeOf(run.target, !accepting);
    Preflight checked = runChecks(scope);
    if (accepting)
        failMissingParts(checked.findings);
    if (const auto duplicate = findDuplicateAddresses(scope))
        checked.findings.insert(checked.findings.begin(), *duplicate);
    // A dead port would hang its groups, and they could not name it. A bad path is left to them.
    if (auto probed = probeNcclPorts(run.target, {.recorded = false})) {
        if (std::ranges::count(probed->judged.ports, Grade::Unknown, &PortVerdict::grade) > 0)
            for (Finding& finding : probed->findings)
                finding.severity = std::max(finding.severity, Severity::Warning);
        addPortFindings(checked.findings, std::move(probed->findings));
    }
    run.writer.record(Checked{checked.results});
    excludeBlamed(run.target, checked.findings);
    append(findings, std::move(checked.findings));
}

bool hasNvlinkDomain(const LiveHost& host)
{
    const std::optional<HostHealth>& health = host.facts.value().health;
    return health && std::ranges::any_of(health->gpus, [](const GpuHealth& gpu) { return !gpu.nvlinkCluster.empty(); });
}

Findings notesOf(const Plan& plan, const Profile& profile)
{
    Findings notes;
    std::ranges::copy_if(plan.notes, std::back_inserter(notes),
                         [](const Finding& note) { return note.cause == "gpu-shared"; });
    const Sweep& sweep = plan.sweep;
    if (profile.task == TaskKind::Isolate &&
        (sweep.collectives.size() > 1 || sweep.types.size() != 1 || sweep.reductions.size() != 1))
        notes.push_back(makeFinding(
            "test-skipped",
            phrase("Groups are compared on one test, so only the first collective, data type and operation ran."), {}));
    return notes;
}

void judgeRails(const Culprits& culprits, HostSearch& search)
{
    const char* const which = culprits.floorIsBand ? gate::band : gate::floor;
    if (const auto shortfall = blameSharedShortfall(culprits)) {
        failGate(search.result, which, *shortfall);
        search.sharedFault = phrase(titleOf(shortfall->cause));
    } else if (culprits.railFloor > 0 &&
               std::ranges::any_of(culprits.rails, [](const auto& rail) { return rail.second > 0; })) {
        passGate(search.result, which,
                 phrase("The good hosts reach %1 GB/s in pairs.", formatMeasure(culprits.railFloor)));
    }
}

void judgeRailFloor(const RailsMapped& map, const RailsJudged& judged, double floor, Concluded& result)
{
    std::optional<std::pair<double, std::size_t>> slowest;
    for (std::size_t port = 0; port < judged.ports.size(); ++port)
        if (const auto rate = std::min(judged.ports[port].sendsGBps, judged.ports[port].receivesGBps);
            rate && judged.ports[port].grade != Grade::Fail)
            slowest = std::min(slowest.value_or(std::pair(*rate, port)), std::pair(*rate, port));
    if (!slowest || floor <= 0)
        return;
    const Phrase said =
        phrase("The slowest port that is not at fault, %1, reaches %2 GB/s, and the profile asks for %3.",
               map.ports[slowest->second].part(), formatMeasure(slowest->first), formatShortest(floor));
    slowest->first < floor ? failGate(result, gate::floor, makeFinding("threshold-missed", said, {}))
                           : passGate(result, gate::floor, said);
}

std::vector<HostVerdict> verdictsOn(const RunState& run, const HostSearch& search)
{
    std::vector<HostVerdict> verdicts = judgeHosts(run, search.result.findings, search.sharedFault);
    std::map<std::string, const HostVerdict*> given;
    for (const HostVerdict& verdict : search.verdicts)
        if (const HostVerdict*& own = given[verdict.host]; own == nullptr || own->grade == Grade::Pass)
            own = &verdict;
    for (HostVerdict& verdict : verdicts) {
        const HostVerdict* own = given[verdict.host];
        if (own != nullptr && own->grade != Grade::Pass)
            verdict = *own;
        else if (own != nullptr && verdict.grade == Grade::Unknown && run.groups.empty())
            verdict = search.sharedFault.empty() ? *own : HostVerdict{verdict.host, Grade::Unknown, search.sharedFault};
    }
    return verdicts;
}

} // namespace

void excludeBlamed(JobHosts& target, const Findings& findings)
{
    for (const Finding& finding : findings)
        if (finding.severity == Severity::Error && finding.cause != "slow-path")
            std::erase_if(target.included, [&](std::size_t host) { return has(finding.hosts, target[host].label); });
}

// The RDMA back end's search. No host is left out, since its other ports still need a verdict.
HostSearch searchRails(TaskRun& run, Concluded result)
{
    const JobHosts& target = run.target;
    const Profile& profile = target.job.profile;
    const RailLayout layout = railsOf(target, PortsToTest::WholeRails, profile.wantsGpuBuffers());
    recordPortsAsRanks(target, layout);
    if (const auto refusal = refuseRails(target, layout)) {
        append(result.findings, refusal->findings);
        return {Refusal{result.findings, refusal->exitStatus}.conclusion()};
    }
    if (profile.monitor.preflight) {
        Preflight checked = runChecks(scopeOf(target, true));
        run.writer.record(Checked{checked.results});
        append(result.findings, std::move(checked.findings));
    }
    PortBlame blame = testRails(target, layout, {.speeds = true, .acrossRails = true});
    addPortFindings(result.findings, std::move(blame.findings));
    judgeRailsAgainstTheirRate(layout.map, blame.judged, profile.limits, result);
    judgeRailFloor(layout.map, blame.judged, profile.limits.minBusGBps, result);
    const auto missed = std::ranges::find(result.gates, Outcome::Failed, &Gate::outcome);
    return {result, blame.judged.rounds, missed != result.gates.end() ? titleOfGate(missed->gate) : Phrase(),
            judgeHostsByPorts(labelsIn(target), layout.map, blame.judged, result.findings)};
}

Concluded checkAndSetAside(TaskRun& run)
{
    JobHosts& target = run.target;
    const Profile& profile = target.job.profile;
    const bool accepting = profile.task == TaskKind::Accept;
    target.excludeAbsent();
    // One host that is down is what these tasks are for, and no reason to say that they could not start.
    Concluded result = target.included.empty() ? run.probed : Concluded{.findings = run.probed.findings};
    append(result.findings, excludeAliases(target));
    if (!target.included.empty() && (accepting || (profile.monitor.preflight && !backendFor(target).testsPorts)))
        checkAndExclude(run, result.findings);
    return result;
}

HostSearch searchGpus(TaskRun& run, Concluded result)
{
    const JobHosts& target = run.target;
    Plan plan;
    if (const auto refusal = makePlan(target, plan)) {
        append(result.findings, refusal->findings);
        return {Refusal{result.findings, refusal->exitStatus}.conclusion()};
    }
    run.writer.record(Planned{nameOf(plan.backend->kind), plan.ranks});
    testGpus(target, result);
    addRanked(result.findings, concludeProbe(target, RunStatus::Failed).findings);
    HostSearch search{result};
    std::set<std::string> measured;
    for (const Figure& figure : run.writer.state().figures)
        if (figure.test == nameOf(GpuTest::HostToGpu) && figure.grade == Grade::Pass)
            measured.insert(figure.host);
    for (const std::string& host : labelsIn(target))
        if (measured.contains(host))
            search.verdicts.push_back({host, Grade::Pass});
    return search;
}

HostSearch searchHosts(TaskRun& run)
{
    const Concluded checked = checkAndSetAside(run);
    if (run.target.included.empty())
        return {checked};
    const Backend& backend = backendFor(run.target);
    return (backend.testsPorts ? searchRails : backend.onlyGpus ? searchGpus : searchWithRanks)(run, checked);
}

HostSearch searchWithRanks(TaskRun& run, Concluded result)
{
    JobHosts& target = run.target;
    const Profile& profile = target.job.profile;
    const bool accepting = profile.task == TaskKind::Accept;
    Plan plan;
    std::optional<Refusal> refusal = makePlan(target, plan);
    refusal = refusal ? refusal : writeSpawns(target, plan);
    if (!refusal && !accepting && target.included.size() < 2 && !hasError(result.findings) &&
        (!plan.backend->usesGpus || plan.sharesGpus || plan.ranks.size() < 3))
        refusal = refuseSettings(phrase("Isolating compares parts, so it needs two hosts or three GPUs."));
    if (refusal) {
        append(result.findings, refusal->findings);
        return {Refusal{result.findings, refusal->exitStatus}.conclusion()};
    }
    run.writer.record(Planned{nameOf(plan.backend->kind), plan.ranks});
    // Inside an NVLink domain a pair would test no NIC, and be far faster than a pair across domains.
    for (Spawn& spawn : plan.spawns)
        if (const RankPlace& place = plan.ranks[static_cast<std::size_t>(spawn.rank)];
            hasNvlinkDomain(target[place.host]))
            spawn.variables["NCCL_MNNVL_ENABLE"] = "0";
    Searched searched = searchGroups(target, run.writer, plan);
    HostSearch search{result, searched.culprits.rounds};
    append(search.result.findings, std::move(searched.findings));
    judgeRails(searched.culprits, search);
    search.aloneLimit = searched.culprits.aloneFloor;
    search.pairLimit = searched.culprits.railFloor;
    if (const auto& rails = searched.culprits.rails; !rails.empty())
        search.pairLimit =
            std::max(search.pairLimit,
                     std::ranges::min(rails, std::less(), [](const auto& rail) { return rail.second; }).second *
                         (1 - profile.isolation.tolerancePercent / 100));
    append(search.result.findings, notesOf(plan, profile));
    return search;
}

Concluded concludeSearch(TaskRun& run, HostSearch search)
{
    if (run.target.session.cancelled())
        return {RunStatus::Cancelled, exit_status::cancelled};
    const Judged judged{search.rounds, verdictsOn(run.writer.state(), search)};
    run.writer.record(judged);
    search.result.gates.push_back(gateOfHosts(judged, search.result.findings));
    return std::move(search.result);
}

Gate gateOfHosts(const Judged& judged, const Findings& findings)
{
    const auto count = [&](Grade grade) { return std::ranges::count(judged.hosts, grade, &HostVerdict::grade); };
    // A second name of a machine is no host of its own.
    const auto aliases = std::ranges::count_if(
        findings, [](const Finding& finding) { return finding.cause == "test-skipped" && !finding.hosts.empty(); });
    return {
        gate::hosts,
        count(Grade::Fail) > 0            ? Outcome::Failed
        : count(Grade::Unknown) > aliases ? Outcome::NotJudged
                                          : Outcome::Passed,
        phrase("%1 passed, %2 failed, %3 not judged.", count(Grade::Pass), count(Grade::Fail), count(Grade::Unknown))};
}

} // namespace ringside
