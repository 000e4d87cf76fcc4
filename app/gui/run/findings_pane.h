#pragma once

#include "app/gui/run/run_document.h"

#include <QTextBrowser>

namespace ringside {

// The selected part and its findings, or all of them, root cause first. Each piece of evidence is a link.
class FindingsPane final : public QTextBrowser {
    Q_OBJECT

public:
    explicit FindingsPane(RunDocument& document);

    // Steps through all the lines of evidence.
    void showNextEvidence();

signals:
    void evidenceChosen(const std::string& file, std::uint64_t line);
    // The same for what was measured, after its place has been selected.
    void measurementChosen();
    void remedyWanted(const Variables& settings);
    void presetWanted(const Variables& settings);
    // None means all that bear on the findings.
    void experimentsWanted(const Strings& ids);
    void ladderWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    void refresh();
    QString describe(const Finding& finding, bool first);
    QString describe(const Evidence& evidence, const Finding& finding);
    QString describeFolded(const Finding& finding, bool first);
    QString withCommands(const Phrase& advice);
    QString offer(const QString& label, std::function<void()> action, bool bold = true);
    QString offersOf(const Finding& finding);
    void follow(const Evidence& evidence, const Finding& finding);

    RunDocument& m_document;
    std::set<std::size_t> m_unfolded; // among the run's findings
    std::vector<std::function<void()>> m_links;
    std::vector<std::function<void()>> m_offers;
    std::size_t m_nextLink = 0;
    QString m_html;
};

} // namespace ringside
