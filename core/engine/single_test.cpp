#include "core/engine/single_test.h"

#include "core/config/variations.h"
#include "core/engine/agent_observations.h"
#include "core/engine/benchmark_steps.h"
#include "core/engine/preflight.h"
#include "core/engine/rdma_sweep.h"
#include "core/engine/telemetry.h"
#include "core/engine/tool_steps.h"

#include <numeric>

namespace ringside {
namespace {

class SingleTest {
public:
    SingleTest(const JobHosts& target, RunWriter& writer, const TestLabel& label, WarmRanks* warm)
        : m_target(target),
          m_session(target.session),
          m_profile(target.job.profile),
          m_writer(writer),
          m_label(label),
          m_warm(warm),
          m_resumed(warm != nullptr && warm->sweep)
    {
    }

    TestResult run()
    {
        const std::optional<Sweep> last = m_resumed ? std::exchange(m_warm->sweep, std::nullopt) : std::nullopt;
        if (m_target.lostAHost())
            return {Refusal{concludeProbe(m_target, RunStatus::Failed).findings, exit_status::failed}.conclusion()};
        if (const auto refusal = makePlan(m_target, m_plan))
            return {refusal->conclusion()};
        const ToolAdapter* tool = adapterFor(m_profile.tool.kind);
        m_writer.record(Planned{tool != nullptr ? tool->backend : nameOf(m_plan.backend->kind), m_plan.ranks});
        Findings warnings = m_profile.monitor.preflight && !m_resumed ? preflight(m_target, true) : Findings();
        if (hasError(warnings))
            return {Refusal{warnings, exit_status::failed}.conclusion()};
        const auto refusal = writeSpawns(m_target, m_plan);
        Concluded& result = m_result.conclusion = refusal ? refusal->conclusion() : drive(last);
        append(result.findings, m_plan.notes);
        // What the preflight only warned of adds nothing once the run has shown the same.
        for (Finding& warning : warnings)
            if (std::ranges::find(result.findings, warning.cause, &Finding::cause) == result.findings.end())
                result.findings.push_back(std::move(warning));
        settle(result);
        return std::move(m_result);
    }

private:
    Concluded drive(const std::optional<Sweep>& last)
    {
        const bool foreign = m_profile.tool.kind != Tool::Builtin;
        const bool profiled = m_profile.tool.profiler != Profiler::None;
        std::vector<int> ranks(m_plan.ranks.size());
        std::iota(ranks.begin(), ranks.end(), 0);
        RankDriver driver(m_target, m_writer, m_plan, m_label.logPrefix, m_resumed);
        std::deque<RankGroup> groups;
        RankGroup& group = groups.emplace_back(ranks);
        group.wholeTest = true;
        group.onResult = [&](Measured measured) { takeResult(group, std::move(measured)); };
        if (m_profile.monitor.telemetry || foreign) // a tool's progress shows in the traffic
            startTelemetry(m_target, m_plan);
        if (foreign || profiled)
            m_programs.emplace(driver, group);
        std::optional<ToolSteps> tool;
        if (m_programs && foreign)
            tool.emplace(driver, group, *m_programs);
        else
            addOwnSteps(driver, group, last);
        driver.run(groups);

        Concluded result = group.conclusion.value();
        if (m_programs && profiled && result.status == RunStatus::Passed)
            result.findings.push_back(m_programs->describeReports());
        if (m_profile.monitor.telemetry && result.status != RunStatus::Cancelled)
            endTelemetry(m_target);
        if (m_staying && result.status == RunStatus::Passed) {
            m_warm->sweep = m_plan.sweep;
            driver.letRanksStay();
        }
        if (const auto point = group.collector && m_label.logPrefix.empty() ? group.collector->current() : std::nullopt)
            m_writer.record(Halted{nameOf(point->series.collective), point->requestedBytes});
        if (m_plan.backend->usesGpus || foreign)
            m_writer.record(Mapped{topologyOf(group.logged)});
        noteWhatWasRead(group.logged);
        return result;
    }

    void addOwnSteps(RankDriver& driver, RankGroup& group, const std::optional<Sweep>& last)
    {
        if (m_programs) {
            m_programs->addSurvey({}, "");
            group.then([this, &programs = *m_programs] {
                std::size_t rank = 0;
                for (const Strings& words : programs.profilerPrefixes())
                    m_plan.spawns.at(rank++).profiler = words;
            });
        }
        if (m_warm != nullptr)
            carryStartUpLogs(driver, group);
        addStart(driver, group);
        group.then([&, last] {
            if (const Findings mixed =
                    m_profile.monitor.preflight ? compareNcclVersions(scopeOf(m_target, true)) : Findings();
                !mixed.empty())
                return group.refuse({mixed, exit_status::failed});
            if (const auto refusal = fitPlan(m_session, m_plan))
                return group.refuse(*refusal);
            addMeasuring(driver, group, m_plan.sweep, m_profile.ranks.average, m_plan.groups, last == m_plan.sweep);
            group.then([&] { addEnding(driver, group); });
        });
    }

    void addEnding(RankDriver& driver, RankGroup& group)
    {
        m_staying = hasRoomForLogs();
        if (!m_staying)
            addFinish(driver, group);
        if (m_programs)
            m_programs->addFetchingReports();
    }

    // A log too long to keep could not be shown again.
    [[nodiscard]] bool hasRoomForLogs() const { return m_warm != nullptr && m_warm->startUpBytes < 32 * mebibyte; }

    // NCCL tells its version and connections once, and each run must be whole by itself.
    void carryStartUpLogs(RankDriver& driver, RankGroup& group)
    {
        for (const int rank : group.ranks)
            if (m_resumed)
                driver.log(&group, rank,
                           "RINGSIDE INFO this rank was kept from the previous run; its lines from then follow\n");
        for (const Output& output : m_warm->startUp)
            driver.log(&group, output.rank, output.lines);
        group.listeners.emplace_back([this](std::size_t, const AgentMessage& message) {
            if (const auto* output = std::get_if<Output>(&message); output != nullptr && hasRoomForLogs()) {
                m_warm->startUp.push_back(*output);
                m_warm->startUpBytes += output->lines.size() + sizeof *output;
            }
        });
    }

    void takeResult(const RankGroup& group, Measured measured)
    {
        Row& row = measured.row;
        row.algorithm = group.logs.parser().algorithmFor(row);
        if (!m_label.logPrefix.empty()) {
            std::tie(row.variant, row.section, row.cycle) =
                std::tuple(m_label.variant, m_label.section, row.cycle + m_label.cycle);
            measured.secondsLeft.reset();
            m_result.rows.push_back(row);
        }
        m_writer.record(measured);
        if (m_writer.state().rows.size() == 2 && m_plan.backend->usesGpus) // the first connections are made
            m_writer.record(Mapped{topologyOf(group.logs.parser().job())});
    }

    // By NCCL, and by Ringside itself.
    void noteWhatWasRead(const JobFacts& logged)
    {
        Variables& understood = m_result.understood;
        for (const ProcessFacts& process : logged.processes)
            for (const auto& [name, stated] : process.variables)
                understood[name] = stated.value;
        if (const auto& ready = m_session.rank(0).ready; ready && !ready->ncclPath.empty())
            understood[libraryKey] = ready->ncclPath;
        if (m_plan.backend->endpointPerRank)
            understood["NCCL_SOCKET_IFNAME"] = m_target.variablesOn(m_plan.ranks.front().host)["NCCL_SOCKET_IFNAME"];
    }

    const JobHosts& m_target;
    Session& m_session;
    const Profile& m_profile;
    RunWriter& m_writer;
    const TestLabel& m_label;
    WarmRanks* m_warm;
    bool m_resumed;
    bool m_staying = false;
    Plan m_plan;
    std::optional<RemotePrograms> m_programs;
    TestResult m_result;
};

} // namespace

TestResult runSingleTest(const JobHosts& hosts, RunWriter& writer, const TestLabel& label, WarmRanks* warm)
{
    if (backendOf(hosts.job.profile.ranks.backend).testsPorts)
        return runRdmaSweep(hosts, writer, label);
    constexpr double profilerPauseSeconds = 60; // it stops a rank to collect, and again to write its report
    JobHosts fitted = hosts;
    Profile& profile = fitted.job.profile;
    if (const auto suited = profile.tool.kind == Tool::Builtin ? profile : fitToTool(profile, hosts.included.size()))
        profile = *suited;
    else
        return {refuseSettings(phrase("%1.", suited.error().message)).conclusion()};
    if (profile.tool.profiler != Profiler::None)
        profile.monitor.stallSeconds = std::max(profile.monitor.stallSeconds, profilerPauseSeconds);
    return SingleTest(fitted, writer, label, warm).run();
}

} // namespace ringside
