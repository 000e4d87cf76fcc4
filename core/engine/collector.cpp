#include "core/engine/collector.h"

#include <cmath>
#include <numeric>

namespace ringside {
namespace {

double combinedTime(const std::vector<double>& times, Average average)
{
    switch (average) {
    case Average::Rank0:
        return times.front();
    case Average::Min:
        return std::ranges::min(times);
    case Average::Max:
        return std::ranges::max(times);
    default:
        return std::accumulate(times.begin(), times.end(), 0.0) / static_cast<double>(times.size());
    }
}

// Nanoseconds are all that the clocks give, and further digits only swell the files.
double toNanosecond(double microseconds)
{
    return std::round(std::clamp(microseconds, 0.0, 1e15) * 1e3) / 1e3; // JSON could not hold an overflow
}

} // namespace

Percentiles percentilesOf(std::vector<double> timesUs)
{
    std::ranges::sort(timesUs);
    const auto nearestRank = [&](std::size_t percent) {
        return toNanosecond(timesUs[(timesUs.size() * percent + 99) / 100 - 1]);
    };
    return {toNanosecond(timesUs.front()), nearestRank(50), nearestRank(95), nearestRank(99), nearestRank(100)};
}

Collector::Collector(const Sweep& sweep, std::size_t ranks, int groupSize, Average average)
    : m_schedule(sweep, groupSize), m_ranks(ranks), m_groupSize(groupSize), m_average(average)
{
    const std::vector<std::uint64_t> sizes = sweepSizes(sweep);
    m_bytesLeft = std::accumulate(sizes.begin(), sizes.end(), 0.0) / static_cast<double>(sizes.size()) *
                  static_cast<double>(m_schedule.pointCount().value_or(0));
}

std::optional<Point> Collector::current() const
{
    return m_schedule.hasPoint(m_done) ? std::optional(m_schedule.point(m_done)) : std::nullopt;
}

std::optional<Measured> Collector::add(const Sample& sample, double atSeconds)
{
    if (!m_schedule.hasPoint(sample.point))
        return std::nullopt;
    if (sample.wrong > 0U)
        m_wrongByRank[sample.rank] += sample.wrong.value_or(0);
    auto& samples = m_pending[sample.point];
    samples[sample.rank] = sample;
    if (samples.size() < m_ranks)
        return std::nullopt;
    const Point point = m_schedule.point(sample.point);
    ++m_done;
    Measured measured{combine(point, samples), estimate(point, atSeconds)};
    measured.row.atSeconds = std::round(atSeconds * 1e4) / 1e4;
    m_pending.erase(sample.point);
    return measured;
}

Row Collector::combine(const Point& point, const std::map<int, Sample>& samples) const
{
    const Series& series = point.series;
    const Shape shape = shapeOf(series.collective, series.type, point.requestedBytes, m_groupSize);
    Row row{nameOf(series.collective),
            shape.sizeBytes,
            shape.count,
            nameOf(series.type),
            reduces(series.collective) ? nameOf(series.reduction) : "",
            series.root >= 0 ? std::optional(series.root) : std::nullopt,
            point.inPlace};
    std::vector<double> slowest;
    for (const auto& [rank, sample] : samples) {
        row.rankTimesUs.push_back(toNanosecond(sample.timeUs));
        if (sample.wrong)
            row.wrong = row.wrong.value_or(0) + *sample.wrong;
        slowest.resize(std::max(slowest.size(), sample.iterationsUs.size()));
        for (std::size_t i = 0; i < sample.iterationsUs.size(); ++i)
            slowest[i] = std::max(slowest[i], sample.iterationsUs[i]);
    }
    const double timeUs = toNanosecond(combinedTime(row.rankTimesUs, m_average));
    const Bandwidth bandwidth = bandwidthOf(series.collective, shape.sizeBytes, m_groupSize, timeUs);
    row.timeUs = timeUs;
    row.algorithmGBps = bandwidth.algorithmGBps;
    row.busGBps = bandwidth.busGBps;
    row.ranks = m_groupSize;
    row.cycle = point.cycle;
    if (!slowest.empty())
        row.percentiles = percentilesOf(std::move(slowest));
    return row;
}

std::optional<double> Collector::estimate(const Point& point, double atSeconds)
{
    const double took = atSeconds - std::exchange(m_lastSeconds, atSeconds);
    const auto bytes = static_cast<double>(point.requestedBytes);
    m_bytesLeft -= bytes;
    const auto total = m_schedule.pointCount();
    if (!total || m_done < 2) // the first point also paid for the start-up
        return std::nullopt;
    // Two sizes of very different cost are needed before the cost of a byte can be told from the fixed cost.
    constexpr std::uint64_t small = 64 * kibibyte;
    const auto smooth = [](double& estimate, double sample) {
        estimate = estimate == 0 ? sample : 0.7 * estimate + 0.3 * sample;
    };
    if (point.requestedBytes <= small && !point.startsSeries) {
        smooth(m_fixedSeconds, took);
    } else if (point.requestedBytes > small && point.requestedBytes >= m_largestSeen) {
        if (std::exchange(m_largestSeen, point.requestedBytes) != point.requestedBytes)
            m_secondsPerByte = 0;
        smooth(m_secondsPerByte, std::max(took - m_fixedSeconds, 0.0) / bytes);
    }
    const auto pointsLeft = static_cast<double>(*total - m_done);
    if (m_largestSeen == 0 && m_bytesLeft > pointsLeft * small)
        return std::nullopt;
    return std::round((pointsLeft * m_fixedSeconds + std::max(m_bytesLeft, 0.0) * m_secondsPerByte) * 10) / 10;
}

} // namespace ringside
