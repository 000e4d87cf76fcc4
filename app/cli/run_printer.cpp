#include "app/cli/run_printer.h"

#include "core/analyse/experiments.h"
#include "core/analyse/ladder_steps.h"
#include "core/base/shell_words.h"
#include "core/diagnose/causes.h"
#include "core/report/curves.h"
#include "core/report/host_table.h"
#include "core/report/sheets.h"

namespace ringside {
namespace {

std::string rightAligned(const std::string& text, std::size_t width)
{
    return std::string(width - std::min(width - 1, text.size()), ' ') + text;
}

std::string halfLine(const std::array<std::string, 4>& cells)
{
    constexpr std::array<std::size_t, 4> widths{12, 10, 10, 7};
    std::string text;
    for (std::size_t i = 0; i < widths.size(); ++i)
        text += rightAligned(cells.at(i), widths[i]);
    return text;
}

std::string halfLine(const Row* row)
{
    const auto number = [](const std::optional<double>& value) { return value ? formatMeasure(*value) : "-"; };
    if (row == nullptr)
        return halfLine({"-", "-", "-", "-"});
    return halfLine({number(row->timeUs), number(row->algorithmGBps), number(row->busGBps),
                     row->wrong ? std::to_string(*row->wrong) : "N/A"});
}

std::string wholeLine(const Row* outOfPlace, const Row* inPlace)
{
    const Row& row = outOfPlace != nullptr ? *outOfPlace : *inPlace;
    std::string line = rightAligned(std::to_string(row.sizeBytes), 12) +
                       rightAligned(row.count ? std::to_string(*row.count) : "-", 12) + halfLine(outOfPlace) +
                       halfLine(inPlace);
    if (row.percentiles)
        line +=
            compose("   p50 %1  p99 %2", formatMeasure(row.percentiles->p50Us), formatMeasure(row.percentiles->p99Us));
    return std::move(line) + (row.algorithm.empty() ? "" : "   " + printable(row.algorithm)) + "\n";
}

// The others try many things, and end with a table of those.
bool listsResults(const RunState& run)
{
    return run.start.kind != run_kind::confirm && run.start.kind != run_kind::tune &&
           run.start.kind != run_kind::ladder;
}

std::string describeProgress(const RunState& run)
{
    if (const Phrase search = describeActivity(run); !search.empty())
        return search.text();
    if (run.start.kind == run_kind::confirm)
        return compose("experiment %1", run.experiments.size() + 1);
    if (run.ranks.empty()) {
        const auto ready = std::ranges::count(run.hosts, HostStage::Ready, &HostState::stage);
        // Of the hosts that need the agent, all but one only wait for its upload.
        const auto slowest = std::ranges::min_element(
            run.hosts, std::less(), [](const HostState& host) { return std::pair(host.stage, !host.percent); });
        return compose("%1 of %2 hosts ready; %3: %4", ready, run.hosts.size(), excerpt(slowest->name, 30),
                       describeStage(*slowest));
    }
    if (run.rows.empty())
        return "ranks: " + nameOf(run.slowestPhase().value_or(Phase::Starting));
    return compose("%1 results in %2%3", run.rowCount, formatDuration(run.seconds),
                   run.secondsLeft ? compose(", about %1 left", formatDuration(*run.secondsLeft)) : "");
}

void printFinding(const Finding& finding, std::FILE* stream)
{
    constexpr std::size_t shownEvidence = 4;
    const std::array styles{"1;31", "1;33", "1"};
    const std::string heading = compose("%1: %2", nameOf(finding.severity), titleOf(finding.cause));
    std::string text = compose("\n%1 [%2, %3 confidence]\n",
                               styled(heading, styles.at(static_cast<std::size_t>(finding.severity)), stream),
                               finding.cause, nameOf(finding.confidence));
    text += wrapped(finding.summary.text(), "  ", 2);
    for (const Evidence& evidence :
         std::span(finding.evidence)
             .first(std::min(finding.evidence.size(), finding.severity == Severity::Info ? 1 : shownEvidence))) {
        const std::string place =
            evidence.line == 0 ? evidence.source : compose("%1:%2", evidence.source, evidence.line);
        text += styled(printable(compose("    %1: %2", place, excerpt(evidence.text, 220))), "2", stream) + "\n";
    }
    if (!finding.confirm.empty() && finding.severity != Severity::Info)
        text += wrapped(finding.confirm.text(), "  Confirm: ", 11);
    if (!finding.fix.empty() && finding.severity != Severity::Info)
        text += wrapped(finding.fix.text(), "  Fix:     ", 11);
    for (const Finding& consequence : finding.consequences)
        text += wrapped(consequence.summary.text(), "  Then:    ", 11);
    print(text, stream);
}

} // namespace

void printSheet(const Sheet& sheet, std::FILE* stream)
{
    std::vector<Strings> rows(1);
    for (const Phrase& name : sheet.header)
        rows.front().push_back(upper(name.text()));
    for (const std::vector<Cell>& row : sheet.rows) {
        rows.emplace_back();
        for (const Cell& cell : row)
            rows.back().push_back(cell.text.text());
    }
    const std::string table = sheet.rows.empty() ? "" : alignedTable(rows);
    std::vector<std::string_view> lines = split(table, '\n');
    lines.pop_back();
    std::string text = "\n" + styled(sheet.title.text(), "1", stream) + "\n";
    for (std::size_t i = 0; i < lines.size(); ++i) {
        const Grade worst =
            i == 0 ? Grade::Pass
                   : std::ranges::max(sheet.rows.at(i - 1), std::less(), &Cell::grade).grade.value_or(Grade::Pass);
        text += styled(std::string(lines[i]), std::array{"0", "2", "33", "31"}.at(static_cast<std::size_t>(worst)),
                       stream) +
                "\n";
    }
    for (const std::string& line : splitWords(sheet.verbatim, "\n"))
        text += printable(line) + "\n";
    print(text + (sheet.note.empty() ? "" : wrapped(sheet.note.text(), "", 0)), stream);
}

std::string ResultTable::add(const Row& row)
{
    const bool sameSeries = m_firstOfSeries && inOneSeries(*m_firstOfSeries, row);
    if (m_held && row.inPlace && sameSeries && row.sizeBytes == m_held->sizeBytes) {
        std::string line = wholeLine(&*m_held, &row);
        m_held.reset();
        return line;
    }
    const bool rdma = row.collective.starts_with("rdma_"); // it has no count, and nothing in place
    std::string text = finish();
    if (!sameSeries) {
        m_firstOfSeries = row;
        const std::string half = halfLine({"time us", "alg GB/s", "bus GB/s", "wrong"});
        text += compose("\n%1\n", styled(printable(seriesName(row)), "1", m_stream));
        text += rdma ? rightAligned("size B", 12) + half + "\n"
                     : compose("%1%2\n%3%4%5%5\n", rightAligned("out of place", 24 + 30), rightAligned("in place", 37),
                               rightAligned("size B", 12), rightAligned("count", 12), half);
    }
    if (rdma)
        text += rightAligned(std::to_string(row.sizeBytes), 12) + halfLine(&row) + "\n";
    else if (row.inPlace)
        text += wholeLine(nullptr, &row);
    else
        m_held = row;
    return text;
}

std::string ResultTable::finish()
{
    const auto held = std::exchange(m_held, std::nullopt);
    return held ? wholeLine(&*held, nullptr) : "";
}

void LivePrinter::showProgress(const std::string& text)
{
    if (!isTerminal(stderr) && !text.empty() && secondsSince(m_lastPlainProgress) > 10) {
        m_lastPlainProgress = Clock::now();
        print(printable(text) + "\n", stderr);
    }
    if (isTerminal(stderr) && !m_prompter.asking() && std::exchange(m_progress, text) != text)
        print("\r\x1b[K" + printable(text), stderr);
}

void LivePrinter::onEvent(const Event& event, const RunState& run)
{
    if (std::holds_alternative<Logged>(event))
        return;
    if (std::holds_alternative<StagesPlanned>(event)) {
        showProgress("");
        print(printable(describePlannedStages(run).text()) + "\n", stderr);
    }
    if (std::holds_alternative<Queued>(event) && !isTerminal(stderr))
        print(printable(describeActivity(run).text()) + "\n", stderr);
    if (const auto* measured = std::get_if<Measured>(&event); measured != nullptr && listsResults(run)) {
        showProgress("");
        if (run.rows.size() == 1)
            print(printable(describeSetup(run).text()) + "\n", m_stream);
        print(m_table.add(measured->row), m_stream);
    }
    showProgress(run.status == RunStatus::Running ? describeProgress(run) : "");
    if (run.status != RunStatus::Running)
        print(m_table.finish(), m_stream);
}

void printHosts(const RunState& run)
{
    std::vector<Strings> rows{{"HOST", "GPUS", "DRIVER", "NCCL", "NCCL PICKS", "RDMA", "ADDRESSES"}};
    const std::vector<HostCells> table = hostTable(run.hosts);
    bool anyOdd = false;
    for (std::size_t i = 0; i < table.size(); ++i) {
        Strings& row = rows.emplace_back(Strings{run.hosts[i].name});
        for (const HostCell& cell : table[i]) {
            if (&cell != &table[i][static_cast<std::size_t>(HostColumn::Nics)])
                row.push_back((!cell.text.empty()   ? cell.text
                               : run.hosts[i].facts ? "none"
                                                    : "?") +
                              (cell.odd ? " *" : ""));
            anyOdd = anyOdd || row.back().ends_with(" *");
        }
    }
    print(alignedTable(rows) + (anyOdd ? "* differs from most hosts\n" : ""));
}

void printConclusion(const RunState& run, std::FILE* stream)
{
    for (const Sheet& sheet : sheetsOf(run))
        if (!sheet.background)
            printSheet(sheet, stream);
    for (const Finding& finding : run.findings)
        printFinding(finding, stream);
    if (!run.folder.empty() && !run.findings.empty() && !experimentsFor(run, run.findings.front()).empty())
        print(printable(
                  compose("To try other settings one at a time: ringside confirm %1", shellQuote(run.folder.string())))
                      .insert(0, "\n") +
                  "\n",
              stream);
    if (!run.folder.empty() &&
        std::ranges::any_of(run.findings, [&](const Finding& finding) { return offersLadder(run, finding); }))
        print("\n" +
                  printable(compose("To see which layer loses the bandwidth: ringside ladder %1",
                                    shellQuote(run.folder.string()))) +
                  "\n",
              stream);
    if (const std::string folder = shellQuote(run.folder.string());
        run.start.kind == run_kind::accept && !run.plannedStages.empty())
        print("\n" +
                  printable(
                      run.judged
                          ? compose("For the record and its tickets: ringside report %1 --html FILE --parts-csv FILE",
                                    folder)
                          : compose("To go on: ringside accept --resume %1", folder)) +
                  "\n",
              stream);
    print("\n" +
              styled(printable(verdictOf(run).text()),
                     passedInDoubt(run)                ? "1;33"
                     : run.status == RunStatus::Passed ? "1;32"
                                                       : "1;31",
                     stream) +
              "\n",
          stream);
    if (!run.folder.empty())
        print(printable(compose("Run: %1", run.folder)) + "\n", stream);
}

void printComparison(const RunState& run, std::FILE* stream)
{
    for (const Sheet& sheet : comparisonSheets(run))
        printSheet(sheet, stream);
    for (const Finding& finding : run.findings)
        if (finding.severity == Severity::Error)
            printFinding(finding, stream);
}

void printRun(const RunState& run)
{
    if (run.start.kind != run_kind::imported)
        print(
            printable(compose("%1, %2, %3", run.title(), formatLocalTime(run.start.unixSeconds), nameOf(run.status))) +
            "\n");
    if (!run.hosts.empty())
        print(printable(describeSetup(run).text()) + "\n");
    ResultTable table(stdout);
    std::string text;
    if (listsResults(run))
        for (const Row& row : run.rows)
            text += table.add(row);
    print(std::move(text) + table.finish());
    printConclusion(run);
}

} // namespace ringside
