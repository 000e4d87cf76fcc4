#include "core/analyse/flow_pairing.h"
#include "core/analyse/flow_symptoms.h"
#include "core/analyse/ladder_steps.h"
#include "core/analyse/meters.h"
#include "core/analyse/rails.h"
#include "core/report/sheets.h"
#include <numeric>

namespace ringside {

// The tables of RDMA tests and of the ladder.
namespace {

std::string rateCell(const std::optional<double>& rate)
{
    return rate ? formatMeasure(*rate) : "-";
}

Sheet portsSheet(const RunState& run, const RailsMapped& map, const RailsJudged& judged)
{
    constexpr std::size_t mostRows = 64;
    Sheet sheet{phrase("RDMA ports"),
                {phrase("Port"), phrase("Rail"), phrase("Result"), phrase("Sends, GB/s"), phrase("Receives, GB/s"),
                 phrase("GID"), phrase("MTU"), phrase("Class")}};
    std::vector<std::size_t> order(map.ports.size());
    std::iota(order.begin(), order.end(), 0);
    if (order.size() > mostRows) {
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t port) { return judged.ports[port].grade; });
        order.resize(mostRows);
        sheet.note = phrase("These are %1 of %2 ports; the JSON has them all.", mostRows, map.ports.size());
    }
    for (const std::size_t port : order) {
        const PortVerdict& verdict = judged.ports[port];
        const PortSetup setup = verdict.setup.value_or(PortSetup());
        sheet.rows.push_back({map.ports[port].part(), std::to_string(map.ports[port].rail), gradeCell(verdict.grade),
                              rateCell(verdict.sendsGBps), rateCell(verdict.receivesGBps),
                              setup.gidKind.empty() ? "-" : compose("%1: %2", setup.gidIndex, setup.gidKind),
                              verdict.setup ? std::to_string(setup.mtu) : "-",
                              setup.gidKind.empty() ? "-" : std::to_string(setup.trafficClass)});
    }
    for (const Phrase& property : judged.properties)
        sheet.note = sheet.note.empty() ? property : phrase("%1 %2", sheet.note, property);
    sheet.background = run.backend != "rdma" && run.start.kind != run_kind::check;
    return sheet;
}

Sheet flowsSheet(const RailTest& test)
{
    constexpr std::size_t mostRows = 200;
    Sheet sheet{phrase("RDMA flows"),
                {phrase("Round"), phrase("From"), phrase("To"), phrase("Run"), phrase("Result"), phrase("Counters")}};
    const std::array roles{phrase("all at once"), phrase("one at a time"), phrase("a suspect again"),
                           phrase("a control"), phrase("across rails")};
    const auto isPlain = [&](const FlowResult& flow) {
        return flow.role != FlowRole::Rerun && !worstCounterOf(flow) &&
               (flow.fault == FlowFault::None || flow.role == FlowRole::Across);
    };
    for (const FlowResult& flow : test.flows) {
        if (sheet.rows.size() == mostRows || (test.flows.size() > mostRows && isPlain(flow)))
            continue;
        const auto kind = worstCounterOf(flow);
        const auto rise = [](const ErrorCounters& counters) { return counters.empty() ? "-" : describeRise(counters); };
        const bool faulty = flow.fault != FlowFault::None && flow.role != FlowRole::Across;
        sheet.rows.push_back(
            {std::to_string(flow.round), test.map.ports[flow.from].part(), test.map.ports[flow.to].part(),
             roles.at(static_cast<std::size_t>(flow.role)),
             flow.rateGBps ? Cell(phrase("%1 GB/s", formatMeasure(*flow.rateGBps)))
                           : Cell(describeFlowFault(flow.fault), faulty ? std::optional(Grade::Fail) : std::nullopt),
             kind ? phrase("%1: sender %2; receiver %3", describeCounterKind(*kind), rise(flow.senderCounters),
                           rise(flow.receiverCounters))
                  : Phrase()});
    }
    if (test.flows.size() > mostRows)
        sheet.note =
            phrase("Only flows that failed, were run again or moved a counter are listed; the JSON has them all.");
    sheet.background = true;
    return sheet;
}

// The terminal has no picture of them.
void addMatrixSheets(const RailTest& test, std::vector<Sheet>& sheets)
{
    constexpr std::size_t mostHosts = 16;
    const auto best = bestOnEachPath(test.flows);
    const auto rateOn = [&](Flow path) { return best.contains(path) ? best.at(path)->rateGBps : std::nullopt; };
    for (const PortIndexes& ports : portsByRail(test.map)) {
        if (ports.empty() || ports.size() > mostHosts)
            continue;
        Sheet& sheet = sheets.emplace_back(Sheet{phrase("All pairs on %1: from the row to the column",
                                                        describeRail(test.map, test.map.ports[ports.front()].rail)),
                                                 {phrase("GB/s")}});
        for (const std::size_t from : ports) {
            sheet.header.push_back(phrase("%1", test.map.ports[from].host));
            std::vector<Cell>& row = sheet.rows.emplace_back(1, test.map.ports[from].host);
            for (const std::size_t to : ports)
                row.emplace_back(from == to ? "" : rateCell(rateOn({from, to})));
        }
        sheet.onlyInTerminal = true;
    }
}

} // namespace

std::vector<Sheet> railSheets(const RunState& run)
{
    if (!run.railTest)
        return {};
    std::vector<Sheet> sheets;
    if (run.railTest->judged)
        sheets.push_back(portsSheet(run, run.railTest->map, *run.railTest->judged));
    if (run.profile().isolation.allPairs)
        addMatrixSheets(*run.railTest, sheets);
    sheets.push_back(flowsSheet(*run.railTest));
    return sheets;
}

std::vector<Sheet> ladderSheets(const RunState& run)
{
    Sheet sheet{phrase("Layers"), {phrase("Layer"), phrase("GB/s a rail"), phrase("Kept"), phrase("Detail")}};
    for (const LayerResult& layer : run.layers) {
        const auto tone = layer.grade == Grade::Pass ? std::nullopt : std::optional(layer.grade);
        sheet.rows.push_back({Cell(titleOfLayer(layer.layer), tone), Cell(rateCell(layer.rateGBps), tone),
                              Cell(layer.keptPercent ? formatFixed(*layer.keptPercent, 0) + "%" : "-", tone),
                              layer.detail});
        if (!layer.implies.empty())
            sheet.note = sheet.note.empty() ? layer.implies : phrase("%1 %2", sheet.note, layer.implies);
    }
    if (sheet.note.empty())
        sheet.note = phrase("Each figure is for one rail in one direction, and is held against the layer before it.");
    return {sheet};
}

} // namespace ringside
