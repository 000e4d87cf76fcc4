#include "app/gui/run/findings_pane.h"

#include "app/gui/run/details_pane.h"
#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/refresher.h"
#include "app/gui/widgets/theme.h"
#include "core/analyse/experiments.h"
#include "core/analyse/ladder_steps.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/report/sheets.h"

#include <QtWidgets>

namespace ringside {
namespace {

QString escaped(const Phrase& phrase)
{
    return translated(phrase).toHtmlEscaped();
}

bool concerns(const Finding& finding, const Selection& selection)
{
    const auto onHost = [&](const std::string& part) { return part.starts_with(selection.host + ":"); };
    if (selection.host.empty())
        return selection.rank < 0 || has(finding.ranks, selection.rank);
    return selection.part.empty() || std::ranges::none_of(finding.parts, onHost)
               ? has(finding.hosts, selection.host) || std::ranges::any_of(finding.parts, onHost)
               : has(finding.parts, partName(selection.host, selection.part));
}

QString coloured(const QString& html, Tone tone)
{
    return QStringLiteral("<span style='color:%1'>%2</span>").arg(colourOf(tone).name(), html);
}

} // namespace

FindingsPane::FindingsPane(RunDocument& document) : m_document(document)
{
    setObjectName("findings");
    setAccessibleName(tr("Findings"));
    setOpenLinks(false);
    setFrameShape(QFrame::NoFrame);
    this->document()->setDocumentMargin(8);
    this->document()->setDefaultStyleSheet("p { margin: 4px 0 } a { text-decoration: none }");
    connect(this, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        const std::size_t index = link.path().toULongLong();
        if (index < m_offers.size())
            QMetaObject::invokeMethod(this, m_offers[index], Qt::QueuedConnection); // it may replace this page
    });
    connect(&document, &RunDocument::replaced, this, [this] {
        m_unfolded.clear();
        m_nextLink = 0;
        refresh();
    });
    auto* live = new Refresher(this, 1000, [this] { refresh(); });
    for (const auto signal : {&RunDocument::analysisChanged, &RunDocument::metersRead})
        connect(&document, signal, this,
                [this, live] { m_document.state().status == RunStatus::Running ? live->soon() : refresh(); });
    connect(&document, &RunDocument::selectionChanged, this, &FindingsPane::refresh);
    refresh();
}

void FindingsPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void FindingsPane::follow(const Evidence& evidence, const Finding& finding)
{
    const RunState& run = m_document.state();
    if (run.logNames.contains(evidence.source))
        return emit evidenceChosen(evidence.source, std::max<std::uint64_t>(evidence.line, 1));
    // Its source may be a victim.
    Selection place{has(finding.hosts, evidence.source) || finding.hosts.empty() ? evidence.source
                                                                                 : finding.hosts.front()};
    for (const std::string& part : finding.parts)
        if (part.starts_with(place.host + ":") &&
            (place.part.empty() || contains(evidence.source + evidence.text, part)))
            place.part = part.substr(place.host.size() + 1);
    if (has(run.start.hosts, place.host))
        m_document.selectPlace(place);
    emit measurementChosen();
}

void FindingsPane::showNextEvidence()
{
    if (m_links.empty())
        return;
    const std::function<void()> link = m_links[m_nextLink++ % m_links.size()]; // a copy, since it may replace the list
    link();
}

QString FindingsPane::describe(const Evidence& evidence, const Finding& finding)
{
    const QString place =
        qs(excerpt(evidence.source, 48)) + (evidence.line == 0 ? "" : ":" + QString::number(evidence.line));
    return QStringLiteral("<p style='margin:2px 0 2px 10px'>%1 %2</p>")
        .arg(offer(
                 place.isEmpty() ? tr("Evidence") : place,
                 [this, evidence, own = Finding{.hosts = finding.hosts, .parts = finding.parts}] {
                     follow(evidence, own);
                 },
                 false),
             coloured(qs(printable(excerpt(evidence.text, 200))).toHtmlEscaped(), Tone::Faint));
}

QString FindingsPane::offer(const QString& label, std::function<void()> action, bool bold)
{
    m_offers.push_back(std::move(action));
    return QStringLiteral("<a href='offer:%1' style='color:%2;font-weight:%3;text-decoration:underline'>%4</a>")
        .arg(QString::number(m_offers.size() - 1), palette().color(QPalette::Link).name(), bold ? "bold" : "normal",
             label.toHtmlEscaped());
}

// Advice marks commands with backticks.
QString FindingsPane::withCommands(const Phrase& advice)
{
    QString html;
    bool code = false;
    for (const QString& part : translated(advice).split('`'))
        html += std::exchange(code, !code)
                    ? "<code>" + part.toHtmlEscaped() + "</code>&nbsp;<small>" +
                          offer(
                              tr("copy"), [part] { QGuiApplication::clipboard()->setText(part); }, false) +
                          "</small>"
                    : part.toHtmlEscaped();
    return html;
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

// The root cause's first evidence is always in sight.
QString FindingsPane::describeFolded(const Finding& finding, bool first)
{
    const auto index = static_cast<std::size_t>(&finding - m_document.state().findings.data());
    const bool open = m_unfolded.contains(index);
    QString html;
    for (const Evidence& evidence :
         std::span(finding.evidence)
             .first(open ? finding.evidence.size() : std::min<std::size_t>(finding.evidence.size(), first ? 1 : 0)))
        html += describe(evidence, finding);
    if (open) {
        if (!finding.confirm.empty() && finding.severity != Severity::Info)
            html += QStringLiteral("<p><b>%1:</b> %2</p>").arg(tr("Confirm"), withCommands(finding.confirm));
        for (const Finding& consequence : finding.consequences)
            html += "<p>" + coloured(tr("Then: %1").arg(escaped(consequence.summary)), Tone::Faint) + "</p>" +
                    (consequence.evidence.empty() ? "" : describe(consequence.evidence.front(), consequence));
        html += "<p>" +
                coloured((translated(wordFor(finding.confidence)) + " · " + qs(finding.cause)).toHtmlEscaped(),
                         Tone::Faint) +
                "</p>";
    }
    const auto toggle = [this, index] {
        if (m_unfolded.erase(index) == 0)
            m_unfolded.insert(index);
        refresh();
    };
    return html + "<p>" +
           offer(open                           ? tr("Less")
                 : finding.consequences.empty() ? tr("Evidence, and how to confirm it")
                                                : tr("Evidence, victims, and how to confirm it"),
                 toggle, false) +
           "</p>";
}

QString FindingsPane::describe(const Finding& finding, bool first)
{
    const Tone tone =
        std::array{Tone::Alarm, Tone::Warning, Tone::Plain}.at(static_cast<std::size_t>(finding.severity));
    QString html = QStringLiteral("<p style='margin-top:%1px'><b>%2</b>%3</p><p>%4</p>")
                       .arg(first ? "2" : "14",
                            coloured(tr("%1: %2").arg(translated(wordFor(finding.severity)),
                                                      escaped(phrase(titleOf(finding.cause)))),
                                     tone),
                            finding.confidence == Confidence::High
                                ? ""
                                : " " + coloured(escaped(wordFor(finding.confidence)), Tone::Faint),
                            escaped(finding.summary));
    if (!finding.fix.empty() && finding.severity != Severity::Info)
        html += QStringLiteral("<p><b>%1:</b> %2</p>").arg(tr("Fix"), withCommands(finding.fix));
    html += offersOf(finding);
    return finding.severity == Severity::Info && finding.evidence.empty() ? html
                                                                          : html + describeFolded(finding, first);
}

void FindingsPane::refresh()
{
    const RunState& run = m_document.state();
    const Selection& selection = m_document.selection();
    m_links.clear();
    m_offers.clear();
    QString html;
    int others = 0;
    for (const Finding& finding : run.findings) {
        for (const Evidence& evidence : finding.evidence)
            m_links.emplace_back([this, evidence, place = Finding{.hosts = finding.hosts, .parts = finding.parts}] {
                follow(evidence, place);
            });
        if (concerns(finding, selection))
            html += describe(finding, html.isEmpty());
        else
            ++others;
    }
    if (!selection.host.empty())
        html.prepend(sheetsAsHtml({selectionSheet(run, selection)}, palette()) + "<p style='font-size:4px'>&nbsp;</p>");
    if (others > 0)
        html += "<p style='margin-top:14px'>" +
                offer(
                    tr("Findings about the rest: %1").arg(others), [this] { m_document.selectPlace({}); }, false) +
                "</p>";
    if (std::exchange(m_html, html) == html)
        return;
    const int scrolled = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace ringside
