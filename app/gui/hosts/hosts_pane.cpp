#include "app/gui/hosts/hosts_pane.h"

#include "app/gui/widgets/qt_support.h"
#include "app/gui/widgets/refresher.h"
#include "app/gui/widgets/theme.h"
#include "core/report/sheets.h"

#include <QtWidgets>

namespace ringside {

class HostsModel final : public QAbstractTableModel {
    Q_DECLARE_TR_FUNCTIONS(HostsModel)

public:
    enum Column { Name, State, Problem, FirstFact };

    using QAbstractTableModel::QAbstractTableModel;

    [[nodiscard]] const std::vector<HostState>& hosts() const { return m_hosts; }

    void setHosts(std::vector<HostState> hosts)
    {
        // The same hosts keep their rows, and so the selection.
        const bool same = std::ranges::equal(hosts, m_hosts, {}, &HostState::name, &HostState::name);
        if (!same)
            beginResetModel();
        m_hosts = std::move(hosts);
        m_cells = hostTable(m_hosts);
        if (!same)
            endResetModel();
        else if (!m_hosts.empty())
            emit dataChanged(index(0, 0), index(rowCount({}) - 1, columnCount({}) - 1));
    }

    // A column that is empty for every host is left out, except before any is known.
    [[nodiscard]] bool matters(int column) const
    {
        if (column <= State)
            return true;
        if (column == Problem)
            return std::ranges::any_of(m_hosts, [](const HostState& host) { return !host.problem.empty(); });
        return column == FirstFact || std::ranges::any_of(m_cells, [&](const HostCells& cells) {
                   return !cells.at(static_cast<std::size_t>(column - FirstFact)).text.empty();
               });
    }

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : static_cast<int>(m_hosts.size());
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override
    {
        return parent.isValid() ? 0 : FirstFact + static_cast<int>(hostColumnCount);
    }

    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override
    {
        if (orientation != Qt::Horizontal || role != Qt::DisplayRole)
            return {};
        return QStringList{tr("Host"), tr("State"),      tr("Problem"), tr("GPUs"), tr("Driver"),
                           tr("NCCL"), tr("NCCL picks"), tr("RDMA"),    tr("NICs"), tr("Addresses")}
            .value(section);
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override
    {
        const HostState& host = m_hosts.at(static_cast<std::size_t>(index.row()));
        if (index.column() < FirstFact) {
            const QString text =
                QStringList{qs(host.name), translated(describeStage(host)), translated(host.problem)}.at(
                    index.column());
            if (role == Qt::DecorationRole && index.column() == State)
                return iconOf(host.stage);
            return role == Qt::DisplayRole   ? text
                   : role == Qt::ToolTipRole ? plainTip(translated(host.problem))
                                             : QVariant();
        }
        const HostCell& cell =
            m_cells[static_cast<std::size_t>(index.row())].at(static_cast<std::size_t>(index.column() - FirstFact));
        const QString text = cell.text.empty() && cell.odd ? tr("none") : qs(cell.text);
        if (role == Qt::DisplayRole)
            return text;
        if (role == Qt::ToolTipRole)
            return plainTip(cell.odd ? tr("%1\nThis differs from most hosts.").arg(text) : text);
        if (role == Qt::DecorationRole && cell.odd)
            return icon("warning", Tone::Warning);
        return role == Qt::ForegroundRole && cell.odd ? colourOf(Tone::Warning) : QVariant();
    }

private:
    std::vector<HostState> m_hosts;
    std::vector<HostCells> m_cells;
};

class SortedHosts final : public QSortFilterProxyModel {
public:
    using QSortFilterProxyModel::QSortFilterProxyModel;

protected:
    // However they are sorted, a failed host is in sight.
    [[nodiscard]] bool lessThan(const QModelIndex& left, const QModelIndex& right) const override
    {
        const auto failed = [&](const QModelIndex& index) {
            return static_cast<const HostsModel*>(sourceModel())
                       ->hosts()
                       .at(static_cast<std::size_t>(index.row()))
                       .stage == HostStage::Failed;
        };
        if (failed(left) != failed(right))
            return failed(left) == (sortOrder() == Qt::AscendingOrder);
        return naturalLess(ringside::lower(left.data().toString().toStdString()),
                           ringside::lower(right.data().toString().toStdString()));
    }
};

HostsPane::HostsPane()
    : m_model(new HostsModel(this)),
      m_sorted(new SortedHosts(this)),
      m_table(new QTableView),
      m_refresher(new Refresher(this, 1000, [this] { fill(); }))
{
    m_sorted->setSourceModel(m_model);
    m_sorted->setFilterKeyColumn(-1);
    m_sorted->setFilterCaseSensitivity(Qt::CaseInsensitive);
    m_table->setObjectName("hostsTable");
    m_table->setModel(m_sorted);
    styleTable(m_table, tr("Hosts"));
    m_table->setSortingEnabled(true);
    m_table->sortByColumn(HostsModel::Name, Qt::AscendingOrder);
    auto* filter = new QLineEdit;
    filter->setObjectName("hostsFilter");
    filter->setPlaceholderText(tr("Filter by name, state or any fact"));
    filter->setAccessibleName(filter->placeholderText());
    filter->setClearButtonEnabled(true);
    setFocusProxy(filter);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(4, 4, 4, 0);
    layout->setSpacing(4);
    layout->addWidget(filter);
    layout->addWidget(m_table);
    connect(filter, &QLineEdit::textChanged, m_sorted, &QSortFilterProxyModel::setFilterFixedString);
    connect(m_table->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        if (const QModelIndexList rows = m_table->selectionModel()->selectedRows(); !m_marking)
            emit hostChosen(rows.size() == 1 ? rows.front().data().toString() : QString());
    });
}

void HostsPane::showHosts(std::size_t count, std::function<std::vector<HostState>()> source)
{
    constexpr std::size_t fewHosts = 32;
    m_source = std::move(source);
    count <= fewHosts ? fill() : m_refresher->soon();
}

void HostsPane::fill()
{
    const QScopedValueRollback quiet(m_marking, true);
    m_model->setHosts(m_source ? m_source() : std::vector<HostState>());
    m_sorted->invalidate();
    for (int column = 0; column < m_model->columnCount({}); ++column)
        m_table->setColumnHidden(column, !m_model->matters(column));
    m_table->resizeColumnsToContents();
    m_table->setColumnWidth(HostsModel::Problem,
                            std::min(m_table->columnWidth(HostsModel::Problem), fontMetrics().averageCharWidth() * 60));
}

void HostsPane::mark(const std::string& host)
{
    const QScopedValueRollback quiet(m_marking, true);
    const QModelIndexList found =
        m_sorted->match(m_sorted->index(0, 0), Qt::DisplayRole, qs(host), 1, Qt::MatchExactly);
    if (!found.isEmpty())
        m_table->selectRow(found.front().row());
    else if (m_table->selectionModel()->selectedRows().size() == 1)
        m_table->clearSelection();
}

} // namespace ringside
