#include "core/analyse/expectation.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/engine/preflight.h"
#include "core/tasks/host_search.h"
#include "core/tasks/results.h"

namespace ringside {
namespace {

// The floor stands in for a band that is unknown.
Strings gatesOfAccept(const Profile& profile)
{
    Strings gates = gatesAskedBy(profile);
    if (has(gates, gate::floor))
        std::erase(gates, gate::band);
    gates.emplace_back(gate::hosts);
    return gates;
}

// The size that a low result needs before it can be judged, or zero.
std::uint64_t largerSizeNeeded(const RunState& run)
{
    std::uint64_t size = 0;
    for (const Expectation& expected : expectationsOf(run))
        size = std::max(size, expected.fit == Fit::TooSmall ? expected.sizeNeeded : 0);
    return size;
}

void testTogether(JobHosts good, RunWriter& writer, HostSearch& search)
{
    Concluded& result = search.result;
    Profile& profile = good.job.profile;
    profile.monitor.preflight = false;
    if (!backendFor(good).usesGpus) // a size for GPUs would take hours
        profile.sweep.maxBytes = std::max(profile.sweep.minBytes, std::min(profile.sweep.maxBytes, 8 * mebibyte));
    Concluded whole = runSingleTest(good, writer).conclusion;
    if (const std::uint64_t size = largerSizeNeeded(writer.state());
        size != 0 && whole.status == RunStatus::Passed && search.sharedFault.empty()) {
        profile.sweep.minBytes = profile.sweep.maxBytes = size;
        // One that does not fit in memory leaves the band unjudged.
        if (const Concluded larger = runSingleTest(good, writer, {.logPrefix = "larger-"}).conclusion;
            larger.exitStatus != exit_status::badInput)
            whole = larger;
    }
    if (whole.status == RunStatus::Passed) {
        whole.gates = result.gates;
        judgeResults(writer, whole);
        result.gates = whole.gates;
        if (profile.limits.minBusGBps > 0 && expectationsOf(writer.state()).empty())
            std::erase_if(result.gates,
                          [](const Gate& one) { return one.gate == gate::band && one.outcome == Outcome::NotJudged; });
    }
    if (const auto shared = std::ranges::find_if(
            whole.findings,
            [](const Finding& finding) { return finding.severity == Severity::Error && finding.hosts.empty(); });
        shared != whole.findings.end())
        search.sharedFault = phrase(titleOf(shared->cause));
    addRanked(result.findings, std::move(whole.findings));
}

// Checks the hosts, runs each alone, isolates, and then tests the good ones together.
Concluded acceptCluster(TaskRun& run)
{
    HostSearch search = searchHosts(run);
    JobHosts good = run.target;
    excludeBlamed(good, search.result.findings);
    good.excludeAbsent();
    if (search.result.status == RunStatus::Passed && !good.included.empty() && !good.session.cancelled())
        testTogether(good, run.writer, search);
    return concludeSearch(run, search);
}

} // namespace

Task makeAcceptTask()
{
    return {.kind = run_kind::accept,
            .help = "Passes or fails each host: checks, alone, in pairs, then all together",
            .menuText = translatable("&Accept the cluster"),
            .ownSettings = {"all_pairs"},
            .usualProfile = "accept",
            .needsEveryHost = false,
            .thoroughProbe = true,
            .gates = gatesOfAccept,
            .perform = acceptCluster};
}

} // namespace ringside
