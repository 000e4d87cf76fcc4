// Acting on what a run found.

#include "app/gui/main_window.h"
#include "app/gui/qt_support.h"
#include "core/config/environment.h"

#include <QStatusBar>

namespace ringside {

void MainWindow::connectAdvice()
{
    const FindingsPane* findings = &m_view->findings();
    connect(findings, &FindingsPane::remedyWanted, this, &MainWindow::runWithSettings);
    connect(findings, &FindingsPane::presetWanted, this, &MainWindow::keepAsPreset);
    connect(findings, &FindingsPane::experimentsWanted, this, &MainWindow::confirmShownRun);
}

void MainWindow::runWithSettings(const Variables& settings)
{
    if (!currentJob(tr("Run")))
        return;
    Profile profile = m_setup->lenientProfile();
    Profile listed;
    listed.hosts = m_setup->shownHosts();
    applySettings(listed, settings);
    if (listed.hosts != m_setup->shownHosts()) { // a saved list's own overrides would win, and it must not be changed
        profile.hosts = listed.hosts;
        profile.hostList.clear();
    }
    applySettings(profile, settings);
    m_setup->setProfile(profile);
    // The form may be about other hosts than the run that is shown.
    if (const auto job = currentJob(tr("Run")); job && labelsOf(hostsOf(*job)) == shownRun().start.hosts)
        start(*job);
    else
        tell(tr("The form now has %1. Its hosts are not those of this run, so nothing was started.")
                 .arg(qs(describeSettings(settings))));
}

void MainWindow::keepAsPreset(const Variables& settings)
{
    const std::string name =
        askForName(this, tr("Save as a preset"), tr("Name for %1:").arg(qs(describeSettings(settings)))).toStdString();
    if (name.empty() || (has(m_library.names(Shelf::Presets), name) &&
                         !confirm(this, tr("There is a preset '%1' already.").arg(qs(name)), tr("Replace"))))
        return;
    if (const Status saved =
            m_library.savePreset({name, PresetKind::General, compose("Found by %1", shownRun().title()), settings});
        !saved)
        return showProblem(this, tr("Save as a preset"), saved.error());
    tell(tr("Saved as the preset '%1'.").arg(qs(name)));
}

void MainWindow::confirmShownRun(const Strings& experiments)
{
    const auto folder = [&]() -> Result<Path> {
        return m_tasks.run(RS_TRY(planConfirmation(shownRun(), experiments)));
    };
    follow(folder());
}

} // namespace ringside
