#pragma once

#include "app/gui/run/run_document.h"
#include "app/gui/widgets/plot_widget.h"

class QComboBox;
class QLabel;

namespace ringside {

// What the meters read, one quantity at a time, over the run's time.
class TelemetryPane final : public QWidget {
    Q_OBJECT
public:
    explicit TelemetryPane(const RunDocument& document);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void refresh();

    const RunDocument& m_document;
    QComboBox* m_quantity;
    QLabel* m_note;
    PlotWidget* m_plot;
};

} // namespace ringside
