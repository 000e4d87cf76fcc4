#pragma once

#include "app/gui/run/run_document.h"

#include <QTextBrowser>

namespace ringside {

// The run's sheets: checks, the autopsy, experiments and the like.
class DetailsPane final : public QTextBrowser {
    Q_OBJECT
public:
    explicit DetailsPane(const RunDocument& document);

protected:
    void changeEvent(QEvent* event) override;
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const RunDocument& m_document;
    QString m_html;
};

} // namespace ringside
