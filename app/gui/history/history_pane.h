#pragma once

#include "core/run/history.h"

#include <QWidget>
#include <thread>

class QLineEdit;
class QTableView;

namespace ringside {

class HistoryModel;

// Every saved run, newest first.
class HistoryPane final : public QWidget {
    Q_OBJECT

public:
    explicit HistoryPane(Path runsFolder);

    // Reads the list again, on a thread of its own.
    void reload();
    void focusSearch();

signals:
    void openWanted(const Path& folder);
    void overlayWanted(const std::vector<Path>& folders);
    void rerunWanted(const Path& folder);
    void compareWanted(const std::vector<Path>& folders);
    void pinWanted(const Path& folder);
    void exportWanted(const std::vector<Path>& folders);
    void renamed(const Path& folder, const std::string& name);
    void deleted(const Path& folder);

private:
    QAction* addCommand(const QString& text, const char* name,
                        const std::function<void(const std::vector<Path>&)>& act);
    [[nodiscard]] std::vector<Path> selection() const;
    void rename(const Path& folder);
    void remove(const std::vector<Path>& folders);

    Path m_runsFolder;
    HistoryModel* m_model;
    QTableView* m_table;
    QLineEdit* m_search;
    bool m_loading = false;
    bool m_stale = false;
    std::jthread m_loader;
};

} // namespace ringside
