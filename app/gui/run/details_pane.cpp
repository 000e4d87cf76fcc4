#include "app/gui/run/details_pane.h"

#include "app/gui/widgets/qt_support.h"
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

    connect(&document, &RunDocument::replaced, this, &DetailsPane::refresh);
    connect(&document, &RunDocument::analysisChanged, this, &DetailsPane::refresh);
}

void DetailsPane::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        refresh();
}

void DetailsPane::showEvent(QShowEvent* event)
{
    QTextBrowser::showEvent(event);
    refresh();
}

void DetailsPane::refresh()
{
    if (!isVisible())
        return;
    QString html = sheetsAsHtml(m_sheets(m_document.state()), palette());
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
