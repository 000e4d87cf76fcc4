#include "core/engine/rdma_sweep.h"
#include "core/analyse/flow_symptoms.h"
#include "core/base/statistics.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/ranker.h"
#include "core/engine/flow_runner.h"
#include "core/engine/preflight.h"
#include "core/engine/rail_test.h"

namespace ringside {

namespace {

struct FlowSeries {
    const char* name;
    FlowAction action;
    std::vector<std::size_t> flows;
    std::vector<std::uint64_t> sizes;
};

class RdmaSweep {
public:
    RdmaSweep(const JobHosts& target, RunWriter& writer, const TestLabel& label, const RailLayout& layout)
        : m_target(target), m_profile(target.job.profile), m_writer(writer), m_label(label), m_layout(layout)
    {
        const std::vector<std::uint64_t> sizes = sweepSizes(m_profile.sweep);
        m_series = {{rdma_test::write, FlowAction::Write, {}, sizes},
                    {rdma_test::writeBack, FlowAction::Write, {}, sizes},
                    {rdma_test::latency, FlowAction::Ping, {}, sizes}};
        for (const PortIndexes& ports : portsByRail(layout.map)) {
            const Flows pairs = pairUp(ports, 0);
            for (std::size_t i = 0; i < pairs.size(); ++i) {
                m_series[2 * i < pairs.size() ? 0 : 1].flows.push_back(m_flows.size());
                m_flows.push_back(pairs[i]);
            }
        }
        FlowSeries& latency = m_series.back();
        latency.flows = m_series.front().flows;
        std::erase_if(latency.sizes, [](std::uint64_t size) { return size > largestWriteBytes; });
        if (latency.sizes.empty())
            latency.sizes = {sizeof(std::uint64_t)};
    }

    TestResult run()
    {
        Concluded& result = m_result.conclusion;
        if (m_profile.monitor.preflight)
            result.findings = preflight(m_target, true);
        else
            result.findings = m_layout.findings;
        if (!hasError(result.findings)) {
            const std::optional<FlowResult> failed = measureAll();
            if (failed && !m_target.session.cancelled())
                explainFailure(*failed);
            else if (!m_target.session.cancelled() && m_label.logPrefix.empty())
                comparePorts();
        }
        if (m_target.session.cancelled())
            result = {RunStatus::Cancelled, exit_status::cancelled};
        settle(result);
        return std::move(m_result);
    }

private:
    // Gives the flow that ended it early.
    std::optional<FlowResult> measureAll()
    {
        FlowRunner runner(m_target, m_layout);
        runner.open(m_flows, m_profile.sweep.maxBytes);
        m_setups = runner.setups();
        const auto cycles = static_cast<std::uint64_t>(m_profile.sweep.cycles);
        for (std::uint64_t cycle = 0; cycles == 0 || cycle < cycles; ++cycle) {
            m_largest.clear();
            for (const FlowSeries& series : m_series) {
                Flows flows;
                for (const std::size_t flow : series.flows)
                    flows.push_back(m_flows[flow]);
                for (const std::uint64_t size : series.sizes) {
                    for (std::vector<std::size_t> batch : batchesOf(flows)) {
                        std::ranges::transform(batch, batch.begin(),
                                               [&](std::size_t place) { return series.flows[place]; });
                        runner.transfer(batch, series.action, std::max<std::uint64_t>(size, 1));
                    }
                    const FlowResults& results = runner.results();
                    if (const auto failed = std::ranges::find_if(
                            results, [](const FlowResult& flow) { return flow.fault != FlowFault::None; });
                        failed != results.end())
                        return *failed;
                    recordRow(series, size, cycle, results);
                }
                for (const std::size_t flow :
                     series.action == FlowAction::Write ? series.flows : std::vector<std::size_t>())
                    m_largest.push_back(runner.results()[flow]);
            }
        }
        return std::nullopt;
    }

    [[nodiscard]] double combined(const Values& times) const
    {
        return std::array{times.front(), meanOf(times), quantileOf(times, 0), quantileOf(times, 1)}.at(
            static_cast<std::size_t>(m_profile.ranks.average));
    }

    void recordRow(const FlowSeries& series, std::uint64_t size, std::uint64_t cycle, const FlowResults& results)
    {
        const std::vector<RailPort>& ports = m_layout.map.ports;
        Row row{.collective = series.name,
                .sizeBytes = size,
                .wrong = 0,
                .ranks = static_cast<int>(ports.size()),
                .cycle = cycle + m_label.cycle,
                .section = m_label.section,
                .atSeconds = m_writer.elapsed(),
                .rankTimesUs = Values(ports.size()),
                .variant = m_label.variant};
        Values times;
        for (const std::size_t index : series.flows) {
            const FlowResult& flow = results[index];
            times.push_back(static_cast<double>(flow.bytes) / std::max(flow.rateGBps.value_or(0), 1e-12) / 1e3);
            for (const std::size_t port : {flow.from, flow.to})
                row.rankTimesUs[port] = std::max(row.rankTimesUs[port], times.back());
        }
        row.timeUs = combined(times);
        if (series.action == FlowAction::Write)
            row.algorithmGBps = row.busGBps = static_cast<double>(size) / combined(times) / 1e3;
        if (const Flow first = m_flows[series.flows.front()];
            m_target.included.size() == 2 && series.action == FlowAction::Write && m_label.logPrefix.empty())
            row.variant = compose("%1 to %2", ports[first.from].host, ports[first.to].host);
        m_writer.record(Measured{row});
        if (!m_label.logPrefix.empty())
            m_result.rows.push_back(std::move(row));
    }

    void explainFailure(const FlowResult& failed)
    {
        Findings found = testRails(m_target, m_layout, {.speeds = failed.fault == FlowFault::WrongData}).findings;
        if (!hasError(found)) {
            const std::size_t port = failed.atReceiver ? failed.to : failed.from;
            const RailPort& own = m_layout.map.ports[port];
            const bool named = isOfOnePort(failed.fault);
            const Symptom symptom = named ? symptomOfOwnFault(failed) : symptomOf({&failed}, port, 0);
            Finding& finding = found.emplace_back(
                makeFinding(symptom.cause,
                            named ? phrase("%1 %2", own.part(), symptom.what)
                                  : phrase("With %1 as its partner, %2 %3 %4",
                                           m_layout.map.ports[failed.from + failed.to - port].part(), own.part(),
                                           symptom.what, phrase("A fresh probe passes, so neither end can be named.")),
                            named ? Strings{own.host} : Strings()));
            finding.parts = named ? Strings{own.part()} : Strings();
            finding.severity = Severity::Error;
            finding.evidence = {evidenceOf(m_layout.map, failed)};
        }
        addPortFindings(m_result.conclusion.findings, std::move(found));
    }

    // The mean hides one slow port among many, so ports that differ are searched.
    void comparePorts()
    {
        constexpr double shortestUs = 1000; // of a loop; below it, the start and the end count for too much
        const RailsMapped& map = m_layout.map;
        RailsJudged judged{std::vector<PortVerdict>(map.ports.size(), {Grade::Pass}), Values(map.rails), 1};
        Values rates;
        for (const FlowResult& flow : m_largest) {
            rates.push_back(flow.rateGBps.value_or(0));
            judged.ports[flow.from].sendsGBps = judged.ports[flow.to].receivesGBps = flow.rateGBps;
            judged.ports[flow.from].setup = m_setups[flow.from];
        }
        const auto bytes = static_cast<double>(m_largest.front().bytes);
        const double best = quantileOf(rates, 0.75);
        const bool filled = bytes >= 64 * kibibyte && bytes * m_profile.sweep.iterations / best / 1e3 >= shortestUs;
        for (const FlowResult& flow : filled ? m_largest : FlowResults())
            judged.referenceGBps[map.ports[flow.from].rail] =
                std::max(judged.referenceGBps[map.ports[flow.from].rail], flow.rateGBps.value_or(0));
        if (filled && quantileOf(rates, 0) < best * (1 - m_profile.isolation.tolerancePercent / 100)) {
            Findings found = testRails(m_target, m_layout, {.speeds = true}).findings;
            for (Finding& finding : found)
                if (!m_profile.limits.failBelowBand &&
                    has(std::array{"slow-rail", "slow-path", "whole-rail-slow", "switch-at-fault"}, finding.cause))
                    finding.severity = Severity::Warning;
            addPortFindings(m_result.conclusion.findings, std::move(found));
        } else {
            m_writer.record(map);
            m_writer.record(FlowsMeasured{m_largest});
            m_writer.record(judged);
        }
        judgeRailsAgainstTheirRate(map, judged, m_profile.limits, m_result.conclusion);
    }

    const JobHosts& m_target;
    const Profile& m_profile;
    RunWriter& m_writer;
    const TestLabel& m_label;
    const RailLayout& m_layout;
    Flows m_flows;
    std::vector<FlowSeries> m_series;
    FlowResults m_largest; // of the last cycle
    std::map<std::size_t, PortSetup> m_setups;
    TestResult m_result;
};

} // namespace

void recordPortsAsRanks(const JobHosts& target, const RailLayout& layout)
{
    Planned planned{nameOf(BackendKind::Rdma)};
    for (std::size_t port = 0; port < layout.hosts.size(); ++port)
        planned.ranks.push_back({target.included[layout.hosts[port]], static_cast<int>(layout.map.ports[port].rail)});
    target.session.record(planned);
}

TestResult runRdmaSweep(const JobHosts& target, RunWriter& writer, const TestLabel& label)
{
    const RailLayout layout = railsOf(target, PortsToTest::WholeRails, target.job.profile.wantsGpuBuffers());
    recordPortsAsRanks(target, layout);
    if (const auto refusal = refuseRails(target, layout))
        return {refusal->conclusion()};
    TestResult result = RdmaSweep(target, writer, label, layout).run();
    for (const auto& [name, value] : target.variablesOn(target.included.front()))
        if (has(std::array{"NCCL_IB_GID_INDEX", "NCCL_IB_HCA", "NCCL_IB_TC", "NCCL_IB_SL", "NCCL_IB_TIMEOUT",
                           "NCCL_IB_PCI_RELAXED_ORDERING"},
                name))
            result.understood[name] = value;
    return result;
}

} // namespace ringside
