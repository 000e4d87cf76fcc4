#pragma once

#include "app/gui/run/run_document.h"

#include <QTextBrowser>

namespace ringside {

// The findings, root cause first. Each line of evidence is a link into the log.
class FindingsPane final : public QTextBrowser {
    Q_OBJECT

public:
    explicit FindingsPane(const RunDocument& document);

    // Steps through all the lines of evidence.
    void showNextEvidence();

signals:
    void evidenceChosen(const std::string& file, std::uint64_t line);
    void remedyWanted(const Variables& settings);
    void presetWanted(const Variables& settings);
    // None means all that bear on the findings.
    void experimentsWanted(const Strings& ids);
    void ladderWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    QString describe(const Finding& finding);
    QString describe(const Evidence& evidence);
    QString offer(const QString& label, std::function<void()> action);
    QString offersOf(const Finding& finding);
    void choose(std::size_t link);

    const RunDocument& m_document;
    std::vector<Evidence> m_links;
    std::vector<std::function<void()>> m_offers;
    std::size_t m_nextLink = 0;
    QString m_html;
};

} // namespace ringside
