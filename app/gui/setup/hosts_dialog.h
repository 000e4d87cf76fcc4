#pragma once

#include "core/config/host_import.h"
#include "core/config/library.h"

#include <QDialog>

class QLabel;
class QTableWidget;

namespace ringside {

// Edits hosts one by one, and saves them as a named list.
class HostsDialog final : public QDialog {
    Q_OBJECT

public:
    HostsDialog(const Library& library, const Hosts& hosts, std::string listName, QWidget* parent);

    [[nodiscard]] Result<Hosts> hosts() const;
    // The saved list that holds exactly these hosts, or empty.
    [[nodiscard]] std::string listName() const;
    void accept() override;

private:
    void showHosts(const Hosts& hosts);
    void spreadEdit(int row, int column);
    void validate();
    void add(const Result<ImportedHosts>& more);
    void removeSelected();
    void save();
    void deleteList();

    const Library& m_library;
    std::string m_listName;
    QTableWidget* m_table;
    QLabel* m_status;
    QPushButton* m_delete;
};

} // namespace ringside
