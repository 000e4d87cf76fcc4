#include "core/report/time_lanes.h"

namespace ringside {
namespace {

class LaneMaker {
public:
    LaneMaker(const RunState& run, const Selection& selection)
        : m_run(run), m_selection(selection), m_earlier(run.hosts.size())
    {
        m_made.seconds = std::max({run.seconds, run.meters.empty() ? 0 : run.meters.back().atSeconds, 0.1});
        const Reading first = run.meters.empty() ? Reading() : run.meters.front().reading;
        m_few = (selection.host.empty() ? run.hosts.size() : 1) *
                    std::max(first.gpus.size(), first.nics.size() - (first.nics.size() > 8 ? 1 : 0)) <=
                8;
    }

    TimeLanes make()
    {
        addResults();
        for (const Metered& metered : m_run.meters)
            if (metered.host < m_run.hosts.size() && isShown(m_run.hosts[metered.host].name))
                addReading(metered);
        for (const LoggedWarning& logged : m_run.logWarnings)
            if (isShown(m_run.hostOfRank(logged.rank)))
                warn(logged.atSeconds, [&] {
                    return localText("rank %1 on %2 logged a warning", logged.rank, m_run.hostOfRank(logged.rank));
                });
        const std::array titles{phrase("Bandwidth, GB/s"), phrase("Sent, GB/s"),
                                phrase("Received, GB/s"),  phrase("GPU use, %"),
                                phrase("GPU clock, MHz"),  phrase("GPU temperature, °C"),
                                phrase("GPU power, W"),    phrase("Errors since the start")};
        for (std::size_t quantity = 0; quantity < titles.size(); ++quantity)
            if (!m_sums.at(quantity).empty() && (quantity != Errors || m_anyError))
                m_made.lanes.push_back(
                    {titles.at(quantity), linesOf(m_sums.at(quantity), quantity == Bandwidth || m_few)});
        return std::move(m_made);
    }

private:
    enum Quantity { Bandwidth, Sent, Received, Use, ClockRate, Temperature, Power, Errors, QuantityCount };

    struct Sum {
        double total = 0;
        double count = 0;
        double low = HUGE_VAL;
        double high = 0;
    };
    using Sums = std::map<std::string, std::array<Sum, TimeLanes::columns>>;

    struct Earlier {
        const Reading* first = nullptr;
        const Reading* last = nullptr;
    };

    [[nodiscard]] bool isShown(const std::string& host) const
    {
        return m_selection.host.empty() || host == m_selection.host;
    }

    [[nodiscard]] std::size_t columnAt(double seconds) const
    {
        const double share = seconds / m_made.seconds;
        return share > 0 ? static_cast<std::size_t>(std::min(share, 0.999) * TimeLanes::columns) : 0;
    }

    void add(Quantity quantity, const std::string& line, double seconds, double value)
    {
        if (!std::isfinite(value))
            return;
        Sum& sum = m_sums.at(quantity)[line].at(columnAt(seconds));
        sum = {sum.total + value, sum.count + 1, std::min(sum.low, value), std::max(sum.high, value)};
    }

    void warn(double seconds, const auto& describe)
    {
        if (Strings& here = m_made.warnings.at(columnAt(seconds)); here.size() < 4)
            addOnce(here, describe());
    }

    // Over cycles, only the largest size, or the line would be a saw.
    void addResults()
    {
        const bool repeated = !m_run.rows.empty() && m_run.rows.back().cycle > 1;
        std::uint64_t largest = 0;
        for (const Row& row : m_run.rows)
            largest = std::max(largest, row.sizeBytes);
        for (const Row& row : m_run.rows) {
            if (row.atSeconds && row.rate() > 0 && (!repeated || row.sizeBytes == largest) &&
                !(row.inPlace && row.ranks == 1))
                add(Bandwidth, row.collective, *row.atSeconds, row.rate());
            if (row.atSeconds && row.wrong > 0U)
                warn(*row.atSeconds, [&] { return localText("wrong values in %1", row.collective); });
        }
    }

    static std::uint64_t totalOf(const ErrorCounters& errors)
    {
        std::uint64_t total = 0;
        for (const auto& [name, count] : errors)
            total += count;
        return total;
    }

    void addErrors(const Metered& metered, const std::string& line, const auto& nameOf, const ErrorCounters& first,
                   const ErrorCounters& last, const ErrorCounters& now)
    {
        const std::uint64_t total = totalOf(now);
        add(Errors, line, metered.atSeconds, static_cast<double>(total - std::min(total, totalOf(first))));
        if (total <= totalOf(last))
            return;
        m_anyError = true;
        warn(metered.atSeconds, [&] { return localText("the error counters of %1 rose", nameOf()); });
    }

    void addGpu(const Metered& metered, const GpuReading& first, const GpuReading& last, const GpuReading& gpu)
    {
        const auto name = [&] { return compose("%1:gpu%2", m_run.hosts[metered.host].name, gpu.gpu); };
        const std::string line = m_few ? name() : "";
        for (const auto& [quantity, value] : {std::pair(Use, gpu.usePercent),
                                              {ClockRate, gpu.clockMhz},
                                              {Temperature, gpu.celsius},
                                              {Power, gpu.watts}})
            if (value)
                add(quantity, line, metered.atSeconds, *value);
        if ((gpu.throttleReasons & (throttle::hardware | throttle::heat | throttle::powerBrake)) != 0)
            warn(metered.atSeconds, [&] { return localText("%1 is throttled", name()); });
        addErrors(metered, line, name, first.errors, last.errors, gpu.errors);
    }

    void addNic(const Metered& metered, double seconds, const NicReading& first, const NicReading& last,
                const NicReading& nic)
    {
        const auto name = [&] { return partName(m_run.hosts[metered.host].name, nic.name); };
        const std::string line = m_few ? name() : "";
        // Beside RDMA ports, an interface carries only the bootstrap and would always be the lowest.
        const bool counts =
            m_few || contains(nic.name, ":") ||
            std::ranges::none_of(metered.reading.nics, [](const NicReading& one) { return contains(one.name, ":"); });
        for (const auto& [quantity, bytes] :
             {std::pair(Sent, &NicReading::sentBytes), {Received, &NicReading::receivedBytes}})
            if (counts && seconds >= 0.05 && last.*bytes &&
                nic.*bytes >= last.*bytes) // the last reading can follow another at once
                add(quantity, line, metered.atSeconds,
                    static_cast<double>((nic.*bytes).value_or(0) - (last.*bytes).value_or(0)) / seconds / 1e9);
        if (last.up && !nic.up)
            warn(metered.atSeconds, [&] { return localText("%1 went down", name()); });
        addErrors(metered, line, name, first.errors, last.errors, nic.errors);
    }

    void addReading(const Metered& metered)
    {
        const Reading& now = metered.reading;
        Earlier& earlier = m_earlier[metered.host];
        // Each test of a run chooses its own meters.
        if (earlier.last == nullptr ||
            !std::ranges::equal(earlier.last->gpus, now.gpus, {}, &GpuReading::gpu, &GpuReading::gpu) ||
            !std::ranges::equal(earlier.last->nics, now.nics, {}, &NicReading::name, &NicReading::name))
            earlier = {&now, &now};
        for (std::size_t i = 0; i < now.gpus.size(); ++i)
            addGpu(metered, earlier.first->gpus[i], earlier.last->gpus[i], now.gpus[i]);
        for (std::size_t i = 0; i < now.nics.size(); ++i)
            addNic(metered, now.hostSeconds - earlier.last->hostSeconds, earlier.first->nics[i], earlier.last->nics[i],
                   now.nics[i]);
        earlier.last = &now;
    }

    static std::vector<TimeLanes::Line> linesOf(const Sums& sums, bool named)
    {
        std::vector<TimeLanes::Line> lines;
        const auto addLine = [&](const std::string& name, const auto& columns, const auto& valueOf) {
            TimeLanes::Line& line = lines.emplace_back(TimeLanes::Line{name});
            for (std::size_t column = 0; column < columns.size(); ++column)
                if (columns.at(column).count > 0)
                    line.values.at(column) = valueOf(columns.at(column));
        };
        for (const auto& [name, columns] : sums) {
            addLine(named ? name : localText("mean"), columns, [](const Sum& sum) { return sum.total / sum.count; });
            if (!named) {
                addLine(localText("lowest"), columns, [](const Sum& sum) { return sum.low; });
                addLine(localText("highest"), columns, [](const Sum& sum) { return sum.high; });
            }
        }
        return lines;
    }

    const RunState& m_run;
    const Selection& m_selection;
    TimeLanes m_made;
    std::array<Sums, QuantityCount> m_sums;
    std::vector<Earlier> m_earlier;
    bool m_few = false;
    bool m_anyError = false;
};

} // namespace

TimeLanes timeLanesOf(const RunState& run, const Selection& selection)
{
    return LaneMaker(run, selection).make();
}

} // namespace ringside
