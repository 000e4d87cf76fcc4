#pragma once

#include "core/report/host_table.h"

#include <QTableView>

namespace ringside {

class HostsModel;

// Each host's state and facts. Values that differ from most hosts are marked.
class HostsPane final : public QTableView {
    Q_OBJECT

public:
    HostsPane();

    void showHosts(std::vector<HostState> hosts);
    [[nodiscard]] const std::vector<HostState>& hosts() const;

signals:
    // Empty when no single host is selected.
    void hostChosen(const QString& name);

private:
    HostsModel* m_model;
};

} // namespace ringside
