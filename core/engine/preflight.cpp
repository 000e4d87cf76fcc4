#include "core/engine/preflight.h"

#include "core/engine/path_check.h"
#include "core/engine/planner.h"

namespace ringside {

CheckScope scopeOf(const Session& session, bool quick)
{
    const Profile& profile = session.job().profile;
    CheckScope scope{{}, profile.ranks.backend, profile.sweep.maxBytes, quick};
    for (const std::size_t index : session.included()) {
        const LiveHost& host = session.hosts()[index];
        const HostFacts& facts =
            scope.hosts.emplace_back(CheckedHost{host.label, host.facts.value(), session.variablesOn(index)}).facts;
        if (scope.backend == BackendKind::Auto && (!facts.gpus.empty() || !facts.gpuProblem.empty()))
            scope.backend = BackendKind::Nccl;
        if (profile.ranks.backend != BackendKind::Tcp)
            scope.hosts.back().gpus = gpusToUse(profile, host);
    }
    scope.backend = scope.backend == BackendKind::Auto ? BackendKind::Tcp : scope.backend;
    return scope;
}

Findings preflight(Session& session, bool quick)
{
    const CheckScope scope = scopeOf(session, quick);
    auto [results, findings] = runChecks(scope);
    for (const LiveHost& host : session.hosts())
        if (!host.facts)
            results.insert(results.begin(),
                           {"ssh", Grade::Fail, {host.label}, host.lost ? host.lost->problem : phrase("no answer")});
    if (const auto missing = std::ranges::find(findings, "socket-interface-not-found", &Finding::cause);
        missing != findings.end())
        offerInterface(session, *missing);

    if (scope.hosts.size() > 1) {
        PathVerdict paths = checkPaths(session, 2); // a busy host can miss one round, and that must not refuse a run
        CheckResult& result = results.emplace_back(CheckResult{"paths", paths.grade, {}, paths.detail});
        std::ranges::transform(scope.hosts, std::back_inserter(result.hosts), &CheckedHost::name);
        if (paths.fault) {
            result.hosts = paths.fault->hosts;
            offerInterface(session, *paths.fault);
            findings.insert(std::ranges::partition_point(
                                findings, [](const Finding& finding) { return finding.severity == Severity::Error; }),
                            *paths.fault);
        }
    }
    session.record(Checked{results});
    return findings;
}

void excludeAbsentHosts(Session& session)
{
    for (const std::size_t host : session.included())
        if (!session.hosts()[host].facts || session.hosts()[host].lost)
            session.exclude(host);
}

} // namespace ringside
