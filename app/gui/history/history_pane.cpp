#include "app/gui/history/history_pane.h"

#include "app/gui/policy/decisions.h"
#include "app/gui/widgets/post_to.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/analyse/baselines.h"
#include "core/base/threads.h"
#include "core/diagnose/causes.h"
#include "core/run/run_folder.h"

#include <QtWidgets>

namespace ringside {

class HistoryModel final : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(HistoryModel)

public:
    using QAbstractTableModel::QAbstractTableModel;

    // The same list keeps its place on the screen.
    void setRuns(std::vector<RunDigest> runs, std::set<std::int64_t> pinned)
    {
        const auto looks = [](const RunDigest& run) {
            return std::tie(run.folder, run.status, run.title, run.peakGBps);
        };
        if (pinned == m_pinned && std::ranges::equal(runs, m_runs, {}, looks, looks))
            return;
        m_runs = std::move(runs);
        m_pinned = std::move(pinned);
        search(m_search);
    }

    // A run that is under way has no digest yet and is read whole, so it is not listed again until it ends.
    [[nodiscard]] bool isOutdated() const
    {
        return std::ranges::any_of(m_runs, [](const RunDigest& run) {
            return run.status == RunStatus::Running && (run.hosts.empty() || !isBeingWritten(run.folder));
        });
    }

    void search(const std::string& words)
    {
        beginResetModel();
        m_search = words;
        m_shown.clear();
        for (const RunDigest& run : m_runs)
            if (m_search.empty() || run.matches(m_search))
                m_shown.push_back(&run);
        endResetModel();
    }

    [[nodiscard]] const RunDigest& runAt(int row) const { return *m_shown.at(static_cast<std::size_t>(row)); }
    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override { return parent.isValid() ? 0 : 3; }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        return orientation == Qt::Horizontal && role == Qt::DisplayRole
                   ? QStringList{tr("Run"), tr("When"), tr("Result")}.value(section)
                   : QVariant();
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const RunDigest& run = runAt(index.row());
        const QString peak = run.peakGBps ? tr("%1 GB/s").arg(qs(formatMeasure(*run.peakGBps))) +
                                                (run.backend == "tcp" ? tr(" TCP") : "")
                                          : QString();
        const RunStatus status = statusToShow(run.status, !run.cause.empty());
        if (role == Qt::DecorationRole && index.column() == 0)
            return run.inDoubt ? icon("warning", Tone::Warning) : iconOf(status);
        if (role == Qt::ToolTipRole) {
            QStringList lines{qs(run.title),
                              qs(formatLocalTime(run.unixSeconds)),
                              translated(run.status),
                              run.cause.empty() ? QString() : translated(phrase(titleOf(run.cause))),
                              qs(run.hosts),
                              qs(run.collectives),
                              peak};
            lines.removeAll(QString());
            return plainTip(lines.join('\n'));
        }
        if (role != Qt::DisplayRole)
            return {};
        const bool today = formatLocalTime(run.unixSeconds, "%F") == formatLocalTime(unixSecondsNow(), "%F");
        const bool pinned =
            m_pinned.contains(Started{.unixSeconds = run.unixSeconds, .order = run.order}.placeInHistory());
        return QStringList{pinned ? tr("Baseline: %1").arg(qs(run.title)) : qs(run.title),
                           qs(formatLocalTime(run.unixSeconds, today ? "%H:%M" : "%m-%d")),
                           run.inDoubt                                          ? tr("in doubt")
                           : run.status == RunStatus::Passed && !peak.isEmpty() ? peak
                                                                                : translated(status)}
            .value(index.column());
    }

private:
    std::vector<RunDigest> m_runs;
    std::vector<const RunDigest*> m_shown;
    std::string m_search;
    std::set<std::int64_t> m_pinned;
};

HistoryPane::HistoryPane(Path runsFolder)
    : m_runsFolder(std::move(runsFolder)),
      m_model(new HistoryModel(this)),
      m_table(new QTableView),
      m_search(new QLineEdit)
{
    m_search->setObjectName("historySearch");
    m_search->setAccessibleName(tr("Search the history"));
    m_search->setPlaceholderText(tr("Search name, host, date, status or cause"));
    m_search->setClearButtonEnabled(true);
    m_table->setObjectName("historyTable");
    m_table->setModel(m_model);
    styleTable(m_table, tr("History"));
    m_table->setContextMenuPolicy(Qt::ActionsContextMenu);
    m_table->setTextElideMode(Qt::ElideMiddle); // the hosts are at the end
    m_table->horizontalHeader()->setStretchLastSection(false);
    m_table->horizontalHeader()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_table->horizontalHeader()->setSectionResizeMode(0, QHeaderView::Stretch);

    using Folders = const std::vector<Path>&;
    const QList<QAction*> main{
        addCommand(tr("Open"), "historyOpen", [this](Folders folders) { emit openWanted(folders.front()); }),
        addCommand(tr("Overlay"), "historyOverlay", [this](Folders folders) { emit overlayWanted(folders); }),
        addCommand(tr("Run again"), "historyRerun", [this](Folders folders) { emit rerunWanted(folders.front()); })};
    auto* more = new QMenu(this);
    more->addAction(
        addCommand(tr("Compare"), "historyCompare", [this](Folders folders) { emit compareWanted(folders); }));
    more->addAction(addCommand(tr("Pin as the baseline"), "historyPin",
                               [this](Folders folders) { emit pinWanted(folders.front()); }));
    more->addAction(
        addCommand(tr("Export…"), "historyExport", [this](Folders folders) { emit exportWanted(folders); }));
    more->addAction(addCommand(tr("Rename…"), "historyRename", [this](Folders folders) { rename(folders.front()); }));
    more->actions().last()->setShortcut(Qt::Key_F2);
    more->addAction(addCommand(tr("Delete…"), "historyDelete", [this](Folders folders) { remove(folders); }));
    more->actions().last()->setShortcut(QKeySequence::Delete);

    auto* buttons = new QHBoxLayout;
    for (QAction* action : main + QList<QAction*>{more->menuAction()}) {
        auto* tool = new QToolButton;
        tool->setDefaultAction(action);
        tool->setPopupMode(QToolButton::InstantPopup);
        tool->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
        buttons->addWidget(tool);
    }
    more->setTitle(tr("More"));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 4);
    layout->setSpacing(4);
    layout->addWidget(m_search);
    layout->addWidget(m_table);
    layout->addLayout(buttons);

    const auto enable = [this] {
        for (QAction* action : m_table->actions())
            action->setEnabled(m_table->selectionModel()->hasSelection());
    };
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, enable);
    connect(m_model, &QAbstractItemModel::modelReset, this, enable);
    connect(m_table, &QTableView::activated, main.front(), &QAction::trigger);
    connect(m_search, &QLineEdit::textChanged, this,
            [this](const QString& text) { m_model->search(text.toStdString()); });
    // Runs come from terminals too. A folder's time also changes on a network file system, which sends no notice.
    auto* timer = new QTimer(this);
    connect(timer, &QTimer::timeout, this, [this, seen = QDateTime()]() mutable {
        const QDateTime changed = QFileInfo(qs(m_runsFolder.string())).lastModified();
        if (isVisible() && (std::exchange(seen, changed) != changed ||
                            changed.secsTo(QDateTime::currentDateTime()) < 3 || m_model->isOutdated()))
            reload();
    });
    timer->start(1000);
    reload();
}

QAction* HistoryPane::addCommand(const QString& text, const char* name,
                                 const std::function<void(const std::vector<Path>&)>& act)
{
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcutContext(Qt::WidgetShortcut);
    connect(action, &QAction::triggered, this, [this, act] {
        if (const std::vector<Path> folders = selection(); !folders.empty())
            act(folders);
    });
    m_table->addAction(action);
    return action;
}

std::vector<Path> HistoryPane::selection() const
{
    std::vector<Path> folders;
    for (const QModelIndex& index : m_table->selectionModel()->selectedRows())
        folders.push_back(m_model->runAt(index.row()).folder);
    return folders;
}

void HistoryPane::reload()
{
    m_stale = std::exchange(m_loading, true);
    if (m_stale)
        return;
    m_loader = startThread(
        [this](const std::stop_token&) {
            postTo(this, [this, runs = listRuns(m_runsFolder), pinned = pinnedRuns(m_runsFolder)] {
                const std::vector<Path> selected = selection();
                m_model->setRuns(runs, pinned);
                for (int row = 0; row < m_model->rowCount({}) && !selected.empty(); ++row)
                    if (has(selected, m_model->runAt(row).folder))
                        m_table->selectionModel()->select(m_model->index(row, 0),
                                                          QItemSelectionModel::Select | QItemSelectionModel::Rows);
                m_loading = false;
                if (m_stale)
                    reload();
            });
        },
        [this](const Error& error) { showProblemLater(this, tr("History"), error); });
}

void HistoryPane::focusSearch()
{
    m_search->setFocus();
}

void HistoryPane::rename(const Path& folder)
{
    const std::string name = askForName(this, tr("Rename"), tr("Name of the run:"),
                                        m_table->selectionModel()->selectedRows().front().data().toString())
                                 .toStdString();
    if (name.empty())
        return;
    if (const Status status = renameRun(folder, name); !status)
        return showProblem(this, tr("Rename"), status.error());
    emit renamed(absolutePath(folder), name);
    reload();
}

void HistoryPane::remove(const std::vector<Path>& folders)
{
    const bool linked =
        std::ranges::any_of(folders, [](const Path& folder) { return QFileInfo(qs(folder.string())).isSymLink(); });
    const QString question =
        (folders.size() == 1 ? tr("Delete this run with its logs?")
                             : tr("Delete %1 runs with their logs?").arg(folders.size())) +
        (linked ? " " + tr("A run saved with --out only leaves the history; its folder stays.") : "");
    if (!confirm(this, question, tr("Delete")))
        return;
    for (const Path& folder : folders) {
        const Path real = absolutePath(folder);
        if (const Status status = deleteRun(folder); !status) {
            showProblem(this, tr("Delete"), status.error());
            break;
        }
        emit deleted(real);
    }
    reload();
}

} // namespace ringside
