#pragma once

#include "core/config/library.h"
#include "core/run/run_state.h"

#include <QDialog>

class QLabel;
class QLineEdit;
class QTableWidget;
class QTreeWidget;

namespace ringside {

// Picks interfaces and RDMA adapters from what the hosts have, and shows what NCCL would then choose on each.
class NetworkDialog final : public QDialog {
    Q_OBJECT

public:
    NetworkDialog(const Library& library, Job job, QWidget* parent);

    void setKnownHosts(const std::vector<HostState>& hosts);
    // With the interface, adapters and presets as chosen.
    [[nodiscard]] const Profile& profile() const { return m_job.profile; }

signals:
    void probeWanted();

private:
    QWidget* makeChooser(const QString& title, QTreeWidget* list, QLineEdit* filter, std::string Profile::*setting);
    void listDevices();
    void preview();
    void saveAsPreset();

    const Library& m_library;
    Job m_job;
    std::vector<HostState> m_hosts;
    QTreeWidget* m_interfaces;
    QTreeWidget* m_adapters;
    QLineEdit* m_interfaceFilter;
    QLineEdit* m_adapterFilter;
    QTableWidget* m_preview;
};

} // namespace ringside
