#include "core/analyse/baselines.h"

#include "core/analyse/comparison.h"
#include "core/diagnose/gates.h"
#include "core/run/history.h"
#include "core/run/run_folder.h"
#include <fstream>

namespace ringside {
namespace {

Path baselineFolder(const Path& runsFolder, const RunState& run)
{
    return runsFolder.parent_path() / "baselines" / testKeyOf(run);
}

Error noBaseline(const RunState& run)
{
    return fail("no baseline is pinned for the hosts and sweep of '%1'; pin one, or name two runs", run.title());
}

} // namespace

bool hasBaseline(const Path& runsFolder, const RunState& run)
{
    return !testKeyOf(run).empty() && pathExists(baselineFolder(runsFolder, run));
}

Status pinBaseline(const Path& runsFolder, const RunState& run)
{
    if (run.profile().tool.profiler != Profiler::None)
        return fail("'%1' ran under a profiler, so its times are no baseline", run.title());
    if (testKeyOf(run).empty())
        return fail("'%1' is not a plain test from `ringside run`, so no later run could be matched with it",
                    run.title());
    const bool onlySlower =
        run.status == RunStatus::Failed && std::ranges::all_of(run.findings, [](const Finding& finding) {
            return finding.severity != Severity::Error || finding.cause == "regression";
        });
    if (run.rows.empty() || (run.status != RunStatus::Passed && !onlySlower))
        return fail("'%1' did not pass, so it cannot be a baseline", run.title());
    std::error_code ignored;
    const Path folder = baselineFolder(runsFolder, run);
    std::filesystem::create_directories(folder, ignored);
    std::filesystem::permissions(folder, std::filesystem::perms::owner_all, ignored); // as private as the run
    return writeFileAtomically(folder / eventsFileName, RS_TRY(readFile(run.folder / eventsFileName, gibibyte)));
}

Status unpinBaseline(const Path& runsFolder, const RunState& run)
{
    if (!hasBaseline(runsFolder, run))
        return noBaseline(run);
    std::error_code error;
    std::filesystem::remove_all(baselineFolder(runsFolder, run), error);
    return error ? Status(fail("cannot delete %1: %2", baselineFolder(runsFolder, run), error.message())) : success;
}

Result<RunState> baselineFor(const Path& runsFolder, const RunState& run)
{
    if (!hasBaseline(runsFolder, run))
        return noBaseline(run);
    const Path folder = baselineFolder(runsFolder, run);
    Result<RunState> baseline = loadRun(folder);
    if (!baseline)
        return fail("the pinned baseline cannot be read (%1); pin a run again", baseline.error().message);
    if (baseline->status == RunStatus::Interrupted || baseline->rows.empty() ||
        !std::ranges::all_of(baseline->unread, &Unread::newer))
        return fail("the pinned baseline in %1 is damaged or cut short; pin a run again", folder);
    return baseline;
}

Result<Compared> compareWithHistory(const Path& runsFolder, const RunState& before, const RunState& after)
{
    constexpr std::size_t mostRuns = 30;
    const std::string key = testKeyOf(after);
    std::vector<RunState> history;
    if (!key.empty())
        for (const RunDigest& digest : listRuns(runsFolder)) {
            const bool whole = digest.status == RunStatus::Passed || digest.cause == "regression";
            if (digest.test != key || !whole || history.size() == mostRuns)
                continue;
            if (auto run = loadRun(digest.folder))
                history.insert(history.begin(), std::move(*run));
        }
    if (!key.empty() && std::ranges::find(history, after.folder, &RunState::folder) == history.end())
        history.push_back(after);
    return compareRuns(before, after, history);
}

std::optional<Compared> judgeAgainstBaseline(const Path& runsFolder, const RunState& run, Concluded& result)
{
    if (!hasBaseline(runsFolder, run))
        return std::nullopt;
    const Result<RunState> baseline = baselineFor(runsFolder, run);
    const Result<Compared> comparison = baseline ? compareWithHistory(runsFolder, *baseline, run) : baseline.error();
    if (!comparison) {
        leaveGateUnjudged(result, gate::baseline,
                          phrase("Ringside could not compare: %1.", comparison.error().message));
        return std::nullopt;
    }
    passGate(result, gate::baseline, summaryOf(*comparison));
    for (const Finding& regression : judgeComparison(*comparison))
        failGate(result, gate::baseline, regression);
    if (const std::uint64_t largest = std::ranges::max(run.rows, std::less(), &Row::sizeBytes).sizeBytes;
        std::ranges::find(comparison->sizes, largest, &SizeChange::sizeBytes) == comparison->sizes.end())
        leaveGateUnjudged(result, gate::baseline, phrase("The baseline has no result at %1.", formatBytes(largest)));
    return *comparison;
}

std::set<std::int64_t> pinnedRuns(const Path& runsFolder)
{
    std::set<std::int64_t> places;
    for (const Path& folder : listFolder(runsFolder.parent_path() / "baselines")) {
        std::string first;
        std::getline(std::ifstream(folder / eventsFileName), first);
        if (const Event event = decodeEvent(first, 1); std::holds_alternative<Started>(event))
            places.insert(std::get<Started>(event).placeInHistory());
    }
    return places;
}

} // namespace ringside
