#include "app/gui/setup/network_dialog.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/config/node.h"
#include "core/report/sheets.h"

#include <QtWidgets>

namespace ringside {
namespace {

struct Device {
    std::set<std::string> hosts;
    std::string example;
};

void tickMatches(QTreeWidget* list, const std::string& names)
{
    const QSignalBlocker quiet(list);
    for (int i = 0; i < list->topLevelItemCount(); ++i) {
        QTreeWidgetItem* item = list->topLevelItem(i);
        item->setCheckState(0, !names.empty() && matchesFilter(exactFilter(names), item->text(0).toStdString())
                                   ? Qt::Checked
                                   : Qt::Unchecked);
    }
}

} // namespace

NetworkDialog::NetworkDialog(const Library& library, Job job, QWidget* parent)
    : QDialog(parent),
      m_library(library),
      m_job(std::move(job)),
      m_interfaces(new QTreeWidget),
      m_adapters(new QTreeWidget),
      m_interfaceFilter(new QLineEdit),
      m_adapterFilter(new QLineEdit),
      m_preview(new QTableWidget(0, 4))
{
    setWindowTitle(tr("Interfaces and RDMA adapters"));
    m_interfaces->setObjectName("interfaceList");
    m_preview->setObjectName("networkPreview");
    m_preview->setHorizontalHeaderLabels({tr("Host"), tr("Bootstrap"), tr("Sockets"), tr("RDMA")});
    m_preview->setEditTriggers(QAbstractItemView::NoEditTriggers);
    styleTable(m_preview, tr("What NCCL would choose"));

    auto* choosers = new QHBoxLayout;
    choosers->addWidget(makeChooser(tr("Interfaces"), m_interfaces, m_interfaceFilter, &Profile::interface));
    choosers->addWidget(makeChooser(tr("RDMA adapters"), m_adapters, m_adapterFilter, &Profile::hca));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    QPushButton* probe = button(tr("Probe again"), "probeAgain");
    QPushButton* save = button(tr("Save as preset…"), "saveInterfacePreset");
    buttons->addButton(probe, QDialogButtonBox::ResetRole);
    buttons->addButton(save, QDialogButtonBox::ResetRole);
    connect(probe, &QPushButton::clicked, this, &NetworkDialog::probeWanted);
    connect(save, &QPushButton::clicked, this, &NetworkDialog::saveAsPreset);
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* layout = new QVBoxLayout(this);
    layout->addLayout(choosers, 1);
    layout->addWidget(new QLabel(tr("What NCCL would choose on each host, by its own rules:")));
    layout->addWidget(m_preview, 1);
    layout->addWidget(buttons);
    resize(fontMetrics().averageCharWidth() * 120, fontMetrics().height() * 32);
}

QWidget* NetworkDialog::makeChooser(const QString& title, QTreeWidget* list, QLineEdit* filter,
                                    std::string Profile::*setting)
{
    list->setAccessibleName(title);
    list->setHeaderLabels({tr("Name"), tr("Hosts"), tr("For example")});
    list->setRootIsDecorated(false);
    filter->setAccessibleName(title);
    filter->setPlaceholderText(tr("Tick, or type names; ^ excludes prefixes"));
    filter->setText(qs(m_job.profile.*setting));
    connect(list, &QTreeWidget::itemChanged, this, [list, filter] {
        QStringList names;
        for (int i = 0; i < list->topLevelItemCount(); ++i)
            if (list->topLevelItem(i)->checkState(0) == Qt::Checked)
                names << list->topLevelItem(i)->text(0);
        filter->setText(names.join(','));
    });
    connect(filter, &QLineEdit::textChanged, this, [this, list, setting](const QString& text) {
        m_job.profile.*setting = text.trimmed().toStdString();
        tickMatches(list, m_job.profile.*setting);
        preview();
    });
    auto* group = new QGroupBox(title);
    auto* layout = new QVBoxLayout(group);
    layout->addWidget(list);
    layout->addWidget(filter);
    return group;
}

void NetworkDialog::setKnownHosts(const std::vector<HostState>& hosts)
{
    m_hosts = hosts;
    listDevices();
    preview();
}

void NetworkDialog::listDevices()
{
    std::map<std::string, Device> interfaces;
    std::map<std::string, Device> adapters;
    for (const HostState& host : m_hosts) {
        const HostFacts facts = host.facts.value_or(HostFacts());
        for (const NicFacts& nic : facts.nics) {
            interfaces[nic.name].hosts.insert(host.name);
            interfaces[nic.name].example =
                compose("%1, MTU %2", nic.addresses.empty() ? "" : nic.addresses.front(), nic.mtu);
        }
        for (const HcaFacts& hca : facts.hcas) {
            adapters[hca.name].hosts.insert(host.name);
            adapters[hca.name].example = hca.active
                                             ? compose("%1, %2 Gb/s", hca.linkLayer, formatShortest(hca.rateGbps))
                                             : tr("down").toStdString();
        }
    }
    for (const auto& [list, devices] : {std::pair(m_interfaces, &interfaces), {m_adapters, &adapters}}) {
        const QSignalBlocker quiet(list);
        list->clear();
        for (const auto& [name, device] : *devices)
            list->addTopLevelItem(new QTreeWidgetItem(
                {qs(name), tr("%1 of %2").arg(device.hosts.size()).arg(m_hosts.size()), qs(device.example)}));
        tickMatches(list, list == m_interfaces ? m_job.profile.interface : m_job.profile.hca);
        list->resizeColumnToContents(1);
    }
}

void NetworkDialog::preview()
{
    const Hosts specs = hostsOf(m_job);
    m_preview->setRowCount(static_cast<int>(std::min(m_hosts.size(), specs.size())));
    for (int row = 0; row < m_preview->rowCount(); ++row) {
        const HostState& host = m_hosts[static_cast<std::size_t>(row)];
        QStringList cells{qs(host.name),
                          host.problem.empty() ? translated(wordFor(host.stage)) : translated(host.problem), "", ""};
        bool bad = !host.problem.empty();
        if (host.facts) {
            const Variables variables =
                valuesOf(effectiveEnvironment(m_job, specs[static_cast<std::size_t>(row)], *host.facts));
            const auto chosen = chooseInterfaces(*host.facts, variables);
            const Strings adapters = Node(*host.facts, variables).usedPortNames();
            Strings names;
            std::ranges::transform(chosen, std::back_inserter(names), &ChosenInterface::name);
            bad = chosen.empty() || (m_hosts.size() > 1 && leadsNowhere(chosen.front().name, chosen.front().address));
            cells[1] = chosen.empty() ? tr("nothing matches, so NCCL would fail")
                                      : qs(chosen.front().name + " " + chosen.front().address) +
                                            (bad ? tr(", which other hosts cannot reach") : "");
            cells[2] = qs(join(names, ", "));
            cells[3] = adapters.empty() ? tr("none") : qs(join(adapters, ", "));
        }
        for (int column = 0; column < cells.size(); ++column)
            m_preview->setItem(
                row, column,
                new QTableWidgetItem(bad && column == 1 ? icon("failed", Tone::Alarm) : QIcon(), cells[column]));
    }
    m_preview->resizeColumnsToContents();
}

void NetworkDialog::saveAsPreset()
{
    Preset preset{"", PresetKind::Interface, std::string(trim(m_job.profile.interface + " " + m_job.profile.hca)), {}};
    for (const auto& [name, names] :
         {std::pair("NCCL_SOCKET_IFNAME", m_job.profile.interface), {"NCCL_IB_HCA", m_job.profile.hca}})
        if (!names.empty())
            preset.variables[name] = exactFilter(names);
    if (preset.variables.empty())
        return showProblem(this, tr("Save as preset"), fail("Choose an interface or an adapter first."));
    preset.name = askForName(this, tr("Save as preset"), tr("Name of the preset:")).toStdString();
    if (preset.name.empty() ||
        (has(m_library.names(DocumentKind::Presets), preset.name) &&
         !confirm(this, tr("There is a preset named '%1' already.").arg(qs(preset.name)), tr("Replace"))))
        return;
    if (const Status status = m_library.savePreset(preset); !status)
        return showProblem(this, tr("Save as preset"), status.error());
    // From here on the preset says it, so that a change to the preset takes effect.
    std::erase(m_job.profile.presets, preset.name);
    m_job.profile.presets.push_back(preset.name);
    m_job.profile.interface.clear();
    m_job.profile.hca.clear();
    accept();
}

} // namespace ringside
