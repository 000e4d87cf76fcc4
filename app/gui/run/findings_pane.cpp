#include "app/gui/run/findings_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/analyse/experiments.h"
#include "core/analyse/ladder_steps.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/report/sheets.h"

#include <QEvent>

namespace ringside {
namespace {

QString escaped(const Phrase& phrase)
{
    return translated(phrase).toHtmlEscaped();
}

// Advice marks commands with backticks.
QString withCode(const Phrase& advice)
{
    QString html;
    bool code = false;
    for (const QString& part : escaped(advice).split('`'))
        html += std::exchange(code, !code) ? "<code>" + part + "</code>" : part;
    return html;
}

QString coloured(const QString& html, Tone tone)
{
    return QStringLiteral("<span style='color:%1'>%2</span>").arg(colourOf(tone).name(), html);
}

} // namespace

FindingsPane::FindingsPane(const RunDocument& document) : m_document(document)
{
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    this->document()->setDocumentMargin(8);
    this->document()->setDefaultStyleSheet("p { margin: 2px 0 } a { text-decoration: none }");
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        const std::size_t index = link.path().toULongLong();
        if (link.scheme() == "line")
            choose(index);
        else if (index < m_offers.size())
            QMetaObject::invokeMethod(this, m_offers[index], Qt::QueuedConnection); // it may replace this page
    });
    connect(&document, &RunDocument::replaced, this, &FindingsPane::refresh);
    connect(&document, &RunDocument::analysisChanged, this, &FindingsPane::refresh);
    refresh();
}

void FindingsPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void FindingsPane::choose(std::size_t link)
{
    if (link >= m_links.size())
        return;
    m_nextLink = (link + 1) % m_links.size();
    emit evidenceChosen(m_links[link].source, m_links[link].line);
}

void FindingsPane::showNextEvidence()
{
    choose(m_nextLink);
}

QString FindingsPane::describe(const Evidence& evidence)
{
    QString place = qs(evidence.source).toHtmlEscaped();
    if (evidence.line != 0) {
        place = QStringLiteral("<a href='line:%1' style='color:%2'>%3:%4</a>")
                    .arg(QString::number(m_links.size()), palette().color(QPalette::Link).name(), place,
                         QString::number(evidence.line));
        m_links.push_back(evidence);
    }
    return QStringLiteral("<p style='margin:0 0 0 14px'>%1 <code>%2</code></p>")
        .arg(place, coloured(qs(printable(excerpt(evidence.text, 260))).toHtmlEscaped(), Tone::Faint));
}

QString FindingsPane::offer(const QString& label, std::function<void()> action)
{
    m_offers.push_back(std::move(action));
    return QStringLiteral("<a href='offer:%1' style='color:%2;font-weight:bold;text-decoration:underline'>%3</a>")
        .arg(QString::number(m_offers.size() - 1), palette().color(QPalette::Link).name(), label.toHtmlEscaped());
}

QString FindingsPane::offersOf(const Finding& finding)
{
    QString html;
    if (const Variables settings = finding.remedy; !settings.empty()) {
        html += "<p>" +
                offer(tr("Run with %1").arg(qs(describeSettings(settings))),
                      [this, settings] { emit remedyWanted(settings); }) +
                " · ";
        html += offer(tr("Save as a preset…"), [this, settings] { emit presetWanted(settings); }) + "</p>";
    }
    if (offersLadder(m_document.state(), finding))
        html += "<p>" + offer(tr("Run the ladder on these hosts"), [this] { emit ladderWanted(); }) + "</p>";
    QStringList experiments;
    for (const Experiment& experiment : experimentsFor(m_document.state(), finding))
        experiments << offer(translated(experiment.change),
                             [this, id = experiment.id] { emit experimentsWanted({id}); });
    if (experiments.size() > 1)
        experiments.prepend(offer(tr("Each in turn"), [this] { emit experimentsWanted({}); }));
    return experiments.isEmpty()
               ? html
               : html + QStringLiteral("<p><b>%1:</b> %2</p>").arg(tr("Rerun small with"), experiments.join(" · "));
}

QString FindingsPane::describe(const Finding& finding)
{
    const auto index = static_cast<int>(finding.severity);
    const Tone tone = std::array{Tone::Alarm, Tone::Warning, Tone::Plain}.at(static_cast<std::size_t>(index));
    const QString severity = translated(wordFor(finding.severity));
    QStringList remarks{translated(wordFor(finding.confidence)), qs(finding.cause)};
    if (!finding.ranks.empty())
        remarks.prepend(translated(describeRanks(finding.ranks)));
    QString html = QStringLiteral("<p style='margin-top:%1px'><b>%2</b> &nbsp;%3</p><p>%4</p>")
                       .arg(&finding == m_document.state().findings.data() ? "0" : "12",
                            coloured(tr("%1: %2").arg(severity, escaped(phrase(titleOf(finding.cause)))), tone),
                            coloured(remarks.join(" · ").toHtmlEscaped(), Tone::Faint), escaped(finding.summary));
    for (const auto& [label, advice] : {std::pair(tr("Confirm"), finding.confirm), {tr("Fix"), finding.fix}})
        if (!advice.empty() && finding.severity != Severity::Info)
            html += QStringLiteral("<p><b>%1:</b> %2</p>").arg(label, withCode(advice));
    html += offersOf(finding);
    for (const Evidence& evidence : finding.evidence)
        html += describe(evidence);
    for (const Finding& consequence : finding.consequences) {
        html += "<p>" + coloured(tr("Then: %1").arg(escaped(consequence.summary)), Tone::Faint) + "</p>";
        if (!consequence.evidence.empty())
            html += describe(consequence.evidence.front());
    }
    return html;
}

void FindingsPane::refresh()
{
    const RunState& run = m_document.state();
    m_links.clear();
    m_offers.clear();
    QString html;
    for (const Finding& finding : run.findings)
        html += describe(finding);
    if (html.isEmpty())
        html = coloured(!m_document.isOpen() ? tr("Run a test or open a log, and its findings appear here.")
                        : run.status == RunStatus::Running ? tr("Findings appear when the run ends.")
                                                           : tr("No findings."),
                        Tone::Faint);
    if (std::exchange(m_html, html) != html) {
        m_nextLink = 0;
        setHtml(html);
    }
}

} // namespace ringside
