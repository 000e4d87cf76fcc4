#include "app/gui/window/main_window.h"

#include "app/gui/history/export_dialog.h"
#include "app/gui/setup/hosts_dialog.h"
#include "app/gui/setup/network_dialog.h"
#include "app/gui/setup/variables_dialog.h"
#include "app/gui/widgets/background.h"
#include "app/gui/widgets/notification.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/commands.h"
#include "core/config/trust.h"
#include "core/tools/mpirun_command.h"

#include "app/gui/policy/opening.h"
#include "app/gui/setup/cluster_dialog.h"
#include "core/analyse/experiments.h"
#include "core/tasks/accept_again.h"
#include <QRegularExpression>
#include <QtWidgets>

namespace ringside {
namespace {

constexpr int messageMs = 8000;

} // namespace

MainWindow::MainWindow(Library library)
    : m_library(std::move(library)),
      m_settings(qs((m_library.configFolder() / "window.ini").string()), QSettings::IniFormat),
      m_setup(new SetupPane(m_library)),
      m_history(new HistoryPane(m_library.runsFolder())),
      m_hosts(new HostsPane),

      m_log(new LogPane(m_document)),
      m_view(new RunView(m_document)),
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
    makeToolBar();
    connectPanes();
    connectAdvice();
    statusBar();

    resize(QSize(1366, 768).boundedTo(screen()->availableSize().expandedTo({1000, 640})));
    resetLayout();
    restoreGeometry(m_settings.value("window/geometry").toByteArray());
    restoreState(m_settings.value("window/state").toByteArray());
    m_view->results().splitter().restoreState(m_settings.value("window/results").toByteArray());
    m_profile.recall(m_settings);
    m_hosts->showHosts(formHosts());
    m_setup->focusHosts();
}

// The panes refer to members, which would otherwise be destroyed before them.
MainWindow::~MainWindow()
{
    m_tasks.disconnect(this);
    for (QWidget* pane : std::initializer_list<QWidget*>{m_view, m_log, m_hosts})
        delete pane;
}

void MainWindow::connectPanes()
{
    connect(&m_profile, &ProfileDocument::changed, this, &MainWindow::onProfileChanged);
    connect(m_setup, &SetupPane::hostsEditWanted, this, &MainWindow::editHosts);
    connect(m_setup, &SetupPane::clusterWanted, this, &MainWindow::pickCluster);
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
        m_hosts->showHosts(formHosts());
    });

    connect(&m_document, &RunDocument::changed, this, &MainWindow::updateCommands);
    connect(&m_document, &RunDocument::hostsChanged, this, [this] {
        m_hosts->showHosts(shownRun().hosts);
        if (shownRun().folder == m_liveRun)
            learnHosts(shownRun().hosts);
    });
    connect(m_hosts, &HostsPane::hostChosen, m_log, &LogPane::showHost);
    connect(&m_view->findings(), &FindingsPane::evidenceChosen, this,
            [this](const std::string& file, std::uint64_t line) {
                raise(m_log);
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
        m_view->showTab(0);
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
        m_hosts->showHosts(formHosts());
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
    for (const TaskKind task : allOf<TaskKind>())
        command(qs(nameOf(task)))->setEnabled(!busy);
    for (const char* name : {"beside", "probe", "openLog", "watch"})
        command(name)->setEnabled(!busy);
    command("stop")->setEnabled(busy);
    command("replay")->setEnabled(!busy && m_document.isOpen() &&
                                  (shownRun().start.kind == run_kind::imported || shownRun().attached));
    command("resume")->setEnabled(!busy && planResumption(shownRun()));
    command("retest")->setEnabled(!busy && shownRun().start.kind == run_kind::accept && shownRun().judged);
    command("confirm")->setEnabled(!busy && chooseExperiments(shownRun(), {}));
    for (const char* name : {"export", "exportPlot", "showFolder", "pin", "compare"})
        command(name)->setEnabled(m_document.isOpen());
    command("export")->setToolTip(m_document.isOpen() ? tr("Export a report of this run and its overlays")
                                                      : tr("There is nothing to export yet: run a test or open a log"));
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
    raise(m_log);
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
        raise(m_hosts);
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
    if (m_view->results().plot().save(path) && QFileInfo(path).size() > 0)
        tell(tr("Exported to %1").arg(path));
    else
        showProblem(this, tr("Export the plot"), fail("cannot write %1", path.toStdString()));
}

void MainWindow::copyCommand(bool asMpirun)
{
    const auto job = currentJob(tr("Copy as command"));
    if (!job)
        return;
    const std::optional<HostFacts> facts = formHosts().front().facts;
    const int gpus = facts ? static_cast<int>(facts->gpus.size()) : 0;
    const Result<std::string> command =
        asMpirun ? mpirunCommand(*job, std::max(gpus, 1)) : Result<std::string>(ringsideCommand(selfContained(*job)));
    if (!command) {
        showProblem(this, tr("Copy as command"), command.error());
        return;
    }
    QGuiApplication::clipboard()->setText(qs(*command));
    const bool guessed = asMpirun && gpus == 0 && job->profile.ranks.perHost == 0;
    tell(guessed ? tr("Copied, with one rank a host. Probe first to count the GPUs.") : tr("Copied."));
}

void MainWindow::editHosts()
{
    HostsDialog dialog(m_library, m_setup->shownHosts(), m_setup->lenientProfile().hostList, this);
    if (dialog.exec() == QDialog::Accepted)
        m_setup->setHosts(dialog.hosts().valueOr({}), dialog.listName());
}

void MainWindow::pickCluster()
{
    ClusterDialog dialog(m_setup->lenientProfile(), m_setup->shownHosts(), this);
    if (dialog.exec() == QDialog::Accepted)
        m_setup->setProfile(dialog.profile().valueOr(m_setup->lenientProfile()));
}

void MainWindow::pickNetwork()
{
    if (!currentJob(tr("Interfaces")))
        return;
    NetworkDialog dialog(m_library, draftJob(), this);
    dialog.setKnownHosts(formHosts());
    connect(&dialog, &NetworkDialog::probeWanted, this, &MainWindow::probe);
    connect(&m_tasks, &TaskRunner::probed, &dialog, [&] { dialog.setKnownHosts(formHosts()); });
    if (std::ranges::any_of(formHosts(), [](const HostState& host) { return !host.facts; }))
        probe();
    if (dialog.exec() != QDialog::Accepted)
        return;
    Profile profile = m_setup->lenientProfile();
    std::tie(profile.interface, profile.hca, profile.presets) =
        std::tie(dialog.profile().interface, dialog.profile().hca, dialog.profile().presets);
    m_setup->setProfile(profile);
}

void MainWindow::editVariables()
{
    if (!m_setup->profile())
        return showProblem(this, tr("Variables"), m_setup->profile().error());
    VariablesDialog dialog(m_library, draftJob().profile, formHosts(), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    Profile profile = m_setup->lenientProfile();
    profile.variables = dialog.job().profile.variables;
    profile.presets = dialog.job().profile.presets;
    m_setup->setProfile(profile);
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
    m_settings.setValue("window/state", saveState());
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
