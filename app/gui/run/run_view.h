#pragma once

#include "app/gui/run/details_pane.h"
#include "app/gui/run/findings_pane.h"
#include "app/gui/run/heat_pane.h"
#include "app/gui/run/picture_pane.h"
#include "app/gui/run/results_pane.h"
#include "app/gui/widgets/drawing_view.h"

#include <QStackedWidget>

class QProgressBar;
class QTabWidget;

namespace ringside {

// The middle of the window: a run's verdict over its plots, or how to begin when no run is open.
class RunView final : public QStackedWidget {
    Q_OBJECT

public:
    explicit RunView(const RunDocument& document);

    [[nodiscard]] ResultsPane& results() const { return *m_results; }
    [[nodiscard]] FindingsPane& findings() const { return *m_findings; }
    [[nodiscard]] HeatPane& heat() const { return *m_heat; }
    void showTab(int index);

signals:
    // The object name of an action of the window.
    void actionWanted(const QString& name);

protected:
    void changeEvent(QEvent* event) override;

private:
    QWidget* makeWelcome();
    QLayout* makeBanner();
    QWidget* makeTimeline();
    void showState();
    void chooseTab();

    const RunDocument& m_document;
    ResultsPane* m_results;
    FindingsPane* m_findings;
    DetailsPane* m_details;
    HeatPane* m_heat;
    PicturePane* m_hang;
    PicturePane* m_rails;
    PicturePane* m_ladder;
    DetailsPane* m_record;
    DrawingView* m_topology;
    DrawingView* m_timeline;
    QTabWidget* m_tabs;
    QLabel* m_symbol;
    QLabel* m_verdict;
    QLabel* m_setup;
    QLabel* m_lateness;
    QProgressBar* m_progress;
    bool m_opened = false;
    bool m_concluded = false;
};

} // namespace ringside
