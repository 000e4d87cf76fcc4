#include "core/tasks/host_search.h"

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

Findings judgeFloor(const Profile& profile, const std::vector<GroupResult>& groups)
{
    const double reference = referenceFor(groups, Stage::Pairs);
    if (profile.task != TaskKind::Isolate || reference <= 0 || reference >= profile.limits.minBusGBps)
        return {};
    return {makeFinding("threshold-missed",
                        phrase("Even the better pairs reach only %1 GB/s, and the profile asks for %2.",
                               formatMeasure(reference), formatShortest(profile.limits.minBusGBps)),
                        {})};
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
    if (!target.included.empty() && (profile.monitor.preflight || accepting)) {
        // The groups themselves test the paths, with more to show for it.
        const Preflight checked = runChecks(scopeOf(target, !accepting));
        run.writer.record(Checked{checked.results});
        append(result.findings, checked.findings);
        excludeBlamed(target, checked.findings);
    }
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
    Searched searched = searchGroups(target, run.writer, plan);
    append(result.findings, judgeFloor(profile, run.writer.state().groups));
    append(result.findings, std::move(searched.findings));
    std::ranges::copy_if(plan.notes, std::back_inserter(result.findings),
                         [](const Finding& note) { return note.cause == "gpu-shared"; });
    return {result, searched.rounds};
}

Concluded concludeSearch(TaskRun& run, HostSearch search)
{
    if (run.target.session.cancelled())
        return {RunStatus::Cancelled, exit_status::cancelled};
    run.writer.record(Judged{search.rounds, judgeHosts(run.writer.state(), search.result.findings)});
    return std::move(search.result);
}

} // namespace ringside
