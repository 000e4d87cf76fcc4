#pragma once

#include "app/gui/run/run_document.h"
#include "app/gui/widgets/plot_widget.h"

class QComboBox;
class QLabel;
class QPushButton;
class QSplitter;
class QTableView;

namespace ringside {

class Refresher;
class ResultsModel;

// The plot, with the table beside it.
class ResultsPane final : public QWidget {
    Q_OBJECT

public:
    explicit ResultsPane(const RunDocument& document);

    [[nodiscard]] PlotWidget& plot() const { return *m_plot; }
    // The same curves by size, for another pane to hold.
    [[nodiscard]] PlotWidget* smallPlot() const { return m_small; }
    [[nodiscard]] QSplitter& splitter() const { return *m_splitter; }
    [[nodiscard]] const std::vector<RunState>& overlays() const { return m_overlays; }
    void addOverlay(RunState run);
    void clearOverlays();

signals:
    void overlayWanted();

private:
    QLayout* makeControls();
    void redraw();
    PlotData plotFor(const PlotRequest& request);
    void fillTable();
    void refresh();

    const RunDocument& m_document;
    std::vector<RunState> m_overlays;
    PlotWidget* m_plot;
    PlotWidget* m_small;
    ResultsModel* m_model;
    QTableView* m_table;
    QSplitter* m_splitter;
    QComboBox* m_metric;
    QComboBox* m_view;
    QComboBox* m_placement;
    QPushButton* m_clear;
    QLabel* m_note;
    Refresher* m_refresher;
    Refresher* m_smallRefresher;
    RunState m_baseline;
    std::optional<std::vector<Stripe>> m_stripes;
    std::string m_lastCollective;
};

} // namespace ringside
