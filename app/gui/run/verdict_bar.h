#pragma once

#include "app/gui/policy/decisions.h"
#include "app/gui/run/run_document.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;

namespace ringside {

// One sentence in the colour of the worst finding, what the run is of, the selection, and the next step.
class VerdictBar final : public QWidget {
    Q_OBJECT

public:
    explicit VerdictBar(RunDocument& document);

    [[nodiscard]] NextStep nextStep() const { return m_step; }

signals:
    void nextStepWanted();

protected:
    void changeEvent(QEvent* event) override;

private:
    [[nodiscard]] QString headline() const;
    void showState();
    void showNextStep();
    void showSelection();

    RunDocument& m_document;
    QLabel* m_symbol;
    QLabel* m_verdict;
    QLabel* m_setup;
    QProgressBar* m_progress;
    QPushButton* m_selection;
    QPushButton* m_next;
    NextStep m_step = NextStep::None;
};

} // namespace ringside
