#include "core/tasks/accept_again.h"
#include "core/analyse/culprits.h"
#include "core/config/documents.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/tasks/host_search.h"

namespace ringside {

namespace {

Result<Profile> profileOfAcceptance(const RunState& run)
{
    if (run.start.kind != run_kind::accept)
        return fail("'%1' is not an acceptance", run.title());
    if (run.status == RunStatus::Running)
        return fail("%1 is still running", run.folder);
    return parseProfile(run.start.profileYaml, run.folder / profileFileName);
}

// What named only those hosts goes.
void dropHosts(Findings& findings, const Strings& hosts)
{
    std::erase_if(findings, [&](Finding& finding) {
        std::erase_if(finding.parts,
                      [&](const std::string& part) { return has(hosts, part.substr(0, part.rfind(':'))); });
        return finding.cause == "not-judged" ||
               (std::erase_if(finding.hosts, [&](const std::string& host) { return has(hosts, host); }) != 0 &&
                finding.hosts.empty());
    });
}

void copyHost(const RunState& retest, std::size_t from, RunWriter& record, std::size_t to)
{
    const HostState& host = retest.hosts[from];
    if (host.facts)
        record.record(HostProbed{to, *host.facts, host.environment});
    record.record(HostChanged{to, host.stage, host.problem});
    for (Metered metered : retest.meters)
        if (std::exchange(metered.host, to) == from)
            record.record(metered);
}

// A gate that single hosts failed passes with them. What the whole cluster missed stays missed.
Concluded concludeAgain(const RunState& first, const RunState& retest, const Strings& hosts, const Judged& judged)
{
    Concluded result{.seconds = first.seconds + retest.seconds, .findings = first.findings, .gates = first.gates};
    dropHosts(result.findings, hosts);
    for (const Finding& finding : retest.findings)
        if (finding.hosts.empty() ? finding.severity == Severity::Error && finding.cause != "not-judged"
                                  : std::ranges::find_first_of(finding.hosts, hosts) != finding.hosts.end())
            result.findings.push_back(finding);
    const bool gpusFail = std::ranges::any_of(result.findings, [](const Finding& finding) {
        return finding.severity == Severity::Error &&
               std::ranges::any_of(finding.parts, [](const std::string& part) { return contains(part, ":gpu"); });
    });
    const bool allPass =
        std::ranges::all_of(judged.hosts, [](const HostVerdict& host) { return host.grade == Grade::Pass; });
    std::erase_if(result.gates, [&](const Gate& one) {
        return one.gate == gate::hosts ||
               (one.gate == gate::gpus && (allPass || (one.outcome == Outcome::Failed && !gpusFail)));
    });
    std::erase_if(result.findings, [&](const Finding& finding) {
        return allPass && finding.hosts.empty() && finding.cause == "switch-at-fault";
    });
    for (const Gate& again : retest.gates)
        if (again.gate != gate::hosts && std::ranges::count(result.gates, again.gate, &Gate::gate) == 0)
            result.gates.push_back(again);
    result.gates.push_back(gateOfHosts(judged, result.findings));
    closeGates(result, {});
    return result;
}

Status addToRecord(const Path& folder, const Path& runsFolder, const RunState& retest, Strings hosts)
{
    if (!retest.judged)
        return success;
    RunWriter record = RS_TRY(RunWriter::reopen(folder, runsFolder));
    const RunState& first = record.state();
    Judged judged = first.judged.value_or(Judged());
    // A partner that fails now has failed. A retest that missed a gate of its own clears nobody.
    const auto missed = std::ranges::find_if(
        retest.gates, [](const Gate& one) { return one.gate != gate::hosts && one.outcome == Outcome::NotJudged; });
    Retested event{retest.start.unixSeconds};
    for (const HostVerdict& verdict : retest.judged->hosts) {
        const auto old = std::ranges::find(judged.hosts, verdict.host, &HostVerdict::host);
        if (old == judged.hosts.end() || (!has(hosts, verdict.host) && verdict.grade != Grade::Fail))
            continue;
        addOnce(hosts, verdict.host);
        event.before.push_back(std::exchange(*old, verdict.grade == Grade::Pass && missed != retest.gates.end()
                                                       ? HostVerdict{verdict.host, Grade::Unknown, missed->detail}
                                                       : verdict));
    }
    record.record(event);
    for (std::size_t host = 0; host < retest.hosts.size(); ++host)
        if (const std::string& name = retest.hosts[host].name; has(hosts, name))
            copyHost(retest, host, record,
                     static_cast<std::size_t>(std::ranges::find(first.start.hosts, name) - first.start.hosts.begin()));
    FiguresMeasured measured;
    for (Figure figure : retest.figures) {
        if (figure.test == "cluster")
            figure = {figure.host,
                      "",
                      figure.test,
                      std::nullopt,
                      std::nullopt,
                      Grade::Unknown,
                      phrase("the retest had only a few other hosts")};
        if (has(hosts, figure.host))
            measured.figures.push_back(std::move(figure));
    }
    record.record(measured);
    const Concluded result = concludeAgain(first, retest, hosts, judged);
    record.record(judged);
    record.record(result);
    return record.health();
}

} // namespace

Result<Work> planResumption(const RunState& run)
{
    Work work(Job{RS_TRY(profileOfAcceptance(run))});
    if (run.judged && (run.findings.empty() || !run.findings.front().cause.starts_with("desk-")))
        return fail("'%1' has ended; --retest tests its failed hosts again", run.title());
    if (!run.unread.empty() && run.unread.front().newer)
        return fail("%1 was saved by a newer Ringside, which is needed to open it", run.folder);
    work.resumes = run.folder;
    return work;
}

Result<Work> planRetest(const RunState& run, Strings hosts, const Path& runsFolder)
{
    constexpr std::size_t partners = 3;
    Profile profile = RS_TRY(profileOfAcceptance(run));
    if (!run.judged)
        return fail("'%1' has not ended; --resume goes on with it", run.title());
    for (const std::string& host : hosts)
        if (!has(run.start.hosts, host))
            return fail("%1 is not a host of '%2'", host, run.title());
    for (const HostVerdict& verdict : hosts.empty() ? run.judged->hosts : std::vector<HostVerdict>())
        if (verdict.grade != Grade::Pass)
            hosts.push_back(verdict.host);
    if (hosts.empty())
        return fail("every host of '%1' has passed", run.title());
    Strings wanted = hosts;
    for (const std::string& good : goodHosts(run))
        if (wanted.size() < hosts.size() + partners)
            addOnce(wanted, good);
    profile.hosts = hostsAsInRun(run, wanted);
    profile.scheduler.nodes = 0;
    profile.name = compose("retest of %1", excerpt(compressNames(hosts), 60));
    Work work(Job{profile});
    work.afterwards = [folder = run.folder, runsFolder, hosts](const RunState& retest) {
        return addToRecord(folder, runsFolder, retest, hosts);
    };
    return work;
}

} // namespace ringside
