#pragma once

#include "app/gui/log/log_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QPushButton;
class QTableView;

namespace ringside {

class LogPane final : public QWidget {
    Q_OBJECT

public:
    explicit LogPane(RunDocument& document);

    void showNextWarning();
    void showLine(const std::string& file, std::uint64_t line);
    void focusSearch();

private:
    QLayout* makeFilters();
    void listHosts();
    void applyFilter();
    void clearFilter();
    void onProgress();
    QWidget* makeDetail();
    void showDetail();
    void followSelection();
    void showRow(int row);

    RunDocument& m_document;
    LogModel* m_model;
    QTableView* m_table;
    QComboBox* m_host;
    QLineEdit* m_ranks;
    QComboBox* m_level;
    QComboBox* m_subsystem;
    QLineEdit* m_search;
    QLabel* m_count;
    QPushButton* m_catchUp;
    QPlainTextEdit* m_detail;
    QPushButton* m_context;
    QTimer m_typing;
    bool m_following = true;
    int m_rowsWhenLeft = 0;
    std::optional<std::pair<std::string, std::uint64_t>> m_wantedLine;
};

} // namespace ringside
