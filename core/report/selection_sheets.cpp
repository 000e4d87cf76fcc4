#include "core/report/cluster_map.h"
#include "core/report/sheets.h"

namespace ringside {
namespace {

void addLinkRow(Sheet& sheet, const std::string& busId, const PciLink& link)
{
    if (link.width != 0)
        sheet.rows.push_back(
            {phrase("%1", "PCIe"), Cell(compose("%1, x%2 / x%3", busId, link.width, link.maxWidth),
                                        link.width < link.maxWidth ? std::optional(Grade::Warn) : std::nullopt)});
}

void addFactRows(Sheet& sheet, const HostFacts& facts, const std::string& part)
{
    HostHealth health = facts.health.value_or(HostHealth());
    health.gpus.resize(facts.gpus.size());
    health.ports.resize(facts.hcas.size());
    for (std::size_t gpu = 0; gpu < facts.gpus.size(); ++gpu) {
        if (part == compose("gpu%1", gpu)) {
            sheet.rows.push_back({phrase("Model"), Cell(facts.gpus[gpu].name)});
            addLinkRow(sheet, facts.gpus[gpu].busId, health.gpus[gpu].link);
        }
    }
    for (std::size_t port = 0; port < facts.hcas.size(); ++port) {
        if (const HcaFacts& hca = facts.hcas[port];
            part == (hca.port == 1 ? hca.name : compose("%1:%2", hca.name, hca.port))) {
            sheet.rows.push_back(
                {phrase("Link"), compose("%1 Gbit/s %2", formatShortest(hca.rateGbps), hca.linkLayer)});
            addLinkRow(sheet, health.ports[port].busId, health.ports[port].link);
        }
    }
}

// Its words, with "node[1-3]" and "node2:mlx5_0" taken apart.
Strings namesInCell(const Cell& cell)
{
    Strings names;
    for (std::string word : splitWords(cell.text.text(), " ();")) {
        word.erase(word.find_last_not_of(",.:") + 1);
        names.push_back(word);
        for (const std::string& name :
             contains(word, "[") ? labelsOf(parseHostLine(word).valueOr({})) : splitWords(word, ",:"))
            names.push_back(name);
    }
    return names;
}

} // namespace

Sheet selectionSheet(const RunState& run, const Selection& selection)
{
    Sheet sheet{phrase("%1", selection.part.empty() ? selection.host : partName(selection.host, selection.part))};
    const auto host = std::ranges::find(run.hosts, selection.host, &HostState::name);
    if (host == run.hosts.end())
        return sheet;
    const auto index = static_cast<std::size_t>(host - run.hosts.begin());
    for (const MapMeasure measure : measuresOf(run)) {
        const ClusterMap map = mapCluster(run, measure, selection.span);
        const MapCell* cell = map.cellOf(index, selection.part);
        if (cell == nullptr)
            continue;
        const std::optional<Grade> grade = cell->mark == MapMark::Fail   ? std::optional(Grade::Fail)
                                           : cell->mark == MapMark::Warn ? std::optional(Grade::Warn)
                                                                         : std::nullopt;
        if (measure == MapMeasure::Verdict)
            sheet.rows.insert(sheet.rows.begin(), {phrase("Verdict"), Cell(wordFor(cell->mark), grade)});
        else if (cell->value)
            sheet.rows.push_back(
                {titleOfMeasure(measure), phrase("%1; the median is %2", formatMapValue(measure, *cell->value),
                                                 formatMapValue(measure, map.median.value_or(0)))});
    }
    if (host->facts)
        addFactRows(sheet, *host->facts, selection.part);
    if (selection.part.empty() && run.status == RunStatus::Running)
        sheet.rows.push_back({phrase("State"), host->problem.empty() ? describeStage(*host) : host->problem});
    return sheet;
}

void narrowToHost(std::vector<Sheet>& sheets, const RunState& run, const std::string& host)
{
    if (host.empty())
        return;
    const std::set<std::string> hosts(run.start.hosts.begin(), run.start.hosts.end());
    for (Sheet& sheet : sheets) {
        const std::size_t dropped = std::erase_if(sheet.rows, [&](const std::vector<Cell>& row) {
            bool others = false;
            for (const Cell& cell : row) {
                for (const std::string& name : namesInCell(cell)) {
                    // A long list is cut short, and may hold it.
                    if (name == host || name == "more")
                        return false;
                    others = others || hosts.contains(name);
                }
            }
            return others;
        });
        if (dropped > 0)
            sheet.note = phrase("Hidden rows about other hosts: %1. %2", dropped, sheet.note);
    }
}

} // namespace ringside
