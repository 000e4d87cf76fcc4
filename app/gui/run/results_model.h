#pragma once

#include "app/gui/run/plot_data.h"

#include <QAbstractTableModel>

namespace ringside {

// The results that are plotted, each beside its like in the overlays.
class ResultsModel final : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column { Size, Bus, Algorithm, Time, Cycle, Test, Place, Wrong, Median, Tail, Choice, FirstOverlay };

    struct Overlay {
        QString name;
        std::map<std::pair<QString, std::uint64_t>, double> values; // by test and size
        bool operator==(const Overlay&) const = default;
    };

    struct Scope {
        Placement placement = Placement::OutOfPlace;
        Metric metric = Metric::Bus;
        QStringList hiddenTests;
        std::optional<Selection::Span> span;
        std::vector<Overlay> overlays;
        bool operator==(const Scope&) const = default;
    };

    ResultsModel(const std::vector<Row>& rows, QObject* parent) : QAbstractTableModel(parent), m_rows(rows) {}

    // Takes in the new rows, or all of them when the scope is another.
    void update(const Scope& scope);
    // After the rows were replaced.
    void clear();
    [[nodiscard]] const Row* rowAt(int row) const;
    // Columns that would say the same on every row give their room to the plot.
    [[nodiscard]] bool matters(int column) const;

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override;
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override;
    [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;

private:
    [[nodiscard]] QString overlayCell(const Overlay& overlay, const Row& row) const;

    const std::vector<Row>& m_rows;
    std::vector<std::size_t> m_shown;
    std::size_t m_seen = 0;
    Scope m_scope;
};

} // namespace ringside
