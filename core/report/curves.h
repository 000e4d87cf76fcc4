#pragma once

#include "core/run/run_state.h"

namespace ringside {

enum class Metric { Bus, Algorithm, Latency };

// All cycles of one size.
struct CurvePoint {
    std::uint64_t sizeBytes = 0;
    std::vector<const Row*> rows;

    // The mean over the cycles; nothing where the metric was not measured.
    [[nodiscard]] std::optional<double> value(Metric metric) const;
    // The metric as each rank saw it, by rank. Empty when the ranks' times are unknown.
    [[nodiscard]] std::vector<double> byRank(Metric metric) const;
};

// Rows that differ only in size and cycle. It points into the run's rows.
struct Curve {
    std::string name; // only what tells it from the run's other curves
    bool inPlace = false;
    std::vector<CurvePoint> points; // by size
};

std::vector<Curve> curvesOf(const std::vector<Row>& rows);
std::optional<double> valueOf(const Row& row, Metric metric);
// The results of the run's baseline, as its comparison has them. None without one.
std::vector<Row> baselineRowsOf(const RunState& run);
// "all_reduce float sum".
std::string seriesName(const Row& row);
bool inOneSeries(const Row& a, const Row& b);
// "TCP", "NCCL", ..
std::string backendName(const RunState& run);

// What a run is doing while it queues, isolates or tunes; otherwise nothing.
Phrase describeActivity(const RunState& run);

// One line on how the run ended, and one on what it ran on.
Phrase verdictOf(const RunState& run);
// A run with no error that is not to be shown as green either.
bool passedInDoubt(const RunState& run);
Phrase describeSetup(const RunState& run);

} // namespace ringside
