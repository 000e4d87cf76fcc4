#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "app/gui/window/main_window.h"
#include "app/gui/window/manual_window.h"
#include "core/report/language.h"

#include <QtWidgets>

namespace ringside {
namespace {

QDockWidget* dockOf(QWidget* pane)
{
    return qobject_cast<QDockWidget*>(pane->parentWidget());
}

} // namespace

QAction* MainWindow::addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                                const std::function<void()>& act)
{
    QAction* action = menu->addAction(text);
    menu->setToolTipsVisible(true); // they say why an entry is disabled
    action->setObjectName(name);
    action->setShortcut(keys);
    connect(action, &QAction::triggered, this, act);
    return action;
}

QAction* MainWindow::command(const QString& name) const
{
    return menuBar()->findChild<QAction*>(name);
}

void MainWindow::raise(QWidget* pane)
{
    dockOf(pane)->show();
    dockOf(pane)->raise();
}

void MainWindow::makeDocks()
{

    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setDocumentMode(true);
    setDockOptions(dockOptions() | GroupedDragging);
    using Pane = std::tuple<QWidget*, const char*, QString>;
    for (const auto& [pane, name, title] :
         {Pane{m_setup, "testDock", tr("Set-up")}, {m_history, "historyDock", tr("History")}}) {
        auto* dock = new QDockWidget(title, this);
        dock->setObjectName(name);
        dock->setWidget(pane);
        connect(dock, &QDockWidget::visibilityChanged, this, &MainWindow::tidyDockTitles, Qt::QueuedConnection);
        connect(dock, &QDockWidget::dockLocationChanged, this, &MainWindow::tidyDockTitles, Qt::QueuedConnection);
    }
}

// A tab already names its pane, and can be dragged.
void MainWindow::tidyDockTitles()
{
    for (QDockWidget* dock : findChildren<QDockWidget*>()) {
        const bool tabbed = !dock->isFloating() && !tabifiedDockWidgets(dock).isEmpty();
        if (const QWidget* old = dock->titleBarWidget(); tabbed != (old != nullptr)) {
            dock->setTitleBarWidget(tabbed ? new QWidget(dock) : nullptr);
            delete old;
        }
    }
}

void MainWindow::resetLayout()
{
    for (QWidget* pane : std::initializer_list<QWidget*>{m_setup, m_history}) {
        dockOf(pane)->setFloating(false);
        addDockWidget(Qt::LeftDockWidgetArea, dockOf(pane));
        dockOf(pane)->show();
    }
    tabifyDockWidget(dockOf(m_setup), dockOf(m_history));
    resizeDocks({dockOf(m_setup)}, {width() * 23 / 100}, Qt::Horizontal);
    raise(m_setup);
}

void MainWindow::makeFileMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&File"));
    addCommand(menu, "newProfile", tr("&New profile"), QKeySequence::New, [this] { m_profile.replaceWith({}); });
    addCommand(menu, "openProfile", tr("&Open profile…"), QKeySequence::Open, [this] {
        const QString path = QFileDialog::getOpenFileName(this, tr("Open profile"),
                                                          qs(m_library.folderOf(DocumentKind::Profiles).string()),
                                                          tr("Profiles (*.yaml *.yml);;All files (*)"));
        if (!path.isEmpty())
            m_profile.open(path.toStdString());
    });
    QMenu* profiles = menu->addMenu(tr("&Profiles"));
    profiles->menuAction()->setObjectName("profiles");
    profiles->setToolTipsVisible(true);
    connect(profiles, &QMenu::aboutToShow, this, [this, profiles] {
        profiles->clear();
        for (const bool saved : {true, false}) {
            profiles->addSection(saved ? tr("Saved") : tr("Examples"));
            for (const std::string& name : m_library.names(DocumentKind::Profiles))
                if (m_library.isSaved(DocumentKind::Profiles, name) == saved)
                    profiles->addAction(menuText(qs(name)), this, [this, name] { m_profile.openExample(name); })
                        ->setToolTip(plainTip(qs(lookUp(m_library.profile(name).valueOr({}).description))));
        }
        profiles->addSeparator();
        profiles->addActions({command("openProfile"), command("importCommand")});
    });
    addCommand(menu, "saveProfile", tr("&Save profile"), QKeySequence::Save, [this] { m_profile.save(); });
    addCommand(menu, "saveProfileAs", tr("Save profile &as…"), tr("Ctrl+Shift+S"), [this] { m_profile.saveAs(); });
    addCommand(menu, "importCommand", tr("&Import a command or a job script…"), tr("Ctrl+I"), [this] {
        if (const QString text = QInputDialog::getMultiLineText(
                this, tr("Import a command"),
                tr("Paste the line, script or MPIJob that starts nccl-tests, or an nccl.conf. Nothing in it is run."));
            !text.isEmpty())
            m_profile.importCommand(text);
    });
    menu->addSeparator();
    addCommand(menu, "openLog", tr("Open &log…"), tr("Ctrl+L"), [this] {
        if (const QStringList paths = QFileDialog::getOpenFileNames(this, tr("Open logs, or an archive of them"));
            !paths.isEmpty())
            importLogs(paths);
    });
    addCommand(menu, "openRun", tr("Open a &run or a folder of logs…"), tr("Ctrl+Shift+O"), [this] {
        if (const QString path = QFileDialog::getExistingDirectory(this, tr("Open a run or a folder of logs"));
            !path.isEmpty())
            openPaths({path});
    });
    addCommand(menu, "paste", tr("Pas&te a log, command or hosts"), QKeySequence::Paste,
               [this] { openText(QGuiApplication::clipboard()->text()); });
    menu->addSeparator();
    addCommand(menu, "export", tr("&Export report…"), tr("Ctrl+E"), [this] {
        std::vector<RunState> runs = shownRun().thinned() ? loadRuns({shownRun().folder}) : std::vector{shownRun()};
        std::ranges::copy(m_view->results().overlays(), std::back_inserter(runs));
        exportRuns(std::move(runs));
    });
    addCommand(menu, "exportPlot", tr("Export plot as PNG or P&DF…"), {}, [this] { exportPlot(); });
    addCommand(menu, "showFolder", tr("Show the run's &folder"), {},
               [this] { QDesktopServices::openUrl(QUrl::fromLocalFile(qs(shownRun().folder.string()))); });
    menu->addSeparator();
    addCommand(menu, "quit", tr("&Quit"), tr("Ctrl+Q"), [this] { close(); });
}

void MainWindow::makeTestMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Test"));
    for (const TaskKind kind : allOf<TaskKind>())
        addCommand(menu, nameOf(kind).c_str(), qs(lookUp(taskOf(kind).menuText)), qs(taskOf(kind).shortcut),
                   [this, kind] { kind == TaskKind::Tune ? askToTune() : startTask(kind); });
    addCommand(menu, "watch", tr("Watch a running job until it han&gs"), {}, [this] {
        if (auto job = currentJob(tr("Attach"))) {
            std::tie(job->profile.task, job->profile.attach.watch) = std::pair(TaskKind::Attach, true);
            start(*job);
        }
    });
    addCommand(menu, "resume", tr("Res&ume this acceptance"), {}, [this] { acceptAgain(true); });
    addCommand(menu, "retest", tr("Retest repaired &hosts into this record…"), {}, [this] { acceptAgain(false); });
    addCommand(menu, "replay", tr("Repla&y this job's collectives"), {}, [this] { replayShownRun(); });
    menu->addSeparator();
    addCommand(menu, "nextStep", tr("Take the verdict's ne&xt step"), tr("Ctrl+Return"), [this] { takeNextStep(); });
    addCommand(menu, "stop", tr("&Stop"), tr("Ctrl+."), [this] { m_tasks.stop(); });
    addCommand(menu, "probe", tr("&Probe hosts"), tr("Ctrl+P"), [this] { probe(); });
    addCommand(menu, "beside", tr("Run b&eside nccl-tests or the chosen tool"), {}, [this] {
        if (auto job = currentJob(tr("Run"))) {
            job->profile.tool.kind = job->profile.tool.kind == Tool::Builtin ? Tool::NcclTests : job->profile.tool.kind;
            job->profile.tool.beside = true;
            start(*job);
        }
    });
    menu->addSeparator();
    addCommand(menu, "pin", tr("Pin this run as the &baseline"), {}, [this] { pin(shownRun().folder); });
    addCommand(menu, "compare", tr("Compare &with the baseline"), {}, [this] { compare({shownRun().folder}); });
    addCommand(menu, "partHistory", tr("History of a host or serial nu&mber…"), {}, [this] { showPartHistory(); });
    addCommand(menu, "confirm", tr("Try &other settings on this failure"), {}, [this] { confirmShownRun({}); });
    menu->addSeparator();
    addCommand(menu, "hostsDialog", tr("&Hosts…"), {}, [this] { editHosts(); });
    addCommand(menu, "networkDialog", tr("&Interfaces…"), {}, [this] { pickNetwork(); });
    addCommand(menu, "variablesDialog", tr("&Variables and presets…"), {}, [this] { editVariables(); });
    menu->addSeparator();
    addCommand(menu, "copyRingside", tr("&Copy as ringside command"), tr("Ctrl+Shift+C"),
               [this] { copyCommand(false); });
    addCommand(menu, "copyMpirun", tr("Copy as &mpirun command"), {}, [this] { copyCommand(true); });
}

void MainWindow::makeViewMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&View"));
    int key = Qt::Key_1;
    using Entry = std::pair<const char*, QString>;
    for (const auto& [name, title] : {Entry{"overview", tr("&Overview")},
                                      {"curves", tr("&Curves")},
                                      {"paths", tr("&Rails or pairs")},
                                      {"node", tr("&Node")},
                                      {"timeline", tr("&Timeline")},
                                      {"details", tr("Det&ails")},
                                      {"rings", tr("Rings or &start-up")},
                                      {"hosts", tr("&Hosts")},
                                      {"log", tr("Lo&g")}})
        addCommand(menu, "showView", title, Qt::CTRL | static_cast<Qt::Key>(key++), [this, view = name] {
            if (!m_view->showView(view))
                tell(tr("This run has nothing for that view."));
        });
    addCommand(menu, "showSetup", tr("Set-up"), tr("Alt+1"), [this] {
        raise(m_setup);
        m_setup->focusHosts();
    });
    addCommand(menu, "showHistory", tr("History"), tr("Alt+2"), [this] {
        raise(m_history);
        m_history->focusSearch();
    });
    addCommand(menu, "hideSide", tr("Hide or show both"), tr("Alt+0"), [this] {
        const bool hidden = dockOf(m_setup)->isHidden();
        dockOf(m_history)->setVisible(hidden);
        hidden ? raise(m_setup) : dockOf(m_setup)->hide();
    });
    menu->addSeparator();
    addCommand(menu, "clearSelection", tr("Clear the selection"), Qt::Key_Escape, [this] { m_document.select({}); });
    addCommand(menu, "find", tr("&Filter the log"), QKeySequence::Find, [this] {
        if (m_view->showView("log"))
            m_log->focusSearch();
    });
    addCommand(menu, "nextWarning", tr("Next &warning in the log"), Qt::Key_F7, [this] {
        if (m_view->showView("log"))
            m_log->showNextWarning();
    });
    addCommand(menu, "nextEvidence", tr("&Next line of evidence"), Qt::Key_F8,
               [this] { m_view->findings().showNextEvidence(); });
    addCommand(menu, "fit", tr("Fit the &plot"), tr("Ctrl+0"), [this] { m_view->results().plot().fit(); });
    menu->addSeparator();

    auto* themes = new QActionGroup(this);
    const int saved = std::clamp(m_settings.value("window/theme").toInt(), 0, 2);
    using Choice = std::tuple<Theme, const char*, QString>;
    for (const auto& [theme, name, title] : {Choice{Theme::System, "systemTheme", tr("S&ystem colours")},
                                             {Theme::Light, "lightTheme", tr("&Light")},
                                             {Theme::Dark, "darkTheme", tr("&Dark")}}) {
        QAction* action = themes->addAction(addCommand(menu, name, title, {}, [this, chosen = theme] {
            applyTheme(chosen);
            m_settings.setValue("window/theme", static_cast<int>(chosen));
        }));
        action->setCheckable(true);
        action->setChecked(static_cast<int>(theme) == saved);
    }
    applyTheme(static_cast<Theme>(saved));
    makeLanguageMenu(menu->addMenu(tr("Lan&guage")));
    menu->addSeparator();
    addCommand(menu, "resetLayout", tr("R&eset the layout"), {}, [this] { resetLayout(); });
}

void MainWindow::showManual(const QString& link)
{
    auto* manual = findChild<ManualWindow*>();
    (manual != nullptr ? manual : new ManualWindow(this))->showPage(link);
}

void MainWindow::openSample()
{
    const Path folder = m_sample.emplace().filePath("sample").toStdString();
    QFile events(":/resources/samples/rdma-slow-port/events.jsonl");
    events.open(QIODevice::ReadOnly);
    QDir().mkpath(qs(folder.string()));
    const Status written = writeFileAtomically(
        folder / eventsFileName,
        events.readAll().toStdString() + encodeEvent(Renamed{tr("Sample, recorded on emulated hosts").toStdString()}));
    written ? openRun(folder) : showProblem(this, tr("Open run"), written.error());
}

void MainWindow::makeHelpMenu()
{
    QMenu* menu = menuBar()->addMenu(tr("&Help"));
    addCommand(menu, "help", tr("&Help on this view"), QKeySequence::HelpContents, [this] {
        const QWidget* focus = focusWidget();
        const bool started = m_document.isOpen();
        showManual(QString("window.md#") + (!started                         ? ""
                                            : m_setup->isAncestorOf(focus)   ? "set-up"
                                            : m_history->isAncestorOf(focus) ? "history"
                                                                             : m_view->currentView()));
    });
    addCommand(menu, "manual", tr("&Manual"), {}, [this] { showManual("README.md"); });
    addCommand(menu, "sample", tr("Open a &sample run"), {}, [this] { openSample(); });
    addCommand(menu, "about", tr("&About Ringside"), {}, [this] {
        QMessageBox::about(this, tr("About Ringside"),
                           tr("Ringside %1 runs NCCL tests on SSH hosts and explains what went wrong.\n\nIt is free "
                              "software under the GNU GPL, version 3 or later.")
                               .arg(QApplication::applicationVersion()));
    });
}

void MainWindow::makeLanguageMenu(QMenu* menu)
{
    Strings names = languages();
    names.insert(names.begin(), "system");
    for (const QString& name : qs(names)) {
        const QString title = name == "system" ? tr("As the system")
                              : name == "en"   ? "English"
                                               : QLocale(name).nativeLanguageName();
        QAction* action = addCommand(menu, "language", title, {}, [this, name] {
            m_settings.setValue("window/language", name);
            m_reopen = true; // every label was made in the old language
            m_reopen = close() || m_closing;
        });
        action->setCheckable(true);
        action->setChecked(name == m_settings.value("window/language", "system").toString());
    }
}

void MainWindow::makeToolBar()
{
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("tools");
    bar->setMovable(false);
    bar->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    bar->setIconSize(QSize(1, 1) * (fontMetrics().height() + 2));
    const auto add = [&](const char* name, const char* picture, const QString& label, Tone tone = Tone::Plain) {
        QAction* action = command(name);
        action->setIcon(icon(picture, tone));
        action->setIconText(label);
        bar->addAction(action);
        qobject_cast<QToolButton*>(bar->widgetForAction(action))->setPopupMode(QToolButton::InstantPopup);
    };
    add("run", "run", tr("Run"), Tone::Good);
    add("stop", "stop", tr("Stop"), Tone::Alarm);
    bar->addSeparator();
    add("probe", "probe", tr("Probe"));
    add("check", "check", tr("Check"));
    add("isolate", "isolate", tr("Find the slow part"));
    add("accept", "passed", tr("Accept"));
    add("attach", "attach", tr("Attach to a job"));
    bar->addSeparator();
    add("profiles", "open", tr("Profiles"));
    add("saveProfile", "save", tr("Save"));
    bar->addSeparator();
    add("openLog", "log", tr("Open log"));
    add("export", "export", tr("Export"));
}

} // namespace ringside
