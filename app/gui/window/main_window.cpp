#include "app/gui/window/main_window.h"

#include "app/gui/history/export_dialog.h"
#include "app/gui/widgets/background.h"
#include "app/gui/widgets/notification.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/trust.h"

#include "app/gui/policy/opening.h"
#include "core/analyse/experiments.h"
#include "core/tasks/accept_again.h"
#include <QRegularExpression>
#include <QtWidgets>

namespace ringside {
namespace {

constexpr int messageMs = 8000;
constexpr int layoutVersion = 2; // the first had docks for the hosts and the log

} // namespace

MainWindow::MainWindow(Library library)
    : m_library(std::move(library)),
      m_settings(qs((m_library.configFolder() / "window.ini").string()), QSettings::IniFormat),
      m_setup(new SetupPane(m_library)),
      m_history(new HistoryPane(m_library.runsFolder())),
      m_hosts(new HostsPane),

      m_log(new LogPane(m_document)),
      m_view(new RunView(m_document, m_hosts, m_log)),
      m_profile(m_library, *m_setup, this),
      m_tasks(m_library, this)
{
    setWindowIcon(icon("ringside"));
    setAcceptDrops(true);
    setCentralWidget(m_view);
    makeDocks();
    makeFileMenu();
    makeTestMenu();
    makeViewMenu();
    makeHelpMenu();
    makeToolBar();
    connectPanes();
    connectAdvice();
    reserveShortcuts(this, {command("export")->shortcut(), command("check")->shortcut()});
    statusBar();

    resize(QSize(1366, 768).boundedTo(screen()->availableSize().expandedTo({1000, 640})));
    resetLayout();
    restoreGeometry(m_settings.value("window/geometry").toByteArray());
    restoreState(m_settings.value("window/state").toByteArray(), layoutVersion);
    m_view->results().splitter().restoreState(m_settings.value("window/results").toByteArray());
    m_profile.recall(m_settings);
    showFormHosts();
    updateCommands();
    m_setup->focusHosts();
}

// The panes refer to members, which would otherwise be destroyed before them.
MainWindow::~MainWindow()
{
    m_tasks.disconnect(this);
    delete m_view;
}

void MainWindow::connectPanes()
{
    connect(&m_profile, &ProfileDocument::changed, this, &MainWindow::onProfileChanged);
    connect(m_setup, &SetupPane::hostsEditWanted, this, &MainWindow::editHosts);
    connect(m_setup, &SetupPane::clusterWanted, this, &MainWindow::pickCluster);
    connect(m_setup, &SetupPane::copyWanted, this, [this] { copyCommand(false); });
    connect(m_setup, &SetupPane::networkWanted, this, &MainWindow::pickNetwork);
    connect(m_setup, &SetupPane::variablesWanted, this, &MainWindow::editVariables);

    connect(&m_tasks, &TaskRunner::busyChanged, this, &MainWindow::updateCommands);
    connect(&m_tasks, &TaskRunner::runEnded, this, &MainWindow::onRunEnded);
    connect(&m_tasks, &TaskRunner::jobsListed, this, &MainWindow::askWhichJob);
    connect(&m_tasks, &TaskRunner::failed, this,
            [this](const Error& error) { showProblem(this, tr("Ringside"), error); });
    connect(&m_tasks, &TaskRunner::imported, this, [this](const Path& folder) {
        openRun(folder);
        m_history->reload();
        statusBar()->clearMessage();
    });
    connect(&m_tasks, &TaskRunner::probed, this, [this](const std::vector<HostState>& hosts) {
        learnHosts(hosts);
        showFormHosts();
    });

    connect(&m_document, &RunDocument::changed, this, &MainWindow::updateCommands);
    connect(&m_document, &RunDocument::hostsChanged, this, [this] {
        m_hosts->showHosts(shownRun().hosts.size(), [this] { return shownRun().hosts; });
        if (shownRun().folder == m_liveRun && shownRun().status != RunStatus::Running)
            learnHosts(shownRun().hosts);
    });
    connect(m_hosts, &HostsPane::hostChosen, this, [this](const QString& host) {
        if (host.isEmpty() || has(shownRun().start.hosts, host.toStdString()))
            m_document.selectPlace({host.toStdString()});
    });
    connect(&m_document, &RunDocument::selectionChanged, this, [this] { m_hosts->mark(m_document.selection().host); });
    connect(&m_view->verdict(), &VerdictBar::nextStepWanted, this, &MainWindow::takeNextStep);
    connect(&m_view->findings(), &FindingsPane::evidenceChosen, this,
            [this](const std::string& file, std::uint64_t line) {
                m_view->showView("log");
                m_log->showLine(file, line);
            });
    connect(m_view, &RunView::actionWanted, this, [this](const QString& name) { command(name)->trigger(); });
    connect(&m_view->results(), &ResultsPane::overlayWanted, this, [this] {
        raise(m_history);
        m_history->focusSearch();
        tell(tr("Select runs in the history and press Overlay."));
    });

    connect(m_history, &HistoryPane::openWanted, this, &MainWindow::openRun);
    connect(m_history, &HistoryPane::rerunWanted, this, &MainWindow::rerun);
    connect(m_history, &HistoryPane::exportWanted, this,
            [this](const std::vector<Path>& folders) { exportRuns(loadRuns(folders)); });
    connect(m_history, &HistoryPane::overlayWanted, this, [this](const std::vector<Path>& folders) {
        if (!m_document.isOpen())
            openRun(folders.front());
        statusBar()->clearMessage();
        for (RunState& run : loadRuns(folders))
            m_view->results().addOverlay(std::move(run));
        m_view->showView("curves");
    });
    connect(m_history, &HistoryPane::renamed, this, [this](const Path& folder, const std::string& name) {
        if (folder == shownRun().folder)
            m_document.rename(name);
    });
    connect(m_history, &HistoryPane::deleted, this, [this](const Path& folder) {
        if (folder == shownRun().folder)
            m_document.close();
    });
}

Job MainWindow::draftJob() const
{
    Job job{m_setup->lenientProfile(), {}};
    job.profile.hosts = m_setup->shownHosts();
    for (const std::string& name : job.profile.presets)
        job.presets.push_back(m_library.preset(name).valueOr({name}));
    return job.profile.hostFile.empty() ? job : m_profile.job().valueOr(job);
}

void MainWindow::showFormHosts()
{
    m_hosts->showHosts(m_setup->shownHosts().size(), [this] { return formHosts(); });
}

void MainWindow::learnHosts(const std::vector<HostState>& hosts)
{
    for (const HostState& host : hosts)
        m_knownHosts[host.name] = host;
    m_setup->setKnownHosts(hosts);
}

void MainWindow::onProfileChanged()
{
    setWindowTitle(tr("%1[*] - Ringside").arg(m_profile.title()));
    setWindowModified(m_profile.modified());
    // The table shows an open run's hosts until other hosts are typed.
    if (std::exchange(m_listedHosts, m_setup->shownHosts()) != m_setup->shownHosts() || !m_document.isOpen())
        showFormHosts();
    updateCommands();
}

void MainWindow::onRunEnded(RunStatus status, const Phrase& verdict, double seconds)
{
    m_history->reload();
    if (shownRun().folder != m_liveRun)
        statusBar()->showMessage(translated(verdict));
    if (deservesNotification(status, seconds, isActiveWindow()))
        notifyDesktop(this, tr("The run has ended: %1").arg(translated(status)), translated(verdict));
}

void MainWindow::updateCommands()
{
    const bool busy = m_tasks.busy();
    const RunState& run = shownRun();
    const bool ended = m_document.isOpen() && run.status != RunStatus::Running;
    const auto enable = [&](const QString& name, bool possible, const QString& whyNot) {
        QAction* action = command(name);
        const QString keys = action->shortcut().toString(QKeySequence::NativeText);
        action->setEnabled(possible);
        action->setToolTip(!possible ? whyNot : action->text().remove('&') + (keys.isEmpty() ? "" : " (" + keys + ")"));
    };
    const QString wait = tr("Wait for the current task to end, or stop it.");
    for (const TaskKind task : allOf<TaskKind>())
        enable(qs(nameOf(task)), !busy, wait);
    for (const char* name : {"beside", "probe", "openLog", "watch"})
        enable(name, !busy, wait);
    enable("stop", busy, tr("Nothing is running"));
    enable("nextStep", !busy && m_view->verdict().nextStep() != NextStep::None,
           busy ? wait : tr("This needs a run that has ended"));
    enable("replay", !busy && ended && (run.start.kind == run_kind::imported || run.attached),
           busy ? wait : tr("This needs a job's dumps or log, or a look at it"));
    enable("resume", !busy && ended && planResumption(run),
           busy ? wait : tr("This needs an acceptance that was interrupted"));
    enable("retest", !busy && run.start.kind == run_kind::accept && run.judged,
           busy ? wait : tr("This needs an acceptance that has ended"));
    enable("confirm", !busy && ended && chooseExperiments(run, {}), busy ? wait : tr("This needs a test that failed"));
    for (const char* name : {"export", "exportPlot", "showFolder", "pin", "compare"})
        enable(name, m_document.isOpen(), tr("Run a test or open a log first"));
    if (!busy && m_closing)
        close();
}

std::optional<Job> MainWindow::currentJob(const QString& purpose)
{
    const auto job = m_profile.job();
    const Path base = m_profile.path().parent_path();
    const bool own = m_profile.path().empty() || base == m_library.folderOf(DocumentKind::Profiles);
    if (job)
        return mayRun(selfContained(*job),
                      own ? Profile()
                          : m_library.resolve(m_profile.saved(), base).valueOr({m_profile.saved(), {}}).profile,
                      base)
                   ? std::optional(*job)
                   : std::nullopt;
    raise(m_setup);
    showProblem(this, purpose, job.error());
    return std::nullopt;
}

bool MainWindow::mayRun(const Profile& profile, const Profile& fromFile, const Path& base)
{
    const Strings commands = commandsToAskAbout(m_library, profile, fromFile, base);
    if (!commands.empty() &&
        !confirm(this, tr("This profile runs commands, here or on the hosts:\n\n%1").arg(qs(commands).join("\n\n")),
                 tr("Run them")))
        return false;
    approveCommands(m_library, profile, base);
    return true;
}

void MainWindow::tell(const QString& message)
{
    statusBar()->showMessage(message, messageMs);
}

void MainWindow::start(const Job& job)
{
    follow(m_tasks.run(Work(job)));
}

void MainWindow::startTask(TaskKind task)
{
    if (auto job =
            currentJob(qs(lookUp(taskOf(task).menuText)).section(QRegularExpression("[(…]"), 0, 0).remove('&'))) {
        job->profile.task = task == TaskKind::Run ? job->profile.task : task;
        start(*job);
    }
}

void MainWindow::follow(const Result<Path>& folder)
{
    if (!folder)
        return showProblem(this, tr("Run"), folder.error());
    m_liveRun = absolutePath(*folder);
    openRun(*folder);
    m_history->reload();
}

void MainWindow::rerun(const Path& folder)
{
    const auto job = [&]() -> Result<Job> {
        if (!pathExists(folder / profileFileName))
            return fail("An imported log has no profile to run again.");
        return m_library.resolve(RS_TRY(loadProfile(folder / profileFileName)));
    }();
    if (!job)
        showProblem(this, tr("Run again"), job.error());
    else if (mayRun(job->profile, job->profile, {}))
        start(*job);
}

void MainWindow::probe()
{
    if (const auto job = m_tasks.busy() ? std::nullopt : currentJob(tr("Probe"))) {
        m_view->showView("hosts");
        m_tasks.probe(*job);
    }
}

void MainWindow::openRun(const Path& folder)
{
    if (const Status opened = m_document.open(folder); !opened)
        showProblem(this, tr("Open run"), opened.error());
}

void MainWindow::importLogs(const QStringList& paths, const QString& name, std::shared_ptr<void> keepAlive)
{
    if (m_tasks.busy())
        return showProblem(this, tr("Open log"), fail("Wait for the current task to end, or stop it."));
    Strings files;
    for (const QString& path : paths)
        files.push_back(path.toStdString());
    tell(tr("Reading the log…"));
    m_tasks.import(files, name.toStdString(), std::move(keepAlive));
}

void MainWindow::openPaths(const QStringList& paths)
{
    std::vector<Path> files;
    for (const QString& path : paths)
        files.emplace_back(path.toStdString());
    if (files.empty())
        return;
    const auto [kind, hosts, notes] = classifyPaths(files);
    if (kind == Opening::Kind::Command)
        m_profile.importCommand(qs(readTextFile(files.front()).valueOr("")));
    else if (kind == Opening::Kind::Run)
        openRun(files.front());
    else if (kind == Opening::Kind::Profile)
        m_profile.open(files.front());
    else if (kind == Opening::Kind::HostList)
        m_setup->setHosts(hosts);
    else
        importLogs(paths);
    showNotes(this, tr("Add hosts"), notes);
}

void MainWindow::openText(const QString& text)
{
    const std::string bytes = text.toStdString();
    if (trim(bytes).empty())
        return;
    if (const auto [kind, hosts, notes] = classifyText(bytes); kind == Opening::Kind::Command) {
        m_profile.importCommand(text);
    } else if (kind == Opening::Kind::HostList) {
        m_setup->setHosts(hosts);
        showNotes(this, tr("Add hosts"), notes);
    } else {
        const auto folder = std::make_shared<QTemporaryDir>();
        const QString path = folder->filePath("pasted.log");
        const Status written = writeFileAtomically(path.toStdString(), bytes);
        written ? importLogs({path}, tr("Pasted log"), folder) : showProblem(this, tr("Open log"), written.error());
    }
}

std::vector<RunState> MainWindow::loadRuns(const std::vector<Path>& folders)
{
    const auto runs = inBackground([&]() -> Result<std::vector<RunState>> {
        std::vector<RunState> loaded;
        for (const Path& folder : folders)
            loaded.push_back(RS_TRY(loadRun(folder)));
        return loaded;
    });
    if (!runs)
        showProblem(this, tr("Open run"), runs.error());
    return runs.valueOr({});
}

void MainWindow::exportRuns(std::vector<RunState> runs)
{
    if (runs.empty())
        return;
    ExportDialog dialog(std::move(runs), this);
    if (dialog.exec() == QDialog::Accepted)
        tell(tr("Exported to %1").arg(dialog.writtenPath()));
}

void MainWindow::exportPlot()
{
    const QString path =
        askWhereToSave(this, tr("Export the plot"), shownRun(), {{"png", tr("PNG image")}, {"pdf", tr("PDF")}});
    if (path.isEmpty())
        return;
    if (m_view->showView("curves") && m_view->results().plot().save(path) && QFileInfo(path).size() > 0)
        tell(tr("Exported to %1").arg(path));
    else
        showProblem(this, tr("Export the plot"), fail("cannot write %1", path.toStdString()));
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    event->ignore();
    if (!m_closing && (!m_profile.mayClose() ||
                       (m_tasks.busy() && !confirm(this, tr("A test is still running. What it has measured is kept."),
                                                   tr("Stop and quit")))))
        return;
    m_closing = m_tasks.busy(); // updateCommands closes the window once the agents are gone
    if (m_closing)
        return m_tasks.stop();
    m_settings.setValue("window/geometry", saveGeometry());
    m_settings.setValue("window/state", saveState(layoutVersion));
    m_settings.setValue("window/results", m_view->results().splitter().saveState());
    m_profile.remember(m_settings);
    m_settings.sync();
    QFile::setPermissions(m_settings.fileName(),
                          QFile::ReadOwner | QFile::WriteOwner); // a draft's variables may be secret
    event->accept();
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    QStringList paths;
    for (const QUrl& url : event->mimeData()->urls())
        if (url.isLocalFile())
            paths << url.toLocalFile();
    // Later, so that a question does not hold up the program that the drop came from.
    QTimer::singleShot(0, this, [this, paths, text = event->mimeData()->text()] {
        paths.isEmpty() ? openText(text) : openPaths(paths);
    });
    event->acceptProposedAction();
}

} // namespace ringside
