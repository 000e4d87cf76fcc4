#include "core/tasks/host_search.h"

#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/engine/preflight.h"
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

} // namespace

void excludeBlamed(JobHosts& target, const Findings& findings)
{
    for (const Finding& finding : findings)
        if (finding.severity == Severity::Error && finding.cause != "slow-path")
            std::erase_if(target.included, [&](std::size_t host) { return has(finding.hosts, target[host].label); });
}

HostSearch searchHosts(TaskRun& run)
{
    JobHosts& target = run.target;
    const Profile& profile = target.job.profile;
    const bool accepting = profile.task == TaskKind::Accept;
    target.excludeAbsent();
    // One host that is down is what these tasks are for, and no reason to say that they could not start.
    Concluded result = target.included.empty() ? run.probed : Concluded{.findings = run.probed.findings};
    append(result.findings, excludeAliases(target));
    if (!target.included.empty() && (profile.monitor.preflight || accepting))
        checkAndExclude(run, result.findings);
    if (target.included.empty())
        return {result};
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
    append(search.result.findings, notesOf(plan, profile));
    return search;
}

Concluded concludeSearch(TaskRun& run, HostSearch search)
{
    if (run.target.session.cancelled())
        return {RunStatus::Cancelled, exit_status::cancelled};
    const Judged judged{search.rounds, judgeHosts(run.writer.state(), search.result.findings, search.sharedFault)};
    run.writer.record(judged);
    const auto count = [&](Grade grade) { return std::ranges::count(judged.hosts, grade, &HostVerdict::grade); };
    // A second name of a machine is no host of its own.
    const auto aliases = std::ranges::count_if(search.result.findings, [](const Finding& finding) {
        return finding.cause == "test-skipped" && !finding.hosts.empty();
    });
    search.result.gates.push_back({gate::hosts,
                                   count(Grade::Fail) > 0            ? Outcome::Failed
                                   : count(Grade::Unknown) > aliases ? Outcome::NotJudged
                                                                     : Outcome::Passed,
                                   phrase("%1 passed, %2 failed, %3 not judged.", count(Grade::Pass),
                                          count(Grade::Fail), count(Grade::Unknown))});
    return std::move(search.result);
}

} // namespace ringside
