// The tables about someone else's job.

#include "core/diagnose/causes.h"
#include "core/report/sheets.h"

namespace ringside {
namespace {

Sheet jobsSheet(const Attached& attached)
{
    Sheet sheet{phrase("Jobs"),
                {phrase("Number"), phrase("Id"), phrase("Ranks"), phrase("Hosts"), phrase("User"), phrase("Command")}};
    for (const ListedJob& job : attached.jobs)
        if (attached.chosen.empty() || job.id == attached.chosen)
            sheet.rows.push_back({std::to_string(&job - attached.jobs.data() + 1), job.id,
                                  job.ranksSeen == job.ranks
                                      ? Cell(std::to_string(job.ranks))
                                      : Cell(phrase("%1 of %2", job.ranksSeen, job.ranks), Grade::Warn),
                                  listNames(job.hosts), std::string(job.user), excerpt(job.command, 90)});
    return sheet;
}

Sheet attachedRanksSheet(const RunState& run, const Attached& attached)
{
    constexpr std::size_t mostRows = 32;
    Sheet sheet{phrase("The job's ranks"),
                {phrase("Rank"), phrase("Host"), phrase("Process"), phrase("State"), phrase("CPU"), phrase("TCP"),
                 phrase("Waiting to be sent"), phrase("Not yet read")}};
    const Finding root = hasError(run.findings) ? run.findings.front() : Finding();
    const auto blamed = [&](const AttachedRank& rank) {
        return root.ranks.empty() ? has(root.hosts, rank.host) : has(root.ranks, rank.rank);
    };
    std::vector<AttachedRank> ranks = attached.ranks;
    if (ranks.size() > mostRows) {
        std::stable_partition(ranks.begin(), ranks.end(), blamed);
        ranks.resize(mostRows);
        sheet.note = phrase("These are %1 of %2 ranks; the JSON has them all.", mostRows, attached.ranks.size());
    }
    const auto queue = [](std::uint64_t bytes) { return bytes == 0 ? "" : formatBytes(bytes); };
    for (const AttachedRank& rank : ranks)
        sheet.rows.push_back(
            {std::to_string(rank.rank), Cell(rank.host, blamed(rank) ? std::optional(Grade::Fail) : std::nullopt),
             std::to_string(rank.pid), describeState(rank.state, rank.waitingIn),
             rank.cpuPercent ? formatFixed(*rank.cpuPercent, 0) + "%" : "-",
             rank.bytesPerSecond
                 ? formatBytes(static_cast<std::uint64_t>(std::clamp(*rank.bytesPerSecond, 0.0, 1e18))) + "/s"
                 : "-",
             queue(rank.unsentBytes), queue(rank.unreadBytes)});
    return sheet;
}

Sheet sourcesSheet(const Attached& attached)
{
    Sheet sheet{phrase("Evidence"), {phrase("Source"), phrase("Seen"), phrase("Detail")}};
    for (const EvidenceSource& source : attached.sources)
        sheet.rows.push_back(
            {source.source, source.seen ? Cell(phrase("yes")) : Cell(phrase("no"), Grade::Unknown), source.detail});
    return sheet;
}

Sheet replaySheet(const Replayed& replayed)
{
    constexpr std::size_t mostRows = 64;
    Sheet sheet{phrase("Time for each group"),
                {phrase("Group"), phrase("Ranks"), phrase("Calls"), phrase("Data"), phrase("Replay, ms"),
                 phrase("In the job, ms")}};
    std::vector<ReplayedGroup> groups = replayed.groups;
    std::ranges::stable_sort(groups, std::greater(), &ReplayedGroup::timeUs);
    for (const ReplayedGroup& group : std::span(groups).first(std::min(groups.size(), mostRows)))
        sheet.rows.push_back({group.name, listNumbers(group.ranks), std::to_string(group.calls),
                              formatBytes(group.bytes), formatMeasure(group.timeUs / 1e3),
                              group.recordedUs ? formatMeasure(*group.recordedUs / 1e3) : "-"});
    sheet.note =
        phrase("Times are for one pass, without the waits for late ranks.%1",
               groups.size() > mostRows ? phrase(" These are the slowest %1 of %2 groups.", mostRows, groups.size())
                                        : Phrase());
    return sheet;
}

} // namespace

Sheet chainSheet(const RunState& run)
{
    Sheet sheet{phrase("The chain of waits"),
                {phrase("Ranks"), phrase("Hosts"), phrase("Where"), phrase("Waiting for"), phrase("Called from")}};
    if (!run.traced)
        return sheet;
    const std::vector<int> culprits = hasError(run.findings) ? run.findings.front().ranks : std::vector<int>();
    for (const WaitStep& step : run.traced->chain) {
        const auto grade = std::ranges::find_first_of(step.ranks, culprits) != step.ranks.end()
                               ? std::optional(Grade::Fail)
                               : std::nullopt;
        sheet.rows.push_back({Cell(listNumbers(step.ranks), grade), Cell(listNames(step.hosts), grade), step.doing,
                              listNumbers(step.awaited), step.stack.empty() ? "" : step.stack.front()});
        if (grade && sheet.verbatim.empty() && step.stack.size() > 1)
            sheet.verbatim = compose("rank %1:\n  %2", step.ranks.front(), join(step.stack, "\n  "));
    }
    // A test's own ranks have no stacks, and may wait for no one in particular.
    const auto dropLastColumn = [&] {
        sheet.header.pop_back();
        for (std::vector<Cell>& row : sheet.rows)
            row.pop_back();
    };
    if (std::ranges::all_of(run.traced->chain, [](const WaitStep& step) { return step.stack.empty(); })) {
        dropLastColumn();
        if (std::ranges::all_of(run.traced->chain, [](const WaitStep& step) { return step.awaited.empty(); }))
            dropLastColumn();
    }
    if (run.traced->stepsLeftOut != 0)
        sheet.note = phrase("%1 more calls, further from the cause, are left out.", run.traced->stepsLeftOut);
    return sheet;
}

std::vector<Sheet> jobSheets(const RunState& run)
{
    std::vector<Sheet> sheets;
    if (run.attached)
        sheets = {jobsSheet(*run.attached), attachedRanksSheet(run, *run.attached), sourcesSheet(*run.attached)};
    sheets.push_back(chainSheet(run));
    if (run.replayed)
        sheets.push_back(replaySheet(*run.replayed));
    return sheets;
}

} // namespace ringside
