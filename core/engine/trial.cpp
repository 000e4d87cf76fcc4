#include "core/engine/trial.h"

#include "core/config/variations.h"
#include "core/diagnose/causes.h"
#include "core/engine/blame.h"
#include "core/engine/collector.h"
#include "core/engine/log_watch.h"
#include "core/engine/preflight.h"
#include "core/engine/telemetry.h"
#include "core/engine/tool_run.h"

#include <numeric>

namespace ringside {
namespace {

Concluded refused(const Refusal& refusal)
{
    return {RunStatus::Failed, refusal.exitStatus, 0, refusal.findings};
}

class Trial {
public:
    Trial(Session& session, RunWriter& writer, const Job& job, TrialLabel label, WarmRanks* warm)
        : m_session(session),
          m_writer(writer),
          m_profile(job.profile),
          m_label(std::move(label)),
          m_warm(warm),
          m_resumed(warm != nullptr && warm->sweep),
          m_logs(m_label.logPrefix)
    {
        m_session.beginTest(job,
                            {[this](const Output& output) { takeOutput(output); },
                             [this](const Sample& sample) { takeSample(sample); },
                             [this](std::size_t host, const AgentMessage& message) { takeOther(host, message); }},
                            m_resumed);
    }

    TrialResult run()
    {
        Concluded result = proceed();
        if (m_programs && m_profile.tool.profiler != Profiler::None && result.status == RunStatus::Passed)
            result.findings.push_back(m_programs->fetchReports());
        m_logs.close(); // what ranks say as they are killed is no evidence
        if (m_profile.monitor.telemetry && result.status != RunStatus::Cancelled)
            endTelemetry(m_session);
        const bool staying = keepsRanks() && result.status == RunStatus::Passed;
        if (m_warm != nullptr)
            m_warm->sweep = staying ? std::optional(m_plan.sweep) : std::nullopt;
        for (const std::size_t host : staying ? m_session.included() : HostIndexes())
            m_session.send(host, Kill{Service::Meters});
        if (!staying)
            m_session.abort();
        if (const auto point = m_collector && m_label.logPrefix.empty() ? m_collector->current() : std::nullopt)
            m_writer.record(Halted{nameOf(point->series.collective), point->requestedBytes});
        append(result.findings,
               remarksOn(m_session, m_collector ? m_collector->wrongByRank() : std::map<int, std::uint64_t>()));
        append(result.findings, m_plan.notes);
        Variables understood = m_logs.variables();
        addOwnReadings(understood);
        if (m_plan.backend == BackendKind::Nccl || m_tool) {
            m_writer.record(Mapped{m_logs.topology()});
            result.findings = m_logs.combine(std::move(result.findings), result.status);
        }
        // What the preflight only warned of adds nothing once the run has shown the same.
        for (Finding& warning : m_warnings)
            if (std::ranges::find(result.findings, warning.cause, &Finding::cause) == result.findings.end())
                result.findings.push_back(std::move(warning));
        settle(result);
        return {std::move(result), std::move(m_rows), understood};
    }

private:
    // A log too long to keep could not be shown again.
    [[nodiscard]] bool keepsRanks() const { return m_warm != nullptr && m_warm->startUpBytes < 32 * mebibyte; }

    // NCCL tells its version and connections once, and each run must be whole by itself.
    void recallStartUp()
    {
        for (const LiveRank& rank : m_session.ranks())
            takeOutput({rank.ready.value().rank,
                        "RINGSIDE INFO this rank was kept from the previous run; its lines from then follow\n"},
                       false);
        for (const Output& output : m_warm->startUp)
            takeOutput(output, false);
    }

    // The settings that Ringside acts on itself.
    void addOwnReadings(Variables& understood) const
    {
        if (m_session.ranks().empty())
            return;
        if (const auto& ready = m_session.rank(0).ready; ready && !ready->ncclPath.empty())
            understood[libraryKey] = ready->ncclPath;
        if (m_plan.backend == BackendKind::Tcp)
            understood["NCCL_SOCKET_IFNAME"] =
                m_session.variablesOn(m_session.rank(0).place.host)["NCCL_SOCKET_IFNAME"];
    }

    void takeOutput(const Output& output, bool fresh = true)
    {
        if (fresh && keepsRanks()) {
            m_warm->startUp.push_back(output);
            m_warm->startUpBytes += output.lines.size() + sizeof output;
        }
        m_writer.appendLog({m_label.logPrefix + rankLogName(output.rank), output.rank}, output.lines);
        if (m_tool)
            m_tool->see(output);
        m_logs.add(output, m_session.hostOf(output.rank).label);
    }

    void takeOther(std::size_t host, const AgentMessage& message)
    {
        if (m_programs)
            m_programs->hear(host, message);
        if (const auto* reading = std::get_if<Reading>(&message); reading != nullptr && m_tool)
            m_tool->see(host, *reading);
    }

    void takeSample(const Sample& sample)
    {
        if (auto measured = m_collector ? m_collector->add(sample, m_writer.elapsed()) : std::nullopt)
            takeResult(std::move(*measured));
    }

    void takeResult(Measured measured)
    {
        Row& row = measured.row;
        m_measured = true;
        row.algorithm = m_logs.algorithmFor(row);
        if (!m_label.logPrefix.empty()) {
            std::tie(row.variant, row.section, row.cycle) =
                std::tuple(m_label.variant, m_label.section, row.cycle + m_label.cycle);
            measured.secondsLeft.reset();
            m_rows.push_back(row);
        }
        m_writer.record(measured);
        if (m_writer.state().rows.size() == 2 && m_plan.backend == BackendKind::Nccl) // the first connections are made
            m_writer.record(Mapped{m_logs.topology()});
    }

    // The findings and status of a wait that did not reach its goal.
    Concluded explain(Outcome outcome, int exitStatus = exit_status::failed)
    {
        if (outcome == Outcome::Cancelled)
            return {RunStatus::Cancelled, exit_status::cancelled};
        if (outcome == Outcome::Failed) {
            m_session.awaitOtherFailures();
            return {RunStatus::Failed, exitStatus, 0, blameFailure(m_session)};
        }
        Findings findings = blameStall(m_session, m_collector ? m_collector->current() : std::nullopt);
        performAutopsy(m_session, m_plan, findings.front());
        for (Finding& failure : blameFailure(m_session))
            if (failure.cause != findings.front().cause)
                findings.push_back(std::move(failure));
        return {RunStatus::Stalled, exit_status::failed, 0, findings};
    }

    Concluded proceed()
    {
        if (std::ranges::any_of(m_session.included(),
                                [&](std::size_t host) { return m_session.hosts()[host].lost.has_value(); }))
            return explain(Outcome::Failed);
        if (const auto refusal = makePlan(m_session, m_plan))
            return refused(*refusal);
        const ToolAdapter* tool = adapterFor(m_profile.tool.kind);
        m_writer.record(Planned{tool != nullptr ? tool->backend : nameOf(m_plan.backend), m_plan.ranks});
        m_warnings = m_profile.monitor.preflight && !m_resumed ? preflight(m_session, true) : Findings();
        if (hasError(m_warnings))
            return refused({std::exchange(m_warnings, {}), exit_status::failed});
        if (const auto refusal = writeSpawns(m_session, m_plan))
            return refused(*refusal);
        if (m_profile.monitor.telemetry || tool != nullptr) // a tool's progress shows in the traffic
            startTelemetry(m_session, m_plan);
        if (tool != nullptr || m_profile.tool.profiler != Profiler::None)
            m_programs.emplace(m_session, m_writer, m_plan, m_label.logPrefix);
        return tool != nullptr ? runTool(*m_programs) : runOwn();
    }

    Concluded runTool(RemotePrograms& programs)
    {
        ToolRun& tool = m_tool.emplace(m_session, programs, m_plan, [this](std::size_t, const std::string& lines) {
            m_writer.appendLog({m_label.logPrefix + "launcher.log", -1}, lines);
            if (!m_measured) // after that, its complaints are only echoes of a rank's end
                m_logs.addLauncher(m_label.logPrefix + "launcher.log", lines);
        });
        m_logs.watchRows([this, &tool](const Row& read) {
            if (auto row = tool.normalised(read)) {
                row->atSeconds = std::round(m_writer.elapsed() * 1e4) / 1e4;
                takeResult({std::move(*row), std::nullopt});
            }
        });
        const auto ending = tool.run();
        if (const auto* refusal = std::get_if<Refusal>(&ending))
            return refused(*refusal);
        if (std::get<Outcome>(ending) == Outcome::Reached)
            return {};
        Concluded result = explain(std::get<Outcome>(ending));
        Findings own = tool.findings();
        if (own.empty() || own.front().cause != "settings-not-possible") // after which the ranks' ends say nothing
            append(own, std::move(result.findings));
        result.findings = std::move(own);
        return result;
    }

    // Nothing when the ranks can start under the profiler.
    std::optional<Concluded> wrapInProfiler(RemotePrograms& programs)
    {
        if (const Outcome outcome = programs.survey({}, ""); outcome != Outcome::Reached)
            return explain(outcome);
        const auto prefixes = programs.profilerPrefixes();
        if (const auto* refusal = std::get_if<Refusal>(&prefixes))
            return refused(*refusal);
        for (Spawn& spawn : m_plan.spawns)
            spawn.profiler = std::get<std::vector<Strings>>(prefixes).at(static_cast<std::size_t>(spawn.rank));
        return std::nullopt;
    }

    Concluded runOwn()
    {
        if (const auto failure = m_programs ? wrapInProfiler(*m_programs) : std::nullopt)
            return *failure;
        if (m_resumed)
            recallStartUp();
        else if (const Outcome outcome = m_session.spawn(m_plan.ranks, m_plan.spawns); outcome != Outcome::Reached)
            return explain(outcome, exit_status::unreachable);
        if (const Findings mixed =
                m_profile.monitor.preflight ? compareNcclVersions(scopeOf(m_session, true)) : Findings();
            !mixed.empty())
            return refused({mixed, exit_status::failed});
        if (const auto refusal = fitPlan(m_session.hosts(), m_session.ranks(), m_plan))
            return refused(*refusal);

        m_collector = std::make_unique<Collector>(m_plan, m_profile.ranks.average);
        Measure order;
        Outcome outcome = rendezvous(order);
        if (outcome == Outcome::Reached)
            outcome = m_session.measure(order);
        if (outcome == Outcome::Reached && !keepsRanks())
            outcome = m_session.finish();
        return outcome == Outcome::Reached ? Concluded() : explain(outcome);
    }

    // Fetches what the ranks need to find each other: every rank's endpoint for TCP, one id a team for NCCL.
    Outcome rendezvous(Measure& order)
    {
        const auto endpointOf = [&](int rank) { return m_session.rank(rank).endpoint; };
        const bool tcp = m_plan.backend == BackendKind::Tcp;
        order.sweep = m_plan.sweep;
        order.world.ranks.resize(m_plan.ranks.size());
        std::iota(order.world.ranks.begin(), order.world.ranks.end(), 0);
        order.again = m_resumed && m_warm->sweep == m_plan.sweep;
        for (const auto& group : order.again ? m_plan.groups : decltype(m_plan.groups)())
            order.groups.push_back({group, {}});
        if (order.again)
            return Outcome::Reached;
        std::vector<int> asked = tcp ? order.world.ranks : std::vector{0};
        if (const Outcome outcome = m_session.collectEndpoints(asked); outcome != Outcome::Reached)
            return outcome;
        std::ranges::transform(asked, std::back_inserter(order.world.endpoints), endpointOf);

        asked.clear();
        for (const auto& group : tcp ? decltype(m_plan.groups)() : m_plan.groups)
            asked.push_back(group.front());
        const Outcome outcome = m_session.collectEndpoints(asked);
        for (const auto& group : m_plan.groups)
            order.groups.push_back({group, tcp ? Strings() : Strings{endpointOf(group.front())}});
        return outcome;
    }

    Session& m_session;
    RunWriter& m_writer;
    const Profile& m_profile;
    TrialLabel m_label;
    WarmRanks* m_warm;
    bool m_resumed;
    Plan m_plan;
    Findings m_warnings;
    LogWatch m_logs;
    std::unique_ptr<Collector> m_collector;
    std::optional<RemotePrograms> m_programs;
    std::optional<ToolRun> m_tool;
    std::vector<Row> m_rows;
    bool m_measured = false;
};

} // namespace

TrialResult runTrial(Session& session, RunWriter& writer, const Job& job, const TrialLabel& label, WarmRanks* warm)
{
    constexpr double profilerPauseSeconds = 60; // it stops a rank to collect, and again to write its report
    Job fitted = job;
    if (const auto profile =
            job.profile.tool.kind == Tool::Builtin ? job.profile : fitToTool(job.profile, session.included().size()))
        fitted.profile = *profile;
    else
        return {refused({{makeFinding("settings-not-possible", phrase("%1.", profile.error().message), {})}})};
    if (job.profile.tool.profiler != Profiler::None)
        fitted.profile.monitor.stallSeconds = std::max(job.profile.monitor.stallSeconds, profilerPauseSeconds);
    TrialResult result = Trial(session, writer, fitted, label, warm).run();
    session.beginTest(job, {}, warm != nullptr && warm->sweep);
    return result;
}

Concluded explainProbe(Outcome outcome, const Session& session)
{
    if (outcome == Outcome::Cancelled)
        return {RunStatus::Cancelled, exit_status::cancelled};
    if (outcome == Outcome::Failed)
        return {RunStatus::Failed, exit_status::unreachable, 0, blameFailure(session)};
    Concluded stalled{RunStatus::Stalled, exit_status::failed, 0, blameStall(session, std::nullopt)};
    append(stalled.findings, blameFailure(session));
    return stalled;
}

} // namespace ringside
