#pragma once

#include "app/gui/history/history_pane.h"
#include "app/gui/hosts/hosts_pane.h"
#include "app/gui/log/log_pane.h"
#include "app/gui/run/run_view.h"
#include "app/gui/setup/profile_document.h"
#include "app/gui/window/task_runner.h"

#include "app/gui/policy/decisions.h"
#include <QMainWindow>
#include <QSettings>
#include <QTemporaryDir>

namespace ringside {

// Wires the panes to each other. main_window_layout.cpp has its docks and menus.
class MainWindow final : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Library library);
    ~MainWindow() override;

    // Runs, profiles, host files or logs, told apart by their content.
    void openPaths(const QStringList& paths);
    // A command line, hosts or a log.
    void openText(const QString& text);
    [[nodiscard]] const RunState& shownRun() const { return m_document.state(); }
    // After it has closed: the user chose another language, which takes a new window.
    [[nodiscard]] bool wantsReopening() const { return m_reopen; }
    [[nodiscard]] bool holdsRanks() const { return m_tasks.holdsRanks(); }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QAction* addCommand(QMenu* menu, const char* name, const QString& text, const QKeySequence& keys,
                        const std::function<void()>& act);
    [[nodiscard]] QAction* command(const QString& name) const;
    void makeDocks();
    void tidyDockTitles();
    void resetLayout();
    void makeFileMenu();
    void makeTestMenu();
    void makeViewMenu();
    void makeHelpMenu();
    void makeLanguageMenu(QMenu* menu);
    void makeToolBar();
    void raise(QWidget* pane);
    void connectPanes();
    void connectAdvice();
    void tell(const QString& message);

    // These report their own problems.
    std::optional<Job> currentJob(const QString& purpose);
    // Asks about commands that came with a file.
    bool mayRun(const Profile& profile, const Profile& fromFile, const Path& base);
    void start(const Job& job);
    void startTask(TaskKind task);
    void follow(const Result<Path>& folder);
    void runWithSettings(const Variables& settings);
    void keepAsPreset(const Variables& settings);
    void confirmShownRun(const Strings& experiments);
    void acceptAgain(bool resume);
    void showPartHistory();
    void askToTune();
    void askWhichJob(const RunState& listing);
    void replayShownRun();
    void takeNextStep();
    void openSample();
    void showFormHosts();
    void showManual(const QString& link);

    void compare(const std::vector<Path>& folders);
    void pin(const Path& folder);

    void rerun(const Path& folder);
    void probe();
    void openRun(const Path& folder);
    void importLogs(const QStringList& paths, const QString& name = {}, std::shared_ptr<void> keepAlive = {});
    std::vector<RunState> loadRuns(const std::vector<Path>& folders);
    void exportRuns(std::vector<RunState> runs);
    void exportPlot();
    void copyCommand(bool asMpirun);
    void editHosts();
    void pickCluster();
    void pickNetwork();
    void editVariables();

    [[nodiscard]] Job draftJob() const;
    [[nodiscard]] std::vector<HostState> formHosts() const { return statesOfHosts(draftJob(), m_knownHosts); }
    void learnHosts(const std::vector<HostState>& hosts);
    void onProfileChanged();
    void onRunEnded(RunStatus status, const Phrase& verdict, double seconds);
    void updateCommands();

    Library m_library;
    QSettings m_settings;
    RunDocument m_document;
    SetupPane* m_setup;
    HistoryPane* m_history;
    HostsPane* m_hosts;
    LogPane* m_log;
    RunView* m_view;
    ProfileDocument m_profile;
    std::map<std::string, HostState> m_knownHosts;
    Hosts m_listedHosts;
    Path m_liveRun;
    std::optional<QTemporaryDir> m_sample;
    bool m_closing = false;
    bool m_reopen = false;
    TaskRunner m_tasks;
};

} // namespace ringside
