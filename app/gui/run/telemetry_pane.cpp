#include "app/gui/run/telemetry_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"
#include "core/report/meter_charts.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>

namespace ringside {

TelemetryPane::TelemetryPane(const RunDocument& document)
    : m_document(document), m_quantity(new QComboBox), m_note(plainLabel()), m_plot(new PlotWidget)
{
    m_quantity->setObjectName("telemetryQuantity");
    m_quantity->setAccessibleName(tr("Quantity"));
    m_quantity->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_plot->setObjectName("telemetryPlot");
    setTone(m_note, Tone::Faint);
    auto* controls = new QHBoxLayout;
    controls->addWidget(m_quantity);
    controls->addWidget(m_note, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 2);
    layout->setSpacing(4);
    layout->addLayout(controls);
    layout->addWidget(m_plot, 1);
    connect(m_quantity, &QComboBox::currentIndexChanged, this, &TelemetryPane::refresh);
    for (const auto signal : {&RunDocument::replaced, &RunDocument::metersRead})
        connect(&document, signal, this, &TelemetryPane::refresh);
}

void TelemetryPane::showEvent(QShowEvent* event)
{
    QWidget::showEvent(event);
    refresh();
}

void TelemetryPane::refresh()
{
    if (!isVisible())
        return;
    const std::vector<Chart> charts = meterCharts(m_document.state());
    QStringList titles;
    for (const Chart& chart : charts)
        titles << translated(chart.title);
    if (m_quantity->property("titles") != titles) {
        const QSignalBlocker quiet(m_quantity);
        const QString chosen = m_quantity->currentText();
        m_quantity->setProperty("titles", titles);
        m_quantity->clear();
        m_quantity->addItems(titles);
        m_quantity->setCurrentIndex(std::max(m_quantity->findText(chosen), 0));
    }
    m_quantity->setVisible(!charts.empty());
    m_note->setText(charts.empty()
                        ? tr("Nothing was read. Telemetry covers the GPUs of a run and the links between its hosts.")
                        : tr("Of more than six, the two lowest, the median and the two highest are drawn."));

    PlotData plot{PlotView::OverTime, false, tr("Time, s"), m_quantity->currentText()};
    if (!charts.empty())
        for (const ChartLine& line : charts.at(static_cast<std::size_t>(m_quantity->currentIndex())).lines) {
            PlotSeries& series = plot.series.emplace_back(PlotSeries{qs(line.name), line.colour});
            for (const ChartLine::Dot& dot : line.dots)
                series.points.push_back({dot.x, dot.y, dot.y, dot.y, qs(dot.tip).section('\n', -1)});
        }
    m_plot->setData(std::move(plot));
}

} // namespace ringside
