#include "core/run/history.h"

#include "core/base/json_codec.h"
#include "core/config/settings.h"
#include "core/run/run_folder.h"

#include <fcntl.h>
#include <set>
#include <unistd.h>

namespace ringside {
namespace {

RunDigest digestOf(const RunState& run)
{
    Strings collectives;
    for (const Row& row : run.rows)
        addOnce(collectives, row.collective);
    RunDigest digest{{runFormat, run.title(), run.start.unixSeconds, run.status, run.backend,
                      compressNames(run.start.hosts), join(collectives, ",")},
                     run.folder};
    if (hasError(run.findings))
        digest.cause = run.findings.front().cause;
    digest.test = testKeyOf(run);
    digest.order = run.start.order;
    digest.inDoubt = run.endedInDoubt();
    if (const Row* fastest = fastestRow(run.rows))
        digest.peakGBps = busBandwidthApplies(run.rows) ? fastest->busGBps : fastest->algorithmGBps;
    return digest;
}

Result<RunDigest> readDigest(const Path& folder)
{
    if (auto cached = decodeDigest(readFile(folder / digestFileName).valueOr("")); cached && cached->unixSeconds != 0)
        return cached;
    const RunState run = RS_TRY(loadRun(folder));
    if (run.status != RunStatus::Running)
        saveDigest(run);
    return digestOf(run);
}

std::int64_t placeOf(const RunDigest& run)
{
    return Started{.unixSeconds = run.unixSeconds, .order = run.order}.placeInHistory();
}

} // namespace

std::string testKeyOf(const RunState& run)
{
    const Profile profile = run.profile();
    if (run.start.kind != run_kind::test || profile.tool.profiler != Profiler::None)
        return {};
    Strings hosts = profile.hosts.empty() ? Strings() : run.start.hosts;
    std::ranges::sort(hosts);
    // Baselines are filed under this, so what goes into it must not change.
    Strings parts{run.backend, compressNames(hosts), std::to_string(run.ranks.size())};
    for (const char* key : {"tool", "collective", "datatype", "op", "root", "min_bytes", "max_bytes", "step_factor",
                            "step_bytes", "split"})
        parts.push_back(findSetting(key)->get(profile));
    parts.insert(parts.end(), {profile.tool.tests, profile.tool.buffers, profile.slurm.partition});
    if (profile.ranks.perGpu > 1)
        parts.push_back(std::to_string(profile.ranks.perGpu));
    return contentHash(join(parts, "\n"));
}

bool RunDigest::matches(std::string_view search) const
{
    const std::string text =
        lower(join({title, formatLocalTime(unixSeconds), nameOf(status), backend, hosts, collectives, cause}, " "));
    return std::ranges::all_of(splitWords(lower(search)), [&](const std::string& word) {
        return contains(text, word) || (contains(hosts, "[") && has(parseHostLine(hosts).valueOr({}), HostSpec{word}));
    });
}

void saveDigest(const RunState& run)
{
    const Fd file(open((run.folder / digestFileName).c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
    std::ignore = writeAll(file.get(), encodeDigest(digestOf(run)));
}

std::vector<RunDigest> listRuns(const Path& runsFolder)
{
    std::vector<RunDigest> runs;
    std::set<Path> linked; // a folder that was emptied and used again has two links
    std::vector<Path> folders = listFolder(runsFolder);
    std::ranges::reverse(folders);
    for (const Path& folder : folders) {
        std::error_code notALink;
        if (const Path target = std::filesystem::read_symlink(folder, notALink);
            !notALink && !linked.insert(target).second)
            continue;
        if (auto digest = readDigest(folder)) {
            digest->folder = folder;
            runs.push_back(std::move(*digest));
        }
    }
    std::ranges::stable_sort(runs, std::greater(), placeOf);
    return runs;
}

std::int64_t takeNextOrder(const Path& runsFolder, std::int64_t nowMs)
{
    const Path file = runsFolder.parent_path() / ".last-run";
    const Fd lock = lockFile(file);
    std::optional<std::int64_t> last = parseInteger(trim(readFile(file).valueOr("")));
    if (const std::vector<RunDigest> runs = last ? std::vector<RunDigest>() : listRuns(runsFolder); !runs.empty())
        last = placeOf(runs.front());
    const std::int64_t order = std::max(nowMs, std::min<std::int64_t>(last.value_or(0), 1LL << 52) + 1);
    std::ignore = ftruncate(lock.get(), 0) == 0 && writeAll(lock.get(), std::to_string(order));
    return order;
}

Result<Path> findRun(const Path& runsFolder, const std::string& reference)
{
    if (pathExists(reference))
        return Path(reference);
    if (!reference.empty() && pathExists(runsFolder / reference))
        return runsFolder / reference;
    for (const RunDigest& run : listRuns(runsFolder))
        if (reference == "last" || reference == run.title)
            return run.folder;
    return fail("there is no run at %1; 'ringside history' lists the saved ones", reference);
}

Status renameRun(const Path& folder, const std::string& name)
{
    RunState run = RS_TRY(loadRun(folder));
    if (run.status == RunStatus::Running)
        return fail("a run cannot be renamed while it is running");
    const Fd events(open((run.folder / eventsFileName).c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    // The newline ends a torn last record.
    if (const Status written =
            events ? writeAll(events.get(), "\n" + encodeEvent(Renamed{name})) : fail("%1", systemError());
        !written)
        return fail("cannot rename %1: %2", folder, written.error().message);
    run.apply(Renamed{name});
    saveDigest(run);
    return success;
}

Status deleteRun(const Path& folder)
{
    if (!pathExists(folder / eventsFileName))
        return fail("%1 is not a run folder", folder);
    if (isBeingWritten(folder))
        return fail("a run cannot be deleted while it is running");
    std::error_code error;
    std::filesystem::remove_all(folder, error);
    return error ? Status(fail("cannot delete %1: %2", folder, error.message())) : success;
}

bool busBandwidthApplies(const std::vector<Row>& rows)
{
    return std::ranges::any_of(
        rows, [](const Row& row) { return row.ranks ? row.ranks > 1 && row.busGBps : row.busGBps > 0; });
}

const Row* fastestRow(const std::vector<Row>& rows)
{
    const auto rate = busBandwidthApplies(rows) ? &Row::busGBps : &Row::algorithmGBps;
    // Out of place, as the plot opens: in place, one rank has nothing to do and reads absurdly fast.
    const auto fastest =
        std::ranges::max_element(rows, std::less(), [&](const Row& row) { return std::pair(!row.inPlace, row.*rate); });
    return fastest != rows.end() && (*fastest).*rate ? &*fastest : nullptr;
}

std::string encodeDigest(const RunDigest& digest)
{
    return dumpJson(toJson<SavedDigest>(digest), 1) + '\n';
}

Result<RunDigest> decodeDigest(std::string_view text)
{
    return RunDigest{RS_TRY(parseJson<SavedDigest>(text)), {}};
}

} // namespace ringside
