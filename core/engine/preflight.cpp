#include "core/engine/preflight.h"

#include "core/diagnose/ranker.h"
#include "core/engine/path_check.h"
#include "core/engine/planner.h"
#include "core/engine/rail_test.h"

namespace ringside {

namespace {

// The results by grade: a host has that of its worst finding.
void addRdmaResults(const CheckScope& scope, const PortBlame& blame, std::vector<CheckResult>& results)
{
    Strings passed;
    std::ranges::transform(scope.hosts, std::back_inserter(passed), &CheckedHost::name);
    for (const Finding& finding : blame.findings) {
        const Strings hosts = finding.hosts.empty() ? passed : finding.hosts;
        results.push_back(
            {"rdma-paths", finding.severity == Severity::Error ? Grade::Fail : Grade::Warn, hosts, finding.summary});
        std::erase_if(passed, [&](const std::string& host) { return has(hosts, host); });
    }
    const auto good = std::ranges::count(blame.judged.ports, Grade::Pass, &PortVerdict::grade);
    if (!passed.empty())
        results.push_back(
            {"rdma-paths", good > 0 ? Grade::Pass : Grade::Unknown, passed,
             phrase("%1 of %2 ports carry small and full-size messages both ways", good, blame.judged.ports.size())});
}

std::optional<PortBlame> probePorts(const JobHosts& target, const CheckScope& scope)
{
    const RailTestOptions options{.acrossRails = !scope.quick, .recorded = !scope.quick};
    if (!scope.testsPorts)
        return probeNcclPorts(target, options);
    if (scope.hosts.empty())
        return std::nullopt;
    const RailLayout layout = railsOf(target, PortsToTest::WholeRails, target.job.profile.wantsGpuBuffers());
    const auto refusal = refuseRails(target, layout);
    return refusal ? PortBlame{refusal->findings} : testRails(target, layout, options);
}

} // namespace

void addPortFindings(Findings& findings, Findings tested)
{
    std::erase_if(findings, [&](const Finding& read) {
        return std::ranges::any_of(tested, [&](const Finding& own) {
            return own.cause == read.cause && own.severity <= read.severity &&
                   std::ranges::all_of(read.hosts, [&](const std::string& host) { return has(own.hosts, host); });
        });
    });
    findings.insert(findings.begin(), tested.begin(), tested.end());
    std::ranges::stable_sort(findings, std::less(), &Finding::severity);
}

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
    CheckScope scope{{},    backend.usesGpus,   target.job.profile.sweep.maxBytes,
                     quick, backend.testsPorts, backend.onlyGpus};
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
    } else if (scope.hosts.size() > 1 && !scope.testsPorts && !scope.onlyGpus) {
        PathVerdict paths = checkPaths(target, 2); // a busy host can miss one round, and that must not refuse a run
        CheckResult& result = results.emplace_back(CheckResult{"paths", paths.grade, {}, paths.detail});
        std::ranges::transform(scope.hosts, std::back_inserter(result.hosts), &CheckedHost::name);
        if (paths.fault) {
            result.hosts = paths.fault->hosts;
            offerInterface(target, *paths.fault);
            addRanked(findings, {*paths.fault});
        }
    }
    if (auto blame = probePorts(target, scope)) {
        addRdmaResults(scope, *blame, results);
        addPortFindings(findings, std::move(blame->findings));
    }
    target.session.record(Checked{results});
    return findings;
}

} // namespace ringside
