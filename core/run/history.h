#pragma once

#include "core/run/run_state.h"

namespace ringside {

// A line of the history. It is cached in the run's summary.json, so that listing does not read the events.
struct SavedDigest {
    int format = runFormat;
    std::string title;
    std::int64_t unixSeconds = 0;
    RunStatus status = RunStatus::Running;
    std::string backend;
    std::string hosts;
    std::string collectives;
    std::string cause;
    std::optional<double> peakGBps;
    std::string test;       // see testKeyOf
    std::int64_t order = 0; // see Started
    bool inDoubt = false;

    RS_FIELDS(format, title, unix_seconds, status, backend, hosts, collectives, cause, peak_GBps, test, order, in_doubt)
};

struct RunDigest : SavedDigest {
    Path folder; // in the history; a link when the run was saved elsewhere

    [[nodiscard]] bool matches(std::string_view search) const;
};

std::string encodeDigest(const RunDigest& digest);
Result<RunDigest> decodeDigest(std::string_view text);
// A failure is not reported: the digest can be made again from the events.
void saveDigest(const RunState& run);

// The same for runs of one sweep on the same hosts, whatever their variables and software. Empty for other tasks.
std::string testKeyOf(const RunState& run);

// For a run that starts now. It is the time, unless the clock has stepped back behind an earlier run.
std::int64_t takeNextOrder(const Path& runsFolder, std::int64_t nowMs);
// Newest first.
std::vector<RunDigest> listRuns(const Path& runsFolder);
// A path, a folder's name in the history, the newest run of that title, or "last".
Result<Path> findRun(const Path& runsFolder, const std::string& reference);
Status renameRun(const Path& folder, const std::string& name);
// For a link, only the link goes: the folder is where the user put it.
Status deleteRun(const Path& folder);

// Bus bandwidth, unless that is zero by definition, as it is with one rank.
bool busBandwidthApplies(const std::vector<Row>& rows);
const Row* fastestRow(const std::vector<Row>& rows);

} // namespace ringside
