#pragma once

#include "core/report/drawing.h"

namespace ringside {

// What colours the map's cells.
enum class MapMeasure { Verdict, PortRate, HostRate, Gemm, RankTime, Traffic, GpuUse, Temperature, GpuClock, Power };

// Low and High only differ from the median, which is no verdict.
enum class MapMark : std::uint8_t { Absent, Unjudged, Busy, Pass, Low, High, Warn, Fail };

struct MapCell {
    MapMark mark = MapMark::Absent;
    std::optional<double> value;
    int rank = -1;
    const Finding* finding = nullptr; // in the run
    std::string part;
};

// For each of the run's hosts, a cell for itself, then its GPUs, then its ports. It is made twice a second for
// thousands of hosts, so it holds no sentence.
struct ClusterMap {
    MapMeasure measure = MapMeasure::Verdict;
    std::size_t gpus = 0;
    std::size_t ports = 0;
    std::vector<std::vector<MapCell>> rows;
    std::optional<double> median;
    double most = 0;

    // The host's own for an empty name; null for one that it lacks.
    [[nodiscard]] const MapCell* cellOf(std::size_t host, std::string_view part) const;
};

// Meters show their mean over the span, or else over the run; while it runs, their last readings.
ClusterMap mapCluster(const RunState& run, MapMeasure measure, const std::optional<Selection::Span>& span = {});
// Those that the run has values for, the most telling first.
std::vector<MapMeasure> measuresOf(const RunState& run);
Phrase titleOfMeasure(MapMeasure measure);
std::string formatMapValue(MapMeasure measure, double value);
Phrase wordFor(MapMark mark);
// The selected host; else the first at fault; else the first.
std::size_t hostInFocus(const RunState& run, const Selection& selection);

// Hosts that are alike share a row. One that is at fault, stands out or is selected has its own, near the top.
Drawing drawClusterMap(const RunState& run, const ClusterMap& map, const Selection& selection, double width);

} // namespace ringside
