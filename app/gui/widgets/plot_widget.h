#pragma once

#include "app/gui/run/plot_data.h"

#include <QSet>
#include <QWidget>

class QCustomPlot;
class QCPItemText;
class QCPItemStraightLine;
class QCPAbstractPlottable;

namespace ringside {

// The one place that knows QCustomPlot. Zooming or dragging holds the view until fit(). A click in the legend hides a
// curve.
class PlotWidget final : public QWidget {
    Q_OBJECT

public:
    PlotWidget();

    void setData(PlotData plot);
    [[nodiscard]] const PlotData& plotted() const { return m_data; }
    void fit();
    // A PDF or a PNG, by the file's suffix, on white.
    bool save(const QString& path);

    [[nodiscard]] bool hides(const QString& series) const { return m_hidden.contains(series); }
    void toggle(const QString& series);

signals:
    void toggled();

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
    void readOut(double x);
    void step(int points);
    void highlight(const QString& series);
    [[nodiscard]] QString legendEntryAt(const QPoint& position) const;

    QCustomPlot* m_plot;
    QCPItemStraightLine* m_cursor = nullptr;
    QCPItemText* m_readout = nullptr;
    PlotData m_data;
    bool m_held = false;
    QSet<QString> m_hidden;
    QString m_highlighted;
    double m_readX = NAN;
};

} // namespace ringside
