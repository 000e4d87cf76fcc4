// Acting on what a run found.

#include "app/gui/widgets/background.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/window/main_window.h"
#include "core/analyse/baselines.h"
#include "core/config/environment.h"
#include "core/config/variations.h"

#include "core/config/settings.h"
#include "core/diagnose/causes.h"
#include "core/tasks/confirm.h"
#include <QStatusBar>

namespace ringside {

void MainWindow::connectAdvice()
{
    const FindingsPane* findings = &m_view->findings();
    connect(findings, &FindingsPane::remedyWanted, this, &MainWindow::runWithSettings);
    connect(findings, &FindingsPane::presetWanted, this, &MainWindow::keepAsPreset);
    connect(findings, &FindingsPane::experimentsWanted, this, &MainWindow::confirmShownRun);
    connect(findings, &FindingsPane::ladderWanted, this, [this] {
        Profile profile = shownRun().profile();
        profile.task = TaskKind::Ladder;
        if (mayRun(profile, profile, {}))
            start({profile});
    });
    connect(&m_view->heat(), &HeatPane::hostsWanted, this, [this](const Strings& labels) {
        m_setup->setHosts(hostsAsInRun(shownRun(), labels));
        raise(m_setup);
    });
    connect(m_history, &HistoryPane::compareWanted, this, &MainWindow::compare);
    connect(m_history, &HistoryPane::pinWanted, this, &MainWindow::pin);
}

void MainWindow::takeNextStep()
{
    const NextStep step = m_view->verdict().nextStep();
    if (step == NextStep::UseRemedy)
        return runWithSettings(Variables(shownRun().findings.front().remedy));
    if (step == NextStep::Resume || step == NextStep::Export)
        return command(step == NextStep::Resume ? "resume" : "export")->trigger();
    if (m_sample && shownRun().folder.string().starts_with(absolutePath(m_sample->path().toStdString()).string()))
        return tell(tr("This is a sample, and its hosts do not exist. Type your own on the left."));
    Profile profile = shownRun().profile();
    profile.name.clear();
    if (step == NextStep::Isolate) {
        profile.task = TaskKind::Isolate;
    } else {
        profile.hosts = hostsAsInRun(shownRun(), hostsWithoutFault(shownRun()));
        profile.scheduler.nodes = 0;
    }
    if (const Status sound = checkProfile(profile); !sound)
        showProblem(this, tr("Run"), sound.error());
    else if (step != NextStep::None && mayRun(profile, profile, {}))
        start({profile});
}

void MainWindow::runWithSettings(const Variables& settings)
{
    if (!currentJob(tr("Run")))
        return;
    m_setup->setProfile(withRemedy(m_setup->lenientProfile(), m_setup->shownHosts(), settings));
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
    if (name.empty() || (has(m_library.names(DocumentKind::Presets), name) &&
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
    if (const Profile profile = shownRun().profile(); mayRun(profile, profile, {}))
        follow(folder());
}

void MainWindow::askWhichJob(const RunState& listing)
{
    const std::vector<ListedJob> jobs = listing.attached.value_or(Attached()).jobs;
    QStringList lines;
    for (const ListedJob& job : jobs)
        lines << tr("%1: %2 ranks on %3, %4")
                     .arg(qs(job.id), QString::number(job.ranks), qs(listNames(job.hosts)),
                          qs(excerpt(job.command, 60)));
    bool chosen = false;
    const QString line = QInputDialog::getItem(this, tr("Attach"), tr("Several jobs run on these hosts. Choose one:"),
                                               lines, 0, false, &chosen);
    if (auto job = m_library.resolve(listing.profile()); job && chosen) {
        job->profile.attach.pick = jobs.at(static_cast<std::size_t>(lines.indexOf(line))).id;
        start(*job);
    }
}

// On the form's hosts.
void MainWindow::replayShownRun()
{
    if (auto job = currentJob(tr("Run"))) {
        std::tie(job->profile.task, job->profile.replay) =
            std::pair(TaskKind::Run, ReplaySettings{shownRun().folder.string()});
        start(*job);
    }
}

void MainWindow::askToTune()
{
    const std::string own = m_setup->lenientProfile().tuning.vary;
    const QString vary =
        askForName(this, tr("Tune"), tr("Variables and the values to try, or nccl_library=PATH,PATH:"),
                   own.empty() ? m_settings.value("window/vary", usualVariations).toString() : qs(own));
    auto job = vary.isEmpty() ? std::nullopt : currentJob(tr("Tune"));
    if (!job)
        return;
    if (const Status set = findSetting("vary")->set(job->profile, vary.toStdString()); !set)
        return showProblem(this, tr("Tune"), set.error());
    m_settings.setValue("window/vary", vary);
    job->profile.task = TaskKind::Tune;
    start(*job);
}

void MainWindow::compare(const std::vector<Path>& folders)
{
    std::vector<RunState> runs = loadRuns(folders);
    if (runs.empty())
        return;
    auto pair = pairToCompare(m_library.runsFolder(), std::move(runs), shownRun());
    const auto comparison =
        !pair ? pair.error()
              : inBackground([&] { return compareWithHistory(m_library.runsFolder(), pair->first, pair->second); });
    if (!comparison)
        return showProblem(this, tr("Compare"), comparison.error());
    openRun(pair->second.folder);
    m_document.setComparison(*comparison);
    m_view->results().clearOverlays();
    m_view->results().addOverlay(std::move(pair->first));
}

void MainWindow::pin(const Path& folder)
{
    for (const RunState& run : loadRuns({folder})) {
        if (const Status pinned = pinBaseline(m_library.runsFolder(), run); !pinned)
            return showProblem(this, tr("Pin as the baseline"), pinned.error());
        m_history->reload();
        tell(tr("Later runs with these hosts and this sweep are compared with '%1'.").arg(qs(run.title())));
    }
}

} // namespace ringside
