#include "core/report/cluster_map.h"

#include "core/analyse/expectation.h"
#include "core/diagnose/causes.h"

#include <unordered_map>

namespace ringside {
namespace {

std::string_view withoutFirstPort(std::string_view name)
{
    return name.substr(0, name.size() - (name.ends_with(":1") ? 2 : 0));
}

MapMark markOf(Grade grade)
{
    return std::array{MapMark::Pass, MapMark::Unjudged, MapMark::Warn, MapMark::Fail}.at(
        static_cast<std::size_t>(grade));
}

class Mapper {
public:
    Mapper(const RunState& run, MapMeasure measure)
        : m_run(run), m_map{measure}, m_gpus(run.hosts.size()), m_ports(run.hosts.size())
    {
        for (const HostState& host : run.hosts)
            m_hosts.try_emplace(host.name, &host - run.hosts.data());
    }

    ClusterMap make(const std::optional<Selection::Span>& span)
    {
        listGpus();
        listPorts();
        layOut();
        markTested();
        markHeldUp();
        markFindings();
        if (m_map.measure >= MapMeasure::Traffic)
            readMeters(span);
        else
            readResults();
        markOutliers();
        return std::move(m_map);
    }

private:
    [[nodiscard]] std::size_t indexOf(std::string_view host) const
    {
        const auto found = m_hosts.find(host);
        return found != m_hosts.end() ? found->second : SIZE_MAX;
    }

    // A name that the map lacks gets a cell that is never shown.
    MapCell& cellAt(std::size_t host, std::string_view part)
    {
        const MapCell* cell = m_map.cellOf(host, withoutFirstPort(part));
        return cell != nullptr ? m_map.rows[host][static_cast<std::size_t>(cell - m_map.rows[host].data())] : m_nowhere;
    }

    MapCell& gpuAt(std::size_t host, int gpu)
    {
        return host < m_gpus.size() && static_cast<std::size_t>(gpu) < m_gpus[host].size()
                   ? m_map.rows[host][1 + static_cast<std::size_t>(gpu)]
                   : m_nowhere;
    }

    void listGpus()
    {
        if (m_run.backend == "tcp" || m_run.backend == "rdma")
            return;
        const auto place = [&](std::size_t host, int gpu, int rank) {
            if (host >= m_gpus.size() || gpu < 0 || gpu >= 64)
                return;
            const auto index = static_cast<std::size_t>(gpu);
            m_gpus[host].resize(std::max(m_gpus[host].size(), index + 1), -1);
            m_gpus[host][index] = m_gpus[host][index] < 0 ? rank : m_gpus[host][index];
        };
        for (std::size_t host = 0; host < m_gpus.size(); ++host)
            if (const auto& facts = m_run.hosts[host].facts)
                place(host, static_cast<int>(facts->gpus.size()) - 1, -1);
        if (m_run.start.kind == run_kind::imported)
            for (const RankFacts& rank : m_run.topology.ranks)
                place(indexOf(rank.host), rank.device, rank.rank);
        else
            for (const RankState& rank : m_run.ranks)
                place(rank.place.host, rank.place.gpu, static_cast<int>(&rank - m_run.ranks.data()));
    }

    void listPorts()
    {
        if (m_run.railTest) {
            for (const RailPort& port : m_run.railTest->map.ports) {
                if (const std::size_t host = indexOf(port.host); host < m_ports.size() && port.rail < 64) {
                    m_ports[host].resize(std::max(m_ports[host].size(), port.rail + 1));
                    (m_ports[host][port.rail].empty() ? m_ports[host][port.rail] : m_ports[host].emplace_back()) =
                        port.name;
                }
            }
        }
        for (std::size_t host = 0; host < m_ports.size(); ++host)
            if (const auto& facts = m_run.hosts[host].facts; facts && m_ports[host].empty() && m_run.backend != "tcp")
                for (const HcaFacts& hca : facts->hcas)
                    m_ports[host].push_back(hca.port == 1 ? hca.name : compose("%1:%2", hca.name, hca.port));
        for (const Metered& metered : std::span(m_run.meters).first(std::min(m_run.meters.size(), 4 * m_ports.size())))
            if (metered.host < m_ports.size() && m_ports[metered.host].empty())
                std::ranges::transform(metered.reading.nics, std::back_inserter(m_ports[metered.host]),
                                       &NicReading::name);
    }

    void layOut()
    {
        for (std::size_t host = 0; host < m_gpus.size(); ++host)
            std::tie(m_map.gpus, m_map.ports) =
                std::pair(std::max(m_map.gpus, m_gpus[host].size()), std::max(m_map.ports, m_ports[host].size()));
        m_map.rows.resize(m_gpus.size());
        for (std::size_t host = 0; host < m_gpus.size(); ++host) {
            std::vector<MapCell>& row = m_map.rows[host];
            row.resize(1 + m_map.gpus + m_map.ports);
            for (std::size_t gpu = 0; gpu < m_gpus[host].size(); ++gpu)
                row[1 + gpu] = {
                    .mark = MapMark::Unjudged, .rank = m_gpus[host][gpu], .part = "gpu" + std::to_string(gpu)};
            for (std::size_t port = 0; port < m_ports[host].size(); ++port)
                if (!m_ports[host][port].empty())
                    row[1 + m_map.gpus + port] = {.mark = MapMark::Unjudged,
                                                  .part = std::string(withoutFirstPort(m_ports[host][port]))};
        }
    }

    // Only what a test has judged can pass. Logs and looks at a job test nothing.
    void markTested()
    {
        const bool passed = m_run.status == RunStatus::Passed && !m_run.judged && !m_run.attached &&
                            m_run.start.kind != run_kind::imported && !passedWithBandwidthUnjudged(m_run);
        for (std::size_t host = 0; host < m_map.rows.size(); ++host) {
            const HostStage stage = m_run.hosts[host].stage;
            m_map.rows[host][0].mark = m_run.status != RunStatus::Running ? (passed ? MapMark::Pass : MapMark::Unjudged)
                                       : stage == HostStage::Failed       ? MapMark::Fail
                                       : stage >= HostStage::Ready && !m_run.traced ? MapMark::Busy
                                                                                    : MapMark::Unjudged;
        }
        if (m_run.judged)
            for (const HostVerdict& verdict : m_run.judged->hosts)
                cellAt(indexOf(verdict.host), "").mark = markOf(verdict.grade);
        for (std::vector<MapCell>& row : m_map.rows)
            for (MapCell& cell : row)
                if (cell.rank >= 0 && (row[0].mark == MapMark::Pass || row[0].mark == MapMark::Busy))
                    cell.mark = row[0].mark;
        if (const std::optional<RailTest>& test = m_run.railTest; test && test->judged)
            for (std::size_t port = 0; port < test->map.ports.size(); ++port)
                cellAt(indexOf(test->map.ports[port].host), test->map.ports[port].name).mark =
                    markOf(test->judged->ports[port].grade);
        for (const Figure& figure : m_run.figures)
            if (MapCell& cell = cellAt(indexOf(figure.host), figure.part);
                !figure.part.empty() && (figure.value || figure.grade >= Grade::Warn))
                cell.mark = std::max(cell.mark, markOf(figure.grade));
    }

    // During a silence there is no finding yet, so nothing is more than a warning.
    void markHeldUp()
    {
        if (m_run.status != RunStatus::Running || !m_run.traced)
            return;
        for (const RankRow& row : m_run.traced->rows)
            if (row.culprit || has(row.standings, CallStanding::Unknown))
                for (const std::string& host : row.hosts)
                    cellAt(indexOf(host), "").mark = std::max(cellAt(indexOf(host), "").mark, MapMark::Warn);
    }

    void markFindings()
    {
        for (const Finding& finding : m_run.findings) {
            if (finding.severity == Severity::Info)
                continue;
            const auto mark = [&](std::size_t host, std::string_view part) {
                const bool undecided =
                    findCause(finding.cause).ofScheduler ||
                    (m_run.judged && cellAt(host, "").mark <= MapMark::Warn && cellAt(host, "").mark != MapMark::Pass);
                MapCell& cell = cellAt(host, part);
                cell.mark = std::max(cell.mark,
                                     finding.severity == Severity::Error && !undecided ? MapMark::Fail : MapMark::Warn);
                cell.finding = cell.finding != nullptr ? cell.finding : &finding;
            };
            for (const std::string& host : finding.hosts)
                mark(indexOf(host), "");
            // A host's label may have a colon of its own.
            for (const std::string_view part : finding.parts)
                for (std::size_t colon = part.find(':'); colon != std::string_view::npos;
                     colon = part.find(':', colon + 1))
                    mark(indexOf(part.substr(0, colon)), part.substr(colon + 1));
        }
    }

    void readResults()
    {
        const auto keepBest = [](MapCell& cell, const std::optional<double>& value) {
            cell.value = std::max(cell.value, value);
        };
        if (const std::optional<RailTest>& test = m_run.railTest; m_map.measure == MapMeasure::PortRate && test) {
            std::vector<PortVerdict> live(test->judged ? 0 : test->map.ports.size());
            if (!test->judged)
                for (const FlowResult& flow : test->flows)
                    std::tie(live[flow.from].sendsGBps, live[flow.to].receivesGBps) =
                        std::pair(std::max(live[flow.from].sendsGBps, flow.rateGBps),
                                  std::max(live[flow.to].receivesGBps, flow.rateGBps));
            std::size_t port = 0;
            for (const PortVerdict& rates : test->judged ? test->judged->ports : live) {
                const RailPort& own = test->map.ports[port++];
                cellAt(indexOf(own.host), own.name).value = std::min(rates.sendsGBps, rates.receivesGBps);
            }
        }
        if (m_map.measure == MapMeasure::HostRate)
            for (const GroupResult& group : m_run.groups)
                if (group.stage == Stage::Pairs && group.result)
                    for (const std::string& host : group.hosts)
                        keepBest(cellAt(indexOf(host), ""), group.result->rate());
        if (m_map.measure == MapMeasure::Gemm)
            for (const Figure& figure : m_run.figures)
                if (figure.test == "gemm_bf16")
                    keepBest(cellAt(indexOf(figure.host), figure.part), figure.value);
        if (m_map.measure == MapMeasure::RankTime && !m_run.rows.empty()) {
            const std::vector<double>& times = m_run.rows.back().rankTimesUs;
            for (std::size_t rank = 0; rank < std::min(times.size(), m_run.ranks.size()); ++rank) {
                const RankPlace& place = m_run.ranks[rank].place;
                keepBest(m_map.gpus > 0 ? gpuAt(place.host, place.gpu) : cellAt(place.host, ""), times[rank]);
            }
        }
    }

    // Interval by interval, since each test of a run starts the hosts' clocks again.
    void readTraffic(const std::vector<const Metered*>& readings)
    {
        struct Sent {
            double bytes = 0;
            double seconds = 0;
        };
        std::map<std::string_view, Sent> totals;
        for (std::size_t i = 1; i < readings.size(); ++i) {
            const Reading& last = readings[i - 1]->reading;
            const double seconds = readings[i]->reading.hostSeconds - last.hostSeconds;
            for (const NicReading& nic : readings[i]->reading.nics)
                if (const auto before = std::ranges::find(last.nics, nic.name, &NicReading::name);
                    seconds >= 0.05 && before != last.nics.end() && before->sentBytes &&
                    nic.sentBytes >= before->sentBytes) {
                    totals[nic.name].bytes +=
                        static_cast<double>(nic.sentBytes.value_or(0) - before->sentBytes.value_or(0));
                    totals[nic.name].seconds += seconds;
                }
        }
        for (const auto& [name, sent] : totals)
            cellAt(readings.front()->host, name).value = sent.bytes / sent.seconds / 1e9;
    }

    void readMeters(const std::optional<Selection::Span>& span)
    {
        constexpr std::array quantities{&GpuReading::usePercent, &GpuReading::celsius, &GpuReading::clockMhz,
                                        &GpuReading::watts};
        const bool live = !span && m_run.status == RunStatus::Running;
        std::vector<std::vector<const Metered*>> byHost(m_map.rows.size());
        for (const Metered& metered :
             std::span(m_run.meters)
                 .last(live ? std::min(m_run.meters.size(), 3 * byHost.size()) : m_run.meters.size()))
            if (metered.host < byHost.size() && (!span || span->holds(metered.atSeconds)))
                byHost[metered.host].push_back(&metered);
        for (const std::vector<const Metered*>& readings : byHost) {
            if (m_map.measure == MapMeasure::Traffic) {
                readTraffic(readings);
                continue;
            }
            const auto quantity =
                quantities.at(static_cast<std::size_t>(m_map.measure) - static_cast<std::size_t>(MapMeasure::GpuUse));
            double count = 0;
            for (const Metered* metered : readings) {
                ++count;
                for (const GpuReading& gpu : metered->reading.gpus)
                    if (std::optional<double>& mean = gpuAt(metered->host, gpu.gpu).value; gpu.*quantity)
                        mean =
                            mean ? *mean + ((gpu.*quantity).value_or(0) - *mean) / count : (gpu.*quantity).value_or(0);
            }
        }
    }

    void markOutliers()
    {
        std::vector<double> values;
        for (const std::vector<MapCell>& row : m_map.rows)
            for (const MapCell& cell : row)
                if (cell.value && std::isfinite(*cell.value))
                    values.push_back(*cell.value);
        if (values.empty())
            return;
        m_map.most = std::max(std::ranges::max(values), 1e-3); // or idle ports would be shaded by their noise
        const auto middle = values.begin() + std::ssize(values) / 2;
        std::nth_element(values.begin(), middle, values.end());
        const double median = m_map.median.emplace(*middle);
        const double margin = m_map.measure == MapMeasure::Gemm          ? 0.05 * median
                              : m_map.measure == MapMeasure::Temperature ? 12
                              : m_map.measure == MapMeasure::GpuUse      ? 30
                                                                         : 0.25 * median;
        for (std::vector<MapCell>& row : m_map.rows)
            for (MapCell& cell : row)
                if (values.size() > 2 && median > 1e-5 && cell.value && std::abs(*cell.value - median) > margin)
                    cell.mark = std::max(cell.mark, *cell.value < median ? MapMark::Low : MapMark::High);
    }

    const RunState& m_run;
    ClusterMap m_map;
    std::unordered_map<std::string_view, std::size_t> m_hosts;
    std::vector<std::vector<int>> m_gpus; // the rank on each
    std::vector<Strings> m_ports;
    MapCell m_nowhere;
};

} // namespace

const MapCell* ClusterMap::cellOf(std::size_t host, std::string_view part) const
{
    if (host >= rows.size())
        return nullptr;
    const auto cell = std::ranges::find(rows[host], part, &MapCell::part);
    return cell != rows[host].end() ? &*cell : nullptr;
}

ClusterMap mapCluster(const RunState& run, MapMeasure measure, const std::optional<Selection::Span>& span)
{
    return Mapper(run, measure).make(span);
}

std::vector<MapMeasure> measuresOf(const RunState& run)
{
    std::vector<MapMeasure> measures;
    const auto offer = [&](bool present, std::initializer_list<MapMeasure> more) {
        measures.insert(measures.end(), more.begin(), present ? more.end() : more.begin());
    };
    const Reading reading = run.meters.empty() ? Reading() : run.meters.back().reading;
    offer(run.status != RunStatus::Running && !run.railTest && run.groups.empty(), {MapMeasure::Verdict});
    offer(run.railTest.has_value(), {MapMeasure::PortRate});
    offer(std::ranges::any_of(run.figures, [](const Figure& figure) { return figure.test == "gemm_bf16"; }),
          {MapMeasure::Gemm});
    offer(!run.groups.empty(), {MapMeasure::HostRate});
    offer(!reading.nics.empty(), {MapMeasure::Traffic});
    offer(!reading.gpus.empty(),
          {MapMeasure::GpuUse, MapMeasure::Temperature, MapMeasure::GpuClock, MapMeasure::Power});
    addOnce(measures, MapMeasure::Verdict);
    offer(!run.rows.empty() && !run.rows.back().rankTimesUs.empty() && run.backend != "rdma", {MapMeasure::RankTime});
    return measures;
}

Phrase titleOfMeasure(MapMeasure measure)
{
    return std::array{
        phrase("Verdict"),       phrase("Port rate, GB/s"),           phrase("Best rate with a partner, GB/s"),
        phrase("GEMM, TFLOP/s"), phrase("Time of the last size, µs"), phrase("Sent, GB/s"),
        phrase("GPU use, %"),    phrase("GPU temperature, °C"),       phrase("GPU clock, MHz"),
        phrase("GPU power, W")}
        .at(static_cast<std::size_t>(measure));
}

std::string formatMapValue(MapMeasure measure, double value)
{
    return measure >= MapMeasure::GpuUse || value >= 100 || value < 1e-5 ? formatFixed(value, 0)
           : value >= 10                                                 ? formatFixed(value, 1)
                                                                         : formatMeasure(value);
}

Phrase wordFor(MapMark mark)
{
    return std::array{phrase("absent"),           phrase("not judged"),       phrase("at work"), phrase("good"),
                      phrase("below the others"), phrase("above the others"), phrase("warning"), phrase("at fault")}
        .at(static_cast<std::size_t>(mark));
}

std::size_t hostInFocus(const RunState& run, const Selection& selection)
{
    const bool blamed = !run.findings.empty() && !run.findings.front().hosts.empty();
    const auto host = std::ranges::find(
        run.hosts, selection.host.empty() && blamed ? run.findings.front().hosts.front() : selection.host,
        &HostState::name);
    return host != run.hosts.end() ? static_cast<std::size_t>(host - run.hosts.begin()) : 0;
}

} // namespace ringside
