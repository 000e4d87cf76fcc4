#pragma once

#include "core/report/host_table.h"

#include <QWidget>

class QSortFilterProxyModel;
class QTableView;

namespace ringside {

class HostsModel;
class Refresher;

// Each host's state and facts. Failed hosts come first, and values that differ from most hosts are marked.
class HostsPane final : public QWidget {
    Q_OBJECT

public:
    HostsPane();

    // Of many hosts, it asks only when it is in sight.
    void showHosts(std::size_t count, std::function<std::vector<HostState>()> source);
    void mark(const std::string& host);

signals:
    // Empty when no single host is selected.
    void hostChosen(const QString& name);

private:
    void fill();

    HostsModel* m_model;
    QSortFilterProxyModel* m_sorted;
    QTableView* m_table;
    Refresher* m_refresher;
    std::function<std::vector<HostState>()> m_source;
    bool m_marking = false;
};

} // namespace ringside
