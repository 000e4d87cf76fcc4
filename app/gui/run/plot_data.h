#pragma once

#include "core/report/svg.h"

#include <QCoreApplication>

namespace ringside {

struct PlotPoint {
    double x = 0;
    double y = 0; // NaN leaves a gap
    double low = 0;
    double high = 0;
    QString tip;
    QString label; // drawn beside it
};

struct PlotSeries {
    QString name; // empty keeps it out of the legend
    std::size_t colour = 0;
    Qt::PenStyle style = Qt::SolidLine;
    bool band = false;
    bool bars = false;
    std::vector<PlotPoint> points;
    QString test;        // the same for a run's curve and its like in the overlays
    std::size_t run = 0; // 0 is the one shown, and the overlays follow
};

enum class PlotView { BySize, Spread, ByRank, OverTime };
enum class Placement { OutOfPlace, InPlace, Both };

// What to draw, in terms that need no plotting library.
struct PlotData {
    PlotView view = PlotView::BySize;
    bool logY = false;
    QString xLabel;
    QString yLabel;
    QString note; // what the reader must know about this picture
    std::vector<PlotSeries> series;
    std::vector<Stripe> stripes;
    Metric metric = Metric::Bus;
};

struct PlotRequest {
    Metric metric = Metric::Bus;
    PlotView view = PlotView::BySize;
    Placement placement = Placement::OutOfPlace;
    const Row* chosen = nullptr; // for the views of one size; the largest when null
    Selection selection;
};

// See PlotSeries::test.
QString plottedTestOf(const Row& row);
bool isBaselineOf(const RunState& overlay, const RunState& run);

class PlotMaker {
    Q_DECLARE_TR_FUNCTIONS(PlotMaker)

public:
    // Without the bands, which take long to work out.
    static PlotData make(const RunState& run, const std::vector<const RunState*>& overlays, PlotRequest request);

private:
    PlotMaker(const RunState& run, PlotRequest request) : m_run(run), m_request(std::move(request)) {}

    [[nodiscard]] std::vector<Curve> shownCurves(const RunState& run) const;
    [[nodiscard]] const CurvePoint& chosenPoint(const Curve& curve) const;
    [[nodiscard]] QString valueText(double value) const;
    PlotSeries& addSeries(const RunState& run, const Curve& curve, const QString& suffix = {});
    void addSizes(const RunState& run);
    void addRanks();
    void addSelectedHost();
    void addCycles(const RunState& run);

    const RunState& m_run;
    PlotRequest m_request;
    PlotData m_data;
    std::size_t m_overlay = 0;
    std::map<QString, std::size_t> m_colours;
};

} // namespace ringside
