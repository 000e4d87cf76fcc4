#include "app/gui/run/plot_data.h"

#include "app/gui/widgets/qt_support.h"
#include "core/run/history.h"

#include <cmath>

namespace ringside {

QString plottedTestOf(const Row& row)
{
    return qs(seriesName(row)) + (row.inPlace ? " in" : " out");
}

bool isBaselineOf(const RunState& overlay, const RunState& run)
{
    return run.comparison && overlay.start.unixSeconds == run.comparison->baselineUnixSeconds &&
           overlay.title() == run.comparison->baseline;
}

std::vector<Curve> PlotMaker::shownCurves(const RunState& run) const
{
    std::vector<Curve> curves = curvesOf(run.rows);
    const bool wanted = m_request.placement == Placement::InPlace;
    if (m_request.placement != Placement::Both && std::ranges::find(curves, wanted, &Curve::inPlace) != curves.end())
        std::erase_if(curves, [&](const Curve& curve) { return curve.inPlace != wanted; });
    return curves;
}

const CurvePoint& PlotMaker::chosenPoint(const Curve& curve) const
{
    const auto point = std::ranges::find(
        curve.points, m_request.chosen != nullptr ? m_request.chosen->sizeBytes : UINT64_MAX, &CurvePoint::sizeBytes);
    return point != curve.points.end() ? *point : curve.points.back();
}

QString PlotMaker::valueText(double value) const
{
    return (m_request.metric == Metric::Latency ? tr("%1 µs") : tr("%1 GB/s")).arg(qs(formatMeasure(value)));
}

PlotSeries& PlotMaker::addSeries(const RunState& run, const Curve& curve, const QString& suffix)
{
    const bool overlay = &run != &m_run;
    QString name = qs(curve.name) + suffix + (run.backend == "tcp" ? tr(" (TCP)") : "");
    if (overlay && run.folder.empty())
        name = tr("%1: %2").arg(qs(run.title()), name);
    else if (overlay)
        name = tr("%1, %2: %3")
                   .arg(isBaselineOf(run, m_run) ? tr("Baseline") : qs(excerpt(run.title(), 30)),
                        qs(formatLocalTime(run.start.unixSeconds, "%m-%d %H:%M:%S")), name);
    const std::size_t colour =
        m_colours.try_emplace(name + (overlay ? qs(run.folder.string()) : ""), m_colours.size()).first->second;
    const bool second = curve.inPlace && m_request.placement == Placement::Both;
    return m_data.series.emplace_back(PlotSeries{second ? tr("%1, in place").arg(name) : name,
                                                 colour,
                                                 second    ? Qt::DotLine
                                                 : overlay ? Qt::DashLine
                                                           : Qt::SolidLine,
                                                 false,
                                                 false,
                                                 {},
                                                 plottedTestOf(*curve.points.front().rows.front()),
                                                 m_overlay});
}

void PlotMaker::addSizes(const RunState& run)
{
    for (const Curve& curve : shownCurves(run)) {
        PlotSeries& series = addSeries(run, curve);
        series.band = m_request.view == PlotView::Spread;
        std::string algorithm;
        for (const CurvePoint& point : curve.points) {
            if (point.sizeBytes == 0)
                continue; // a log axis has no place for it
            const double value = point.value(m_request.metric).value_or(NAN);
            PlotPoint shown{static_cast<double>(point.sizeBytes), value, value, value,
                            tr("%1: %2").arg(qs(formatBytes(point.sizeBytes)), valueText(value))};
            if (const std::vector<double> ranks = series.band ? point.byRank(m_request.metric) : std::vector<double>();
                !ranks.empty()) {
                const auto [low, high] = std::ranges::minmax_element(ranks);
                std::tie(shown.low, shown.high) = std::pair(*low, *high);
                const auto slowest =
                    static_cast<int>((m_request.metric == Metric::Latency ? high : low) - ranks.begin());
                shown.tip +=
                    tr("\nranks: %1 to %2\nslowest: rank %3 on %4")
                        .arg(valueText(*low), valueText(*high), QString::number(slowest), qs(run.hostOfRank(slowest)));
            }
            const std::string& own = point.rows.front()->algorithm;
            shown.tip += own.empty() ? "" : "\n" + qs(own);
            if (std::exchange(algorithm, own) != own && m_data.series.size() == 1)
                shown.label = qs(own);
            series.points.push_back(shown);
        }
    }
}

// Its slowest rank, beside the curve of all.
void PlotMaker::addSelectedHost()
{
    const Selection& chosen = m_request.selection;
    const std::vector<Curve> curves = chosen.namesPlace() ? shownCurves(m_run) : std::vector<Curve>();
    if (curves.empty() || curves.front().points.front().rows.front()->rankTimesUs.empty())
        return;
    PlotSeries& series = addSeries(
        m_run, curves.front(), chosen.rank >= 0 ? tr(", rank %1").arg(chosen.rank) : tr(" on %1").arg(qs(chosen.host)));
    series.test.clear();
    for (const CurvePoint& point : curves.front().points) {
        std::optional<double> slowest;
        int rank = 0;
        for (const double value : point.byRank(m_request.metric)) {
            if (chosen.rank >= 0 ? rank == chosen.rank : m_run.hostOfRank(rank) == chosen.host)
                slowest = m_request.metric == Metric::Latency ? std::max(slowest.value_or(value), value)
                                                              : std::min(slowest.value_or(value), value);
            ++rank;
        }
        if (slowest && point.sizeBytes != 0)
            series.points.push_back({static_cast<double>(point.sizeBytes), *slowest, *slowest, *slowest,
                                     tr("%1: %2").arg(qs(formatBytes(point.sizeBytes)), valueText(*slowest))});
    }
}

void PlotMaker::addRanks()
{
    const std::vector<Curve> curves = shownCurves(m_run);
    const auto chosen = std::ranges::find_if(curves, [&](const Curve& curve) {
        return m_request.chosen != nullptr &&
               seriesName(*curve.points.front().rows.front()) == seriesName(*m_request.chosen);
    });
    if (curves.empty())
        return;
    const Curve& curve = chosen != curves.end() ? *chosen : curves.front();
    const CurvePoint& point = chosenPoint(curve);
    PlotSeries& series = addSeries(m_run, curve, tr(" at %1").arg(qs(formatBytes(point.sizeBytes))));
    series.bars = true;
    int rank = 0;
    for (const double value : point.byRank(m_request.metric)) {
        series.points.push_back(
            {static_cast<double>(rank), value, value, value,
             tr("rank %1 on %2: %3").arg(QString::number(rank), qs(m_run.hostOfRank(rank)), valueText(value))});
        ++rank;
    }
}

void PlotMaker::addCycles(const RunState& run)
{
    constexpr std::size_t mostPoints = 4000;
    for (const Curve& curve : shownCurves(run)) {
        const CurvePoint& point = chosenPoint(curve);
        PlotSeries& series = addSeries(run, curve, tr(" at %1").arg(qs(formatBytes(point.sizeBytes))));
        const std::size_t stride = point.rows.size() / mostPoints + 1;
        for (std::size_t i = 0; i < point.rows.size();
             i += stride) { // the slowest of each stretch, since dips are what matter
            const Row* row = std::ranges::max(std::span(point.rows).subspan(i, std::min(stride, point.rows.size() - i)),
                                              std::less(), &Row::timeUs);
            const double value = valueOf(*row, m_request.metric).value_or(NAN);
            if (const auto& span = m_request.selection.span;
                span && &run == &m_run && !span->holds(row->atSeconds.value_or(0)))
                continue;
            series.points.push_back({row->atSeconds.value_or(static_cast<double>(row->cycle)), value, value, value,
                                     tr("cycle %1: %2").arg(row->cycle).arg(valueText(value))});
        }
    }
}

PlotData PlotMaker::make(const RunState& run, const std::vector<const RunState*>& overlays, PlotRequest request)
{
    QStringList notes;
    if (request.metric == Metric::Bus && !run.rows.empty() && !busBandwidthApplies(run.rows)) {
        const bool anyRate =
            std::ranges::any_of(run.rows, [](const Row& row) { return row.algorithmGBps.has_value(); });
        request.metric = anyRate ? Metric::Algorithm : Metric::Latency;
        notes << (run.rows.front().ranks == 1
                      ? tr("With one rank nothing crosses a link, so there is no bus bandwidth. This is algorithm "
                           "bandwidth: a copy inside the GPU or host.")
                      : tr("These results have no bus bandwidth."));
    }
    if (run.thinned())
        notes << tr("This shows the slowest of each stretch of cycles. Exports have all %1 results.").arg(run.rowCount);
    const bool perRank = request.view == PlotView::Spread || request.view == PlotView::ByRank;
    if (perRank && !run.rows.empty() && run.rows.front().rankTimesUs.empty())
        notes << tr("An imported log does not have each rank's time.");
    else if (request.view == PlotView::Spread)
        notes << tr("The band spans the slowest and the fastest rank.");
    else if (request.view == PlotView::OverTime && !run.rows.empty() && run.rows.back().cycle == 0)
        notes << tr("Set Cycles above 1 to repeat the sweep and watch it over time.");
    else if (request.view != PlotView::BySize)
        notes << tr("Select a row of the table to see another size.");

    PlotMaker maker(run, request);
    if (request.view == PlotView::ByRank)
        maker.addRanks();
    for (std::size_t i = 0; i <= overlays.size() && request.view != PlotView::ByRank; ++i) {
        const RunState& shown = i == 0 ? run : *overlays[i - 1];
        maker.m_overlay = i;
        request.view == PlotView::OverTime ? maker.addCycles(shown) : maker.addSizes(shown);
    }
    maker.m_overlay = 0;
    if (request.view == PlotView::BySize)
        maker.addSelectedHost();
    PlotData& data = maker.m_data;
    data.metric = request.metric;
    data.view = request.view;
    data.logY = request.metric == Metric::Latency && request.view <= PlotView::Spread;
    data.xLabel = QStringList{tr("Message size"), tr("Message size"), tr("Rank"),
                              run.start.kind == run_kind::imported ? tr("Cycle") : tr("Time, s")}
                      .at(static_cast<int>(request.view));
    data.yLabel = QStringList{tr("Bus bandwidth, GB/s"), tr("Algorithm bandwidth, GB/s"), tr("Latency, µs")}.at(
        static_cast<int>(request.metric));
    data.note = notes.join(' ');
    return data;
}

} // namespace ringside
