#include "core/report/meter_charts.h"

#include <numeric>

namespace ringside {
namespace {

enum Quantity { Use, ClockRate, Throttled, Temperature, Power, Sent, Received, Errors, QuantityCount };

class Plotter {
public:
    void add(const std::string& host, const Metered& metered)
    {
        m_seconds = metered.atSeconds;
        for (const GpuReading& gpu : metered.reading.gpus) {
            const std::string name = compose("%1 GPU %2", host, gpu.gpu);
            for (const auto& [quantity, value] : {std::pair(Use, gpu.usePercent),
                                                  {ClockRate, gpu.clockMhz},
                                                  {Temperature, gpu.celsius},
                                                  {Power, gpu.watts}})
                if (value)
                    plot(quantity, name, *value);
            plot(Throttled, name,
                 (gpu.throttleReasons &
                  (throttle::powerCap | throttle::hardware | throttle::heat | throttle::powerBrake)) != 0
                     ? 1
                     : 0);
            plotErrors(name, gpu.errors);
        }
        for (const NicReading& nic : metered.reading.nics) {
            const std::string name = compose("%1 %2", host, nic.name);
            plotRate(Sent, name, nic.sentBytes, metered.reading.hostSeconds);
            plotRate(Received, name, nic.receivedBytes, metered.reading.hostSeconds);
            plotErrors(name, nic.errors);
        }
    }

    std::vector<Chart> charts()
    {
        const std::array titles{
            phrase("GPU use, %"),          phrase("GPU clock, MHz"),        phrase("GPU throttled, 1 or 0"),
            phrase("GPU temperature, °C"), phrase("GPU power, W"),          phrase("Sent, GB/s"),
            phrase("Received, GB/s"),      phrase("Errors since the start")};
        std::vector<Chart> charts;
        for (std::size_t quantity = 0; quantity < QuantityCount; ++quantity) {
            std::vector<ChartLine> lines = telling(m_lines.at(quantity));
            if (quantity == Throttled || quantity == Errors)
                std::erase_if(lines, [](const ChartLine& line) { return meanOf(line) == 0; });
            if (!lines.empty())
                charts.push_back({titles.at(quantity), false, false, std::move(lines)});
        }
        return charts;
    }

private:
    static double meanOf(const ChartLine& line)
    {
        return std::accumulate(line.dots.begin(), line.dots.end(), 0.0,
                               [](double sum, const ChartLine::Dot& dot) { return sum + dot.y; }) /
               static_cast<double>(line.dots.size());
    }

    static std::vector<ChartLine> telling(std::map<std::string, ChartLine>& byName)
    {
        std::vector<ChartLine> lines;
        for (auto& [name, line] : byName)
            lines.push_back(std::move(line));
        if (const std::size_t count = lines.size(); count > seriesColours.size()) {
            std::ranges::stable_sort(lines, std::less(), meanOf);
            lines = {lines[0], lines[1], lines[count / 2], lines[count - 2], lines[count - 1]};
        }
        std::ranges::sort(lines, naturalLess, &ChartLine::name);
        for (std::size_t i = 0; i < lines.size(); ++i) {
            lines[i].colour = i;
            for (ChartLine::Dot& dot : lines[i].dots)
                dot.tip = compose("%1\n%2 s: %3", lines[i].name, formatFixed(dot.x, 1), formatMeasure(dot.y));
        }
        return lines;
    }

    void plot(Quantity quantity, const std::string& name, double value)
    {
        m_lines.at(quantity).try_emplace(name, ChartLine{name}).first->second.dots.push_back({m_seconds, value, {}});
    }

    void plotRate(Quantity quantity, const std::string& name, const std::optional<std::uint64_t>& bytes,
                  double hostSeconds)
    {
        constexpr double shortestSeconds = 0.05; // the last reading can follow another at once
        if (!bytes)
            return;
        auto& [bytesBefore, secondsBefore] = m_counted.try_emplace({quantity, name}, *bytes, hostSeconds).first->second;
        if (hostSeconds - secondsBefore < shortestSeconds)
            return;
        if (*bytes >= bytesBefore)
            plot(quantity, name, static_cast<double>(*bytes - bytesBefore) / (hostSeconds - secondsBefore) / 1e9);
        std::tie(bytesBefore, secondsBefore) = std::pair(*bytes, hostSeconds);
    }

    void plotErrors(const std::string& name, const ErrorCounters& errors)
    {
        std::uint64_t total = 0;
        for (const auto& [counter, count] : errors)
            total += count;
        const std::uint64_t first = m_counted.try_emplace({Errors, name}, total, 0).first->second.first;
        plot(Errors, name, static_cast<double>(total - std::min(first, total)));
    }

    double m_seconds = 0;
    std::array<std::map<std::string, ChartLine>, QuantityCount> m_lines;
    std::map<std::pair<Quantity, std::string>, std::pair<std::uint64_t, double>>
        m_counted; // a count and when it was read
};

} // namespace

std::vector<Chart> meterCharts(const RunState& run)
{
    Plotter plotter;
    for (const Metered& metered : run.meters)
        if (metered.host < run.hosts.size())
            plotter.add(run.hosts[metered.host].name, metered);
    return plotter.charts();
}

} // namespace ringside
