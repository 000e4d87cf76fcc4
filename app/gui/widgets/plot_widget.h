#pragma once

#include "app/gui/run/plot_data.h"

#include <QWidget>

class QCustomPlot;
class QCPItemText;
class QCPItemTracer;

namespace ringside {

// The one place that knows QCustomPlot. Zooming or dragging holds the view until fit().
class PlotWidget final : public QWidget {
    Q_OBJECT

public:
    PlotWidget();

    void setData(PlotData plot);
    [[nodiscard]] const PlotData& plotted() const { return m_data; }
    void fit();
    // A PDF or a PNG, by the file's suffix, on white.
    bool save(const QString& path);

protected:
    void changeEvent(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void rebuild(const QPalette& colours);
    void styleAxes(const QPalette& colours);
    void addSeries(const PlotSeries& series, const QPalette& colours);
    void addStripe(const Stripe& stripe);
    void fitRanges();
    void hover(const QPoint& position);

    QCustomPlot* m_plot;
    QCPItemTracer* m_marker = nullptr;
    QCPItemText* m_readout = nullptr;
    PlotData m_data;
    bool m_held = false;
};

} // namespace ringside
