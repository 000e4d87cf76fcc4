#include "core/report/sheets.h"

#include "core/analyse/checks.h"
#include "core/analyse/meters.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

Sheet checksSheet(const RunState& run)
{
    Sheet sheet{phrase("Checks"), {phrase("Check"), phrase("Result"), phrase("Hosts"), phrase("Detail")}};
    sheet.background = run.start.kind != run_kind::check && run.start.kind != run_kind::accept;
    for (const CheckResult& result : run.checks)
        sheet.rows.push_back(
            {phrase(checkTitle(result.check)), gradeCell(result.grade),
             result.hosts.size() == run.hosts.size() ? Cell(phrase("all")) : Cell(listNames(result.hosts)),
             result.detail});
    return sheet;
}

std::string describeBacklogs(const ProcessReading& process, std::uint64_t Backlog::*bytes)
{
    Strings parts;
    for (const Backlog& backlog : process.backlogs)
        if (backlog.*bytes != 0)
            parts.push_back(compose("%1: %2", backlog.address, formatBytes(backlog.*bytes)));
    return excerpt(join(parts, ", "), 120);
}

Sheet ranksSheet(const RunState& run, const Autopsied& autopsy)
{
    constexpr std::size_t mostRows = 64;
    Sheet sheet{phrase("The ranks at the stall"),
                {phrase("Rank"), phrase("Host"), phrase("Phase"), phrase("Operations done"), phrase("Process"),
                 phrase("GPU use"), phrase("Waiting to be sent"), phrase("Not yet read")}};
    const auto blamed = [&](const StalledRank& rank) {
        return !run.findings.empty() && has(run.findings.front().hosts, rank.host);
    };
    std::vector<StalledRank> ranks = autopsy.ranks;
    if (ranks.size() > mostRows) {
        std::stable_partition(ranks.begin(), ranks.end(), blamed);
        ranks.resize(mostRows);
        sheet.note = phrase("These are %1 of %2 ranks; the JSON has them all.", mostRows, autopsy.ranks.size());
    }
    for (const StalledRank& rank : ranks)
        sheet.rows.push_back({std::to_string(rank.process.rank),
                              Cell(rank.host, blamed(rank) ? std::optional(Grade::Fail) : std::nullopt),
                              wordFor(rank.phase), std::to_string(rank.operations),
                              describeState(rank.process.state, rank.process.waitingIn),
                              rank.gpuUsePercent ? compose("%1%", *rank.gpuUsePercent) : "-",
                              describeBacklogs(rank.process, &Backlog::unsentBytes),
                              describeBacklogs(rank.process, &Backlog::unreadBytes)});
    return sheet;
}

Sheet linksSheet(const Autopsied& autopsy)
{
    Sheet sheet{phrase("The links at the stall"),
                {phrase("Hosts"), phrase("Link"), phrase("State"), phrase("Errors during the run")}};
    std::map<std::tuple<std::string, bool, std::string>, Strings> alike;
    for (const StalledHost& host : autopsy.hosts)
        for (const NicReading& nic : host.nics)
            alike[{nic.name, nic.up, describeRise(nic.errors)}].push_back(host.host);
    for (const auto& [link, hosts] : alike) {
        const auto& [name, up, errors] = link;
        sheet.rows.push_back({listNames(hosts), name, up ? Cell(phrase("up")) : Cell(phrase("down"), Grade::Fail),
                              errors.empty() ? Cell(phrase("none seen")) : Cell(errors, Grade::Warn)});
    }
    sheet.note = autopsy.paths.empty() ? Phrase() : phrase("A fresh probe: %1.", autopsy.paths);
    return sheet;
}

Sheet experimentsSheet(const RunState& run)
{
    Sheet sheet{phrase("Experiments"), {phrase("Change"), phrase("Settings"), phrase("Symptom"), phrase("Time")}};
    for (const Tried& tried : run.experiments)
        sheet.rows.push_back({tried.change, describeSettings(tried.settings),
                              tried.symptom == Effect::Gone ? Cell(phrase("gone"), Grade::Pass)
                              : tried.symptom == Effect::Same
                                  ? Cell(phrase("there: %1", phrase(titleOf(tried.cause))), Grade::Fail)
                                  : Cell(phrase("another: %1", phrase(titleOf(tried.cause))), Grade::Warn),
                              formatDuration(tried.seconds)});
    return sheet;
}

} // namespace

Phrase wordFor(Severity severity)
{
    return std::array{phrase("Error"), phrase("Warning"), phrase("Note")}.at(static_cast<std::size_t>(severity));
}

Phrase wordFor(Confidence confidence)
{
    return std::array{phrase("high confidence"), phrase("medium confidence"), phrase("low confidence")}.at(
        static_cast<std::size_t>(confidence));
}

Phrase wordFor(HostStage stage)
{
    return std::array{phrase("waiting"),        phrase("pending"),    phrase("creating the container"),
                      phrase("resolving"),      phrase("connecting"), phrase("host key"),
                      phrase("authenticating"), phrase("starting"),   phrase("uploading"),
                      phrase("probing"),        phrase("ready"),      phrase("running"),
                      phrase("took part"),      phrase("failed")}
        .at(static_cast<std::size_t>(stage));
}

Phrase wordFor(Phase phase)
{
    return std::array{phrase("starting the ranks"), phrase("starting CUDA"),      phrase("waiting for all ranks"),
                      phrase("finding each other"), phrase("allocating buffers"), phrase("making connections"),
                      phrase("measuring"),          phrase("shutting down")}
        .at(static_cast<std::size_t>(phase));
}

Phrase describeStage(const HostState& host)
{
    return host.percent ? phrase("%1 %2%", wordFor(host.stage), *host.percent) : wordFor(host.stage);
}

Phrase describeState(const std::string& letter, const std::string& waitingIn)
{
    const std::map<std::string, Phrase> states{{"R", phrase("running")},
                                               {"S", phrase("sleeping")},
                                               {"D", phrase("in the kernel")},
                                               {"T", phrase("stopped")},
                                               {"t", phrase("in a debugger")}};
    const Phrase state = states.contains(letter) ? states.at(letter) : phrase("unknown");
    return letter == "D" && !waitingIn.empty() ? phrase("%1 (%2)", state, waitingIn) : state;
}

Cell gradeCell(Grade grade)
{
    return {std::array{phrase("pass"), phrase("unknown"), phrase("warning"), phrase("fail")}.at(
                static_cast<std::size_t>(grade)),
            grade};
}

std::vector<Sheet> sheetsOf(const RunState& run)
{
    constexpr std::size_t mostRows = 64;
    std::vector<Sheet> sheets = sheetsOfTests(run);
    std::ranges::move(recordSheets(run, mostRows), std::back_inserter(sheets));
    return sheets;
}

std::vector<Sheet> sheetsOfTests(const RunState& run)
{
    std::vector<Sheet> sheets = verdictSheets(run);
    std::ranges::move(ladderSheets(run), std::back_inserter(sheets));
    std::ranges::move(railSheets(run), std::back_inserter(sheets));
    sheets.push_back(experimentsSheet(run));
    std::ranges::move(jobSheets(run), std::back_inserter(sheets));
    if (run.autopsy && (run.start.kind == run_kind::test || run.start.kind == run_kind::accept))
        sheets.insert(sheets.begin(),
                      {ranksSheet(run, *run.autopsy),
                       linksSheet(*run.autopsy),
                       {phrase("NCCL's RAS at the stall"),
                        {},
                        {},
                        phrase("RAS watches the processes, not their data, so it can say OK during a stall."),
                        run.autopsy->ras,
                        true}});
    if (run.start.kind != run_kind::confirm)
        sheets.push_back(checksSheet(run));
    std::erase_if(sheets, [](const Sheet& sheet) { return sheet.rows.empty() && sheet.verbatim.empty(); });
    return sheets;
}

} // namespace ringside
