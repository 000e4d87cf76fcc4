#include "core/engine/preflight.h"

#include "core/diagnose/ranker.h"
#include "core/engine/path_check.h"
#include "core/engine/planner.h"

namespace ringside {

const Backend& backendFor(const JobHosts& target)
{
    return backendOf(target.job.profile.ranks.backend, std::ranges::any_of(target.included, [&](std::size_t host) {
                         const HostFacts& facts = target[host].facts.value();
                         return !facts.gpus.empty() || !facts.gpuProblem.empty();
                     }));
}

CheckScope scopeOf(const JobHosts& target, bool quick)
{
    const Backend& backend = backendFor(target);
    CheckScope scope{{}, backend.usesGpus, target.job.profile.sweep.maxBytes, quick};
    for (const std::size_t index : target.included) {
        CheckedHost& host = scope.hosts.emplace_back(
            CheckedHost{target[index].label, target[index].facts.value(), target.variablesOn(index)});
        if (backend.usesGpus)
            for (const int gpu : backend.place(target.job.profile, target.specOf(index), host.facts, false))
                addOnce(host.gpus, gpu);
    }
    return scope;
}

Findings preflight(const JobHosts& target, bool quick)
{
    const CheckScope scope = scopeOf(target, quick);
    auto [results, findings] = runChecks(scope);
    for (const LiveHost& host : target.session.hosts())
        if (!host.facts)
            results.insert(results.begin(),
                           {"ssh", Grade::Fail, {host.label}, host.lost ? host.lost->problem : phrase("no answer")});
    if (const auto missing = std::ranges::find(findings, "socket-interface-not-found", &Finding::cause);
        missing != findings.end())
        offerInterface(target, *missing);

    if (const auto duplicate = findDuplicateAddresses(scope)) {
        results.push_back({"paths", Grade::Fail, duplicate->hosts, duplicate->summary});
        addRanked(findings, {*duplicate});
    } else if (scope.hosts.size() > 1) {
        PathVerdict paths = checkPaths(target, 2); // a busy host can miss one round, and that must not refuse a run
        CheckResult& result = results.emplace_back(CheckResult{"paths", paths.grade, {}, paths.detail});
        std::ranges::transform(scope.hosts, std::back_inserter(result.hosts), &CheckedHost::name);
        if (paths.fault) {
            result.hosts = paths.fault->hosts;
            offerInterface(target, *paths.fault);
            addRanked(findings, {*paths.fault});
        }
    }
    target.session.record(Checked{results});
    return findings;
}

} // namespace ringside
