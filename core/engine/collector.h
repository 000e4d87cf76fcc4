#pragma once

#include "core/engine/planner.h"

namespace ringside {

// Turns the ranks' samples into results, and estimates the time left.
class Collector {
public:
    // The ranks run in groups of `groupSize`.
    Collector(const Sweep& sweep, std::size_t ranks, int groupSize, Average average);

    // Gives a result when the sample is the last one of its point.
    std::optional<Measured> add(const Sample& sample, double atSeconds);
    // The point that is being measured.
    [[nodiscard]] std::optional<Point> current() const;
    [[nodiscard]] const std::map<int, std::uint64_t>& wrongByRank() const { return m_wrongByRank; }

private:
    [[nodiscard]] Row combine(const Point& point, const std::map<int, Sample>& samples) const;
    std::optional<double> estimate(const Point& point, double atSeconds);

    Schedule m_schedule;
    std::size_t m_ranks;
    int m_groupSize;
    Average m_average;
    std::map<std::uint64_t, std::map<int, Sample>> m_pending;
    std::map<int, std::uint64_t> m_wrongByRank;
    std::uint64_t m_done = 0;

    // A point costs a fixed time plus a time for each byte.
    double m_bytesLeft = 0;
    double m_lastSeconds = 0;
    double m_fixedSeconds = 0;
    double m_secondsPerByte = 0;
    std::uint64_t m_largestSeen = 0;
};

Percentiles percentilesOf(std::vector<double> timesUs);

} // namespace ringside
