#include "core/tasks/accept_plan.h"
#include "core/engine/gpu_tests.h"
#include "core/engine/preflight.h"
#include "core/engine/rail_test.h"

namespace ringside {

std::vector<PlannedStage> planStages(JobHosts target)
{
    target.excludeAbsent();
    std::vector<PlannedStage> stages{{AcceptStage::Checks, 2}};
    if (target.included.empty())
        return stages;
    const Profile& profile = target.job.profile;
    const Backend& backend = backendFor(target);
    const bool ranks = !backend.onlyGpus && !backend.testsPorts;
    const Phrase otherBackend = phrase("The back end is %1.", upper(nameOf(backend.kind)));
    double gpus = 0;
    for (const CheckedHost& host : scopeOf(target, true).hosts)
        gpus = std::max(gpus, static_cast<double>(host.gpus.size()));
    const auto hosts = static_cast<double>(target.included.size());
    const double startUp = backend.usesGpus ? 3 + gpus + std::log2(hosts) : 0.5;

    const auto turns = static_cast<double>(turnsOnGpus(target).size());
    stages.push_back({AcceptStage::Gpus, turns * (3 + 2.5 * gpus + 0.2 * gpus * (gpus - 1) + profile.gpu.gemmSeconds),
                      backend.usesGpus                             ? Phrase()
                      : profile.ranks.backend == BackendKind::Auto ? phrase("The hosts have no GPU.")
                                                                   : otherBackend});
    const auto noRails =
        backend.testsPorts ? std::nullopt : refuseRails(target, railsOf(target, PortsToTest::WholeRails));
    stages.push_back({AcceptStage::Rails, 10 + (profile.isolation.allPairs ? 1.5 * hosts : 0),
                      backend.onlyGpus || profile.ranks.backend == BackendKind::Tcp ? otherBackend
                      : noRails                                                     ? noRails->findings.front().summary
                                                                                    : Phrase()});
    const double rounds = hosts < 2 ? 0 : profile.isolation.allPairs ? hosts : 3;
    stages.push_back({AcceptStage::Pairs, startUp + (rounds + 1) * (2.5 + gpus / 4), ranks ? Phrase() : otherBackend});
    stages.push_back({AcceptStage::Cluster, startUp + 10, ranks ? Phrase() : otherBackend});
    stages.push_back({AcceptStage::BurnIn, profile.gpu.burnInSeconds + 3,
                      profile.gpu.burnInSeconds == 0   ? phrase("It was not asked for; --burn-in gives its length.")
                      : hosts < 2 && !backend.usesGpus ? phrase("One host with no GPU has nothing to load.")
                                                       : Phrase()});
    return stages;
}

} // namespace ringside
