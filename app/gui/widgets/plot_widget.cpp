#include "app/gui/widgets/plot_widget.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"

#include <qcustomplot.h>

namespace ringside {
namespace {

constexpr int mostLegendEntries = 12;

// Powers of two, named as sizes.
class SizeTicker final : public QCPAxisTicker {
protected:
    QVector<double> createTickVector(double /*step*/, const QCPRange& range) override
    {
        const int first = std::max(0, static_cast<int>(std::ceil(std::log2(std::max(range.lower, 1.0)))));
        const int last = std::min(60, static_cast<int>(std::log2(std::max(range.upper, 1.0))));
        const int needed = (last - first) / std::max(tickCount(), 1) + 1;
        const int stride = needed <= 2 ? needed : needed <= 5 ? 5 : 10; // so that 1 KiB and 1 MiB are among them
        QVector<double> ticks;
        for (int power = (first + stride - 1) / stride * stride; power <= last; power += stride)
            ticks << std::ldexp(1.0, power);
        return ticks;
    }

    int getSubTickCount(double /*step*/) override { return 0; }

    QString getTickLabel(double tick, const QLocale& /*locale*/, QChar /*format*/, int /*precision*/) override
    {
        return qs(formatBytes(static_cast<std::uint64_t>(tick)));
    }
};

QSharedPointer<QCPAxisTicker> tickerFor(PlotView view, int width)
{
    QSharedPointer<QCPAxisTicker> ticker(new QCPAxisTicker);
    if (view <= PlotView::Spread) {
        ticker.reset(new SizeTicker);
    } else if (view == PlotView::ByRank) {
        auto whole = QSharedPointer<QCPAxisTickerFixed>::create();
        whole->setScaleStrategy(QCPAxisTickerFixed::ssMultiples);
        ticker = whole;
    }
    ticker->setTickCount(std::max(width / 60, 4));
    return ticker;
}

QColor withAlpha(QColor colour, int alpha)
{
    colour.setAlpha(alpha);
    return colour;
}

} // namespace

PlotWidget::PlotWidget() : m_plot(new QCustomPlot)
{
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_plot);
    m_plot->setAccessibleName(tr("Plot; the table beside it has the same numbers"));
    m_plot->setMinimumSize(240, 140);
    m_plot->setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
    m_plot->setNoAntialiasingOnDrag(true);
    m_plot->installEventFilter(this);
    connect(m_plot, &QCustomPlot::mouseWheel, this, [this] { m_held = true; });
    connect(m_plot, &QCustomPlot::mouseDoubleClick, this, &PlotWidget::fit);
    connect(m_plot, &QCustomPlot::mouseMove, this, [this](const QMouseEvent* event) {
        m_held = m_held || event->buttons() != Qt::NoButton;
        hover(event->pos());
    });
    connect(m_plot, &QCustomPlot::mousePress, this, [this](const QMouseEvent* event) {
        if (const QString series = legendEntryAt(event->pos()); !series.isEmpty())
            QMetaObject::invokeMethod(
                this, [this, series] { toggle(series); }, Qt::QueuedConnection); // it deletes the entry
    });
    m_plot->setFocusPolicy(Qt::StrongFocus);
    setFocusProxy(m_plot);
    rebuild(palette());
}

void PlotWidget::setData(PlotData plot)
{
    m_held = m_held && plot.view == m_data.view && plot.yLabel == m_data.yLabel;
    m_data = std::move(plot);
    rebuild(palette());
}

void PlotWidget::fit()
{
    m_held = false;
    rebuild(palette());
}

void PlotWidget::toggle(const QString& series)
{
    if (!m_hidden.remove(series))
        m_hidden.insert(series);
    rebuild(palette());
    emit toggled();
}

QString PlotWidget::legendEntryAt(const QPoint& position) const
{
    for (int i = 0; i < m_plot->legend->itemCount() && m_plot->legend->visible(); ++i)
        if (auto* entry = qobject_cast<QCPPlottableLegendItem*>(m_plot->legend->item(i));
            entry != nullptr && entry->outerRect().contains(position))
            return entry->plottable()->name();
    return {};
}

void PlotWidget::highlight(const QString& series)
{
    if (std::exchange(m_highlighted, series) == series)
        return;
    m_plot->setCursor(series.isEmpty() ? Qt::ArrowCursor : Qt::PointingHandCursor);
    for (int i = 0; i < m_plot->graphCount(); ++i) {
        QCPGraph* graph = m_plot->graph(i);
        QPen pen = graph->pen();
        pen.setColor(withAlpha(pen.color(), series.isEmpty() || graph->name() == series ? 255 : 50));
        graph->setPen(pen);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
}

void PlotWidget::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        rebuild(palette());
    QWidget::changeEvent(event);
}

bool PlotWidget::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Leave)
        hover({-1000, -1000});
    if (const auto* key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event) : nullptr;
        key != nullptr && (key->key() == Qt::Key_Left || key->key() == Qt::Key_Right)) {
        step(key->key() == Qt::Key_Left ? -1 : 1);
        return true;
    }
    if (event->type() == QEvent::Resize)
        m_plot->xAxis->setTicker(tickerFor(m_data.view, m_plot->width()));
    if (event->type() == QEvent::Paint && !qFuzzyCompare(m_plot->bufferDevicePixelRatio(), devicePixelRatioF())) {
        m_plot->setBufferDevicePixelRatio(devicePixelRatioF()); // the window has moved to another screen
        m_plot->replot(QCustomPlot::rpQueuedReplot);
    }
    return false;
}

void PlotWidget::styleAxes(const QPalette& colours)
{
    const QColor ink = colours.color(QPalette::Text);
    m_plot->setBackground(colours.base());
    for (QCPAxis* axis : {m_plot->xAxis, m_plot->yAxis}) {
        axis->setBasePen(withAlpha(ink, 110));
        axis->setTickPen(Qt::NoPen);
        axis->setSubTickPen(Qt::NoPen);
        axis->setLabelColor(ink);
        axis->setTickLabelColor(withAlpha(ink, 190));
        axis->setLabelFont(font());
        axis->setTickLabelFont(font());
        axis->grid()->setPen(QPen(withAlpha(ink, 28), 0));
        axis->grid()->setZeroLinePen(Qt::NoPen);
    }
    m_plot->xAxis->setLabel(m_data.xLabel);
    m_plot->xAxis->setScaleType(m_data.view <= PlotView::Spread ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_plot->xAxis->setTicker(tickerFor(m_data.view, m_plot->width()));
    m_plot->yAxis->setLabel(m_data.yLabel);
    m_plot->yAxis->setScaleType(m_data.logY ? QCPAxis::stLogarithmic : QCPAxis::stLinear);
    m_plot->yAxis->setTicker(QSharedPointer<QCPAxisTicker>(m_data.logY ? new QCPAxisTickerLog : new QCPAxisTicker));
    m_plot->yAxis->setNumberPrecision(9);
    m_plot->legend->setFont(font());
    m_plot->legend->setTextColor(ink);
    m_plot->legend->setBrush(withAlpha(colours.color(QPalette::Base), 210));
    m_plot->legend->setBorderPen(Qt::NoPen);
    m_plot->legend->setRowSpacing(-3);
    // Curves over size rise to the right; the others, and a band, fill the top.
    m_plot->axisRect()->insetLayout()->setInsetAlignment(0, m_data.view == PlotView::OverTime || !m_data.stripes.empty()
                                                                ? Qt::AlignBottom | Qt::AlignRight
                                                                : Qt::AlignTop | Qt::AlignLeft);
}

void PlotWidget::addSeries(const PlotSeries& series, const QPalette& colours)
{
    const QColor colour = seriesColour(series.colour, colours);
    QVector<double> xs;
    for (const PlotPoint& point : series.points)
        xs << point.x;
    const auto valuesOf = [&](double PlotPoint::*member) {
        QVector<double> values;
        for (const PlotPoint& point : series.points)
            values << point.*member;
        return values;
    };
    const auto addGraph = [&](double PlotPoint::*member, const QPen& pen) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setData(xs, valuesOf(member), true);
        graph->setPen(pen);
        return graph;
    };
    if (series.band && !hides(series.name)) {
        QCPGraph* high = addGraph(&PlotPoint::high, Qt::NoPen);
        high->setBrush(withAlpha(colour, 60));
        high->setChannelFillGraph(addGraph(&PlotPoint::low, Qt::NoPen));
    }
    QCPAbstractPlottable* shown = nullptr;
    if (series.bars) {
        auto* bars = new QCPBars(m_plot->xAxis, m_plot->yAxis);
        bars->setData(xs, valuesOf(&PlotPoint::y), true);
        bars->setPen(Qt::NoPen);
        bars->setBrush(colour);
        shown = bars;
    } else {
        constexpr std::array shapes{QCPScatterStyle::ssDisc, QCPScatterStyle::ssSquare, QCPScatterStyle::ssTriangle,
                                    QCPScatterStyle::ssDiamond, QCPScatterStyle::ssCross};
        const bool dense = series.points.size() > 80;
        QCPGraph* graph = addGraph(&PlotPoint::y, QPen(colour, dense ? 1 : 2, series.style));
        if (!dense)
            graph->setScatterStyle(QCPScatterStyle(shapes.at(series.colour % shapes.size()), QPen(colour),
                                                   series.style == Qt::SolidLine ? QBrush(colour) : colours.base(), 6));
        shown = graph;
    }
    shown->setName(series.name);
    shown->setVisible(!hides(series.name));
    if (m_plot->legend->itemCount() < mostLegendEntries && shown->addToLegend() && hides(series.name))
        m_plot->legend->itemWithPlottable(shown)->setTextColor(withAlpha(colours.color(QPalette::Text), 80));
    for (const PlotPoint& point : series.points) {
        if (point.label.isEmpty() || std::isnan(point.y) || hides(series.name))
            continue;
        auto* label = new QCPItemText(m_plot);
        label->position->setCoords(point.x, point.y);
        label->setPositionAlignment(Qt::AlignHCenter | Qt::AlignBottom);
        label->setPadding({0, 0, 0, 6});
        label->setText(point.label);
        label->setColor(colour);
        label->setFont(font());
        label->setClipToAxisRect(false);
    }
}

void PlotWidget::addStripe(const Stripe& stripe)
{
    const auto edge = [&](double level) {
        QCPGraph* graph = m_plot->addGraph();
        graph->setData({1, 1e18}, {level, level}, true);
        graph->setPen(Qt::NoPen);
        graph->setLayer("grid");
        return graph;
    };
    QCPGraph* top = edge(stripe.high);
    top->setBrush(withAlpha(colourOf(Tone::Good), 40));
    top->setChannelFillGraph(edge(stripe.low));
    top->setName(qs(stripe.name));
    top->setVisible(!hides(top->name()));
    top->addToLegend();
}

void PlotWidget::fitRanges()
{
    QCPRange x(qInf(), qInf());
    x.upper = -1; // empty, which the constructor would not let stand
    QCPRange y = x;
    for (const PlotSeries& series : m_data.series) {
        for (const PlotPoint& point : series.points) {
            x.expand(point.x);
            if (point.low > 0 && !hides(series.name)) // false for a gap
                y.expand({point.low, point.high});
        }
    }
    for (const Stripe& stripe : m_data.stripes)
        y.expand({stripe.low, stripe.high});
    if (x.lower > x.upper)
        x = m_data.view <= PlotView::Spread ? QCPRange(8, 1 << 30) : QCPRange(0, 1);
    if (y.lower > y.upper)
        y = {1, 1};
    if (m_data.view <= PlotView::Spread)
        m_plot->xAxis->setRange(x.lower / 1.6, x.upper * 1.6);
    else if (m_data.view == PlotView::ByRank)
        m_plot->xAxis->setRange(-0.7, x.upper + 0.7);
    else
        m_plot->xAxis->setRange(0, std::max(x.upper * 1.03, 0.1));
    if (m_data.logY)
        m_plot->yAxis->setRange(std::pow(10, std::floor(std::log10(y.lower))),
                                std::pow(10, std::ceil(std::log10(y.upper * 1.05))));
    else
        m_plot->yAxis->setRange(0, y.upper * (m_data.view == PlotView::ByRank ? 1.25 : 1.12));
}

void PlotWidget::rebuild(const QPalette& colours)
{
    m_plot->clearPlottables();
    m_plot->clearItems();
    m_plot->setAutoAddPlottableToLegend(false);
    styleAxes(colours);
    for (const PlotSeries& series : m_data.series)
        addSeries(series, colours);
    for (const Stripe& stripe : m_data.stripes)
        addStripe(stripe);
    m_plot->legend->setVisible(!m_data.series.empty());
    if (!m_held)
        fitRanges();

    m_highlighted.clear();
    m_cursor = new QCPItemStraightLine(m_plot);
    m_cursor->setPen(QPen(withAlpha(colours.color(QPalette::Text), 140), 0));
    m_readout = new QCPItemText(m_plot);
    m_readout->position->setType(QCPItemPosition::ptAbsolute);
    m_readout->setTextAlignment(Qt::AlignLeft);
    m_readout->setPadding({6, 4, 6, 4});
    m_readout->setFont(font());
    m_readout->setBrush(colours.text());
    m_readout->setColor(colours.color(QPalette::Base));
    for (QCPAbstractItem* item : std::initializer_list<QCPAbstractItem*>{m_cursor, m_readout}) {
        item->setLayer("overlay");
        item->setClipToAxisRect(item == m_cursor);
        item->setVisible(false);
    }
    m_plot->replot(QCustomPlot::rpQueuedReplot);
    if (m_plot->underMouse())
        hover(m_plot->mapFromGlobal(QCursor::pos()));
}

void PlotWidget::hover(const QPoint& position)
{
    highlight(legendEntryAt(position));
    double nearest = NAN;
    double least = m_highlighted.isEmpty() && m_plot->axisRect()->rect().contains(position) ? HUGE_VAL : 0;
    for (const PlotSeries& series : m_data.series)
        for (const PlotPoint& point : series.points)
            if (const double distance = std::abs(m_plot->xAxis->coordToPixel(point.x) - position.x());
                distance < least && !hides(series.name))
                std::tie(nearest, least) = std::pair(point.x, distance);
    readOut(nearest);
}

void PlotWidget::step(int points)
{
    std::set<double> places;
    for (const PlotSeries& series : m_data.series)
        for (const PlotPoint& point : series.points)
            places.insert(point.x);
    const auto at = std::isnan(m_readX) ? -points : std::distance(places.begin(), places.lower_bound(m_readX));
    if (!places.empty())
        readOut(*std::next(places.begin(), std::clamp<std::ptrdiff_t>(at + points, 0, std::ssize(places) - 1)));
}

// Reads every curve that has a point near x.
void PlotWidget::readOut(double x)
{
    m_readX = x;
    const double pixel = m_plot->xAxis->coordToPixel(x);
    const auto distance = [&](const PlotPoint& point) {
        return std::abs(m_plot->xAxis->coordToPixel(point.x) - pixel);
    };
    QStringList lines;
    for (const PlotSeries& series : m_data.series) {
        const auto point = std::ranges::min_element(series.points, std::less(), distance);
        if (point != series.points.end() && distance(*point) < 12 && !hides(series.name) &&
            lines.size() < 2 * mostLegendEntries)
            lines << series.name + "   " + (m_data.series.size() > 3 ? point->tip.section('\n', 0, 0) : point->tip);
    }
    const bool found = !lines.isEmpty();
    if (found) {
        m_cursor->point1->setCoords(x, 1);
        m_cursor->point2->setCoords(x, 2);
        m_readout->setText(lines.join('\n'));
        const double width = fontMetrics().size(0, m_readout->text()).width() + 12;
        m_readout->setPositionAlignment(Qt::AlignLeft | Qt::AlignVCenter);
        m_readout->position->setCoords(std::max(0.0, pixel > m_plot->width() / 2.0
                                                         ? pixel - 8 - width
                                                         : std::min(pixel + 8, m_plot->width() - width)),
                                       m_plot->height() / 2.0);
    }
    m_cursor->setVisible(found);
    m_readout->setVisible(found);
    m_plot->setAccessibleDescription(lines.join('\n'));
    m_plot->layer("overlay")->replot();
}

bool PlotWidget::save(const QString& path)
{
    constexpr int width = 900;
    constexpr int height = 520;
    QPalette paper(Qt::white, Qt::white);
    paper.setColor(QPalette::Base, Qt::white);
    paper.setColor(QPalette::Text, Qt::black);
    rebuild(paper);
    m_cursor->setVisible(false);
    m_readout->setVisible(false);
    m_plot->xAxis->setTicker(tickerFor(m_data.view, width));
    const bool saved = path.endsWith(".pdf", Qt::CaseInsensitive) ? m_plot->savePdf(path, width, height)
                                                                  : m_plot->savePng(path, width, height, 2);
    rebuild(palette());
    return saved;
}

} // namespace ringside
