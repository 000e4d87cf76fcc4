#include "core/analyse/expectation.h"
#include "core/analyse/meters.h"
#include "core/analyse/stage_figures.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/engine/agent_observations.h"
#include "core/engine/gpu_tests.h"
#include "core/engine/preflight.h"
#include "core/engine/rail_test.h"
#include "core/tasks/accept_plan.h"
#include "core/tasks/burn_in.h"
#include "core/tasks/host_search.h"
#include "core/tasks/results.h"

namespace ringside {
namespace {

// The floor stands in for a band that is unknown.
Strings gatesOfAccept(const Profile& profile)
{
    if (profile.ranks.backend == BackendKind::Gpu)
        return {gate::gpus, gate::hosts};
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

// Each stage goes on from what the run's earlier stages recorded, so a resumed run takes the same path.
class Acceptance {
public:
    explicit Acceptance(TaskRun& run) : m_run(run), m_state(run.writer.state()) {}

    Concluded perform()
    {
        if (m_state.plannedStages.empty())
            readAllCounters(m_run.target);
        m_run.writer.record(StagesPlanned{m_state.stages.empty() ? planStages(m_run.target) : m_state.plannedStages});
        for (const StageEnded& earlier : m_state.stages)
            absorb(earlier);
        for (const PlannedStage& planned : std::vector(m_state.plannedStages)) {
            if (!planned.whyNot.empty() || m_run.target.included.empty() ||
                std::ranges::count(m_state.stages, planned.stage, &StageEnded::stage) > 0)
                continue;
            if (!runStage(planned.stage))
                break;
        }
        if (!m_run.target.session.cancelled())
            readAllCounters(JobHosts::all(m_run.target.session, m_run.target.job));
        Findings metered = judgeMeters(m_state);
        std::erase_if(metered, [](const Finding& finding) { return finding.severity != Severity::Error; });
        addRanked(m_search.result.findings, std::move(metered));
        if (const auto shared =
                std::ranges::find_if(m_search.result.findings,
                                     [](const Finding& finding) { return finding.cause == "settings-not-possible"; });
            shared != m_search.result.findings.end())
            m_search.sharedFault = phrase(titleOf(shared->cause));
        return concludeSearch(m_run, m_search);
    }

private:
    // False when the run cannot go on.
    bool runStage(AcceptStage stage)
    {
        const auto start = Clock::now();
        const HostIndexes before = m_run.target.included;
        Concluded soFar{.gates = m_search.result.gates};
        if (stage != AcceptStage::Checks) {
            soFar.findings = concludeProbe(m_run.target, m_run.probed.status == RunStatus::Stalled ? RunStatus::Stalled
                                                                                                   : RunStatus::Failed)
                                 .findings;
            m_run.target.excludeAbsent();
        }
        const HostSearch done = m_run.target.included.empty() ? HostSearch{soFar} : test(stage, soFar);
        if (m_run.target.session.cancelled())
            return false;
        JobHosts left = m_run.target;
        excludeBlamed(left, done.result.findings);
        left.excludeAbsent();
        StageEnded ended{stage,
                         secondsSince(start),
                         static_cast<int>(before.size()),
                         {},
                         done.result.findings,
                         done.result.gates,
                         done.verdicts,
                         done.rounds,
                         done.sharedFault};
        for (const std::size_t host : before)
            if (!has(left.included, host) || m_cutOff.contains(left[host].label))
                ended.setAside.push_back(left[host].label);
        m_run.writer.flushLogs();
        m_run.writer.record(ended);
        absorb(ended);
        std::tie(m_search.result.status, m_search.result.exitStatus) =
            std::pair(done.result.status, done.result.exitStatus);
        return done.result.status == RunStatus::Passed;
    }

    HostSearch test(AcceptStage stage, const Concluded& soFar)
    {
        switch (stage) {
        case AcceptStage::Checks:
            return {checkAndSetAside(m_run)};
        case AcceptStage::Gpus:
            return searchGpus(m_run, soFar);
        case AcceptStage::Rails:
            return testEachRail(soFar);
        case AcceptStage::Pairs: {
            HostSearch search = searchWithRanks(m_run, soFar);
            m_run.writer.record(
                FiguresMeasured{figuresOfGroups(m_state, search.aloneLimit, search.pairLimit, search.result.findings)});
            return search;
        }
        case AcceptStage::Cluster: {
            HostSearch search{soFar, 0, m_search.sharedFault};
            testTogether(m_run.target, m_run.writer, search);
            m_run.writer.record(FiguresMeasured{figuresOfCluster(m_state, labelsIn(m_run.target))});
            return search;
        }
        default:
            return burnIn(m_run, soFar);
        }
    }

    HostSearch testEachRail(const Concluded& soFar)
    {
        TaskRun own = m_run;
        Profile& profile = own.target.job.profile;
        const RailLayout layout = railsOf(own.target, PortsToTest::WholeRails);
        const bool alone = backendFor(own.target).testsPorts;
        if (!alone && refuseRails(own.target, layout)) // too few hosts are left
            return {soFar};
        profile.monitor.preflight = false;
        if (!alone) { // the floor is the whole cluster's, and a later stage says when there is no band
            profile.limits.minBusGBps = 0;
            profile.limits.failBelowBand &= profile.limits.nicGbps > 0 || layout.map.ports.front().rateGBps > 0;
        }
        HostSearch search = searchRails(own, soFar);
        const Figures figures = m_state.railTest ? figuresOfRails(*m_state.railTest, profile) : Figures();
        m_run.writer.record(FiguresMeasured{figures});
        for (const Figure& figure : figures)
            if (!figure.value)
                m_cutOff.insert(figure.host);
        return search;
    }

    void absorb(const StageEnded& stage)
    {
        const std::set<std::string> aside(stage.setAside.begin(), stage.setAside.end());
        std::erase_if(m_run.target.included,
                      [&](std::size_t host) { return aside.contains(m_run.target[host].label); });
        Findings& findings = m_search.result.findings;
        for (const Finding& finding : stage.findings)
            if (std::ranges::none_of(findings, [&](const Finding& known) {
                    return known.cause == finding.cause && known.hosts == finding.hosts &&
                           known.summary == finding.summary;
                }))
                findings.push_back(finding);
        m_search.result.gates = stage.gates;
        m_search.verdicts.insert(m_search.verdicts.end(), stage.verdicts.begin(), stage.verdicts.end());
        m_search.rounds = std::max(m_search.rounds, stage.rounds);
        m_search.sharedFault = stage.sharedFault.empty() ? m_search.sharedFault : stage.sharedFault;
    }

    TaskRun& m_run;
    const RunState& m_state;
    HostSearch m_search;
    std::set<std::string> m_cutOff; // behind a dead switch: not at fault, but their groups would hang
};

} // namespace

Task makeAcceptTask()
{
    return {.kind = run_kind::accept,
            .help = "Passes or fails each host: checks, GPUs, rails, alone, in pairs, all together, then a burn-in",
            .menuText = translatable("&Accept the cluster"),
            .shortcut = "Ctrl+Shift+A",
            .ownSettings = {"all_pairs", "burn_in"},
            .usualProfile = "accept",
            .needsEveryHost = false,
            .thoroughProbe = true,
            .gates = gatesOfAccept,
            .perform = [](TaskRun& run) { return Acceptance(run).perform(); }};
}

} // namespace ringside
