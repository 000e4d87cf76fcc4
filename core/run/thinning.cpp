#include "core/run/thinning.h"

#include "core/run/history.h"

#include <bit>

namespace ringside {

void thinRows(std::vector<Row>& rows, std::size_t most)
{
    using Key =
        std::tuple<std::string_view, std::string_view, std::string_view, std::optional<int>, int, bool, std::uint64_t>;
    std::map<Key, std::map<std::uint64_t, std::size_t>> worst;
    const auto stretchesOf = [&](const Row& row) -> auto&
    {
        return worst[{row.collective, row.type, row.reduction, row.root, row.section, row.inPlace, row.sizeBytes}];
    };
    std::uint64_t lastCycle = 0;
    for (const Row& row : rows) {
        stretchesOf(row);
        lastCycle = std::max(lastCycle, row.cycle);
    }
    const std::uint64_t stretch =
        std::bit_floor(lastCycle / std::max<std::size_t>(most / std::max<std::size_t>(worst.size(), 1), 2) + 1) * 2;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        std::size_t& kept = stretchesOf(rows[i]).try_emplace(rows[i].cycle / stretch, i).first->second;
        kept = std::tie(rows[i].wrong, rows[i].timeUs) > std::tie(rows[kept].wrong, rows[kept].timeUs) ? i : kept;
    }
    std::vector<bool> keep(rows.size());
    for (const auto& [point, stretches] : worst)
        for (const auto& [number, index] : stretches)
            keep[index] = true;
    const Row* fastest = fastestRow(rows);
    std::size_t kept = 0;
    for (std::size_t i = 0; i < rows.size(); ++i)
        if ((keep[i] || &rows[i] == fastest || i + 1 == rows.size()) && kept++ != i)
            rows[kept - 1] = std::move(rows[i]);
    rows.resize(kept);
}

void thinMeters(std::vector<Metered>& meters)
{
    std::map<std::size_t, std::size_t> left;
    std::map<std::size_t, std::size_t> seen;
    for (const Metered& metered : meters)
        ++left[metered.host];
    std::vector<Metered> kept;
    for (Metered& metered : meters)
        if (const bool last = --left[metered.host] == 0; seen[metered.host]++ % 2 == 0 || last)
            kept.push_back(std::move(metered));
    meters = std::move(kept);
}

} // namespace ringside
