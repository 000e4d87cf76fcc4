#include "core/report/html_report.h"

#include "core/analyse/comparison.h"
#include "core/base/resources.h"
#include "core/config/commands.h"
#include "core/config/documents.h"
#include "core/diagnose/causes.h"
#include "core/report/cluster_map.h"
#include "core/report/exports.h"
#include "core/report/host_table.h"
#include "core/report/language.h"
#include "core/report/redact.h"
#include "core/report/sheets.h"
#include "core/report/svg.h"

namespace ringside {
namespace {

constexpr double drawingWidth = 1040;
// A soak's table would make the page too heavy to open.
constexpr std::size_t mostTableRows = 5000;

std::string element(std::string_view tag, std::string_view text, std::string_view style = "")
{
    return compose("<%1%2>%3</%1>", tag, style.empty() ? "" : compose(R"( class="%1")", style), escapeHtml(text));
}

std::string heading(const Phrase& title)
{
    return element("h3", title.local());
}

std::string foldedHtml(const Phrase& title, const std::string& body)
{
    return compose("<details>%1%2</details>\n", element("summary", title.local()), body);
}

std::string tableRow(const Strings& cells, std::string_view tag = "td")
{
    std::string row = "<tr>";
    for (const std::string& cell : cells)
        row += element(tag, cell);
    return row + "</tr>\n";
}

// Advice marks commands with backticks.
std::string withCode(const Phrase& advice)
{
    std::string html;
    bool code = false;
    const std::string text = advice.local();
    for (const std::string_view part : split(text, '`'))
        html += std::exchange(code, !code) ? element("code", part) : escapeHtml(part);
    return html;
}

std::string findingHtml(const Finding& finding)
{
    std::string html = compose(R"(<article class="finding %1"><h4>%2 %3</h4>%4)", nameOf(finding.severity),
                               escapeHtml(lookUp(titleOf(finding.cause))),
                               element("small", localText("%1 · %2 · %3", finding.cause, wordFor(finding.severity),
                                                          wordFor(finding.confidence))),
                               element("p", finding.summary.local()));
    Strings lines;
    for (const Evidence& evidence : finding.evidence)
        lines.push_back(compose("%1%2: %3", evidence.source, evidence.line == 0 ? "" : compose(":%1", evidence.line),
                                evidence.text));
    for (const auto& [label, advice] : {std::pair(phrase("Fix"), finding.fix), {phrase("Confirm"), finding.confirm}})
        if (!advice.empty() && finding.severity != Severity::Info)
            html += compose("<p><b>%1:</b> %2</p>", label.local(), withCode(advice));
    std::string behind = lines.empty() ? "" : element("pre", join(lines, "\n"));
    for (const Finding& consequence : finding.consequences)
        behind += element("p", localText("Then: %1", consequence.summary), "then");
    html += lines.size() + finding.consequences.size() > 3 ? foldedHtml(phrase("Evidence and consequences"), behind)
                                                           : behind;
    return html + "</article>\n";
}

Chart sizeChart(const std::vector<RunState>& runs, Metric metric)
{
    const std::array titles{phrase("Bus bandwidth, GB/s"), phrase("Algorithm bandwidth, GB/s"), phrase("Time, µs")};
    Chart chart{titles.at(static_cast<std::size_t>(metric)), true, metric == Metric::Latency, {}};
    if (metric == Metric::Bus && !runs.empty())
        chart.stripes = expectedStripes(runs.back());
    std::map<std::string, std::size_t> colours;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        if (metric != Metric::Bus || busBandwidthApplies(runs[i].rows))
            for (const Curve& curve : curvesOf(runs[i].rows)) {
                const std::string name =
                    compose("%1%2%3", runs.size() > 1 ? compose("%1. %2: ", i + 1, runs[i].title()) : "", curve.name,
                            (runs[i].start.kind == run_kind::test || runs[i].start.kind == run_kind::ladder) &&
                                    !runs[i].rows.front().variant.empty()
                                ? ""
                                : " (" + backendName(runs[i]) + ")");
                const auto [colour, first] = colours.try_emplace(name, colours.size());
                ChartLine line{first ? name : "", colour->second, curve.inPlace, {}};
                for (const CurvePoint& point : curve.points)
                    if (const auto value = point.value(metric))
                        line.dots.push_back(
                            {static_cast<double>(point.sizeBytes), *value,
                             compose("%1%2\n%3: %4 %5", name, curve.inPlace ? localText(", in place") : "",
                                     formatBytes(point.sizeBytes), exportNumber(value),
                                     metric == Metric::Latency ? "µs" : "GB/s")});
                chart.lines.push_back(std::move(line));
            }
    }
    return chart;
}

// The largest size of each curve, cycle by cycle.
Chart soakChart(const RunState& run)
{
    const Metric metric = busBandwidthApplies(run.rows) ? Metric::Bus : Metric::Algorithm;
    Chart chart{phrase("Bandwidth over time, GB/s"), false, false, {}};
    for (const Curve& curve : curvesOf(run.rows)) {
        const CurvePoint& largest = curve.points.back();
        if (curve.inPlace || largest.rows.size() < 3)
            continue;
        ChartLine line{
            localText("%1 at %2", curve.name, formatBytes(largest.sizeBytes)), chart.lines.size(), false, {}};
        const std::size_t stride = largest.rows.size() / 1000 + 1;
        for (std::size_t i = 0; i < largest.rows.size();
             i += stride) { // the slowest of each stretch, since dips are what matter
            const auto stretch = std::span(largest.rows).subspan(i, std::min(stride, largest.rows.size() - i));
            const Row* row =
                std::ranges::min(stretch, std::less(), [&](const Row* one) { return valueOf(*one, metric); });
            if (row->atSeconds && valueOf(*row, metric))
                line.dots.push_back({row->atSeconds.value_or(0), valueOf(*row, metric).value_or(0),
                                     localText("cycle %1: %2 GB/s", row->cycle, exportNumber(valueOf(*row, metric)))});
        }
        chart.lines.push_back(std::move(line));
    }
    return chart;
}

Chart trendChart(const RunState& run)
{
    Chart chart{phrase("Time over the last runs, as a percentage of the first"), false, false, {}};
    chart.unit = "";
    const std::vector<TrendPoint> trend = run.comparison.value_or(Compared()).trend;
    for (const auto& [name, time] : {std::pair(phrase("smallest size"), &TrendPoint::smallestUs),
                                     {phrase("largest size"), &TrendPoint::largestUs}}) {
        ChartLine& line = chart.lines.emplace_back(ChartLine{name.local(), chart.lines.size()});
        for (std::size_t i = 0; i < trend.size() && trend.size() > 2; ++i)
            line.dots.push_back(
                {static_cast<double>(i + 1), 100 * trend[i].*time / trend.front().*time,
                 compose("%1\n%2 µs", formatUtcTime(trend[i].unixSeconds), formatMeasure(trend[i].*time))});
    }
    return chart;
}

std::string chartsHtml(const std::vector<RunState>& runs)
{
    const auto any = [&](const auto& condition) { return std::ranges::any_of(runs, condition); };
    std::vector<RunState> withBaseline;
    if (RunState baseline{.backend = runs.empty() ? "" : runs.front().backend};
        runs.size() == 1 && !(baseline.rows = baselineRowsOf(runs.front())).empty()) {
        baseline.start.name = localText("Baseline");
        withBaseline = {std::move(baseline), runs.front()};
    }
    std::string html;
    for (const Metric metric : {Metric::Bus, Metric::Algorithm, Metric::Latency})
        html += chartAsHtml(sizeChart(withBaseline.empty() ? runs : withBaseline, metric));
    for (const RunState& run : runs)
        html += (run.tuning ? "" : chartAsHtml(soakChart(run))) + chartAsHtml(trendChart(run));
    if (html.empty())
        return {};
    const bool alone = any([](const RunState& run) { return run.ranks.size() == 1; });
    const bool inPlace = any([](const RunState& run) { return std::ranges::any_of(run.rows, &Row::inPlace); });
    return compose(R"(<div class="charts">%1</div>)", html) +
           element("p",
                   (inPlace ? localText("Solid lines are out of place, dashed lines in place.") + " " : "") +
                       (any([](const RunState& run) { return !run.rows.empty() && run.rows.back().cycle > 0; })
                            ? localText("A size that was repeated shows its mean.") + " "
                            : "") +
                       (alone ? localText("With one rank nothing crosses a link, so there is no bus bandwidth to show.")
                              : ""),
                   "note");
}

std::string resultsHtml(const RunState& run)
{
    if (run.rows.empty())
        return {};
    const bool algorithms = std::ranges::any_of(run.rows, [](const Row& row) { return !row.algorithm.empty(); });
    const bool percentiles = run.rows.front().percentiles.has_value();
    const auto cellsOf = [&](Strings cells, const Strings& spread, const std::string& algorithm) {
        cells.insert(cells.end(), spread.begin(), percentiles ? spread.end() : spread.begin());
        if (algorithms)
            cells.push_back(algorithm);
        return cells;
    };
    std::string html =
        heading(phrase("Results")) + R"(<table class="results"><thead>)" +
        tableRow(cellsOf({localText("Test"), localText("Placement"), localText("Size, B"), localText("Count"),
                          localText("Time, µs"), localText("Alg, GB/s"), localText("Bus, GB/s"), localText("Wrong")},
                         {localText("p50, µs"), localText("p99, µs")}, localText("Algorithm")),
                 "th") +
        "</thead><tbody>\n";
    for (const Row& row : std::span(run.rows).first(std::min(run.rows.size(), mostTableRows))) {
        const auto percentile = [&](double Percentiles::*which) {
            return row.percentiles ? exportNumber((*row.percentiles).*which) : "";
        };
        html += tableRow(cellsOf({seriesName(row), row.inPlace ? localText("in place") : localText("out of place"),
                                  std::to_string(row.sizeBytes), row.count ? std::to_string(*row.count) : "",
                                  exportNumber(row.timeUs), exportNumber(row.algorithmGBps), exportNumber(row.busGBps),
                                  row.wrong ? std::to_string(*row.wrong) : ""},
                                 {percentile(&Percentiles::p50Us), percentile(&Percentiles::p99Us)}, row.algorithm));
    }
    html += "</tbody></table>\n";
    return run.rows.size() <= mostTableRows
               ? html
               : html + element("p",
                                localText("These are the first %1 of %2 results. The CSV has them all.", mostTableRows,
                                          run.rows.size()),
                                "note");
}

std::string hostsHtml(const RunState& run)
{
    if (run.hosts.empty())
        return {};
    std::string html = heading(phrase("Hosts")) + "<table><thead>" +
                       tableRow({localText("Host"), localText("State"), localText("GPUs"), localText("Driver"),
                                 localText("NCCL"), localText("NCCL picks"), localText("RDMA"), localText("Addresses")},
                                "th") +
                       "</thead><tbody>\n";
    const std::vector<HostCells> table = hostTable(run.hosts);
    for (std::size_t i = 0; i < table.size(); ++i) {
        html +=
            "<tr>" + element("td", run.hosts[i].name) +
            element("td", wordFor(run.hosts[i].stage).local(), run.hosts[i].stage == HostStage::Failed ? "bad" : "");
        for (const HostCell& cell : table[i])
            if (&cell != &table[i][static_cast<std::size_t>(HostColumn::Nics)])
                html += element("td",
                                cell.odd ? localText("%1 (differs)", cell.text.empty() ? localText("none") : cell.text)
                                         : cell.text,
                                cell.odd ? "odd" : "");
        html += "</tr>\n";
    }
    return html + "</tbody></table>\n";
}

std::string environmentHtml(const RunState& run)
{
    std::map<Strings, Strings> hostsByEntry;
    for (const HostState& host : run.hosts)
        for (const SourcedVariable& variable : host.environment)
            hostsByEntry[{variable.name, variable.value, variable.source}].push_back(host.name);
    std::string rows;
    for (const auto& [entry, hosts] : hostsByEntry)
        rows += tableRow(
            {entry[0], entry[1], entry[2], hosts.size() == run.hosts.size() ? localText("all") : compressNames(hosts)});
    return rows.empty()
               ? ""
               : heading(phrase("Environment")) + "<table><thead>" +
                     tableRow({localText("Variable"), localText("Value"), localText("From"), localText("Hosts")},
                              "th") +
                     "</thead><tbody>\n" + rows + "</tbody></table>\n";
}

std::string sheetHtml(const Sheet& sheet)
{
    Strings header;
    std::ranges::transform(sheet.header, std::back_inserter(header), &Phrase::local);
    std::string rows;
    for (const std::vector<Cell>& row : sheet.rows) {
        rows += "<tr>";
        for (const Cell& cell : row)
            rows += element("td", cell.text.local(), cell.grade ? nameOf(*cell.grade) : "");
        rows += "</tr>\n";
    }
    const std::string body = (rows.empty() ? ""
                                           : compose("<table><thead>%1</thead><tbody>\n%2</tbody></table>\n",
                                                     tableRow(header, "th"), rows)) +
                             (sheet.verbatim.empty() ? "" : element("pre", sheet.verbatim, "command")) +
                             (sheet.note.empty() ? "" : element("p", sheet.note.local(), "note"));
    return sheet.folded
               ? foldedHtml(sheet.rows.empty() ? sheet.title : phrase("%1 (%2)", sheet.title, sheet.rows.size()), body)
               : heading(sheet.title) + body;
}

std::string pictureHtml(const Phrase& title, const Drawing& drawing)
{
    return drawing.empty() ? "" : heading(title) + drawingAsSvg(drawing);
}

std::string mapHtml(const RunState& run)
{
    const MapMeasure measure = measuresOf(run).front();
    const ClusterMap map = mapCluster(run, measure);
    return map.rows.size() < 2 && map.gpus < 2 ? ""
                                               : pictureHtml(phrase("Overview: %1", titleOfMeasure(measure)),
                                                             drawClusterMap(run, map, {}, drawingWidth));
}

std::string verdictHtml(const RunState& run, const std::string& lead)
{
    const std::string took =
        run.start.kind == run_kind::imported ? localText("imported log") : formatDuration(run.seconds);
    std::string html =
        lead + element("p", verdictOf(run).local(), passedInDoubt(run) ? "verdict" : "verdict " + nameOf(run.status)) +
        element("p", localText("%1 · %2 · %3", describeSetup(run), formatUtcTime(run.start.unixSeconds), took), "note");
    html += mapHtml(run);
    std::string findings;
    for (const Finding& finding : run.findings)
        findings += findingHtml(finding);
    std::string record;
    for (const Sheet& sheet : recordSheets(run, SIZE_MAX))
        record += sheetHtml(sheet);
    if (record.empty())
        return html + findings;
    // A fault of no one part, such as a switch or the whole cluster's rate, has no ticket, so it comes first.
    for (const Finding& finding : run.findings)
        html += finding.severity == Severity::Error && finding.hosts.empty() ? findingHtml(finding) : "";
    return compose(R"(%1<div class="record">%2</div>)", html, record) +
           (findings.empty() ? "" : foldedHtml(phrase("Findings"), findings));
}

std::string detailsHtml(const RunState& run)
{
    std::string html = pictureHtml(phrase("Ladder"), drawLadder(run, drawingWidth)) +
                       pictureHtml(phrase("Hosts by rails"), drawRails(run, drawingWidth)) +
                       pictureHtml(phrase("Heat map"), drawHeatMap(run, drawingWidth)) +
                       pictureHtml(phrase("Ranks by collectives"), drawCalls(run, drawingWidth)) +
                       pictureHtml(phrase("Node"), drawNode(run, {}, drawingWidth)) +
                       pictureHtml(phrase("Timeline"), drawTimeline(run, {}, drawingWidth));
    for (const Sheet& sheet : sheetsOfTests(run))
        html += sheet.onlyInTerminal ? "" : sheetHtml(sheet);
    if (const auto profile = parseProfile(run.start.profileYaml, ""))
        html += heading(phrase("Run it again")) + element("pre", ringsideCommand(*profile), "command");
    html += hostsHtml(run) + environmentHtml(run);
    html += pictureHtml(phrase("Rings"), drawTopology(run, drawingWidth));
    if (const Drawing timeline = drawStartUp(run, drawingWidth); !timeline.empty())
        html +=
            heading(phrase("Start-up")) + element("p", describeLateness(run).local(), "note") + drawingAsSvg(timeline);
    return html + resultsHtml(run);
}

} // namespace

Report prepareReport(const std::vector<RunState>& runs, bool anonymous)
{
    Redactor redactor(anonymous);
    for (const RunState& run : runs) // one run's name may mention another's hosts
        redactor.learn(run);
    Report report{{}, anonymous};
    for (RunState run : runs) {
        if (const auto comparison = runs.size() == 2 && report.runs.size() == 1 && !run.comparison
                                        ? compareRuns(runs.front(), run, {})
                                        : Error())
            run.comparison = *comparison;
        report.runs.push_back(redactor.clean(std::move(run)));
    }
    return report;
}

std::string reportHtml(const Report& report)
{
    const std::vector<RunState>& runs = report.runs;
    const std::string title = runs.size() == 1 ? runs.front().title() : localText("%1 runs", runs.size());
    const auto numbered = [&](std::size_t i) {
        return runs.size() == 1 ? "" : element("h2", compose("%1. %2", i + 1, runs[i].title()));
    };
    std::string body = element("h1", title);
    for (std::size_t i = 0; i < runs.size(); ++i)
        body += verdictHtml(runs[i], numbered(i));
    std::string details = chartsHtml(runs);
    for (std::size_t i = 0; i < runs.size(); ++i)
        details += numbered(i) + detailsHtml(runs[i]);
    body += runs.size() == 1 && runs.front().start.kind == run_kind::accept
                ? foldedHtml(phrase("The tests in detail"), details)
                : details;
    body += element("footer", localText("Made by Ringside. Values that look like secrets are hidden.") +
                                  (report.anonymous ? " " + localText("Host names and addresses are replaced.") : ""));
    return compose(R"(<!doctype html>
<html lang="%6"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'nonce-%5'">
<link rel="icon" href="data:,"><title>%1 · Ringside</title>
<style>%2</style></head>
<body>%3<div id="tip" hidden></div>
<script nonce="%5">%4</script></body></html>
)",
                   escapeHtml(title), resource("report/report.css"), body, resource("report/report.js"),
                   contentHash(body), replaceAll(chosenLanguage(), "_", "-"));
}

} // namespace ringside
