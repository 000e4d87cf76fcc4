#include "app/gui/run/run_view.h"

#include "app/gui/run/telemetry_pane.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/report/sheets.h"

#include <QtWidgets>

namespace ringside {
namespace {

QLabel* heading(const QString& text, double scale)
{
    QLabel* label = plainLabel(text);
    QFont font = label->font();
    font.setPointSizeF(font.pointSizeF() * scale);
    font.setBold(true);
    label->setFont(font);
    return label;
}

} // namespace

RunView::RunView(const RunDocument& document)
    : m_document(document),
      m_results(new ResultsPane(document)),
      m_findings(new FindingsPane(document)),
      m_details(new DetailsPane(document, sheetsOfTests)),
      m_heat(new HeatPane(document)),
      m_hang(new PicturePane(document, {drawCalls, [](const RunState& run) { return std::vector{chainSheet(run)}; },
                                        "calls", "chain", tr("Ranks by collectives")})),
      m_rails(new PicturePane(document, {drawRails, railSheets, "rails", "railTables", tr("Hosts by rails")})),
      m_ladder(new PicturePane(document, {drawLadder, ladderSheets, "ladderBars", "layers", tr("Ladder"), 48})),
      m_record(new DetailsPane(document, [](const RunState& run) { return recordSheets(run, 200); })),
      m_topology(
          new DrawingView([this](double width) { return drawTopology(m_document.state(), width); },
                          tr("The topology comes from NCCL's INFO log, and this run has none that names its ranks."))),
      m_timeline(
          new DrawingView([this](double width) { return drawTimeline(m_document.state(), width); },
                          tr("No rank has reported its start-up. In a log, that takes NCCL 2.22 or later at INFO."))),
      m_tabs(new QTabWidget),
      m_symbol(new QLabel),
      m_verdict(heading({}, 1.15)),
      m_setup(plainLabel()),
      m_lateness(plainLabel()),
      m_progress(new QProgressBar)
{
    m_topology->setObjectName("topology");
    m_timeline->setObjectName("timeline");
    m_tabs->setObjectName("runTabs");
    m_tabs->setDocumentMode(true);
    m_tabs->addTab(m_results, tr("Results"));
    m_tabs->addTab(m_findings, tr("Findings"));
    m_tabs->addTab(m_details, tr("Details"));
    m_tabs->addTab(m_topology, tr("Topology"));
    m_tabs->addTab(makeTimeline(), tr("Start-up"));
    m_tabs->addTab(new TelemetryPane(document), tr("Telemetry"));
    m_tabs->addTab(m_heat, tr("Heat map"));
    m_tabs->addTab(m_hang, tr("Waits"));
    m_tabs->addTab(m_rails, tr("Rails"));
    m_tabs->addTab(m_ladder, tr("Ladder"));
    m_tabs->addTab(m_record, tr("Record"));
    m_record->setObjectName("record");
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    layout->addLayout(makeBanner());
    layout->addWidget(m_tabs, 1);
    addWidget(makeWelcome());
    addWidget(page);

    connect(&document, &RunDocument::changed, this, &RunView::chooseTab);
    connect(&document, &RunDocument::replaced, this, [this] {
        m_concluded = m_opened = false;
        if (has(std::initializer_list<QWidget*>{m_findings, m_details, m_heat, m_hang, m_rails, m_ladder, m_record},
                m_tabs->currentWidget()))
            m_tabs->setCurrentWidget(m_results);
    });
    for (const auto signal : {&RunDocument::changed, &RunDocument::replaced})
        connect(&document, signal, this, &RunView::showState);
    for (const auto signal : {&RunDocument::analysisChanged, &RunDocument::replaced})
        connect(&document, signal, this, [this] {
            m_topology->refresh();
            m_timeline->refresh();
            m_lateness->setText(translated(describeLateness(m_document.state())));
        });
}

// The findings come forward by themselves when they matter more than the curve.
void RunView::chooseTab()
{
    const RunState& run = m_document.state();
    const auto notable =
        std::ranges::count_if(run.findings, [](const Finding& finding) { return finding.severity != Severity::Info; });
    m_tabs->setTabText(1, notable == 0 ? tr("Findings") : tr("Findings (%1)").arg(notable));
    m_tabs->setTabIcon(1, notable == 0             ? QIcon()
                          : hasError(run.findings) ? icon("failed", Tone::Alarm)
                                                   : icon("warning", Tone::Warning));
    const bool tabular = run.start.kind != run_kind::test && run.start.kind != run_kind::imported;
    const bool mapped = run.start.kind == run_kind::isolate || run.start.kind == run_kind::accept;
    const bool ofPorts =
        mapped && (run.backend.empty() ? run.profile().ranks.backend == BackendKind::Rdma : run.backend == "rdma");
    const bool ladder = run.start.kind == run_kind::ladder;
    m_tabs->setTabVisible(m_tabs->indexOf(m_heat), mapped && !ofPorts);
    m_tabs->setTabVisible(m_tabs->indexOf(m_rails), ofPorts || run.railTest);
    m_tabs->setTabVisible(m_tabs->indexOf(m_ladder), ladder);
    const bool recorded = run.start.kind == run_kind::accept || run.backend == "gpu";
    if (recorded && !m_tabs->isTabVisible(m_tabs->indexOf(m_record)))
        m_opened = false; // a GPU test shows only once it is planned
    m_tabs->setTabVisible(m_tabs->indexOf(m_record), recorded);
    m_tabs->setTabVisible(m_tabs->indexOf(m_hang), run.traced.has_value());
    if (!std::exchange(m_opened, true) && (tabular || recorded || run.comparison))
        m_tabs->setCurrentWidget(recorded  ? m_record
                                 : ladder  ? m_ladder
                                 : ofPorts ? m_rails
                                 : mapped  ? static_cast<QWidget*>(m_heat)
                                           : m_details);
    if (run.status == RunStatus::Passed && run.replayed && !m_concluded)
        m_tabs->setCurrentWidget(m_details);
    if (run.status != RunStatus::Running && !std::exchange(m_concluded, true) && !run.findings.empty() &&
        run.groups.empty() && run.figures.empty() && !(ofPorts && run.railTest) && !(ladder && !run.layers.empty()) &&
        (hasError(run.findings) || !run.findings.front().remedy.empty() || (run.rows.empty() && !tabular)))
        m_tabs->setCurrentWidget(m_findings);
}

void RunView::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showState();
    QStackedWidget::changeEvent(event);
}

void RunView::showTab(int index)
{
    m_tabs->setCurrentIndex(index);
    m_tabs->currentWidget()->setFocus();
}

QWidget* RunView::makeWelcome()
{
    auto* page = new QWidget;
    page->setObjectName("welcome");
    page->setBackgroundRole(QPalette::Base);
    page->setAutoFillBackground(true);
    auto* grid = new QGridLayout(page);
    grid->setHorizontalSpacing(14);
    grid->setVerticalSpacing(10);
    grid->addWidget(heading(tr("Test a cluster, or explain a log"), 1.6), 1, 1, 1, 2);
    using Step = std::tuple<QString, const char*, QString>;
    int row = 2;
    for (const auto& [label, action, text] :
         {Step{tr("Run the test"), "run",
               tr("Type hosts on the left, or leave the box empty to test this machine. SSH access is all it needs. "
                  "Without a GPU it measures TCP.")},
          {tr("Open a log…"), "openLog",
           tr("Have a job that failed or hung? Drop or paste its NCCL_DEBUG output here to get the cause and the "
              "host.")},
          {tr("Import a command…"), "importCommand",
           tr("Turn the mpirun or srun line that you use for nccl-tests into a profile.")}}) {
        QPushButton* start = button(label, "welcomeStep");
        start->setMinimumHeight(fontMetrics().height() * 2);
        connect(start, &QPushButton::clicked, this, [this, name = QString(action)] { emit actionWanted(name); });
        grid->addWidget(start, row, 1);
        grid->addWidget(plainLabel(text), row++, 2);
    }
    for (const auto& [column, stretch] : {std::pair(0, 1), {2, 4}, {3, 1}})
        grid->setColumnStretch(column, stretch);
    grid->setRowStretch(0, 2);
    grid->setRowStretch(row, 3);
    return page;
}

QLayout* RunView::makeBanner()
{
    m_verdict->setObjectName("verdict");
    m_setup->setObjectName("setup");
    setTone(m_setup, Tone::Faint);
    m_progress->setObjectName("progress");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setFixedWidth(fontMetrics().averageCharWidth() * 30);
    auto* banner = new QGridLayout;
    banner->setContentsMargins(8, 6, 8, 6);
    banner->setHorizontalSpacing(8);
    banner->addWidget(m_symbol, 0, 0, 2, 1);
    banner->addWidget(m_verdict, 0, 1);
    banner->addWidget(m_setup, 1, 1);
    banner->addWidget(m_progress, 0, 2, 2, 1);
    banner->setColumnStretch(1, 1);
    return banner;
}

QWidget* RunView::makeTimeline()
{
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->setSpacing(0);
    m_lateness->setMargin(6);
    layout->addWidget(m_lateness);
    layout->addWidget(m_timeline, 1);
    return page;
}

void RunView::showState()
{
    const RunState& run = m_document.state();
    setCurrentIndex(m_document.isOpen() ? 1 : 0);
    const bool running = run.status == RunStatus::Running;
    QString verdict = translated(verdictOf(run));
    if (const Phrase search = describeActivity(run); running && !search.empty())
        verdict = translated(search);
    else if (running && !run.rows.empty())
        verdict =
            tr("Measuring %1 at %2").arg(qs(run.rows.back().collective), qs(formatBytes(run.rows.back().sizeBytes)));
    else if (const auto phase = run.slowestPhase(); running && phase)
        verdict = tr("Running: %1").arg(translated(wordFor(*phase)));
    else if (running)
        verdict = run.hosts.empty() ? tr("Opening")
                                    : tr("Reaching the hosts: %1 of %2 ready")
                                          .arg(std::ranges::count(run.hosts, HostStage::Ready, &HostState::stage))
                                          .arg(run.hosts.size());
    m_verdict->setText(verdict);
    setTone(m_verdict, passedInDoubt(run) ? Tone::Warning : toneOf(run.status));
    m_symbol->setPixmap((passedInDoubt(run) ? icon("warning", Tone::Warning) : iconOf(run.status))
                            .pixmap(QSize(26, 26), devicePixelRatioF()));

    QStringList facts{qs(excerpt(run.start.name)), translated(describeSetup(run)),
                      run.start.unixSeconds != 0 && run.start.kind != run_kind::imported
                          ? qs(formatLocalTime(run.start.unixSeconds, "%Y-%m-%d %H:%M"))
                          : QString(),
                      running || run.start.kind == run_kind::imported ? QString() : qs(formatDuration(run.seconds))};
    facts.removeAll(QString());
    m_setup->setText(facts.join("  ·  "));

    m_progress->setVisible(running);
    m_progress->setRange(0, run.secondsLeft ? 1000 : 0);
    if (run.secondsLeft) {
        m_progress->setValue(static_cast<int>(1000 * run.seconds / std::max(run.seconds + *run.secondsLeft, 1e-3)));
        m_progress->setFormat(tr("about %1 left").arg(qs(formatDuration(*run.secondsLeft))));
    }
}

} // namespace ringside
