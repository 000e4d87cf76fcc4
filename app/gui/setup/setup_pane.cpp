#include "app/gui/setup/setup_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/catalogue.h"
#include "core/config/host_import.h"
#include "core/config/settings.h"
#include "core/config/transports.h"

#include <QtWidgets>

namespace ringside {
namespace {

QLayout* rowOf(std::initializer_list<QWidget*> widgets)
{
    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    for (QWidget* widget : widgets)
        row->addWidget(
            widget, qobject_cast<QLabel*>(widget) != nullptr || qobject_cast<QPushButton*>(widget) != nullptr ? 0 : 1);
    return row;
}

QFormLayout* compactForm()
{
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 0, 0);
    form->setVerticalSpacing(4);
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
      m_problem(plainLabel())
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
    const Setting& setting = *findSetting(key);
    const Strings& choices = offered.empty() ? setting.choices : offered;
    const QString label = qs(lookUp(setting.label));
    auto* box = choices.empty() ? nullptr : new QComboBox;
    if (box != nullptr) {
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->setCompleter(nullptr);
        box->setMaxVisibleItems(16);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->addItems(qs(choices));
    }
    QLineEdit* edit = box != nullptr ? box->lineEdit() : new QLineEdit;
    QWidget* widget = box != nullptr ? static_cast<QWidget*>(box) : edit;
    edit->setObjectName(qs(key));
    edit->setPlaceholderText(qs(setting.get(Profile())));
    widget->setAccessibleName(label);
    widget->setToolTip(plainTip(tr("%1 (%2)").arg(translated(phrase(setting.help)), qs(setting.flag()))));
    connect(edit, &QLineEdit::textChanged, this, &SetupPane::read);
    m_fields.push_back({key, {label, edit}});
    return widget;
}

void SetupPane::addField(QFormLayout* form, const std::string& key)
{
    form->addRow(qs(lookUp(findSetting(key)->label)), field(key));
}

QLayout* SetupPane::makeHosts()
{
    m_hostLists->setObjectName("hostLists");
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

    QFormLayout* form = compactForm();
    addField(form, "name");
    addField(form, "collective");
    form->addRow(tr("Sizes"), rowOf({field("min_bytes"), new QLabel(tr("to")), field("max_bytes"), new QLabel(tr("×")),
                                     field("step_factor")}));
    form->addRow(tr("Iterations"), rowOf({field("iterations"), new QLabel(tr("Cycles")), field("cycles")}));
    addField(form, "backend");
    addField(form, "ranks_per_host");
    form->addRow(tr("Interface"), rowOf({field("interface", {""}), network}));
    m_fields.back().second.edit->setPlaceholderText(tr("automatic"));
    form->addRow(tr("Variables"), rowOf({m_presetButton, variables}));
    return form;
}

QWidget* SetupPane::makeAdvanced()
{
    QFormLayout* form = compactForm();
    m_advanced->setLayout(form);
    std::vector<std::pair<std::string, Strings>> groups;
    for (const Setting& setting : allSettings()) {
        if (setting.label.empty() ||
            std::ranges::find(m_fields, setting.key, &decltype(m_fields)::value_type::first) != m_fields.end())
            continue;
        const auto group = std::ranges::find(groups, setting.heading, &decltype(groups)::value_type::first);
        (group != groups.end() ? *group : groups.emplace_back(setting.heading, Strings()))
            .second.push_back(setting.key);
    }
    for (const auto& [heading, keys] : groups) {
        if (!heading.empty())
            form->addRow(new QLabel("<b>" + qs(lookUp(heading)).toHtmlEscaped() + "</b>"));
        for (const std::string& key : keys)
            addField(form, key);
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
    m_hostLists->addItem(names.empty() ? tr("No saved lists") : tr("Typed below"));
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
    for (const auto& [key, entry] : m_fields) {
        entry.edit->setText(qs(findSetting(key)->get(profile)));
        entry.edit->setCursorPosition(0);
    }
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
    for (const auto& [key, entry] : m_fields) {
        const std::string text = entry.edit->text().toStdString();
        const Status status = trim(text).empty() ? success : findSetting(key)->set(profile, text);
        setTone(entry.edit, status ? Tone::Plain : Tone::Alarm);
        note(status ? status : at(entry.label.toStdString(), status.error()));
        changedAdvanced +=
            m_advanced->isAncestorOf(entry.edit) && key != "description" && !findSetting(key)->isDefault(profile) ? 1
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
    m_problem->setText(problem ? translated(problem->message) : doubt ? translated(*doubt) : QString());
    m_problem->setVisible(problem || doubt);
    setTone(m_problem, problem ? Tone::Alarm : Tone::Warning);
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
