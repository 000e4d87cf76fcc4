#include "app/gui/run/run_view.h"

#include "app/gui/run/picture_pane.h"
#include "app/gui/run/welcome_pane.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"

#include <QtWidgets>

namespace ringside {

RunView::RunView(RunDocument& document, QWidget* hosts, QWidget* log)
    : m_document(document),
      m_verdict(new VerdictBar(document)),
      m_results(new ResultsPane(document)),
      m_overview(new OverviewPane(document, m_results->smallPlot())),
      m_heat(new HeatPane(document)),
      m_tabs(new QTabWidget)
{
    using Run = const RunState&;
    auto* welcome = new WelcomePane;
    const auto ofSelection = [&document](Drawing (*draw)(Run, const Selection&, double)) {
        return [&document, draw](Run run, double width) { return draw(run, document.selection(), width); };
    };
    m_views = {
        {"start", tr("Start"), welcome, [](Run run) { return run.folder.empty(); }},
        {"overview", tr("Overview"), m_overview, [](Run run) { return !run.folder.empty(); }},
        {"curves", tr("Curves"), m_results, [](Run run) { return !run.rows.empty(); }},
        {"paths", tr("Rails"),
         new PicturePane(document, {drawRails, railSheets, "rails", "railTables", tr("Hosts by rails")}),
         [](Run run) { return run.railTest.has_value(); }},
        {"paths", tr("Pairs"), m_heat, [](Run run) { return !run.groups.empty(); }},
        {"node", tr("Node"),
         pictureOfRun(document, ofSelection(drawNode), "node", tr("The host's devices and links"),
                      tr("This host was not reached, so its devices are unknown.")),
         [](Run run) {
             return std::ranges::any_of(run.hosts, [](const HostState& host) { return host.facts.has_value(); }) &&
                    run.start.kind != run_kind::imported;
         }},
        {"timeline", tr("Timeline"),
         pictureOfRun(document, ofSelection(drawTimeline), "timeline", tr("Timeline"),
                      tr("Nothing was read on this host.")),
         [](Run run) { return run.start.kind != run_kind::imported && !(run.meters.empty() && run.rows.empty()); }},
        {"details", tr("Details"), new DetailsPane(document, sheetsOfTests),
         [](Run run) { return !run.folder.empty(); }},
        {"rings", tr("Rings"), pictureOfRun(document, drawTopology, "topology", tr("Rings")),
         [](Run run) { return !run.topology.ranks.empty(); }},
        {"rings", tr("Start-up"), makeStartUp(),
         [](Run run) {
             return (!run.ranks.empty() && !run.ranks.front().phases.empty()) ||
                    (!run.topology.ranks.empty() && !run.topology.ranks.front().initPhases.empty());
         }},
        {"hosts", tr("Hosts"), hosts, [](Run) { return true; }},
        {"log", tr("Log"), log, [](Run run) { return !run.logs.empty(); }}};
    m_tabs->setObjectName("runTabs");
    m_tabs->setDocumentMode(true);
    for (const View& view : m_views)
        m_tabs->addTab(view.widget, view.title);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addWidget(m_verdict);
    layout->addWidget(m_tabs, 1);

    connect(welcome, &WelcomePane::actionWanted, this, &RunView::actionWanted);
    connect(&findings(), &FindingsPane::measurementChosen, this,
            [this] { std::ignore = showView("paths") || showView("details"); });
    for (const auto signal : {&RunDocument::changed, &RunDocument::metersRead})
        connect(&document, signal, this, &RunView::showTabs);
    connect(&document, &RunDocument::logsGrew, this, &RunView::showTabs);
    connect(&document, &RunDocument::replaced, this, [this] {
        showTabs();
        m_tabs->setCurrentIndex(m_document.isOpen() ? 1 : 0);
    });
    showTabs();
}

QWidget* RunView::makeStartUp()
{
    auto* page = new QWidget;
    QLabel* lateness = plainLabel();
    DrawingView* picture = pictureOfRun(m_document, drawStartUp, "startUp", tr("Start-up"));
    connect(picture, &DrawingView::redrawn, this,
            [this, lateness] { lateness->setText(translated(describeLateness(m_document.state()))); });
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    lateness->setMargin(6);
    layout->addWidget(lateness);
    layout->addWidget(picture, 1);
    return page;
}

void RunView::showTabs()
{
    const RunState& run = m_document.state();
    for (int tab = 0; tab < m_tabs->count(); ++tab)
        if (const bool wanted = m_views[static_cast<std::size_t>(tab)].hasContent(run);
            wanted != m_tabs->isTabVisible(tab))
            m_tabs->setTabVisible(tab, wanted);
}

const char* RunView::currentView() const
{
    return m_views.at(static_cast<std::size_t>(m_tabs->currentIndex())).name;
}

// Of two with one name, each in turn.
bool RunView::showView(std::string_view name)
{
    for (int step = 1; step <= m_tabs->count(); ++step) {
        const int tab = ((name == currentView() ? m_tabs->currentIndex() : 0) + step) % m_tabs->count();
        if (m_views[static_cast<std::size_t>(tab)].name == name && m_tabs->isTabVisible(tab)) {
            m_tabs->setCurrentIndex(tab);
            QWidget* picture = m_tabs->currentWidget()->findChild<DrawingView*>();
            (picture != nullptr ? picture : m_tabs->currentWidget())->setFocus();
            return true;
        }
    }
    return false;
}

} // namespace ringside
