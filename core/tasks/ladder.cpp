#include "core/analyse/expectation.h"
#include "core/analyse/ladder_steps.h"
#include "core/base/statistics.h"
#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/engine/preflight.h"
#include "core/engine/rail_test.h"
#include "core/tasks/task.h"
#include <bit>

namespace ringside {

namespace {

class Ladder {
public:
    explicit Ladder(TaskRun& run)
        : m_writer(run.writer),
          m_asked(run.target.job.profile),
          m_target(plain(run.target, BackendKind::Rdma)),
          m_rails(railsOf(m_target, PortsToTest::WholeRails)),
          m_noRails(refuseRails(m_target, m_rails))
    {
    }

    Concluded run()
    {
        for (const Layer layer : allOf<Layer>()) {
            if (m_target.session.cancelled())
                return {RunStatus::Cancelled, exit_status::cancelled};
            LayerResult measured = layer == Layer::Tcp       ? measureTcp()
                                   : layer <= Layer::RdmaGpu ? measureRdma(layer)
                                                             : measureNccl(layer);
            measured.layer = layer;
            if (measured.rateGBps && measured.grade == Grade::Unknown)
                measured.grade = Grade::Pass;
            m_lastRate = measured.rateGBps.value_or(m_lastRate);
            m_layers.push_back(std::move(measured));
            m_writer.record(LayersMeasured{m_layers});
        }
        judge();
        m_writer.record(LayersMeasured{m_layers});
        return m_result;
    }

private:
    // With only the settings that every layer shares.
    static JobHosts plain(JobHosts target, BackendKind backend)
    {
        Profile& profile = target.job.profile;
        profile.hosts = hostsOf(target.job);
        profile.ranks = {backend};
        profile.tool = {};
        profile.limits = {};
        profile.monitor.telemetry = false;
        profile.sweep = {.iterations = 5};
        return target;
    }

    void judge()
    {
        const Findings losses = judgeLayers(m_layers, m_asked.isolation.tolerancePercent / 100);
        const LimitSettings& limits = m_asked.limits;
        for (const Finding& loss : losses)
            limits.failBelowBand ? failGate(m_result, gate::band, loss) : m_result.findings.push_back(loss);
        if (limits.failBelowBand &&
            std::ranges::any_of(m_layers, [](const LayerResult& layer) { return layer.keptPercent.has_value(); }))
            passGate(m_result, gate::band, phrase("No layer loses bandwidth."));
        const Phrase said = phrase("The last layer that ran reaches %1 GB/s a rail, and the profile asks for %2.",
                                   formatMeasure(m_lastRate), formatShortest(limits.minBusGBps));
        if (limits.minBusGBps > 0)
            m_lastRate < limits.minBusGBps ? failGate(m_result, gate::floor, makeFinding("threshold-missed", said, {}))
                                           : passGate(m_result, gate::floor, said);
        settle(m_result);
    }

    // `needed` is false for a layer that jobs can do without.
    LayerResult failed(Findings findings, bool needed)
    {
        LayerResult layer{.detail = findings.empty() ? Phrase() : findings.front().summary,
                          .grade = needed ? Grade::Fail : Grade::Warn};
        for (Finding& finding : findings)
            finding.severity = needed ? finding.severity : std::max(finding.severity, Severity::Warning);
        addRanked(m_result.findings, std::move(findings));
        return layer;
    }

    [[nodiscard]] std::uint64_t sizeFor(double rateGBps, std::uint64_t most) const
    {
        constexpr double wantedSeconds = 0.1;
        const bool given = m_asked.sweep.maxBytes != Sweep().maxBytes;
        return given ? m_asked.sweep.maxBytes
                     : std::bit_floor(std::clamp(static_cast<std::uint64_t>(rateGBps * 1e9 * wantedSeconds),
                                                 256 * kibibyte, most));
    }

    // The best bus bandwidth of a short test up to that size.
    LayerResult measureRanks(JobHosts hosts, Layer layer, std::uint64_t size, bool needed)
    {
        Sweep& sweep = hosts.job.profile.sweep;
        // A smaller size stands in where the larger does not fit in memory.
        std::tie(sweep.minBytes, sweep.maxBytes, sweep.stepFactor) =
            std::tuple(size > 64 * mebibyte ? size / 16 : size, size, 4);
        TestResult test = runSingleTest(hosts, m_writer,
                                        {compose("%1-%2-", nameOf(layer), sizeAsOption(size)),
                                         titleOfLayer(layer).text(), static_cast<int>(layer)});
        if (test.conclusion.status != RunStatus::Passed)
            return failed(std::move(test.conclusion.findings), needed);
        std::erase_if(test.conclusion.findings, [](const Finding& finding) { return finding.cause == "size-capped"; });
        addRanked(m_result.findings, std::move(test.conclusion.findings));
        LayerResult measured;
        for (const Row& row : test.rows)
            measured.rateGBps = std::max(measured.rateGBps, row.busGBps);
        return measured;
    }

    // On the first rail where that has addresses, so that TCP and RDMA share their links.
    LayerResult measureTcp()
    {
        JobHosts hosts = plain(m_target, BackendKind::Tcp);
        Profile& profile = hosts.job.profile;
        profile.sweep.collectives = {Collective::SendRecv};
        profile.ranks.perHost = hosts.included.size() > 1 ? 1 : 2;
        std::map<std::size_t, std::string> onRail;
        for (std::size_t port = 0; port < m_rails.hosts.size(); ++port)
            for (const NicFacts& nic : hosts[hosts.included[m_rails.hosts[port]]].facts.value().nics)
                for (const std::string& address : nic.addresses)
                    if (const RailPort& own = m_rails.map.ports[port];
                        own.rail == 0 && !own.subnet.empty() &&
                        ChosenInterface{nic.name, address}.network() == own.subnet)
                        onRail.try_emplace(hosts.included[m_rails.hosts[port]], nic.name);
        const bool railHasTcp = onRail.size() == hosts.included.size();
        for (const auto& [host, interface] : railHasTcp ? onRail : decltype(onRail)())
            profile.hosts[host].interface = interface;
        const std::uint64_t first = sizeFor(0, 16 * mebibyte);
        LayerResult measured = measureRanks(hosts, Layer::Tcp, first, !railHasTcp);
        if (const std::uint64_t size = sizeFor(measured.rateGBps.value_or(0), 16 * mebibyte); size > first)
            measured = measureRanks(hosts, Layer::Tcp, size, !railHasTcp);
        const auto chosen =
            chooseInterfaces(hosts[hosts.included.front()].facts.value(), hosts.variablesOn(hosts.included.front()));
        if (measured.rateGBps)
            measured.detail = hosts.included.size() == 1 || chosen.empty()
                                  ? phrase("Over loopback.")
                                  : phrase("One connection on %1.", chosen.front().name);
        return measured;
    }

    LayerResult measureRdma(Layer layer)
    {
        const bool gpu = layer == Layer::RdmaGpu;
        const RailLayout layout = gpu ? railsOf(m_target, PortsToTest::WholeRails, true) : m_rails;
        if (const auto refusal = refuseRails(m_target, layout))
            return {.detail = refusal->findings.front().summary};
        if (m_railsCut)
            return {.detail = phrase("It needs the RDMA ports that failed.")};
        PortBlame blame = testRails(m_target, layout, {.speeds = true, .recorded = !gpu});
        Values rates;
        for (const PortVerdict& port : blame.judged.ports)
            rates.push_back(std::min(port.sendsGBps, port.receivesGBps).value_or(0));
        if (quantileOf(rates, 0) == 0) {
            const bool noGpuDirect = !blame.findings.empty() && blame.findings.front().cause == "gdr-unavailable";
            m_railsCut = !noGpuDirect;
            return failed(std::move(blame.findings), !noGpuDirect);
        }
        // A ring runs at the rate of its slowest port.
        const bool even = std::ranges::count(blame.judged.ports, Grade::Pass, &PortVerdict::grade) == std::ssize(rates);
        LayerResult measured{.rateGBps = quantileOf(rates, even ? 0.5 : 0),
                             .detail = even ? phrase("The median of %1 ports.", rates.size())
                                            : phrase("The slowest of %1 ports.", rates.size()),
                             .grade = even ? Grade::Pass : Grade::Warn,
                             .overRdma = true};
        Values ceilings;
        std::ranges::transform(layout.map.ports, std::back_inserter(ceilings), &RailPort::rateGBps);
        measured.ceilingGBps = m_asked.limits.nicGbps > 0 ? m_asked.limits.nicGbps / 8 : medianOf(ceilings);
        m_writer.record(Measured{{.collective = rdma_test::write,
                                  .sizeBytes = largestWriteBytes,
                                  .algorithmGBps = measured.rateGBps,
                                  .busGBps = measured.rateGBps,
                                  .wrong = 0,
                                  .ranks = static_cast<int>(rates.size()),
                                  .section = static_cast<int>(layer),
                                  .variant = titleOfLayer(layer).text()}});
        addPortFindings(m_result.findings, std::move(blame.findings));
        return measured;
    }

    // One rank a host: on the first rail, with the GPU nearest to it.
    void keepToOneRail(JobHosts& hosts) const
    {
        Profile& profile = hosts.job.profile;
        profile.ranks = {.backend = BackendKind::Nccl, .perHost = 1};
        const RailLayout layout = railsOf(m_target, PortsToTest::WholeRails, true);
        for (std::size_t port = 0; port < layout.hosts.size(); ++port) {
            const std::size_t host = hosts.included[layout.hosts[port]];
            const std::vector<GpuFacts>& gpus = hosts[host].facts.value().gpus;
            if (const PortChoice& choice = layout.choices[port]; layout.map.ports[port].rail == 0) {
                profile.hosts[host].hca = compose("%1:%2", choice.adapter, choice.port);
                profile.hosts[host].gpus = {
                    static_cast<int>(std::ranges::find(gpus, choice.gpuBusId, &GpuFacts::busId) - gpus.begin())};
            }
        }
    }

    // A ring's bus bandwidth is what one host sends, so each rail carries its share of that.
    LayerResult measureNccl(Layer layer)
    {
        JobHosts hosts = plain(m_target, BackendKind::Nccl);
        Profile& profile = hosts.job.profile;
        std::tie(profile.ranks.perGpu, profile.ranks.perHost) = std::pair(m_asked.ranks.perGpu, m_asked.ranks.perHost);
        const std::vector<CheckedHost> checked = scopeOf(hosts, true).hosts;
        Strings without;
        for (const CheckedHost& host : checked)
            if (host.facts.gpus.empty())
                without.push_back(host.name);
        if (!without.empty())
            return {.detail = phrase("NCCL needs a GPU, and there is none on %1.", listNames(without))};
        if (checked.size() < 2)
            return {.detail = phrase("One host has no rail to cross.")};
        if (m_railsCut || m_layers.back().grade == Grade::Fail)
            return {.detail = phrase("A layer that it needs has failed.")};
        const bool efa = usesOnlyEfa(checked);
        const std::size_t rails = layer == Layer::NcclOneRail ? 1
                                  : efa                       ? checked.front().gpus.size()
                                  : m_noRails                 ? 1
                                                              : checked.front().node().usedPorts().size();
        if (layer == Layer::NcclOneRail)
            keepToOneRail(hosts);
        else if (rails < 2 && checked.front().gpus.size() < 2 && profile.ranks.perGpu == 1)
            return {.detail = phrase("With one GPU a host and no second rail, it is the same as one rail.")};
        profile.variables["NCCL_ALGO"] = "Ring";
        profile.variables["NCCL_MNNVL_ENABLE"] = "0";
        const double expected = efa ? 50 : m_lastRate; // TCP says nothing of EFA
        LayerResult measured = measureRanks(
            hosts, layer,
            sizeFor(expected * static_cast<double>(rails), layer == Layer::NcclOneRail ? gibibyte : 4 * gibibyte),
            true);
        if (!measured.rateGBps)
            return measured;
        const std::vector<Connection>& connections = m_writer.state().topology.connections;
        measured.overRdma = (efa || !m_noRails) && std::ranges::none_of(connections, [](const Connection& one) {
                                return containsIgnoringCase(one.transport, "socket");
                            });
        const Phrase way = measured.overRdma ? phrase("RDMA") : phrase("TCP sockets");
        measured.detail = rails == 1
                              ? phrase("A ring all-reduce of %1 ranks over %2.", m_writer.state().ranks.size(), way)
                              : phrase("A ring all-reduce of %1 ranks over %2: %3 GB/s on %4 rails.",
                                       m_writer.state().ranks.size(), way, formatMeasure(*measured.rateGBps), rails);
        *measured.rateGBps /= static_cast<double>(std::max<std::size_t>(rails, 1));
        return measured;
    }

    RunWriter& m_writer;
    const Profile& m_asked;
    const JobHosts m_target;
    const RailLayout m_rails;
    const std::optional<Refusal> m_noRails;
    bool m_railsCut = false;
    double m_lastRate = 0;
    std::vector<LayerResult> m_layers;
    Concluded m_result;
};

} // namespace

Task makeLadderTask()
{
    return {.kind = run_kind::ladder,
            .help = "Runs TCP, RDMA and NCCL on the same hosts, and shows where the bandwidth is lost",
            .menuText = translatable("La&dder: where bandwidth is lost"),
            .shortcut = "Ctrl+Shift+L",
            .measures = false,
            .gates = gatesAskedBy,
            .perform = [](TaskRun& run) { return Ladder(run).run(); }};
}

} // namespace ringside
