#include "app/gui/run/overview_pane.h"

#include "app/gui/run/picture_pane.h"
#include "app/gui/widgets/qt_support.h"

#include <QtWidgets>

namespace ringside {

OverviewPane::OverviewPane(RunDocument& document, PlotWidget* curve)
    : m_document(document),
      m_measure(new QComboBox),
      m_map(pictureOfRun(
          document, [this](const RunState&, double width) { return drawMap(width); }, "map",
          tr("Hosts by GPUs and ports"))),
      m_pictures(new QStackedWidget),
      m_findings(new FindingsPane(document))
{
    m_measure->setObjectName("mapMeasure");
    m_measure->setAccessibleName(tr("Colour the map by"));
    m_measure->setToolTip(m_measure->accessibleName());
    m_measure->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    auto* record = new DetailsPane(document, [](const RunState& run) { return recordSheets(run, 200); });
    record->setObjectName("record");
    auto* tables = new DetailsPane(document, sheetsOfTests);
    tables->setObjectName("overviewTables");
    for (QWidget* picture : std::initializer_list<QWidget*>{
             curve,
             new PicturePane(document, {drawCalls, [](const RunState& run) { return std::vector{chainSheet(run)}; },
                                        "calls", "chain", tr("Ranks by collectives")}),
             new PicturePane(document, {drawLadder, ladderSheets, "ladderBars", "layers", tr("Ladder")}),
             pictureOfRun(document, drawRails, "overviewRails", tr("Hosts by rails")),
             pictureOfRun(document, drawHeatMap, "overviewHeat", tr("Heat map")), record, tables})
        m_pictures->addWidget(picture);

    auto* left = new QWidget;
    left->setBackgroundRole(QPalette::Base);
    left->setAutoFillBackground(true);
    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 4, 8, 0);
    controls->addWidget(m_measure);
    controls->addStretch();
    auto* layout = new QVBoxLayout(left);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(controls);
    layout->addWidget(m_map, 1000);
    layout->addWidget(m_pictures, 1);
    addWidget(left);
    addWidget(m_findings);
    setChildrenCollapsible(false);
    setStretchFactor(0, 1);
    setSizes({660, 360});

    connect(m_measure, &QComboBox::activated, this, [this](int index) {
        m_chosen = m_measures.at(static_cast<std::size_t>(index));
        m_map->refresh();
    });
    connect(m_map, &DrawingView::redrawn, this, &OverviewPane::fitMap, Qt::QueuedConnection);
    connect(&document, &RunDocument::replaced, this, [this] { m_chosen.reset(); });
    for (const auto signal : {&RunDocument::changed, &RunDocument::replaced, &RunDocument::selectionChanged})
        connect(&document, signal, this, &OverviewPane::arrange);
}

Drawing OverviewPane::drawMap(double width)
{
    const RunState& run = m_document.state();
    if (const std::vector<MapMeasure> measures = measuresOf(run); std::exchange(m_measures, measures) != measures) {
        m_measure->clear();
        for (const MapMeasure measure : measures)
            m_measure->addItem(tr("Colour by: %1").arg(translated(titleOfMeasure(measure))));
        m_measure->setVisible(measures.size() > 1);
    }
    const auto shown =
        m_chosen && has(m_measures, *m_chosen) ? std::ranges::find(m_measures, *m_chosen) : m_measures.begin();
    m_measure->setCurrentIndex(static_cast<int>(shown - m_measures.begin()));
    return drawClusterMap(run, mapCluster(run, *shown, m_document.selection().span), m_document.selection(), width);
}

OverviewPane::Picture OverviewPane::mainPicture() const
{
    constexpr std::size_t fewHosts = 32; // of more, the map says the same in less room
    const RunState& run = m_document.state();
    if (run.traced)
        return Waits;
    if (run.start.kind == run_kind::ladder)
        return Ladder;
    if (run.start.kind == run_kind::accept || run.backend == "gpu")
        return Record;
    if (run.start.kind == run_kind::isolate && (run.railTest || !run.groups.empty()))
        return run.hosts.size() > fewHosts ? None : run.groups.empty() ? Rails : Heat;
    if (run.start.kind != run_kind::test && run.start.kind != run_kind::imported)
        return Tables;
    return run.replayed || run.autopsy                             ? Tables
           : !run.rows.empty() || run.status == RunStatus::Running ? Curve
           : run.checks.empty()                                    ? None
                                                                   : Tables;
}

void OverviewPane::arrange()
{
    const Picture picture = mainPicture();
    m_pictures->setCurrentIndex(picture);
    if (m_pictures->isHidden() != (picture == None)) {
        m_pictures->setVisible(picture != None);
        fitMap();
    }
    m_findings->setVisible(!m_document.state().findings.empty() || !m_document.selection().host.empty());
}

// The map takes what it needs, up to half.
void OverviewPane::fitMap()
{
    const int needed = m_map->drawing().empty() ? 1 : m_map->widget()->minimumHeight();
    m_map->setMaximumHeight(m_pictures->isHidden() ? QWIDGETSIZE_MAX : std::min(needed, height() / 2));
}

} // namespace ringside
