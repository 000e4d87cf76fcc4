// The dialogs that edit the form, and copying it.

#include "app/gui/setup/cluster_dialog.h"
#include "app/gui/setup/hosts_dialog.h"
#include "app/gui/setup/network_dialog.h"
#include "app/gui/setup/variables_dialog.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/window/main_window.h"
#include "core/config/commands.h"
#include "core/tools/mpirun_command.h"

#include <QtWidgets>

namespace ringside {

void MainWindow::copyCommand(bool asMpirun)
{
    const auto job = currentJob(tr("Copy as command"));
    if (!job)
        return;
    const std::optional<HostFacts> facts = formHosts().front().facts;
    const int gpus = facts ? static_cast<int>(facts->gpus.size()) : 0;
    const Result<std::string> command =
        asMpirun ? mpirunCommand(*job, std::max(gpus, 1)) : Result<std::string>(ringsideCommand(selfContained(*job)));
    if (!command) {
        showProblem(this, tr("Copy as command"), command.error());
        return;
    }
    QGuiApplication::clipboard()->setText(qs(*command));
    const bool guessed = asMpirun && gpus == 0 && job->profile.ranks.perHost == 0;
    tell(guessed ? tr("Copied, with one rank a host. Probe first to count the GPUs.") : tr("Copied."));
}

void MainWindow::editHosts()
{
    HostsDialog dialog(m_library, m_setup->shownHosts(), m_setup->lenientProfile().hostList, this);
    if (dialog.exec() == QDialog::Accepted)
        m_setup->setHosts(dialog.hosts().valueOr({}), dialog.listName());
}

void MainWindow::pickCluster()
{
    ClusterDialog dialog(m_setup->lenientProfile(), m_setup->shownHosts(), this);
    if (dialog.exec() == QDialog::Accepted)
        m_setup->setProfile(dialog.profile().valueOr(m_setup->lenientProfile()));
}

void MainWindow::pickNetwork()
{
    if (!currentJob(tr("Interfaces")))
        return;
    NetworkDialog dialog(m_library, draftJob(), this);
    dialog.setKnownHosts(formHosts());
    connect(&dialog, &NetworkDialog::probeWanted, this, &MainWindow::probe);
    connect(&m_tasks, &TaskRunner::probed, &dialog, [&] { dialog.setKnownHosts(formHosts()); });
    if (std::ranges::any_of(formHosts(), [](const HostState& host) { return !host.facts; }))
        probe();
    if (dialog.exec() != QDialog::Accepted)
        return;
    Profile profile = m_setup->lenientProfile();
    std::tie(profile.interface, profile.hca, profile.presets) =
        std::tie(dialog.profile().interface, dialog.profile().hca, dialog.profile().presets);
    m_setup->setProfile(profile);
}

void MainWindow::editVariables()
{
    if (!m_setup->profile())
        return showProblem(this, tr("Variables"), m_setup->profile().error());
    VariablesDialog dialog(m_library, draftJob().profile, formHosts(), this);
    if (dialog.exec() != QDialog::Accepted)
        return;
    Profile profile = m_setup->lenientProfile();
    profile.variables = dialog.job().profile.variables;
    profile.presets = dialog.job().profile.presets;
    m_setup->setProfile(profile);
}

} // namespace ringside
