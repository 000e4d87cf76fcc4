#include "app/gui/run/details_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/refresher.h"
#include "app/gui/widgets/theme.h"
#include "core/report/sheets.h"

#include <QEvent>
#include <QScrollBar>

namespace ringside {
namespace {

QString cellHtml(const Cell& cell)
{
    constexpr std::array tones{Tone::Good, Tone::Faint, Tone::Warning, Tone::Alarm};
    const Tone tone = cell.grade ? tones.at(static_cast<std::size_t>(*cell.grade)) : Tone::Plain;
    return QStringLiteral("<td style='color:%1;font-weight:%2'>%3</td>")
        .arg(colourOf(tone).name(), cell.grade >= Grade::Warn ? "bold" : "normal",
             translated(cell.text).toHtmlEscaped());
}

QString sheetHtml(const Sheet& sheet, const QColor& stripe)
{
    QString html = QStringLiteral("<h4>%1</h4>").arg(translated(sheet.title).toHtmlEscaped());
    QString rows;
    for (const Phrase& name : sheet.header)
        rows += QStringLiteral("<th align='left'>%1</th>").arg(translated(name).toHtmlEscaped());
    for (std::size_t i = 0; i < sheet.rows.size(); ++i) {
        rows += QStringLiteral("</tr><tr%1>").arg(i % 2 == 0 ? " bgcolor='" + stripe.name() + "'" : "");
        for (const Cell& cell : sheet.rows[i])
            rows += cellHtml(cell);
    }
    if (!sheet.rows.empty())
        html += "<table cellspacing='0'><tr>" + rows + "</tr></table>";
    if (!sheet.verbatim.empty())
        html += "<pre>" + qs(sheet.verbatim).toHtmlEscaped() + "</pre>";
    if (!sheet.note.empty())
        html += QStringLiteral("<p style='color:%1'>%2</p>")
                    .arg(colourOf(Tone::Faint).name(), translated(sheet.note).toHtmlEscaped());
    else // Qt drops the margin of a heading that follows a table
        html += "<p style='font-size:2pt;margin:0'>&nbsp;</p>";
    return html;
}

} // namespace

QString sheetsAsHtml(const std::vector<Sheet>& sheets, const QPalette& palette)
{
    QString html;
    for (const Sheet& sheet : sheets)
        if (!sheet.onlyInTerminal)
            html += sheetHtml(sheet, palette.color(QPalette::AlternateBase));
    return html.isEmpty() ? html
                          : "<style>h4 { margin: 12px 0 3px } p, pre { margin: 4px 0 } pre { white-space: pre-wrap } "
                            "td, th { padding: 2px 16px 2px 4px }</style>" +
                                html;
}

DetailsPane::DetailsPane(const RunDocument& document, Sheets sheets) : m_document(document), m_sheets(sheets)
{
    setObjectName("details");
    setAccessibleName(tr("Details"));
    setFrameShape(QFrame::NoFrame);
    this->document()->setDocumentMargin(8);

    auto* refresher = new Refresher(this, 500, [this] { refresh(); });
    for (const auto signal : {&RunDocument::replaced, &RunDocument::analysisChanged, &RunDocument::selectionChanged})
        connect(&document, signal, this, [&document, refresher] {
            document.state().status == RunStatus::Running ? refresher->soon() : refresher->now();
        });
}

void DetailsPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange && !m_html.isEmpty())
        refresh();
}

void DetailsPane::refresh()
{
    std::vector<Sheet> sheets = m_sheets(m_document.state());
    narrowToHost(sheets, m_document.state(), m_document.selection().host);
    QString html = sheetsAsHtml(sheets, palette());
    if (html.isEmpty())
        html = QStringLiteral("<p style='color:%1'>%2</p>")
                   .arg(colourOf(Tone::Faint).name(), tr("Checks, the state at a stall and other tables appear here."));
    if (std::exchange(m_html, html) == html)
        return;
    const int scrolled = verticalScrollBar()->value();
    setHtml(html);
    verticalScrollBar()->setValue(scrolled);
}

} // namespace ringside
