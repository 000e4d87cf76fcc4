#pragma once

#include "app/gui/run/run_document.h"
#include "core/report/sheets.h"

#include <QTextBrowser>

namespace ringside {

QString sheetsAsHtml(const std::vector<Sheet>& sheets, const QPalette& palette);

// The run's sheets: checks, the autopsy, experiments and the like.
class DetailsPane final : public QTextBrowser {
    Q_OBJECT
public:
    using Sheets = std::vector<Sheet> (*)(const RunState&);

    explicit DetailsPane(const RunDocument& document, Sheets sheets);

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();

    const RunDocument& m_document;
    Sheets m_sheets;
    QString m_html;
};

} // namespace ringside
