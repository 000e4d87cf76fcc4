#include "app/gui/run/results_pane.h"

#include "app/gui/run/results_model.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/refresher.h"
#include "app/gui/widgets/theme.h"

#include <QtWidgets>

namespace ringside {

ResultsPane::ResultsPane(const RunDocument& document)
    : m_document(document),
      m_plot(new PlotWidget),
      m_small(new PlotWidget),
      m_model(new ResultsModel(document.state().rows, this)),
      m_table(new QTableView),
      m_splitter(new QSplitter),
      m_metric(new QComboBox),
      m_view(new QComboBox),
      m_placement(new QComboBox),
      m_clear(button(tr("Clear overlays"), "clearOverlays")),
      m_note(plainLabel()),
      m_refresher(new Refresher(this, 100, [this] { redraw(); })),
      m_smallRefresher(
          new Refresher(m_small, 100, [this] { m_small->setData(plotFor({.selection = m_document.selection()})); }))
{
    m_small->setObjectName("smallPlot");
    m_plot->setObjectName("plot");
    m_table->setObjectName("resultsTable");
    m_table->setModel(m_model);
    styleTable(m_table, tr("Results"));
    m_table->horizontalHeader()->setStretchLastSection(false);
    m_splitter->addWidget(m_plot);
    m_splitter->addWidget(m_table);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setSizes({580, 440});
    m_note->setObjectName("plotNote");
    setTone(m_note, Tone::Faint);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 2);
    layout->setSpacing(4);
    layout->addLayout(makeControls());
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_note);

    setFocusProxy(m_plot);
    connect(&document, &RunDocument::rowsThinned, m_model, &ResultsModel::clear);
    connect(&document, &RunDocument::replaced, this, [this] {
        m_overlays.clear(); // they were chosen for the other run
        m_baseline = {};
        m_stripes.reset();
        m_model->clear();
        m_plot->fit();
        m_small->fit();
        refresh();
    });
    connect(&document, &RunDocument::rowsAdded, this, [this] {
        const std::vector<Row>& rows = m_document.state().rows;
        if (!rows.empty() && rows.back().cycle == 0 &&
            std::exchange(m_lastCollective, rows.back().collective) != rows.back().collective)
            m_stripes.reset();
        refresh();
    });
    connect(&document, &RunDocument::analysisChanged, this, [this] {
        m_stripes.reset(); // the band needs the topology
        m_baseline = {.backend = m_document.state().backend, .rows = baselineRowsOf(m_document.state())};
        m_baseline.start.name = tr("Baseline").toStdString();
        refresh();
    });
    connect(&document, &RunDocument::selectionChanged, this, &ResultsPane::refresh);
    connect(m_plot, &PlotWidget::toggled, this, &ResultsPane::fillTable);
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, m_refresher, &Refresher::soon);
}

void ResultsPane::refresh()
{
    for (Refresher* refresher : {m_refresher, m_smallRefresher})
        m_document.state().status == RunStatus::Running ? refresher->soon() : refresher->now();
}

QLayout* ResultsPane::makeControls()
{
    m_metric->addItems({tr("Bus bandwidth"), tr("Algorithm bandwidth"), tr("Latency")});
    m_view->addItems({tr("By size"), tr("Spread across ranks"), tr("By rank"), tr("Over time")});
    m_placement->addItems({tr("Out of place"), tr("In place"), tr("Both placements")});
    auto* row = new QHBoxLayout;
    using Chooser = std::tuple<QComboBox*, const char*, QString>;
    for (const auto& [box, name, label] : {Chooser{m_metric, "plotMetric", tr("Metric")},
                                           {m_view, "plotView", tr("View")},
                                           {m_placement, "plotPlacement", tr("Placement")}}) {
        box->setObjectName(name);
        box->setAccessibleName(label);
        connect(box, &QComboBox::currentIndexChanged, this, &ResultsPane::redraw);
        row->addWidget(box);
    }
    QPushButton* fit = button(tr("Fit"), "plotFit");
    fit->setToolTip(tr("Show all of the plot again. Scroll to zoom, drag to move."));
    QPushButton* overlay = button(tr("Overlay a run…"), "overlay");
    connect(fit, &QPushButton::clicked, m_plot, &PlotWidget::fit);
    connect(overlay, &QPushButton::clicked, this, &ResultsPane::overlayWanted);
    connect(m_clear, &QPushButton::clicked, this, &ResultsPane::clearOverlays);
    row->addWidget(fit);
    row->addStretch();
    row->addWidget(m_clear);
    row->addWidget(overlay);
    return row;
}

void ResultsPane::addOverlay(RunState run)
{
    if (run.folder != m_document.state().folder &&
        std::ranges::find(m_overlays, run.folder, &RunState::folder) == m_overlays.end())
        m_overlays.push_back(std::move(run));
    refresh();
}

void ResultsPane::clearOverlays()
{
    m_overlays.clear();
    refresh();
}

PlotData ResultsPane::plotFor(const PlotRequest& request)
{
    const RunState& run = m_document.state();
    std::vector<const RunState*> overlays;
    for (const RunState& overlay : m_overlays)
        overlays.push_back(&overlay);
    const auto isBaseline = [&](const RunState& overlay) { return isBaselineOf(overlay, run); };
    if (!m_baseline.rows.empty() && request.view <= PlotView::Spread && std::ranges::none_of(m_overlays, isBaseline))
        overlays.push_back(&m_baseline);
    PlotData plot = PlotMaker::make(run, overlays, request);
    if (plot.metric == Metric::Bus && request.view <= PlotView::Spread && !run.rows.empty())
        plot.stripes = m_stripes ? *m_stripes : m_stripes.emplace(expectedStripes(run));
    return plot;
}

void ResultsPane::redraw()
{
    m_plot->setData(
        plotFor({static_cast<Metric>(m_metric->currentIndex()), static_cast<PlotView>(m_view->currentIndex()),
                 static_cast<Placement>(m_placement->currentIndex()), m_model->rowAt(m_table->currentIndex().row()),
                 m_document.selection()}));
    m_note->setText(m_plot->plotted().note);
    m_note->setVisible(!m_note->text().isEmpty());
    m_clear->setVisible(!m_overlays.empty());
    fillTable();
}

void ResultsPane::fillTable()
{
    const PlotData& plot = m_plot->plotted();
    ResultsModel::Scope scope{
        static_cast<Placement>(m_placement->currentIndex()), plot.metric, {}, m_document.selection().span};
    std::map<std::size_t, ResultsModel::Overlay> overlays;
    for (const PlotSeries& series : plot.series) {
        if (series.run == 0 && m_plot->hides(series.name))
            scope.hiddenTests << series.test;
        if (series.run == 0 || m_plot->hides(series.name) || plot.view > PlotView::Spread)
            continue;
        const Started& other = (series.run <= m_overlays.size() ? m_overlays[series.run - 1] : m_baseline).start;
        overlays[series.run].name =
            qs(other.name.empty() ? formatLocalTime(other.unixSeconds, "%m-%d %H:%M:%S") : excerpt(other.name, 16));
        for (const PlotPoint& point : series.points)
            if (std::isfinite(point.y))
                overlays[series.run].values[{series.test, static_cast<std::uint64_t>(point.x)}] = point.y;
    }
    for (auto& [run, overlay] : overlays)
        scope.overlays.push_back(std::move(overlay));
    const QScrollBar* bar = m_table->verticalScrollBar();
    const bool following = bar->value() == bar->maximum() && m_document.state().status == RunStatus::Running;
    m_model->update(scope);
    QHeaderView* header = m_table->horizontalHeader();
    for (int column = 0; column < m_model->columnCount({}); ++column) {
        m_table->setColumnHidden(column, !m_model->matters(column));
        if (column >= ResultsModel::FirstOverlay) // beside the bandwidth, where they are in sight
            header->moveSection(header->visualIndex(column),
                                ResultsModel::Algorithm + column - ResultsModel::FirstOverlay);
    }
    m_table->resizeColumnsToContents();
    for (int column = 0; column < m_model->columnCount({}); ++column)
        m_table->setColumnWidth(column, m_table->columnWidth(column) + fontMetrics().averageCharWidth());
    if (following)
        m_table->scrollToBottom();
}

} // namespace ringside
