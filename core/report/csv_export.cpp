#include "core/analyse/culprits.h"
#include "core/base/csv.h"
#include "core/report/exports.h"

#include <cmath>

namespace ringside {
namespace {

template <class Integer>
std::string wholeCell(const std::optional<Integer>& value)
{
    return value ? std::to_string(*value) : "";
}

Row rowOfFlow(const RailsMapped& map, const FlowResult& flow)
{
    return {.collective = rdma_test::write,
            .sizeBytes = flow.bytes,
            .algorithmGBps = flow.rateGBps,
            .busGBps = flow.rateGBps,
            .wrong = flow.wrong,
            .ranks = 2,
            .variant =
                compose("%1 %2: %3 to %4%5", nameOf(flow.role), flow.round, map.ports[flow.from].part(),
                        map.ports[flow.to].part(), flow.fault == FlowFault::None ? "" : ", " + nameOf(flow.fault))};
}

Strings cellsOf(const Row& row)
{
    const auto percentile = [&](double Percentiles::*which) {
        return row.percentiles ? exportNumber((*row.percentiles).*which) : "";
    };
    const auto [fastest, slowest] = std::ranges::minmax_element(row.rankTimesUs);
    const bool byRank = !row.rankTimesUs.empty();
    return {csvText(row.collective),
            std::to_string(row.sizeBytes),
            wholeCell(row.count),
            csvText(row.type),
            csvText(row.reduction),
            wholeCell(row.root),
            row.inPlace ? "true" : "false",
            exportNumber(row.timeUs),
            exportNumber(row.algorithmGBps),
            exportNumber(row.busGBps),
            wholeCell(row.wrong),
            wholeCell(row.ranks),
            std::to_string(row.cycle),
            std::to_string(row.section),
            exportNumber(row.atSeconds),
            byRank ? exportNumber(*fastest) : "",
            byRank ? exportNumber(*slowest) : "",
            percentile(&Percentiles::p50Us),
            percentile(&Percentiles::p95Us),
            percentile(&Percentiles::p99Us),
            csvText(row.algorithm),
            csvText(row.variant + (!row.sharedGpu        ? ""
                                   : row.variant.empty() ? "shared GPU"
                                                         : ", shared GPU"))};
}

} // namespace

std::string exportNumber(const std::optional<double>& value)
{
    if (!value || !std::isfinite(*value))
        return {};
    // At least six significant digits, and never an exponent.
    const double size = std::abs(*value);
    std::string text =
        formatFixed(*value, size == 0 ? 1 : std::clamp(5 - static_cast<int>(std::floor(std::log10(size))), 3, 15));
    text.erase(text.find_last_not_of('0') + 1);
    return text.ends_with('.') ? text.substr(0, text.size() - 1) : text;
}

std::string resultsCsv(const std::vector<RunState>& runs)
{
    std::string csv =
        "run,started,backend,collective,size_bytes,count,type,redop,root,in_place,time_us,algbw_GBps,busbw_GBps,wrong,"
        "ranks,cycle,section,at_s,fastest_rank_us,slowest_rank_us,p50_us,p95_us,p99_us,algorithm,variant\n";
    for (const RunState& run : runs) {
        const std::string lead =
            join({csvText(run.title()), formatUtcTime(run.start.unixSeconds), csvText(run.backend), ""}, ",");
        for (const Row& row : run.rows)
            csv.append(lead).append(join(cellsOf(row), ",")).append("\n");
        for (const GroupResult& group : run.groups) {
            Row row = group.result.value_or(Row());
            row.variant = compose("%1 %2: %3", nameOf(group.stage), group.round, describeGroup(group, true));
            csv.append(lead).append(join(cellsOf(row), ",")).append("\n");
        }
        for (const FlowResult& flow :
             run.railTest&& run.start.kind == run_kind::isolate ? run.railTest->flows : FlowResults())
            csv.append(lead).append(join(cellsOf(rowOfFlow(run.railTest->map, flow)), ",")).append("\n");
    }
    return csv;
}

} // namespace ringside
