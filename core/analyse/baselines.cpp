#include "core/analyse/baselines.h"

#include "core/analyse/comparison.h"
#include "core/run/history.h"
#include "core/run/run_folder.h"

namespace ringside {
namespace {

Path baselineFolder(const Path& runsFolder, const RunState& run)
{
    return runsFolder.parent_path() / "baselines" / testKeyOf(run);
}

} // namespace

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
    RS_TRY(baselineFor(runsFolder, run));
    return deleteRun(baselineFolder(runsFolder, run));
}

Result<RunState> baselineFor(const Path& runsFolder, const RunState& run)
{
    if (testKeyOf(run).empty() || !isRunFolder(baselineFolder(runsFolder, run)))
        return fail("no baseline is pinned for the hosts and sweep of '%1'; pin one, or name two runs", run.title());
    return loadRun(baselineFolder(runsFolder, run));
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

} // namespace ringside
