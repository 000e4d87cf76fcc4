#include "app/gui/run/results_model.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/theme.h"

namespace ringside {
namespace {

QVariant alignmentOfResult(int column)
{
    return QVariant::fromValue(
        (column == ResultsModel::Test || column == ResultsModel::Choice ? Qt::AlignLeft : Qt::AlignRight) |
        Qt::AlignVCenter);
}

} // namespace

void ResultsModel::clear()
{
    beginResetModel();
    m_shown.clear();
    m_seen = 0;
    endResetModel();
}

void ResultsModel::update(const Scope& scope)
{
    if (scope != m_scope) {
        beginResetModel();
        m_scope = scope;
        m_shown.clear();
        m_seen = 0;
        endResetModel();
    }
    std::vector<std::size_t> added;
    for (; m_seen < m_rows.size(); ++m_seen) {
        const Row& row = m_rows[m_seen];
        if ((scope.placement == Placement::Both || row.inPlace == (scope.placement == Placement::InPlace)) &&
            (!scope.span || scope.span->holds(row.atSeconds.value_or(0))) &&
            (scope.hiddenTests.isEmpty() || !scope.hiddenTests.contains(plottedTestOf(row))))
            added.push_back(m_seen);
    }
    if (added.empty())
        return;
    beginInsertRows({}, rowCount({}), rowCount({}) + static_cast<int>(added.size()) - 1);
    m_shown.insert(m_shown.end(), added.begin(), added.end());
    endInsertRows();
}

const Row* ResultsModel::rowAt(int row) const
{
    const auto index = static_cast<std::size_t>(row);
    return index < m_shown.size() && m_shown[index] < m_rows.size() ? &m_rows[m_shown[index]] : nullptr;
}

bool ResultsModel::matters(int column) const
{
    if (column == Place)
        return m_scope.placement == Placement::Both;
    if (column <= Time || column == Wrong || column >= FirstOverlay || m_rows.empty())
        return column <= Time || column == Wrong || column >= FirstOverlay;
    if (column == Cycle)
        return m_rows.back().cycle > 0;
    if (column == Test)
        return seriesName(m_rows.front()) != seriesName(m_rows.back());
    return column == Choice ? !m_rows.back().algorithm.empty() : m_rows.front().percentiles.has_value();
}

int ResultsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_shown.size());
}

int ResultsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FirstOverlay + static_cast<int>(m_scope.overlays.size());
}

QVariant ResultsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
        return role == Qt::TextAlignmentRole ? alignmentOfResult(section) : QVariant();
    if (section >= FirstOverlay)
        return m_scope.overlays.at(static_cast<std::size_t>(section - FirstOverlay)).name;
    return QStringList{tr("Size"),  tr("Bus GB/s"), tr("Alg GB/s"), tr("Time µs"), tr("Cycle"),    tr("Test"),
                       tr("Place"), tr("Wrong"),    tr("p50 µs"),   tr("p99 µs"),  tr("Algorithm")}
        .value(section);
}

// Its value of the plotted metric, and how far it is from this run's.
QString ResultsModel::overlayCell(const Overlay& overlay, const Row& row) const
{
    const auto theirs = overlay.values.find({plottedTestOf(row), row.sizeBytes});
    const std::optional<double> own = valueOf(row, m_scope.metric);
    if (theirs == overlay.values.end() || !(own > 0))
        return "–";
    const double percent = 100 * (theirs->second / own.value_or(1) - 1);
    return qs(compose("%1 (%2%3%)", formatMeasure(theirs->second), percent >= 0 ? "+" : "", formatFixed(percent, 0)));
}

QVariant ResultsModel::data(const QModelIndex& index, int role) const
{
    const Row* row = rowAt(index.row());
    if (row == nullptr || role == Qt::TextAlignmentRole)
        return alignmentOfResult(index.column());
    if (role == Qt::ForegroundRole && row->wrong > 0U)
        return colourOf(Tone::Alarm);
    if (role == Qt::ToolTipRole)
        return plainTip(index.column() >= FirstOverlay
                            ? tr("That run's value, and in brackets how far it is from this run's")
                            : tr("%1, %2 bytes, %3 elements, cycle %4")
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
    switch (index.column()) {
    case Size:
        return qs(formatBytes(row->sizeBytes));
    case Bus:
        return number(row->busGBps);
    case Algorithm:
        return number(row->algorithmGBps);
    case Time:
        return number(row->timeUs);
    case Cycle:
        return QString::number(row->cycle);
    case Test:
        return qs(seriesName(*row));
    case Place:
        return row->inPlace ? tr("in") : tr("out");
    case Wrong:
        return row->wrong ? QString::number(*row->wrong) : "–";
    case Median:
        return percentile(&Percentiles::p50Us);
    case Tail:
        return percentile(&Percentiles::p99Us);
    case Choice:
        return qs(row->algorithm);
    default:
        return overlayCell(m_scope.overlays.at(static_cast<std::size_t>(index.column() - FirstOverlay)), *row);
    }
}

} // namespace ringside
