#include "app/gui/setup/cluster_dialog.h"

#include "app/gui/widgets/post_to.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/base/threads.h"
#include "core/cluster/cluster.h"
#include "core/config/settings.h"

#include <QtWidgets>

namespace ringside {
namespace {

bool belongsToTransport(const std::string& key, const std::string& transport)
{
    return transport != "ssh" &&
           (key == "image" || key == "job" || (transport == "slurm") == (key == "login" || key == "partition"));
}

} // namespace

ClusterDialog::ClusterDialog(Profile profile, const Hosts& hosts, QWidget* parent)
    : QDialog(parent),
      m_profile(std::move(profile)),
      m_ticked(usesScheduler(m_profile) ? hosts : Hosts()),
      m_form(new QFormLayout),
      m_kind(new QComboBox),
      m_nodes(new QTreeWidget),
      m_state(plainLabel()),
      m_manifest(button(tr("Show the manifest…"), "manifest"))
{
    setWindowTitle(tr("Cluster"));
    m_kind->setObjectName("kind");
    m_kind->addItem("Kubernetes", "kubernetes");
    m_kind->addItem("Slurm", "slurm");
    m_kind->addItem(tr("None: hosts over SSH"), "ssh");
    m_kind->setCurrentIndex(m_profile.usesSlurm() ||
                                    (!m_profile.usesKubernetes() && QStandardPaths::findExecutable("kubectl").isEmpty())
                                ? 1
                                : 0);
    m_form->addRow(tr("&Scheduler"), m_kind);
    addField("context", tr("kubectl's current one"), true);
    addField("namespace", tr("the context's"), true);
    addField("login", tr("this machine"), true);
    addField("partition", tr("the default one"), true);
    addField("image", tr("the job's container"), false);
    addField("like", tr("optional: a pod or job whose set-up to copy"), false);
    addField("job", tr("optional: a running job to work inside"), false);

    m_nodes->setObjectName("nodes");
    m_nodes->setAccessibleName(tr("Nodes"));
    m_nodes->setHeaderLabels({tr("Node"), tr("GPUs"), tr("State")});
    m_nodes->setRootIsDecorated(false);
    m_nodes->setUniformRowHeights(true);
    m_nodes->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    m_state->setObjectName("state");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    buttons->addButton(m_manifest, QDialogButtonBox::ActionRole);
    m_accept = buttons->button(QDialogButtonBox::Ok);
    auto* layout = new QVBoxLayout(this);
    layout->addLayout(m_form);
    layout->addLayout(makeNodeButtons());
    layout->addWidget(m_nodes, 1);
    layout->addWidget(m_state);
    layout->addWidget(buttons);
    resize(560, 560);

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_manifest, &QPushButton::clicked, this, &ClusterDialog::showManifest);
    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
        m_ticked.clear();
        showFields();
    });
    connect(m_nodes, &QTreeWidget::itemChanged, this, [this](const QTreeWidgetItem* item) {
        const std::string name = item->text(0).toStdString();
        if (item->checkState(0) != Qt::Checked)
            std::erase_if(m_ticked, [&](const HostSpec& host) { return host.name == name; });
        else if (std::ranges::find(m_ticked, name, &HostSpec::name) == m_ticked.end())
            m_ticked.push_back({name});
        showState();
    });
    showFields();
}

void ClusterDialog::addField(const char* key, const QString& placeholder, bool relists)
{
    const Setting& setting = *findSetting(key);
    auto* box = m_fields[key] = new QComboBox;
    box->setObjectName(key);
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setEditText(qs(setting.get(m_profile)));
    box->lineEdit()->setPlaceholderText(placeholder);
    box->setToolTip(plainTip(translated(phrase(setting.help))));
    m_form->addRow(qs(lookUp(setting.label)), box);
    connect(box, &QComboBox::editTextChanged, this, &ClusterDialog::showState);
    if (!relists)
        return;
    const auto relist = [this, &setting] {
        if (setting.get(draft()) != setting.get(m_listed))
            listNodes();
    };
    connect(box, &QComboBox::activated, this, relist);
    connect(box->lineEdit(), &QLineEdit::editingFinished, this, relist);
}

QLayout* ClusterDialog::makeNodeButtons()
{
    auto* filter = new QLineEdit;
    filter->setPlaceholderText(tr("Filter the nodes"));
    filter->setAccessibleName(filter->placeholderText());
    connect(filter, &QLineEdit::textChanged, this, [this](const QString& text) {
        for (QTreeWidgetItemIterator item(m_nodes); *item != nullptr; ++item)
            (*item)->setHidden(!((*item)->text(0) + " " + (*item)->text(2)).contains(text, Qt::CaseInsensitive));
    });
    QPushButton* free = button(tr("Tick the &free ones"), "tickFree");
    QPushButton* none = button(tr("Tick &none"), "tickNone");
    QPushButton* again = button(tr("&Reload"), "reload");
    connect(free, &QPushButton::clicked, this, [this] { tick(true); });
    connect(none, &QPushButton::clicked, this, [this] { tick(false); });
    connect(again, &QPushButton::clicked, this, &ClusterDialog::listNodes);
    auto* row = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{filter, free, none, again})
        row->addWidget(part);
    return row;
}

std::string ClusterDialog::transport() const
{
    return m_kind->currentData().toString().toStdString();
}

Profile ClusterDialog::draft() const
{
    Profile made = m_profile;
    made.access.transport = transport() == "ssh" && !usesScheduler(made) ? made.access.transport : transport();
    made.scheduler = usesScheduler(made) ? made.scheduler : SchedulerSettings();
    made.slurm = made.usesSlurm() ? made.slurm : SlurmSettings();
    made.kubernetes = made.usesKubernetes() ? made.kubernetes : KubernetesSettings();
    for (const auto& [key, box] : m_fields)
        if (belongsToTransport(key, transport()))
            std::ignore = findSetting(key)->set(made, box->currentText().toStdString());
    if (usesScheduler(made)) {
        made.hosts = m_ticked;
        std::ranges::sort(made.hosts, naturalLess, &HostSpec::name);
        made.hostList.clear();
        made.hostFile.clear();
    }
    return made;
}

Result<Profile> ClusterDialog::profile() const
{
    Profile made = draft();
    for (const auto& [key, box] : m_fields)
        if (belongsToTransport(key, transport()))
            RS_TRY(findSetting(key)->set(made, box->currentText().toStdString()));
    if (made.usesKubernetes() && (made.scheduler.image + made.scheduler.job + made.kubernetes.like).empty())
        return fail("Give an image, a pod to copy from, or a job to join.");
    RS_TRY(checkProfile(made));
    return made;
}

void ClusterDialog::showFields()
{
    for (const auto& [key, box] : m_fields)
        for (QWidget* part : {static_cast<QWidget*>(box), m_form->labelForField(box)})
            part->setVisible(belongsToTransport(key, transport()));
    m_manifest->setVisible(transport() == "kubernetes");
    m_nodes->setEnabled(transport() != "ssh");
    listNodes();
}

// The question runs on a thread, and returns what to do with its answer. A newer question calls it off.
void ClusterDialog::ask(const std::function<std::function<void()>(const std::stop_token&)>& question)
{
    const auto answer = [this, number = ++m_questions](const std::function<void()>& action) {
        postTo(this, [this, number, action] {
            if (number != m_questions)
                return;
            m_asking = false;
            action();
            showState();
        });
    };
    m_thread = {};
    m_prompts.forgetRefusals();
    m_asking = true;
    m_thread =
        startThread([question, answer](const std::stop_token& stop) { answer(question(stop)); },
                    [this, answer](const Error& error) { answer([this, error] { m_problem = error.message; }); });
    showState();
}

void ClusterDialog::listNodes()
{
    m_listed = draft();
    m_nodes->clear();
    ask([this, asked = m_listed](const std::stop_token& stop) -> std::function<void()> {
        return [this, listing = listCluster(asked, m_prompts, stop)] { showListing(listing); };
    });
}

void ClusterDialog::showListing(const ClusterListing& listing)
{
    for (const auto& [key, choices] : {std::pair("context", listing.contexts),
                                       {"namespace", listing.namespaces},
                                       {"partition", listing.partitions}}) {
        QComboBox* box = m_fields.at(key);
        const QString text = box->currentText();
        box->clear();
        box->addItems(qs(choices));
        box->setCurrentIndex(box->findText(text));
        box->setEditText(text);
    }
    m_problem = listing.problem;
    // A ticked node stays in sight, although this cluster does not list it.
    std::vector<ListedNode> nodes = listing.nodes;
    for (const HostSpec& host : m_ticked)
        if (std::ranges::find(nodes, host.name, &ListedNode::name) == nodes.end())
            nodes.push_back({host.name, 0, phrase("not listed")});
    for (const ListedNode& node : nodes) {
        auto* item = new QTreeWidgetItem({qs(node.name), QString::number(node.gpus),
                                          node.obstacle.empty() ? tr("free") : translated(node.obstacle)});
        item->setData(0, Qt::UserRole, node.obstacle.empty());
        item->setCheckState(
            0, std::ranges::find(m_ticked, node.name, &HostSpec::name) != m_ticked.end() ? Qt::Checked : Qt::Unchecked);
        m_nodes->addTopLevelItem(item);
    }
}

void ClusterDialog::showManifest()
{
    ask([this, asked = draft()](const std::stop_token& stop) -> std::function<void()> {
        return [this, manifest = manifestOf(asked, m_prompts, stop)] {
            if (!manifest)
                return showProblem(this, tr("Manifest"), manifest.error());
            auto* viewer = new QDialog(this);
            viewer->setAttribute(Qt::WA_DeleteOnClose);
            viewer->setWindowTitle(tr("Manifest"));
            auto* text = new QPlainTextEdit(qs(*manifest));
            text->setReadOnly(true);
            text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
            (new QVBoxLayout(viewer))->addWidget(text);
            viewer->resize(700, 600);
            viewer->open();
        };
    });
}

void ClusterDialog::tick(bool freeOnes)
{
    for (QTreeWidgetItemIterator item(m_nodes, QTreeWidgetItemIterator::NotHidden); *item != nullptr; ++item)
        (*item)->setCheckState(0, freeOnes && (*item)->data(0, Qt::UserRole).toBool() ? Qt::Checked : Qt::Unchecked);
}

void ClusterDialog::showState()
{
    if (m_accept == nullptr)
        return;
    const Result<Profile> chosen = profile();
    m_accept->setEnabled(static_cast<bool>(chosen));
    m_manifest->setEnabled(chosen && !m_asking);
    m_state->setText(m_asking               ? tr("Asking the cluster…")
                     : !m_problem.empty()   ? translated(m_problem)
                     : !chosen              ? translated(chosen.error().message)
                     : transport() == "ssh" ? tr("Type the hosts in the main window.")
                     : m_ticked.empty()
                         ? tr("With no node ticked, the scheduler chooses.")
                         : tr("%1 of %2 nodes are ticked.").arg(m_ticked.size()).arg(m_nodes->topLevelItemCount()));
    setTone(m_state, !m_asking && !m_problem.empty() ? Tone::Alarm : Tone::Plain);
}

} // namespace ringside
