#pragma once

#include "app/gui/run/findings_pane.h"
#include "app/gui/widgets/drawing_view.h"
#include "app/gui/widgets/plot_widget.h"
#include "core/report/cluster_map.h"

#include <QSplitter>

class QComboBox;
class QStackedWidget;

namespace ringside {

// The map of the cluster over the run's main picture, beside the findings.
class OverviewPane final : public QSplitter {
    Q_OBJECT

public:
    // Something else keeps the curve's data.
    OverviewPane(RunDocument& document, PlotWidget* curve);

    [[nodiscard]] FindingsPane& findings() const { return *m_findings; }

private:
    enum Picture { Curve, Waits, Ladder, Rails, Heat, Record, Tables, None };

    Drawing drawMap(double width);
    [[nodiscard]] Picture mainPicture() const;
    void arrange();
    void fitMap();

    RunDocument& m_document;
    QComboBox* m_measure;
    DrawingView* m_map;
    QStackedWidget* m_pictures;
    FindingsPane* m_findings;
    std::vector<MapMeasure> m_measures;
    std::optional<MapMeasure> m_chosen; // by the user
};

} // namespace ringside
