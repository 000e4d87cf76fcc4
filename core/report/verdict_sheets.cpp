// The tables of the expected band, isolating, tuning and comparing.

#include "core/analyse/comparison.h"
#include "core/analyse/culprits.h"
#include "core/analyse/expectation.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"
#include "core/report/sheets.h"

namespace ringside {
namespace {

std::string signedPercent(double percent)
{
    return (percent > -0.05 ? "+" : "-") + formatFixed(std::abs(percent), 1) + "%";
}

Cell fitCell(const Expectation& expected)
{
    switch (expected.fit) {
    case Fit::Within:
        return expected.band.networkAssumed ? Cell(phrase("within; the network is not judged"), Grade::Unknown)
                                            : Cell(phrase("within"), Grade::Pass);
    case Fit::Below:
        return {expected.when.empty() ? phrase("below") : phrase("%1 %2", phrase("below"), expected.when), Grade::Fail};
    case Fit::Above:
        return {phrase("above: the hardware may be misread"), Grade::Unknown};
    default:
        return {phrase("not judged: run sizes up to %1", formatBytes(expected.sizeNeeded)), Grade::Unknown};
    }
}

void addBandSheets(const RunState& run, std::vector<Sheet>& sheets)
{
    Sheet verdicts{
        phrase("Expected bus bandwidth"),
        {phrase("Test"), phrase("Plateau, GB/s"), phrase("Expected, GB/s"), phrase("Verdict"), phrase("Limited by")}};
    Sheet steps{phrase("How the band is worked out"), {phrase("Test"), phrase("Step")}};
    std::vector<Phrase> notes;
    std::vector<std::vector<Phrase>> shown;
    for (const Expectation& expected : expectationsOf(run)) {
        const bool several = expected.section != nullptr && run.sections.size() > 1;
        const std::string test = several ? compose("%1 #%2, %3", expected.collective, expected.section->section + 1,
                                                   listNames(expected.section->hosts))
                                         : expected.collective;
        verdicts.rows.push_back(
            {test, phrase("%1 at %2", formatMeasure(expected.plateauGBps), formatBytes(expected.sizeBytes)),
             phrase("%1 to %2", formatMeasure(expected.band.low), formatMeasure(expected.band.high)), fitCell(expected),
             expected.band.limit});
        for (const Phrase& step : expected.band.steps)
            if (!several || !has(shown, expected.band.steps))
                steps.rows.push_back({&step == expected.band.steps.data() ? test : "", step});
        addOnce(shown, expected.band.steps);
        for (const Phrase& note : expected.band.notes)
            if (notes.size() < 12) // each one nests deeper
                addOnce(notes, note);
    }
    for (const Phrase& note : notes)
        verdicts.note = verdicts.note.empty() ? note : phrase("%1 %2", verdicts.note, note);
    if (verdicts.rows.empty() && run.ranks.size() > 1 && !run.rows.empty() && run.rows.front().variant.empty() &&
        run.backend != "rdma") {
        verdicts.rows.push_back({run.rows.front().collective, std::string("-"), std::string("-"),
                                 Cell(phrase("no verdict"), Grade::Unknown), phrase("unknown")});
        verdicts.note = phrase("The rates of the links are unknown, or there is no model of this test. Where a NIC "
                               "does not tell its rate, nic_gbps can.");
        verdicts.background = true;
    }
    sheets.insert(sheets.end(), {verdicts, steps});
}

Sheet gatesSheet(const RunState& run)
{
    Sheet sheet{phrase("Gates"), {phrase("Gate"), phrase("Result"), phrase("Detail")}};
    const std::array outcomes{gradeCell(Grade::Pass), gradeCell(Grade::Fail), Cell(phrase("not judged"), Grade::Warn)};
    for (const Gate& gate : run.gates)
        sheet.rows.push_back(
            {titleOfGate(gate.gate), outcomes.at(static_cast<std::size_t>(gate.outcome)), gate.detail});
    return sheet;
}

Sheet hostVerdictsSheet(const RunState& run, const Judged& judged)
{
    constexpr std::size_t mostListed = 64;
    Sheet sheet{phrase("Verdict on each host"), {phrase("Host"), phrase("Result"), phrase("Detail")}};
    std::vector<HostVerdict> hosts = judged.hosts;
    std::ranges::stable_sort(hosts, std::greater(), &HostVerdict::grade);
    const Strings good = goodHosts(run);
    for (const HostVerdict& host : hosts)
        if (host.grade != Grade::Pass || hosts.size() <= mostListed)
            sheet.rows.push_back({host.host, gradeCell(host.grade), host.detail});
    if (hosts.size() > mostListed && !good.empty())
        sheet.rows.push_back({listNames(good), gradeCell(Grade::Pass), phrase("%1 hosts", good.size())});
    if (run.backend != "gpu" && std::ranges::none_of(run.gates, [](const Gate& one) {
            return one.gate != gate::hosts && one.outcome != Outcome::NotJudged;
        }))
        sheet.note = phrase("Hosts are held against each other, so a fault that all of them share does not show here.");
    return sheet;
}

Sheet groupsSheet(const RunState& run)
{
    constexpr std::size_t mostRows = 400;
    Sheet sheet{phrase("Groups"), {phrase("Stage"), phrase("Round"), phrase("Group"), phrase("Size"), phrase("GB/s")}};
    const std::array stages{phrase("each host alone"), phrase("GPUs of one host"), phrase("pairs of hosts"),
                            phrase("a brief rematch")};
    const bool severalGpus = run.ranks.size() > run.hosts.size();
    for (const GroupResult& group : run.groups)
        if (sheet.rows.size() < mostRows && (run.groups.size() <= mostRows || group.grade != Grade::Pass))
            sheet.rows.push_back(
                {stages.at(static_cast<std::size_t>(group.stage)), std::to_string(group.round),
                 describeGroup(group, severalGpus), group.result ? formatBytes(group.result->sizeBytes) : "",
                 group.result ? Cell(formatMeasure(rateOf(group)), group.grade) : Cell(group.problem, group.grade)});
    if (run.groups.size() > mostRows)
        sheet.note = phrase("Only groups that fell short are listed; the JSON and the CSV have them all.");
    sheet.background = true;
    return sheet;
}

void addTuningSheets(const Tuned& tuned, bool running, std::vector<Sheet>& sheets)
{
    Sheet candidates{phrase("Candidates"),
                     {phrase("Settings"), phrase("Speed against the defaults"), phrase("Trials"), phrase("State"),
                      phrase("Remark")}};
    const std::array states{Cell(running ? phrase("running") : phrase("unfinished")), Cell(phrase("finished")),
                            Cell(phrase("dropped early"), Grade::Unknown), Cell(phrase("failed"), Grade::Fail)};
    for (const Candidate& candidate : tuned.candidates) {
        const bool won = !tuned.winner.empty() && candidate.settings == tuned.winner;
        candidates.rows.push_back(
            {candidate.settings.empty() ? Cell(phrase("the defaults")) : Cell(describeSettings(candidate.settings)),
             candidate.gainPercent ? signedPercent(*candidate.gainPercent) : "", std::to_string(candidate.trials),
             won ? Cell(phrase("best"), Grade::Pass) : states.at(static_cast<std::size_t>(candidate.standing)),
             Cell(candidate.remark,
                  candidate.tookEffect || candidate.trials == 0 ? std::nullopt : std::optional(Grade::Warn))});
    }
    candidates.note = phrase("Speed is the geometric mean over all sizes.");
    Sheet ranges{phrase("Best by size"),
                 {phrase("Test"), phrase("Sizes"), phrase("Settings"), phrase("Gain, at least")}};
    for (const BestRange& range : tuned.ranges)
        ranges.rows.push_back({range.collective,
                               phrase("%1 to %2", formatBytes(range.minBytes), formatBytes(range.maxBytes)),
                               describeSettings(range.settings), signedPercent(range.gainPercent)});
    sheets.insert(sheets.end(), {candidates, ranges});
}

} // namespace

std::vector<Sheet> comparisonSheets(const RunState& run)
{
    if (!run.comparison)
        return {};
    const Compared& comparison = *run.comparison;
    Sheet sizes{phrase("Against %1 of %2: %3", comparison.baseline,
                       formatLocalTime(comparison.baselineUnixSeconds, "%Y-%m-%d %H:%M"), summaryOf(comparison)),
                {phrase("Test"), phrase("Size"), phrase("Before, µs"), phrase("After, µs"), phrase("Change"),
                 phrase("Noise"), phrase("Verdict")}};
    const std::array shifts{Cell(phrase("same")), Cell(phrase("slower"), Grade::Fail),
                            Cell(phrase("faster"), Grade::Pass), Cell(phrase("one size alone"), Grade::Unknown)};
    for (const SizeChange& size : comparison.sizes)
        sizes.rows.push_back({size.test, formatBytes(size.sizeBytes), formatMeasure(size.beforeUs),
                              formatMeasure(size.afterUs), signedPercent(size.changePercent),
                              formatFixed(size.noisePercent, 1) + "%",
                              size.when.empty() ? shifts.at(static_cast<std::size_t>(size.shift))
                                                : Cell(phrase("%1 %2", phrase("slower"), size.when), Grade::Fail)});
    sizes.note =
        comparison.noiseRuns > 0
            ? phrase("The noise is measured within both runs and over %1 earlier ones with the same set-up.",
                     comparison.noiseRuns)
            : phrase("The noise is measured within both runs, over a floor. Five runs with the same set-up let "
                     "Ringside measure it between runs.");
    Sheet changed{phrase("What changed in the set-up"),
                  {phrase("What"), phrase("Before"), phrase("After"), phrase("Hosts")}};
    for (const Difference& difference : comparison.differences)
        changed.rows.push_back({difference.what, difference.before, Cell(difference.after, Grade::Warn),
                                difference.hosts.empty() || difference.hosts.size() == run.hosts.size()
                                    ? Cell(phrase("all"))
                                    : Cell(listNames(difference.hosts))});
    Sheet trend{phrase("Trend"),
                {phrase("When"), phrase("Run"), phrase("Smallest size, µs"), phrase("Largest size, µs")}};
    if (comparison.trend.size() > 2)
        for (const TrendPoint& point : comparison.trend)
            trend.rows.push_back({formatLocalTime(point.unixSeconds), point.title, formatMeasure(point.smallestUs),
                                  formatMeasure(point.largestUs)});
    std::vector<Sheet> sheets{sizes, changed, trend};
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty(); });
    return sheets;
}

std::vector<Sheet> verdictSheets(const RunState& run)
{
    std::vector<Sheet> sheets = comparisonSheets(run);
    sheets.insert(sheets.begin(), gatesSheet(run));
    if (run.judged)
        sheets.insert(sheets.end(), {hostVerdictsSheet(run, *run.judged),
                                     {phrase("Good hosts"), {}, {}, {}, compressNames(goodHosts(run))}});
    if (run.tuning)
        addTuningSheets(*run.tuning, run.status == RunStatus::Running, sheets);
    addBandSheets(run, sheets);
    sheets.push_back(groupsSheet(run));
    return sheets;
}

} // namespace ringside
