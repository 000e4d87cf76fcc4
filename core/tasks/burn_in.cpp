#include "core/tasks/burn_in.h"
#include "core/analyse/flow_pairing.h"
#include "core/base/statistics.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/ranker.h"
#include "core/engine/agent_observations.h"
#include "core/engine/gpu_tests.h"
#include "core/engine/preflight.h"
#include "core/engine/rail_test.h"
#include "core/tasks/group_runner.h"
#include "core/tasks/group_search.h"
#include <bit>
#include <numeric>

namespace ringside {

namespace {

class BurnIn {
public:
    BurnIn(TaskRun& run, Concluded result) : m_run(run), m_target(run.target), m_search{std::move(result)} {}

    HostSearch run()
    {
        const double seconds = m_target.job.profile.gpu.burnInSeconds;
        const Backend& backend = backendFor(m_target);
        std::optional<RunningGpuTests> load;
        if (backend.usesGpus)
            load.emplace(m_target, turnsOnGpus(m_target).front(), false, seconds);
        chooseNetworkLoad();
        for (bool last = false;
             !last && !backend.onlyGpus && m_target.included.size() > 1 && !m_target.session.cancelled(); ++m_window) {
            last = secondsSince(m_start) >= seconds; // so that a fault of the last moment shows too
            m_overRdma ? loadRails() : loadPairs(std::clamp(last ? 0 : seconds / 20, 1.4, 30.0));
            blame(concludeProbe(m_target, RunStatus::Failed).findings);
        }
        if (load)
            recordGpuVerdicts(m_target, judgeGpus(load->finish(), m_target.job.profile, true), m_search.result);
        blame(concludeProbe(m_target, RunStatus::Failed).findings);
        recordFigures();
        return std::move(m_search);
    }

private:
    // NCCL's kernels would take turns with the GEMM, so that neither could be judged. Only EFA has no other way.
    void chooseNetworkLoad()
    {
        Profile& profile = m_target.job.profile;
        m_overRdma = profile.ranks.backend != BackendKind::Tcp &&
                     !refuseRails(m_target, railsOf(m_target, PortsToTest::WholeRails));
        const bool efa = backendFor(m_target).usesGpus && usesOnlyEfa(scopeOf(m_target, true).hosts);
        profile.task = TaskKind::Isolate;
        profile.limits = {};
        profile.isolation.allPairs = profile.monitor.telemetry = false;
        profile.sweep = {};
        profile.variables["NCCL_DEBUG"] = "WARN"; // hours of start-ups would fill the disk
        if (!m_overRdma && !efa)
            profile.ranks = {.backend = BackendKind::Tcp, .perHost = 1};
    }

    void blame(Findings findings)
    {
        std::erase_if(findings, [&](const Finding& finding) {
            return finding.severity != Severity::Error ||
                   std::ranges::any_of(m_search.result.findings, [&](const Finding& known) {
                       return known.cause == finding.cause && known.hosts == finding.hosts &&
                              known.parts == finding.parts;
                   });
        });
        for (Finding& finding : findings) {
            finding.summary = phrase("%1 That began within %2 of the burn-in's start.", finding.summary,
                                     formatDuration(secondsSince(m_start)));
            m_blamed.insert(finding.hosts.begin(), finding.hosts.end());
        }
        std::erase_if(m_target.included, [&](std::size_t host) { return m_blamed.contains(m_target[host].label); });
        append(m_search.result.findings, std::move(findings));
    }

    // When all fall together, no host stands out.
    void noteUsualRate(double rate)
    {
        constexpr int windowsNeeded = 3;
        m_usualRates.push_back(rate);
        const double before = m_usualRates.front();
        m_fallenWindows = rate < 0.6 * before ? m_fallenWindows + 1 : 0;
        if (m_fallenWindows != windowsNeeded || !m_search.sharedFault.empty())
            return;
        Finding fall = makeFinding(
            "rate-fell",
            phrase("Even the better pairs fell from %1 to %2 GB/s.", formatMeasure(before), formatMeasure(rate)), {});
        fall.severity = Severity::Error;
        m_search.sharedFault = phrase(titleOf(fall.cause));
        blame({fall});
    }

    void loadRails()
    {
        const RailLayout layout = railsOf(m_target, PortsToTest::WholeRails);
        const PortBlame tested = testRails(m_target, layout, {.speeds = true, .recorded = false});
        for (std::size_t port = 0; port < tested.judged.ports.size(); ++port)
            m_rates[{layout.map.ports[port].host, layout.map.ports[port].name}].push_back(
                std::min(tested.judged.ports[port].sendsGBps, tested.judged.ports[port].receivesGBps).value_or(0));
        noteUsualRate(medianOf(tested.judged.referenceGBps));
        for (const HostVerdict& verdict :
             judgeHostsByPorts(m_run.writer.state().start.hosts, layout.map, tested.judged, {}))
            if (verdict.grade == Grade::Unknown && hasError(tested.findings) &&
                std::ranges::count(layout.map.ports, verdict.host, &RailPort::host) > 0 &&
                m_blamed.insert(verdict.host).second)
                m_search.verdicts.push_back(verdict);
        blame(tested.findings);
    }

    static std::optional<Plan> planFor(const JobHosts& hosts)
    {
        Plan plan;
        return makePlan(hosts, plan) || writeSpawns(hosts, plan) ? std::nullopt : std::optional(plan);
    }

    // Each window has new partners. The ranks at one place of two hosts make a pair.
    [[nodiscard]] std::vector<Group> pairsOf(const Plan& plan) const
    {
        std::map<std::size_t, Group> ranksOn;
        for (std::size_t rank = 0; rank < plan.ranks.size(); ++rank)
            ranksOn[plan.ranks[rank].host].push_back(static_cast<int>(rank));
        const std::size_t hosts = m_target.included.size();
        const Flows flows = pairInCircle(m_target.included, m_window % (hosts - (hosts + 1) % 2));
        std::vector<Group> pairs;
        for (const Flow& flow : std::span(flows).first(flows.size() / 2))
            for (std::size_t place = 0; place < std::min(ranksOn[flow.from].size(), ranksOn[flow.to].size()); ++place)
                pairs.push_back({ranksOn[flow.from][place], ranksOn[flow.to][place]});
        return pairs;
    }

    void loadPairs(double seconds)
    {
        const std::optional<Plan> plan = planFor(m_target);
        if (!plan) {
            m_search.sharedFault = phrase("The burn-in could not load the network");
            m_target.included.clear();
            return;
        }
        const std::vector<Group> pairs = pairsOf(*plan);
        Values rates;
        for (const GroupOutcome& outcome :
             GroupRunner(m_target, m_run.writer, *plan)
                 .run(pairs, {.minBytes = m_bytes, .maxBytes = m_bytes, .iterations = 3, .warmupIterations = 0},
                      seconds))
            rates.push_back(outcome.rate());
        if (rates.empty())
            return;
        const double usual = quantileOf(rates, 0.75);
        if (m_usualRates.empty()) // an operation of about 60 ms reads steadily
            m_bytes = std::bit_floor(
                std::clamp(static_cast<std::uint64_t>(usual * 6e7), 256 * kibibyte, plan->backend->largestBytes / 2));
        noteUsualRate(usual);
        JobHosts suspects{m_target.session, m_target.job, {}};
        for (std::size_t i = 0; i < pairs.size(); ++i) {
            for (const int rank : pairs[i]) {
                const std::size_t host = plan->ranks[static_cast<std::size_t>(rank)].host;
                m_rates[{m_target[host].label, ""}].push_back(rates[i]);
                if (rates[i] <= usual * (1 - m_target.job.profile.isolation.tolerancePercent / 100))
                    addOnce(suspects.included, host);
            }
        }
        if (!suspects.included.empty())
            examine(suspects);
    }

    // A slow pair says nothing of which host it is, so they meet some others.
    void examine(JobHosts suspects)
    {
        const std::size_t wanted = suspects.included.size() + 4;
        for (const std::size_t host : m_target.included)
            if (suspects.included.size() < wanted)
                addOnce(suspects.included, host);
        std::ranges::sort(suspects.included);
        suspects.excludeAbsent();
        if (const std::optional<Plan> plan = suspects.included.size() > 1 ? planFor(suspects) : std::nullopt)
            blame(searchGroups(suspects, m_run.writer, *plan).findings);
    }

    // A good part's slowest window may be its partner's, so it gets its median.
    void recordFigures()
    {
        const double limit = medianOf(m_usualRates) * (1 - m_target.job.profile.isolation.tolerancePercent / 100);
        FiguresMeasured measured;
        for (const auto& [part, rates] : m_rates) {
            const bool fell = m_blamed.contains(part.first) && rates.back() < limit;
            const double rate = fell ? rates.back() : medianOf(rates);
            measured.figures.push_back({part.first, part.second, "burn_in_network", rate, limit,
                                        fell           ? Grade::Fail
                                        : rate < limit ? Grade::Warn
                                                       : Grade::Pass});
        }
        m_run.writer.record(measured);
    }

    TaskRun& m_run;
    JobHosts m_target;
    HostSearch m_search;
    Clock::time_point m_start = Clock::now();
    bool m_overRdma = false;
    std::size_t m_window = 0;
    std::uint64_t m_bytes = mebibyte;
    Values m_usualRates;
    int m_fallenWindows = 0;
    std::set<std::string> m_blamed;
    std::map<std::pair<std::string, std::string>, Values> m_rates; // by host and port
};

} // namespace

HostSearch burnIn(TaskRun& run, Concluded result)
{
    return BurnIn(run, std::move(result)).run();
}

} // namespace ringside
