#include "app/gui/setup/variables_dialog.h"

#include "app/gui/widgets/qt_support.h"
#include "core/config/environment.h"

#include <QtWidgets>

namespace ringside {

VariablesDialog::VariablesDialog(const Library& library, Profile profile, std::vector<HostState> known, QWidget* parent)
    : QDialog(parent),
      m_library(library),
      m_profile(std::move(profile)),
      m_known(std::move(known)),
      m_list(new QListWidget),
      m_description(new QLineEdit),
      m_editor(new VariableTable),
      m_host(new QComboBox),
      m_effective(new QTableWidget(0, 3))
{
    setWindowTitle(tr("Variables and presets"));
    int oldest = 0;
    for (const HostState& host : m_known)
        if (host.facts && host.facts->ncclVersion != 0 && (oldest == 0 || host.facts->ncclVersion < oldest))
            oldest = host.facts->ncclVersion;
    m_editor->setNcclVersion(oldest);
    m_description->setAccessibleName(tr("Description"));

    auto* right = new QVBoxLayout;
    right->addWidget(m_description);
    right->addWidget(m_editor, 5);
    right->addLayout(makeEffective(), 4);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* layout = new QGridLayout(this);
    layout->addLayout(makePresetList(), 0, 0);
    layout->addLayout(right, 0, 1);
    layout->addWidget(buttons, 1, 0, 1, 2);
    layout->setColumnStretch(1, 1);
    resize(fontMetrics().averageCharWidth() * 150, fontMetrics().height() * 35);

    connect(buttons, &QDialogButtonBox::accepted, this, &VariablesDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_editor, &VariableTable::edited, this, &VariablesDialog::takeEdit);
    connect(m_description, &QLineEdit::textEdited, this, &VariablesDialog::takeEdit);
    connect(m_list, &QListWidget::currentRowChanged, this, &VariablesDialog::showCurrent);
    connect(m_list, &QListWidget::itemChanged, this, &VariablesDialog::showEffective);
    connect(m_list->model(), &QAbstractItemModel::rowsMoved, this, &VariablesDialog::showEffective);
    connect(m_host, &QComboBox::currentIndexChanged, this, &VariablesDialog::showEffective);
    m_list->setCurrentRow(0);
    showEffective();
}

void VariablesDialog::addItem(const std::string& name)
{
    auto* item = new QListWidgetItem(qs(name));
    item->setData(Qt::UserRole, qs(name));
    item->setCheckState(has(m_profile.presets, name) ? Qt::Checked : Qt::Unchecked);
    m_list->addItem(item);
}

QLayout* VariablesDialog::makePresetList()
{
    m_list->setObjectName("presetList");
    m_list->setAccessibleName(tr("Presets"));
    m_list->setDragDropMode(QAbstractItemView::InternalMove);
    m_list->setMaximumWidth(fontMetrics().averageCharWidth() * 30);
    m_list->addItem(tr("This profile's own"));
    m_list->item(0)->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    Strings names = m_profile.presets;
    for (const std::string& name : m_library.names(DocumentKind::Presets))
        addOnce(names, name);
    for (const std::string& name : names) {
        if (const auto preset = m_library.preset(name); preset && !m_presets.contains(preset->name)) {
            std::ranges::replace(m_profile.presets, name, preset->name);
            m_presets[preset->name] = *preset;
            addItem(preset->name);
        }
    }
    QPushButton* create = button(tr("New…"), "newPreset");
    QPushButton* remove = button(tr("Delete"), "deletePreset");
    connect(create, &QPushButton::clicked, this, &VariablesDialog::createPreset);
    connect(remove, &QPushButton::clicked, this, &VariablesDialog::deletePreset);
    auto* layout = new QGridLayout;
    layout->addWidget(m_list, 0, 0, 1, 2);
    layout->addWidget(
        plainLabel(tr("Tick presets to stack them. Lower ones win; drag to reorder. The profile's own win over all.")),
        1, 0, 1, 2);
    layout->addWidget(create, 2, 0);
    layout->addWidget(remove, 2, 1);
    return layout;
}

QLayout* VariablesDialog::makeEffective()
{
    m_host->setAccessibleName(tr("Host"));
    m_host->addItems(qs(labelsOf(hostsOf({m_profile, {}}))));
    m_effective->setObjectName("effectiveEnvironment");
    m_effective->setHorizontalHeaderLabels({tr("Variable"), tr("Value"), tr("From")});
    m_effective->setEditTriggers(QAbstractItemView::NoEditTriggers);
    styleTable(m_effective, tr("Effective environment"));
    const bool probed = std::ranges::any_of(m_known, [](const HostState& host) { return host.facts.has_value(); });
    auto* layout = new QGridLayout;
    layout->addWidget(new QLabel(tr("Effective environment on")), 0, 0);
    layout->addWidget(m_host, 0, 1);
    layout->addWidget(new QLabel(probed ? QString() : tr("Probe the hosts to include their login and nccl.conf.")), 0,
                      2);
    layout->addWidget(m_effective, 1, 0, 1, 3);
    layout->setColumnStretch(2, 1);
    return layout;
}

Job VariablesDialog::job() const
{
    Job job{m_profile, {}};
    job.profile.presets.clear();
    for (int row = 0; row < m_list->count(); ++row) {
        if (m_list->item(row)->checkState() == Qt::Checked) {
            job.presets.push_back(m_presets.at(m_list->item(row)->text().toStdString()));
            job.profile.presets.push_back(job.presets.back().name);
        }
    }
    return job;
}

Preset* VariablesDialog::currentPreset()
{
    const auto found = m_presets.find(
        m_list->currentItem() != nullptr ? m_list->currentItem()->data(Qt::UserRole).toString().toStdString() : "");
    return found != m_presets.end() ? &found->second : nullptr;
}

void VariablesDialog::showCurrent()
{
    const Preset* preset = currentPreset();
    m_description->setEnabled(preset != nullptr);
    m_description->setPlaceholderText(preset != nullptr ? tr("What this preset is for")
                                                        : tr("Variables that are saved in the profile itself"));
    m_description->setText(preset != nullptr ? qs(preset->description) : QString());
    m_description->setCursorPosition(0);
    m_editor->setVariables(preset != nullptr ? preset->variables : m_profile.variables);
    findChild<QPushButton*>("deletePreset")
        ->setEnabled(preset != nullptr && m_library.isSaved(DocumentKind::Presets, preset->name));
}

void VariablesDialog::takeEdit()
{
    Preset* preset = currentPreset();
    if (preset != nullptr)
        preset->description = m_description->text().trimmed().toStdString();
    if (const auto variables = m_editor->variables())
        (preset != nullptr ? preset->variables : m_profile.variables) = *variables;
    showEffective();
}

void VariablesDialog::createPreset()
{
    const Preset preset{askForName(this, tr("New preset"), tr("Name of the preset:")).toStdString()};
    if (preset.name.empty())
        return;
    const bool taken = has(m_library.names(DocumentKind::Presets), preset.name);
    if (const Status status =
            taken ? fail("There is a preset named '%1' already.", preset.name) : m_library.savePreset(preset);
        !status)
        return showProblem(this, tr("New preset"), status.error());
    m_presets[preset.name] = preset;
    m_profile.presets.push_back(preset.name);
    addItem(preset.name);
    m_list->setCurrentRow(m_list->count() - 1);
}

void VariablesDialog::deletePreset()
{
    const std::string name = currentPreset() != nullptr ? currentPreset()->name : "";
    if (name.empty() ||
        !confirm(this, tr("Delete the preset '%1'? Profiles that use it will no longer run.").arg(qs(name)),
                 tr("Delete")))
        return;
    if (const Status status = m_library.remove(DocumentKind::Presets, name); !status)
        return showProblem(this, tr("Delete"), status.error());
    if (has(m_library.names(DocumentKind::Presets), name)) // it stood in for one that Ringside ships
        m_presets[name] = m_library.preset(name).valueOr({name});
    else
        delete m_list->currentItem();
    showCurrent();
    showEffective();
}

void VariablesDialog::showEffective()
{
    const Job current = job();
    const auto index = static_cast<std::size_t>(std::max(m_host->currentIndex(), 0));
    const auto known = std::ranges::find(m_known, m_host->currentText().toStdString(), &HostState::name);
    const Environment environment = effectiveEnvironment(
        current, hostsOf(current).at(index), known != m_known.end() ? known->facts.value_or(HostFacts()) : HostFacts());
    m_effective->setRowCount(static_cast<int>(environment.size()));
    int row = 0;
    for (const SourcedVariable& variable : environment) {
        int column = 0;
        for (const std::string& cell : {variable.name, variable.value, variable.source})
            m_effective->setItem(row, column++, new QTableWidgetItem(qs(cell)));
        ++row;
    }
    m_effective->resizeColumnsToContents();
    m_effective->setColumnWidth(1, std::min(m_effective->columnWidth(1), fontMetrics().averageCharWidth() * 55));
}

void VariablesDialog::accept()
{
    m_list->setFocus(); // ends an edit that is still open
    if (const auto variables = m_editor->variables(); !variables)
        return showProblem(this, windowTitle(), variables.error());
    for (const auto& [name, preset] : m_presets)
        if (const auto saved = m_library.preset(name); saved && *saved != preset)
            if (const Status status = m_library.savePreset(preset); !status)
                return showProblem(this, windowTitle(), status.error());
    QDialog::accept();
}

} // namespace ringside
