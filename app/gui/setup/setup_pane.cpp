#include "app/gui/setup/setup_pane.h"

#include "app/gui/policy/decisions.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/catalogue.h"
#include "core/config/commands.h"
#include "core/config/host_import.h"
#include "core/config/settings.h"
#include "core/config/transports.h"

#include <QtWidgets>

namespace ringside {
namespace {

QHBoxLayout* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (QWidget* widget : widgets)
        row->addWidget(
            widget, qobject_cast<QLabel*>(widget) != nullptr || qobject_cast<QPushButton*>(widget) != nullptr ? 0 : 1);
    return row;
}

QVBoxLayout* compactForm()
{
    auto* form = new QVBoxLayout;
    form->setContentsMargins(0, 0, 0, 0);
    form->setSpacing(4);
    return form;
}

QString hostsAsText(const Hosts& hosts)
{
    Strings lines;
    for (const HostSpec& group : groupAlike(hosts))
        lines.push_back(hostsAsLine({group}));
    return qs(join(lines, "\n"));
}

} // namespace

SetupPane::SetupPane(const Library& library)
    : m_library(library),
      m_hosts(new QPlainTextEdit),
      m_hostLists(new QComboBox),
      m_presetButton(new QToolButton),
      m_advancedButton(new QToolButton),
      m_advanced(new QWidget),
      m_problem(plainLabel()),
      m_search(new QLineEdit),
      m_searchNote(plainLabel()),
      m_command(plainLabel())
{
    m_problem->setObjectName("setupProblem");
    auto* content = new QWidget;
    auto* layout = new QVBoxLayout(content);
    layout->setContentsMargins(6, 6, 6, 6);
    layout->setSpacing(4);
    layout->addLayout(makeHosts());
    layout->addWidget(m_problem);
    layout->addLayout(makeMain());
    layout->addWidget(m_advancedButton);
    layout->addWidget(makeAdvanced());
    layout->addStretch();
    layout->addLayout(makeCommand());
    setWidget(content);
    setWidgetResizable(true);
    setFrameShape(QFrame::NoFrame);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(std::max(content->minimumSizeHint().width(), fontMetrics().averageCharWidth() * 48) +
                    style()->pixelMetric(QStyle::PM_ScrollBarExtent));
    setProfile({});
}

QWidget* SetupPane::field(const std::string& key, const Strings& offered)
{
    SettingField* made = m_fields.emplace_back(new SettingField(*findSetting(key), offered, this));
    connect(made, &SettingField::edited, this, &SetupPane::read);
    return made->widget;
}

void SetupPane::addRow(QBoxLayout* form, const QString& label, std::initializer_list<QWidget*> widgets,
                       QWidget* heading)
{
    FormRow& row = m_rows.emplace_back(FormRow{
        new QWidget, heading, {m_fields.begin() + static_cast<std::ptrdiff_t>(m_fieldsInRows), m_fields.end()}});
    m_fieldsInRows = m_fields.size();
    QHBoxLayout* line = rowOf(widgets);
    if (!label.isEmpty()) {
        auto* name = new QLabel(label);
        name->setWordWrap(true);
        name->setFixedWidth(fontMetrics().horizontalAdvance('0') * (form == m_advanced->layout() ? 19 : 11));
        line->insertWidget(0, name);
    }
    QVBoxLayout* lines = compactForm();
    lines->addLayout(line);
    row.widget->setLayout(lines);
    form->addWidget(row.widget);
}

void SetupPane::addField(QBoxLayout* form, const std::string& key, QWidget* heading)
{
    QWidget* control = field(key);
    addRow(form, m_fields.back()->hasOwnLabel() ? QString() : m_fields.back()->label, {control}, heading);
}

QLayout* SetupPane::makeCommand()
{
    m_command->setObjectName("command");
    m_command->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setTone(m_command, Tone::Faint);
    QPushButton* copy = button(tr("Copy"), "copyCommand");
    copy->setToolTip(tr("The same test as a command"));
    connect(copy, &QPushButton::clicked, this, &SetupPane::copyWanted);
    auto* row = new QHBoxLayout;
    row->addWidget(m_command, 1);
    row->addWidget(copy, 0, Qt::AlignBottom);
    return row;
}

QLayout* SetupPane::makeHosts()
{
    m_hostLists->setObjectName("hostLists");
    ignoreWheel(m_hostLists);
    m_hostLists->setAccessibleName(tr("Saved host lists"));
    m_hostLists->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_hosts->setObjectName("hosts");
    m_hosts->setAccessibleName(tr("Hosts"));

    m_hosts->setTabChangesFocus(true);
    m_hosts->setAcceptDrops(false);
    m_hosts->setFixedHeight(fontMetrics().lineSpacing() * 3 + 12);
    QPushButton* edit = button(tr("Edit…"), "editHosts");
    edit->setToolTip(tr("Set users, ports, GPUs and interfaces for each host, and save the list"));
    QPushButton* cluster = button(tr("Cluster…"), "pickCluster");
    cluster->setToolTip(tr("Choose nodes of a Kubernetes or Slurm cluster"));
    connect(cluster, &QPushButton::clicked, this, &SetupPane::clusterWanted);
    connect(edit, &QPushButton::clicked, this, &SetupPane::hostsEditWanted);
    connect(m_hostLists, &QComboBox::activated, this, &SetupPane::chooseHostList);
    connect(m_hosts, &QPlainTextEdit::textChanged, this, [this] {
        if (!m_filling)
            m_hostLists->setCurrentIndex(0); // they are no longer the saved list
        read();
    });
    auto* layout = new QVBoxLayout;
    layout->setSpacing(4);
    layout->addLayout(rowOf({new QLabel(tr("Hosts")), m_hostLists, edit, cluster}));
    layout->addWidget(m_hosts);
    return layout;
}

QLayout* SetupPane::makeMain()
{
    QPushButton* network = button(tr("Pick…"), "pickNetwork");
    network->setToolTip(tr("Choose from the interfaces and RDMA adapters that the hosts have"));
    QPushButton* variables = button(tr("Edit…"), "editVariables");
    variables->setToolTip(tr("Edit variables and presets, and see each host's environment"));
    connect(network, &QPushButton::clicked, this, &SetupPane::networkWanted);
    connect(variables, &QPushButton::clicked, this, &SetupPane::variablesWanted);
    m_presetButton->setObjectName("presets");
    m_presetButton->setAccessibleName(tr("Presets"));
    m_presetButton->setPopupMode(QToolButton::InstantPopup);
    m_presetButton->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_presetButton->setMenu(new QMenu(m_presetButton));
    m_presetButton->menu()->setToolTipsVisible(true);
    connect(m_presetButton->menu(), &QMenu::aboutToShow, this, &SetupPane::fillPresetMenu);

    QVBoxLayout* form = compactForm();
    addField(form, "task");
    addField(form, "name");
    addField(form, "collective");
    addRow(form, tr("Sizes"),
           {field("min_bytes"), new QLabel(tr("to")), field("max_bytes"), new QLabel(tr("×")), field("step_factor")});
    addRow(form, tr("Iterations"), {field("iterations"), new QLabel(tr("Cycles")), field("cycles")});
    addField(form, "backend");
    addField(form, "ranks_per_host");
    addRow(form, tr("Interface"), {field("interface", {""}), network});
    m_fields.back()->edit->setPlaceholderText(tr("automatic"));
    addRow(form, tr("Variables"), {m_presetButton, variables});
    return form;
}

QWidget* SetupPane::makeAdvanced()
{
    QVBoxLayout* form = compactForm();
    m_advanced->setLayout(form);
    m_search->setObjectName("settingSearch");
    m_search->setPlaceholderText(tr("Search all settings"));
    m_search->setAccessibleName(m_search->placeholderText());
    m_search->setClearButtonEnabled(true);
    connect(m_search, &QLineEdit::textChanged, this, &SetupPane::showRows);
    form->addWidget(m_search);
    form->addWidget(m_searchNote);
    std::vector<std::pair<std::string, Strings>> groups;
    for (const Setting& setting : allSettings()) {
        if (setting.label.empty() ||
            std::ranges::any_of(m_fields, [&](const SettingField* field) { return &field->setting == &setting; }))
            continue;
        const std::string heading = !setting.heading.empty() ? setting.heading
                                    : has(std::array{"description", "hostfile", "hca", "nccl_library", "preflight",
                                                     "telemetry", "stall_timeout"},
                                          setting.key)
                                        ? translatable("The run")
                                        : translatable("The sweep");
        const auto group = std::ranges::find(groups, heading, &decltype(groups)::value_type::first);
        (group != groups.end() ? *group : groups.emplace_back(heading, Strings())).second.push_back(setting.key);
    }
    std::ranges::stable_sort(groups, std::less(), [](const auto& group) {
        return group.first == "The sweep" ? 2 : group.first == "The run" ? 1 : 0;
    });
    for (const auto& [title, keys] : groups) {
        QLabel* heading = headingLabel(qs(lookUp(title)), 1);
        heading->setContentsMargins(0, 6, 0, 0);
        form->addWidget(heading);
        for (const std::string& key : keys)
            addField(form, key, heading);
    }
    m_advanced->hide();

    m_advancedButton->setObjectName("advanced");
    m_advancedButton->setCheckable(true);
    m_advancedButton->setAutoRaise(true);
    m_advancedButton->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_advancedButton->setArrowType(Qt::RightArrow);
    m_advancedButton->setIconSize({9, 9});
    connect(m_advancedButton, &QToolButton::toggled, this, [this](bool open) {
        m_advanced->setVisible(open);
        m_advancedButton->setArrowType(open ? Qt::DownArrow : Qt::RightArrow);
    });
    return m_advanced;
}

void SetupPane::listHostLists(const std::string& current)
{
    Strings names = m_library.names(DocumentKind::HostLists);
    if (!current.empty())
        addOnce(names, current); // one that is missing stays chosen, and is reported
    m_hostLists->clear();
    m_hostLists->addItem(tr("Typed"));
    m_hostLists->addItems(qs(names));
    m_hostLists->setCurrentIndex(
        current.empty() ? 0 : static_cast<int>(std::ranges::find(names, current) - names.begin()) + 1);
}

void SetupPane::chooseHostList()
{
    if (const std::string name = m_hostLists->currentText().toStdString(); m_hostLists->currentIndex() > 0)
        setHosts({}, name);
    else
        read();
}

void SetupPane::setHosts(const Hosts& hosts, const std::string& listName)
{
    const bool filling = std::exchange(m_filling, true);
    listHostLists(listName);
    m_hosts->setPlainText(hostsAsText(listName.empty() ? hosts : m_library.hostList(listName).valueOr({})));
    m_filling = filling;
    read();
}

void SetupPane::setProfile(const Profile& profile)
{
    m_filling = true;
    for (SettingField* field : m_fields)
        field->setText(field->setting.get(profile));
    m_presets = profile.presets;
    m_variables = profile.variables;
    setHosts(profile.hosts, profile.hostList);
    m_filling = false;
    read();
}

void SetupPane::setKnownHosts(const std::vector<HostState>& hosts)
{
    Strings names{""};
    for (const HostState& host : hosts)
        if (host.facts)
            for (const NicFacts& nic : host.facts->nics)
                addOnce(names, nic.name);
    auto* edit = findChild<QLineEdit*>("interface");
    auto* box = qobject_cast<QComboBox*>(edit->parentWidget());
    if (names.size() == 1 || box->count() == std::ssize(names))
        return;
    const QString text = edit->text();
    m_filling = true;
    box->clear();
    box->addItems(qs(names));
    edit->setText(text);
    m_filling = false;
}

void SetupPane::focusHosts()
{
    m_hosts->setFocus();
}

void SetupPane::fillPresetMenu()
{
    QMenu* menu = m_presetButton->menu();
    menu->clear();
    Strings names = m_library.names(DocumentKind::Presets);
    for (const std::string& chosen : m_presets)
        addOnce(names, chosen);
    for (const std::string& name : names) {
        QAction* action = menu->addAction(menuText(qs(name)));
        action->setCheckable(true);
        action->setChecked(has(m_presets, name));
        action->setToolTip(plainTip(qs(lookUp(m_library.preset(name).valueOr({}).description))));
        connect(action, &QAction::toggled, this, [this, name](bool on) {
            std::erase(m_presets, name);
            if (on)
                m_presets.push_back(name);
            read();
        });
    }
}

Status SetupPane::readHosts(Profile& profile)
{
    m_shownHosts.clear();
    const std::string text = m_hosts->toPlainText().toStdString();
    if (m_hostLists->currentIndex() > 0) {
        profile.hostList = m_hostLists->currentText().toStdString();
        m_shownHosts = RS_TRY(m_library.hostList(profile.hostList));
    } else if (!trim(text).empty()) {
        m_shownHosts = profile.hosts = RS_TRY(importHosts(text, tr("Hosts").toStdString()));
    }
    if (!profile.hostFile.empty() && !m_shownHosts.empty())
        return fail("There are hosts here and a hostfile under More settings; clear one of them");
    return success;
}

void SetupPane::showRows()
{
    const QString wanted = m_search->text().trimmed();
    std::map<QWidget*, bool> headings;
    for (const FormRow& row : m_rows) {
        const bool shown =
            row.fields.empty()
                ? m_lenient.task != TaskKind::Attach
                : std::ranges::any_of(row.fields, [&](const SettingField* field) {
                      const Setting& setting = field->setting;
                      if (row.heading != nullptr && !wanted.isEmpty())
                          return (field->label + ' ' + field->widget->toolTip() + ' ' + qs(setting.key))
                              .contains(wanted, Qt::CaseInsensitive);
                      // What is set stays in sight, since it still counts.
                      return settingApplies(setting, m_lenient) || (row.heading != nullptr && !field->text().empty() &&
                                                                    field->text() != setting.get(Profile()));
                  });
        row.widget->setVisible(shown);
        if (row.heading != nullptr)
            headings[row.heading] |= shown;
    }
    for (const auto& [heading, shown] : headings)
        heading->setVisible(shown);
    const auto above = std::ranges::find_if(m_fields, [&](const SettingField* field) {
        return !m_advanced->isAncestorOf(field->widget) &&
               (field->label + ' ' + qs(field->setting.key)).contains(wanted, Qt::CaseInsensitive);
    });
    const bool found = std::ranges::any_of(headings, [](const auto& heading) { return heading.second; });
    m_searchNote->setText(above != m_fields.end() ? tr("'%1' is in the form above.").arg((*above)->label)
                                                  : tr("No setting matches."));
    m_searchNote->setVisible(!wanted.isEmpty() && (above != m_fields.end() || !found));
}

// Under its field, or under the hosts when that is out of sight.
void SetupPane::showProblemAt(const SettingField* field, const QString& text, bool error)
{
    const auto row = std::ranges::find_if(
        m_rows, [&](const FormRow& one) { return has(one.fields, field) && one.widget->isVisibleTo(this); });
    QWidget* place = row != m_rows.end() ? row->widget : widget();
    if (m_problem->parentWidget() != place)
        qobject_cast<QBoxLayout*>(place->layout())->insertWidget(1, m_problem);
    m_problem->setText(text);
    m_problem->setVisible(!text.isEmpty());
    setTone(m_problem, error ? Tone::Alarm : Tone::Warning);
}

void SetupPane::read()
{
    if (m_filling)
        return;
    Profile profile;
    std::optional<Error> problem;
    const auto note = [&](const Status& status) {
        if (!status && !problem)
            problem = status.error();
    };
    int changedAdvanced = 0;
    const SettingField* wrong = nullptr;
    for (const SettingField* field : m_fields) {
        const std::string text = field->text();
        const Status status = trim(text).empty() ? success : field->setting.set(profile, text);
        if (field->edit != nullptr)
            setTone(field->edit, status ? Tone::Plain : Tone::Alarm);
        wrong = wrong == nullptr && !status ? field : wrong;
        note(status ? status : at(field->label.toStdString(), status.error()));
        changedAdvanced += m_advanced->isAncestorOf(field->widget) && field->setting.key != "description" &&
                                   !field->setting.isDefault(profile)
                               ? 1
                               : 0;
    }
    note(readHosts(profile));
    note(checkProfile(profile));
    profile.presets = m_presets;
    profile.variables = m_variables;
    m_lenient = profile;
    m_profile = problem ? Result<Profile>(*problem) : profile;

    m_hosts->setPlaceholderText(usesScheduler(profile)
                                    ? tr("The scheduler chooses. Or type nodes, or tick them under Cluster.")
                                    : tr("This machine. Or type gpu[01-08], or paste a hostfile, inventory or CSV."));
    findChild<QPushButton*>("pickCluster")
        ->setText(profile.usesSlurm()        ? "Slurm…"
                  : profile.usesKubernetes() ? "Kubernetes…"
                                             : tr("Cluster…"));
    std::optional<Phrase> doubt;
    for (const auto& [name, value] : m_variables)
        doubt = doubt ? doubt : doubtAbout(name, value);
    showRows();
    showProblemAt(wrong,
                  problem ? translated(problem->message)
                  : doubt ? translated(*doubt)
                          : QString(),
                  problem.has_value());
    // The word joiner keeps a line from ending inside an option.
    m_command->setText(problem ? QString()
                               : qs(excerpt(ringsideCommand(profile), 240)).replace('-', QStringLiteral("-\u2060")));

    QStringList summary = qs(m_presets);
    if (!m_variables.empty())
        summary << tr("%1 set").arg(m_variables.size());
    m_presetButton->setText(summary.isEmpty()
                                ? tr("No presets")
                                : menuText(fontMetrics().elidedText(summary.join(" + "), Qt::ElideRight,
                                                                    fontMetrics().averageCharWidth() * 20)));
    m_presetButton->setToolTip(plainTip(summary.join('\n')));
    m_advancedButton->setText(changedAdvanced == 0 ? tr("More settings")
                                                   : tr("More settings (%1 changed)").arg(changedAdvanced));
    emit edited();
}

} // namespace ringside
