#include "core/analyse/expectation.h"
#include "core/diagnose/ranker.h"
#include "core/engine/preflight.h"
#include "core/tasks/host_search.h"

namespace ringside {
namespace {

// Checks the hosts, runs each alone, isolates, and then tests the good ones together.
Concluded acceptCluster(TaskRun& run)
{
    HostSearch search = searchHosts(run);
    Findings& findings = search.result.findings;
    JobHosts good = run.target;
    excludeBlamed(good, findings);
    good.excludeAbsent();
    if (search.result.status == RunStatus::Passed && !good.included.empty() && !good.session.cancelled()) {
        good.job.profile.monitor.preflight = false;
        if (Sweep& sweep = good.job.profile.sweep; !backendFor(good).usesGpus) // a size for GPUs would take hours
            sweep.maxBytes = std::max(sweep.minBytes, std::min(sweep.maxBytes, 8 * mebibyte));
        addRanked(findings, runSingleTest(good, run.writer).conclusion.findings);
        append(findings, judgeBandwidth(run.writer.state()));
    }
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
            .perform = acceptCluster};
}

} // namespace ringside
