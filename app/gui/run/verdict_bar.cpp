#include "app/gui/run/verdict_bar.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/report/curves.h"
#include "core/report/sheets.h"

#include <QtWidgets>

namespace ringside {

VerdictBar::VerdictBar(RunDocument& document)
    : m_document(document),
      m_symbol(new QLabel),
      m_verdict(headingLabel({}, 1.15)),
      m_setup(plainLabel()),
      m_progress(new QProgressBar),
      m_selection(button({}, "selection")),
      m_next(button({}, "nextStepButton"))
{
    m_verdict->setObjectName("verdict");
    m_setup->setObjectName("setup");
    setTone(m_setup, Tone::Faint);
    m_progress->setObjectName("progress");
    m_progress->setAccessibleName(tr("Progress"));
    m_progress->setFixedWidth(fontMetrics().averageCharWidth() * 24);
    m_selection->setToolTip(tr("Every view is narrowed to this. Click, or press Esc, to see everything again."));
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(8, 6, 8, 6);
    grid->setHorizontalSpacing(8);
    grid->setVerticalSpacing(2);
    grid->addWidget(m_symbol, 0, 0, 2, 1);
    grid->addWidget(m_verdict, 0, 1);
    grid->addWidget(m_setup, 1, 1);
    int column = 2;
    for (QWidget* part : std::initializer_list<QWidget*>{m_selection, m_progress, m_next})
        grid->addWidget(part, 0, column++, 2, 1);
    grid->setColumnStretch(1, 1);

    connect(m_next, &QPushButton::clicked, this, &VerdictBar::nextStepWanted);
    connect(m_selection, &QPushButton::clicked, this, [this] { m_document.select({}); });
    for (const auto signal : {&RunDocument::changed, &RunDocument::replaced})
        connect(&document, signal, this, &VerdictBar::showState);
    for (const auto signal : {&RunDocument::selectionChanged, &RunDocument::replaced})
        connect(&document, signal, this, &VerdictBar::showSelection);
    hide();
}

void VerdictBar::changeEvent(QEvent* event)
{
    if (event->type() == QEvent::PaletteChange)
        showState();
    QWidget::changeEvent(event);
}

QString VerdictBar::headline() const
{
    const RunState& run = m_document.state();
    if (run.status != RunStatus::Running)
        return translated(verdictOf(run));
    if (const Phrase activity = describeActivity(run); !activity.empty())
        return translated(activity);
    if (!run.rows.empty())
        return tr("Measuring %1 at %2").arg(qs(run.rows.back().collective), qs(formatBytes(run.rows.back().sizeBytes)));
    if (const auto phase = run.slowestPhase())
        return tr("Running: %1").arg(translated(wordFor(*phase)));
    return run.hosts.empty() ? tr("Opening")
                             : tr("Reaching the hosts: %1 of %2 ready")
                                   .arg(std::ranges::count(run.hosts, HostStage::Ready, &HostState::stage))
                                   .arg(run.hosts.size());
}

void VerdictBar::showState()
{
    const RunState& run = m_document.state();
    const bool running = run.status == RunStatus::Running;
    const bool doubtful = running ? run.traced.has_value() : passedInDoubt(run);
    const RunStatus shown = statusToShow(run.status, hasError(run.findings));
    setVisible(m_document.isOpen());
    m_verdict->setText(headline());
    setTone(m_verdict, doubtful ? Tone::Warning : toneOf(shown));
    m_symbol->setPixmap(
        (doubtful ? icon("warning", Tone::Warning) : iconOf(shown)).pixmap(QSize(26, 26), devicePixelRatioF()));
    QStringList facts{qs(excerpt(run.start.name)), translated(describeSetup(run)),
                      run.start.unixSeconds != 0 && run.start.kind != run_kind::imported
                          ? qs(formatLocalTime(run.start.unixSeconds, "%Y-%m-%d %H:%M"))
                          : QString(),
                      running || run.start.kind == run_kind::imported ? QString() : qs(formatDuration(run.seconds))};
    facts.removeAll(QString());
    m_setup->setText(facts.join("  ·  "));
    m_progress->setVisible(running && !run.traced);
    m_progress->setRange(0, run.secondsLeft ? 1000 : 0);
    if (run.secondsLeft) {
        m_progress->setValue(static_cast<int>(1000 * run.seconds / std::max(run.seconds + *run.secondsLeft, 1e-3)));
        m_progress->setFormat(tr("about %1 left").arg(qs(formatDuration(*run.secondsLeft))));
    }
    showNextStep();
}

void VerdictBar::showNextStep()
{
    const RunState& run = m_document.state();
    m_step = nextStepAfter(run);
    m_next->setVisible(m_step != NextStep::None);
    if (m_step == NextStep::None)
        return;
    const Variables remedy = run.findings.empty() ? Variables() : run.findings.front().remedy;
    Strings faulty = run.start.hosts;
    const Strings good = hostsWithoutFault(run);
    std::erase_if(faulty,
                  [kept = std::set(good.begin(), good.end())](const std::string& host) { return kept.contains(host); });
    m_next->setText(menuText(QStringList{{},
                                         tr("Run with %1").arg(qs(excerpt(describeSettings(remedy), 32))),
                                         faulty.size() == 1 ? tr("Test without %1").arg(qs(excerpt(faulty.front(), 24)))
                                                            : tr("Test without these %1 hosts").arg(faulty.size()),
                                         tr("Resume"),
                                         tr("Find the slow part"),
                                         tr("Export a report")}
                                 .at(static_cast<int>(m_step))));
    m_next->setToolTip(m_next->text() + " (Ctrl+Return)");
}

void VerdictBar::showSelection()
{
    const Selection& chosen = m_document.selection();
    QStringList parts{
        qs(excerpt(chosen.host, 24)), qs(chosen.part),
        chosen.rank < 0 ? QString() : translated(describeRanks({chosen.rank})),
        chosen.span ? tr("%1 to %2 s")
                          .arg(qs(formatFixed(chosen.span->fromSeconds, 1)), qs(formatFixed(chosen.span->toSeconds, 1)))
                    : QString()};
    parts.removeAll(QString());
    m_selection->setText(menuText(parts.join(" · ")) + "  ×");
    m_selection->setAccessibleName(tr("Clear the selection: %1").arg(parts.join(", ")));
    m_selection->setVisible(!chosen.empty());
}

} // namespace ringside
