#pragma once

#include "app/gui/run/run_document.h"
#include "core/run/log_index.h"

#include <QAbstractTableModel>
#include <QCache>
#include <deque>

namespace ringside {

// The lines that pass a filter. It holds only where they are; a thread scans the files, and rows are read when shown.
class LogModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Host, Rank, Level, Part, Message, Time, Line, ColumnCount };

    explicit LogModel(const RunDocument& document, QObject* parent = nullptr);

    void setFilter(const LogFilter& filter);
    [[nodiscard]] const LogFilter& filter() const { return m_filter; }
    [[nodiscard]] std::uint64_t linesScanned() const { return m_linesScanned; }
    [[nodiscard]] bool scanning() const { return m_scanning; }
    [[nodiscard]] bool full() const;
    // -1 when the line is not among the rows.
    [[nodiscard]] int rowOf(const std::string& file, std::uint64_t line) const;
    [[nodiscard]] const ShownLine& lineAt(int row) const;
    [[nodiscard]] const LineAddress& addressAt(int row) const { return m_rows.at(static_cast<std::size_t>(row)); }
    [[nodiscard]] std::string fileAt(int row) const { return m_shared.files->pathOf(addressAt(row).file).filename(); }
    // It goes on from the first row. -1 when there is none.
    [[nodiscard]] int warningAfter(int row) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

signals:
    void progressed();

private:
    struct Shared {
        std::shared_ptr<const LogFiles> files = std::make_shared<LogFiles>();
        std::deque<Logged> marks;
        std::vector<LineAddress> found;
        std::uint64_t lines = 0;
        std::size_t marksDone = 0;
    };

    void restart();
    void refreshFiles();
    void scan(const std::stop_token& stop, const LogFilter& filter);
    void collect();

    const RunDocument& m_document;
    LogFilter m_filter;
    std::deque<LineAddress> m_rows;
    std::uint64_t m_linesScanned = 0;
    bool m_scanning = false;
    std::pair<std::size_t, std::size_t> m_known; // files and ranks that `files` was made from
    mutable QCache<int, ShownLine> m_cache{512};
    QTimer m_timer;
    mutable std::mutex m_lock;
    std::condition_variable_any m_wake;
    Shared m_shared;
    std::jthread m_scanner;
};

} // namespace ringside
