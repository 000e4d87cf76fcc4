#include "app/gui/run/results_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"

#include <QtWidgets>

namespace ringside {

class ResultsModel final : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(ResultsModel)

public:
    enum Column { Test, Size, Place, Time, Algorithm, Bus, Wrong, Median, Tail, Choice, ColumnCount };

    ResultsModel(const std::vector<Row>& rows, QObject* parent) : QAbstractTableModel(parent), m_rows(rows) {}

    void restart(Placement placement)
    {
        beginResetModel();
        m_placement = placement;
        m_shown.clear();
        m_seen = 0;
        endResetModel();
        catchUp();
    }

    void catchUp()
    {
        std::vector<std::size_t> added;
        for (; m_seen < m_rows.size(); ++m_seen)
            if (m_placement == Placement::Both || m_rows[m_seen].inPlace == (m_placement == Placement::InPlace))
                added.push_back(m_seen);
        if (added.empty())
            return;
        beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(added.size()) - 1);
        m_shown.insert(m_shown.end(), added.begin(), added.end());
        endInsertRows();
    }

    [[nodiscard]] const Row* rowAt(int row) const
    {
        const auto index = static_cast<std::size_t>(row);
        return index < m_shown.size() && m_shown[index] < m_rows.size() ? &m_rows[m_shown[index]] : nullptr;
    }

    // Columns that would say the same on every row give their room to the plot.
    [[nodiscard]] bool matters(int column) const
    {
        if (column == Place)
            return m_placement == Placement::Both;
        if (m_rows.empty())
            return column != Test && column <= Wrong;
        if (column == Test)
            return seriesName(m_rows.front()) != seriesName(m_rows.back());
        return column == Choice ? !m_rows.back().algorithm.empty()
                                : column < Median || m_rows.front().percentiles.has_value();
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : ColumnCount;
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return role == Qt::TextAlignmentRole ? alignmentOf(section) : QVariant();
        return QStringList{tr("Test"),     tr("Size"),  tr("Place"),  tr("Time µs"), tr("Alg GB/s"),
                           tr("Bus GB/s"), tr("Wrong"), tr("p50 µs"), tr("p99 µs"),  tr("Algorithm")}
            .value(section);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const Row* row = rowAt(index.row());
        if (row == nullptr || role == Qt::TextAlignmentRole)
            return alignmentOf(index.column());
        if (role == Qt::ForegroundRole && row->wrong > 0U)
            return colourOf(Tone::Alarm);
        if (role == Qt::ToolTipRole)
            return plainTip(tr("%1, %2 bytes, %3 elements, cycle %4")
                                .arg(qs(seriesName(*row)), QString::number(row->sizeBytes),
                                     row->count ? QString::number(*row->count) : "?", QString::number(row->cycle)));
        if (role != Qt::DisplayRole)
            return {};
        const auto number = [](const std::optional<double>& value) {
            return value ? qs(formatMeasure(*value)) : QString("–");
        };
        const auto percentile = [&](double Percentiles::*which) {
            return row->percentiles ? number((*row->percentiles).*which) : QString();
        };
        return QStringList{qs(seriesName(*row)),
                           qs(formatBytes(row->sizeBytes)),
                           row->inPlace ? tr("in") : tr("out"),
                           number(row->timeUs),
                           number(row->algorithmGBps),
                           number(row->busGBps),
                           row->wrong ? QString::number(*row->wrong) : "–",
                           percentile(&Percentiles::p50Us),
                           percentile(&Percentiles::p99Us),
                           qs(row->algorithm)}
            .value(index.column());
    }

private:
    static QVariant alignmentOf(int column)
    {
        return QVariant::fromValue((column == Test || column == Choice ? Qt::AlignLeft : Qt::AlignRight) |
                                   Qt::AlignVCenter);
    }

    const std::vector<Row>& m_rows;
    std::vector<std::size_t> m_shown;
    std::size_t m_seen = 0;
    Placement m_placement = Placement::OutOfPlace;
};

ResultsPane::ResultsPane(const RunDocument& document)
    : m_document(document),
      m_plot(new PlotWidget),
      m_model(new ResultsModel(document.state().rows, this)),
      m_table(new QTableView),
      m_splitter(new QSplitter),
      m_metric(new QComboBox),
      m_view(new QComboBox),
      m_placement(new QComboBox),
      m_clear(button(tr("Clear overlays"), "clearOverlays")),
      m_note(plainLabel())
{
    m_plot->setObjectName("plot");
    m_table->setObjectName("resultsTable");
    m_table->setModel(m_model);
    styleTable(m_table, tr("Results"));
    m_table->horizontalHeader()->setStretchLastSection(false);
    m_splitter->addWidget(m_plot);
    m_splitter->addWidget(m_table);
    m_splitter->setStretchFactor(0, 1);
    m_splitter->setSizes({660, 360});
    m_note->setObjectName("plotNote");
    setTone(m_note, Tone::Faint);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 2);
    layout->setSpacing(4);
    layout->addLayout(makeControls());
    layout->addWidget(m_splitter, 1);
    layout->addWidget(m_note);

    const auto restart = [this] {
        m_model->restart(static_cast<Placement>(m_placement->currentIndex()));
        redraw();
    };
    connect(m_placement, &QComboBox::currentIndexChanged, this, restart);
    connect(&document, &RunDocument::rowsThinned, this, restart);
    connect(&document, &RunDocument::replaced, this, [this, restart] {
        std::erase_if(m_overlays, [&](const RunState& run) { return run.folder == m_document.state().folder; });
        restart();
        m_plot->fit();
    });
    connect(&document, &RunDocument::rowsAdded, this, [this] {
        const QScrollBar* bar = m_table->verticalScrollBar();
        const bool following = bar->value() == bar->maximum();
        m_model->catchUp();
        redraw();
        if (following)
            m_table->scrollToBottom();
    });
    connect(&document, &RunDocument::analysisChanged, this, &ResultsPane::redraw); // the band needs the topology
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ResultsPane::redraw);
    redraw();
}

QLayout* ResultsPane::makeControls()
{
    m_metric->addItems({tr("Bus bandwidth"), tr("Algorithm bandwidth"), tr("Latency")});
    m_view->addItems({tr("By size"), tr("Spread across ranks"), tr("By rank"), tr("Over time")});
    m_placement->addItems({tr("Out of place"), tr("In place"), tr("Both placements")});
    auto* row = new QHBoxLayout;
    using Chooser = std::tuple<QComboBox*, const char*, QString>;
    for (const auto& [box, name, label] : {Chooser{m_metric, "plotMetric", tr("Metric")},
                                           {m_view, "plotView", tr("View")},
                                           {m_placement, "plotPlacement", tr("Placement")}}) {
        box->setObjectName(name);
        box->setAccessibleName(label);
        connect(box, &QComboBox::currentIndexChanged, this, &ResultsPane::redraw);
        row->addWidget(box);
    }
    QPushButton* fit = button(tr("Fit"), "plotFit");
    fit->setToolTip(tr("Show all of the plot again. Scroll to zoom, drag to move."));
    QPushButton* overlay = button(tr("Overlay a run…"), "overlay");
    connect(fit, &QPushButton::clicked, m_plot, &PlotWidget::fit);
    connect(overlay, &QPushButton::clicked, this, &ResultsPane::overlayWanted);
    connect(m_clear, &QPushButton::clicked, this, &ResultsPane::clearOverlays);
    row->addWidget(fit);
    row->addStretch();
    row->addWidget(m_clear);
    row->addWidget(overlay);
    return row;
}

void ResultsPane::addOverlay(RunState run)
{
    if (run.folder != m_document.state().folder &&
        std::ranges::find(m_overlays, run.folder, &RunState::folder) == m_overlays.end())
        m_overlays.push_back(std::move(run));
    redraw();
}

void ResultsPane::clearOverlays()
{
    m_overlays.clear();
    redraw();
}

void ResultsPane::redraw()
{
    m_plot->setData(PlotMaker::make(
        m_document.state(), m_overlays,
        {static_cast<Metric>(m_metric->currentIndex()), static_cast<PlotView>(m_view->currentIndex()),
         static_cast<Placement>(m_placement->currentIndex()), m_model->rowAt(m_table->currentIndex().row())}));
    m_note->setText(m_plot->plotted().note);
    m_note->setVisible(!m_note->text().isEmpty());
    m_clear->setVisible(!m_overlays.empty());
    for (int column = 0; column < ResultsModel::ColumnCount; ++column)
        m_table->setColumnHidden(column, !m_model->matters(column));
    m_table->resizeColumnsToContents();
    for (int column = 0; column < ResultsModel::ColumnCount; ++column)
        m_table->setColumnWidth(column, m_table->columnWidth(column) + fontMetrics().averageCharWidth());
}

} // namespace ringside
