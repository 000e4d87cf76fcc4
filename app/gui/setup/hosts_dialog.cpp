#include "app/gui/setup/hosts_dialog.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/base/shell_words.h"
#include "core/config/host_import.h"

#include <QtWidgets>

namespace ringside {
namespace {

int variablesColumn()
{
    return static_cast<int>(hostFieldNames().size());
}

Status readCell(HostSpec& host, int column, const std::string& text)
{
    if (column < variablesColumn())
        return setHostField(host, hostFieldNames()[static_cast<std::size_t>(column)], text);
    for (const Strings& words : RS_TRY(splitShellCommands(text)))
        for (const std::string& word : words)
            RS_TRY(assignVariable(host.variables, word));
    return success;
}

} // namespace

HostsDialog::HostsDialog(const Library& library, const Hosts& hosts, std::string listName, QWidget* parent)
    : QDialog(parent),
      m_library(library),
      m_listName(std::move(listName)),
      m_table(new QTableWidget(0, variablesColumn() + 1)),
      m_status(plainLabel()),
      m_delete(button(tr("Delete list"), "deleteList"))
{
    setWindowTitle(tr("Hosts"));
    m_table->setObjectName("hostEditor");
    m_table->setHorizontalHeaderLabels({tr("Name"), tr("Address"), tr("User"), tr("Port"), tr("Slots"), tr("GPUs"),
                                        tr("Interface"), tr("RDMA adapters"), tr("Jump hosts"), tr("Key file"),
                                        tr("Switch"), tr("Variables")});
    styleTable(m_table, tr("Hosts"));
    m_table->setShowGrid(true);
    m_table->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_table->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 9);
    int column = 0;
    for (const int characters : {15, 13, 7, 6, 6, 7, 10, 16, 12, 10, 8})
        m_table->setColumnWidth(column++, fontMetrics().averageCharWidth() * (characters + 1));
    connect(m_table, &QTableWidget::cellChanged, this, &HostsDialog::spreadEdit);

    auto* actions = new QHBoxLayout;
    const auto addButton = [&](QPushButton* made, const auto& act) {
        connect(made, &QPushButton::clicked, this, act);
        actions->addWidget(made);
    };
    addButton(button(tr("Add…"), "addHosts"), [this] {
        const QString text =
            QInputDialog::getMultiLineText(this, tr("Add hosts"),
                                           tr("Type or paste names, ranges, a hostfile, ssh_config, an inventory, CSV, "
                                              "or the output of sinfo or kubectl:"));
        if (!text.trimmed().isEmpty())
            add(readHostList(text.toStdString(), tr("Hosts").toStdString()));
    });
    addButton(button(tr("Import…"), "importHosts"), [this] {
        if (const QString path = QFileDialog::getOpenFileName(this, tr("Import hosts")); !path.isEmpty())
            add(readHostFile(path.toStdString()));
    });
    addButton(button(tr("Remove"), "removeHosts"), &HostsDialog::removeSelected);
    addButton(button(tr("Save list…"), "saveList"), &HostsDialog::save);
    addButton(m_delete, &HostsDialog::deleteList);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    connect(buttons, &QDialogButtonBox::accepted, this, &HostsDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    actions->addWidget(buttons, 1);

    auto* layout = new QVBoxLayout(this);
    layout->addWidget(plainLabel(
        tr("Empty cells follow ssh_config and the profile. To set many hosts at once, select their cells and type.")));
    layout->addWidget(m_table);
    layout->addWidget(m_status);
    layout->addLayout(actions);
    resize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 28);
    showHosts(hosts);
}

void HostsDialog::showHosts(const Hosts& hosts)
{
    const QSignalBlocker quiet(m_table);
    m_table->setRowCount(static_cast<int>(hosts.size()));
    for (int row = 0; row < m_table->rowCount(); ++row) {
        const HostSpec& host = hosts[static_cast<std::size_t>(row)];
        int column = 0;
        for (const std::string& key : hostFieldNames())
            m_table->setItem(row, column++, new QTableWidgetItem(qs(hostField(host, key))));
        Strings assignments;
        for (const auto& [name, value] : host.variables)
            assignments.push_back(name + "=" + shellQuote(value));
        m_table->setItem(row, column, new QTableWidgetItem(qs(join(assignments, " "))));
    }
    validate();
}

Result<Hosts> HostsDialog::hosts() const
{
    HostMerger merger;
    for (int row = 0; row < m_table->rowCount(); ++row) {
        HostSpec host;
        for (int column = 0; column < m_table->columnCount(); ++column)
            if (const Status status = readCell(host, column, m_table->item(row, column)->text().toStdString()); !status)
                return at(tr("Row %1").arg(row + 1).toStdString(), status.error());
        RS_TRY(merger.add(host));
    }
    return merger.hosts;
}

std::string HostsDialog::listName() const
{
    return !m_listName.empty() && m_library.hostList(m_listName).valueOr({}) == hosts().valueOr({{"?"}}) ? m_listName
                                                                                                         : "";
}

void HostsDialog::spreadEdit(int row, int column)
{
    const QSignalBlocker quiet(m_table);
    const QTableWidgetItem* edited = m_table->item(row, column);
    if (column > 1 && edited->isSelected())
        for (QTableWidgetItem* item : m_table->selectedItems())
            if (item->column() == column)
                item->setText(edited->text());
    validate();
}

void HostsDialog::validate()
{
    const Result<Hosts> current = hosts();
    const QString saved = m_listName.empty()   ? tr("not saved as a list")
                          : listName().empty() ? tr("changed since the list '%1' was saved").arg(qs(m_listName))
                                               : tr("saved as '%1'").arg(qs(m_listName));
    m_status->setText(current ? tr("Hosts: %1, %2").arg(current->size()).arg(saved)
                              : translated(current.error().message));
    setTone(m_status, current ? Tone::Faint : Tone::Alarm);
    m_delete->setEnabled(!m_listName.empty());
}

void HostsDialog::add(const Result<ImportedHosts>& more)
{
    const auto merged = [&]() -> Result<Hosts> {
        HostMerger merger;
        for (const Hosts& part : {RS_TRY(hosts()), RS_TRY(more).hosts})
            for (const HostSpec& host : part)
                RS_TRY(merger.add(host));
        return merger.hosts;
    }();
    merged ? showHosts(*merged) : showProblem(this, tr("Add hosts"), merged.error());
    if (merged)
        showNotes(this, tr("Add hosts"), more->notes);
}

void HostsDialog::removeSelected()
{
    std::set<int, std::greater<>> rows;
    for (const QTableWidgetItem* item : m_table->selectedItems())
        rows.insert(item->row());
    for (const int row : rows)
        m_table->removeRow(row);
    validate();
}

void HostsDialog::save()
{
    const Result<Hosts> current = hosts();
    if (!current)
        return showProblem(this, tr("Save list"), current.error());
    const std::string name =
        askForName(this, tr("Save list"), tr("Name of the host list:"), qs(m_listName)).toStdString();
    if (name.empty() || (name != m_listName && m_library.isSaved(DocumentKind::HostLists, name) &&
                         !confirm(this, tr("There is a list named '%1' already.").arg(qs(name)), tr("Replace"))))
        return;
    if (const Status status = m_library.saveHostList(name, *current); !status)
        return showProblem(this, tr("Save list"), status.error());
    m_listName = name;
    validate();
}

void HostsDialog::deleteList()
{
    if (!confirm(this, tr("Delete the saved list '%1'? Its hosts stay in this profile.").arg(qs(m_listName)),
                 tr("Delete")))
        return;
    if (const Status status = m_library.remove(DocumentKind::HostLists, m_listName); !status)
        return showProblem(this, tr("Delete list"), status.error());
    m_listName.clear();
    validate();
}

void HostsDialog::accept()
{
    const Result<Hosts> current = hosts();
    current ? QDialog::accept() : showProblem(this, tr("Hosts"), current.error());
}

} // namespace ringside
