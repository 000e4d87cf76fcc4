#pragma once

#include "app/gui/run/heat_pane.h"
#include "app/gui/run/overview_pane.h"
#include "app/gui/run/results_pane.h"
#include "app/gui/run/verdict_bar.h"

class QTabWidget;

namespace ringside {

// The middle of the window: a run's verdict over its views. A view with nothing to show has no tab.
class RunView final : public QWidget {
    Q_OBJECT

public:
    struct View {
        const char* name; // also its section of the manual
        QString title;
        QWidget* widget;
        std::function<bool(const RunState&)> hasContent;
    };

    RunView(RunDocument& document, QWidget* hosts, QWidget* log);

    [[nodiscard]] ResultsPane& results() const { return *m_results; }
    [[nodiscard]] FindingsPane& findings() const { return m_overview->findings(); }
    [[nodiscard]] HeatPane& heat() const { return *m_heat; }
    [[nodiscard]] VerdictBar& verdict() const { return *m_verdict; }
    [[nodiscard]] const std::vector<View>& views() const { return m_views; }
    [[nodiscard]] const char* currentView() const;
    // False when it has nothing to show.
    bool showView(std::string_view name);

signals:
    // The object name of an action of the window.
    void actionWanted(const QString& name);

private:
    QWidget* makeStartUp();
    void showTabs();

    RunDocument& m_document;
    VerdictBar* m_verdict;
    ResultsPane* m_results;
    OverviewPane* m_overview;
    HeatPane* m_heat;
    QTabWidget* m_tabs;
    std::vector<View> m_views;
};

} // namespace ringside
