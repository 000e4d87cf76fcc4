#include "core/analyse/ladder_steps.h"
#include "core/report/drawing.h"

namespace ringside {

Drawing drawLadder(const RunState& run, double width)
{
    constexpr double nameWidth = 180;
    constexpr double figureWidth = 230;
    constexpr double pitch = 30;
    Drawing drawing{width};
    double most = 1e-12;
    for (const LayerResult& layer : run.layers)
        most = std::max({most, layer.rateGBps.value_or(0), layer.ceilingGBps});
    const double room = std::max(width - nameWidth - figureWidth, 100.0);
    for (const LayerResult& layer : run.layers) {
        const double y = drawing.height + 4;
        const double middle = y + (pitch - 6) / 2;
        const bool lost = layer.grade >= Grade::Warn;
        drawing.height += pitch;
        drawing.labels.push_back({0, middle, titleOfLayer(layer.layer).local(),
                                  lost             ? "alarm"
                                  : layer.rateGBps ? "ink"
                                                   : "faint",
                                  false, lost});
        drawing.boxes.push_back({nameWidth, y, room, pitch - 6, "card", "", layer.detail.local()});
        if (!layer.rateGBps) {
            drawing.labels.push_back({nameWidth + 8, middle, lost ? localText("failed") : localText("did not run"),
                                      lost ? "alarm" : "faint"});
            continue;
        }
        drawing.boxes.push_back({nameWidth, y, std::max(room * *layer.rateGBps / most, 1.0), pitch - 6,
                                 seriesColours.at(lost ? 1 : 0), "", layer.detail.local()});
        drawing.labels.push_back({nameWidth + room + 10, middle,
                                  layer.implies.empty()
                                      ? localText("%1 GB/s a rail", formatMeasure(*layer.rateGBps))
                                      : localText("%1 GB/s a rail: %2% lost", formatMeasure(*layer.rateGBps),
                                                  formatFixed(100 - layer.keptPercent.value_or(0), 0)),
                                  lost ? "alarm" : "ink", false, lost});
    }
    drawing.height += 4;
    return drawing;
}

} // namespace ringside
