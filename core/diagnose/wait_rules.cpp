// Rules about who waits for whom, from watchdogs, RAS and stacks.

#include "core/diagnose/job_evidence.h"
#include "core/diagnose/ranker.h"

#include <algorithm>

namespace ringside {
namespace {

using Watchdogs = std::vector<const WatchdogFacts*>;

bool isPointToPoint(const WatchdogFacts& rank)
{
    return has(std::array{"SEND", "RECV", "COALESCED", ""}, rank.operation);
}

bool maybeSameGroup(const WatchdogFacts& a, const WatchdogFacts& b)
{
    return a.group.empty() || b.group.empty() || a.group == b.group;
}

Phrase describeCall(const WatchdogFacts& rank)
{
    return rank.elements < 0 ? phrase("%1", rank.operation)
                             : phrase("%1 of %2 elements", rank.operation, rank.elements);
}

bool findUnequalCalls(const Watchdogs& waiting, Observations& all)
{
    std::map<std::int64_t, const WatchdogFacts*> firstAt;
    for (const WatchdogFacts* rank : waiting) {
        if (rank->sequence < 0 || isPointToPoint(*rank))
            continue;
        const WatchdogFacts& other = *firstAt.try_emplace(rank->sequence, rank).first->second;
        // The pieces of an all-to-all may differ, and so may those of an uneven gather or scatter.
        const bool sized =
            has(std::array{"ALLREDUCE", "BROADCAST", "REDUCE", "_ALLGATHER_BASE", "_REDUCE_SCATTER_BASE", "ALLGATHER"},
                rank->operation);
        if (!maybeSameGroup(*rank, other) ||
            (rank->operation == other.operation &&
             (!sized || rank->elements == other.elements || rank->elements < 0 || other.elements < 0)))
            continue;
        Observation& added =
            observe(all, "collective-mismatch",
                    phrase("In collective %1, rank %2 called %3, while rank %4 called %5.", rank->sequence, other.rank,
                           describeCall(other), rank->rank, describeCall(*rank)),
                    rank->group.empty() || other.group.empty() ? Confidence::Medium : Confidence::High);
        added.finding.evidence = {other.quote, rank->quote};
        added.finding.confirm =
            phrase("Run with TORCH_DISTRIBUTED_DEBUG=DETAIL, which stops at the first call that differs.");
        added.weight = 41;
        return true;
    }
    return false;
}

void blameAbsent(const JobEvidence& evidence, const std::vector<int>& ranks, Finding& finding)
{
    finding.ranks = ranks;
    for (const int rank : ranks)
        if (const std::string host = evidence.hostOf({"", rank}); !host.empty())
            addOnce(finding.hosts, host);
}

// The ranks that time out are those that arrived. One whose GPU has nothing left to do, or that is silent, did not.
void findAbsentRanks(const JobEvidence& evidence, const Watchdogs& waiting, Observations& all)
{
    const auto& reports = evidence.job.watchdogs;
    const int size = std::max(evidence.job.worldSize, reports.rbegin()->first + 1);
    std::vector<int> idle;
    std::vector<int> silent;
    for (int rank = 0; rank < size; ++rank) {
        if (const auto report = reports.find(rank); report == reports.end())
            silent.push_back(rank);
        else if (!report->second.waits())
            idle.push_back(rank);
    }
    const std::vector<int>& absent = idle.empty() ? silent : idle;
    const WatchdogFacts& first = *waiting.front();
    if (absent.empty() || absent.size() > waiting.size() ||
        (idle.empty() && waiting.size() < 2 && evidence.job.worldSize != 2))
        return;
    // Without the job's size, a gap in the numbers may be a gap in the log.
    if (idle.empty() && evidence.job.worldSize != size && absent.size() * 3 > waiting.size())
        return;
    // Silence in part of a log proves little.
    const bool singledOut = !idle.empty() || (evidence.job.worldSize == size &&
                                              (absent.size() == 1 || absent.size() * 4 <= waiting.size()));
    std::vector<int> waiters;
    std::ranges::transform(waiting, std::back_inserter(waiters), &WatchdogFacts::rank);
    const Phrase wait =
        phrase("%1 timed out in collective %2 (%3).", describeRanks(waiters), first.sequence, first.operation);
    Finding& finding = observe(all, "rank-absent", {},
                               !idle.empty() ? Confidence::High
                               : singledOut  ? Confidence::Medium
                                             : Confidence::Low)
                           .finding;
    if (singledOut)
        blameAbsent(evidence, absent, finding);
    finding.summary = idle.empty() ? phrase("%1 %2%3 reported no timeout, and so had most likely not entered it.", wait,
                                            describeRanks(absent), onHosts(finding.hosts))
                                   : phrase("%1 %2%3 had no collective under way.", wait, describeRanks(absent),
                                            onHosts(finding.hosts));
    finding.evidence = {first.quote};
    if (!idle.empty())
        finding.evidence.push_back(reports.at(idle.front()).quote);
    // A rank that was killed or raised an error is absent too, and that says more.
    all.back().weight = findCause("peer-exited").weight - 1;
}

void compareWatchdogs(const JobEvidence& evidence, Observations& all)
{
    Watchdogs waiting;
    for (const auto& [rank, report] : evidence.job.watchdogs)
        if (report.waits())
            waiting.push_back(&report);
    std::ranges::stable_partition(waiting, [](const WatchdogFacts* rank) { return !rank->operation.empty(); });
    if (!waiting.empty() && evidence.holds("collective-timeout") && !findUnequalCalls(waiting, all))
        findAbsentRanks(evidence, waiting, all);
}

void blameRasRanks(const JobEvidence& evidence, const std::vector<RasFacts::Rank>& ranks, Finding& finding)
{
    for (const RasFacts::Rank& rank : ranks) {
        const std::string host = evidence.job.hostAt(rank.node);
        addOnce(finding.hosts, host);
        addOnce(finding.parts, compose("%1:gpu%2", host, rank.gpu));
        // Its number is that in its communicator.
        if (evidence.hostOf({"", rank.rank}) == host)
            addOnce(finding.ranks, rank.rank);
        if (finding.evidence.size() < 4)
            finding.evidence.push_back(rank.quote);
    }
}

void examineRas(const JobEvidence& evidence, Observations& all)
{
    const RasFacts& ras = evidence.job.ras;
    if (!ras.missing.empty()) {
        Observation& added = observe(all, ras.dead ? "peer-exited" : "rank-stuck", {}, Confidence::Medium);
        blameRasRanks(evidence, ras.missing, added.finding);
        added.weight = 43;
        added.finding.summary =
            ras.dead ? phrase("RAS finds that a process%1 has ended.", onHosts(added.finding.hosts))
                     : phrase("A process%1 does not answer RAS: it is suspended or stuck, or its host is cut off.",
                              onHosts(added.finding.hosts));
    } else if (ras.mismatch.line != 0) {
        Observation& added =
            observe(all, "rank-absent", {}, evidence.holds("collective-timeout") ? Confidence::High : Confidence::Low);
        added.finding.evidence = {ras.mismatch};
        // In other communicators the victims fall behind too.
        if (std::ranges::all_of(ras.behind,
                                [&](const RasFacts::Rank& rank) { return rank.node == ras.behind.front().node; }))
            blameRasRanks(evidence, ras.behind, added.finding);
        added.weight = 37;
        added.finding.summary = phrase("RAS shows that some ranks%1 have launched fewer collectives than others. That "
                                       "is a fault only if it stays so.",
                                       onHosts(added.finding.hosts));
        if (evidence.holds("progress") && !evidence.holds("failure|given-up"))
            added.finding.severity = Severity::Warning;
    }
}

bool mentions(const StackFacts& stack, std::initializer_list<const char*> names)
{
    return std::ranges::any_of(stack.frames, [&](const std::string& frame) {
        return std::ranges::any_of(names, [&](const char* name) { return contains(frame, name); });
    });
}

bool waitsForPeers(const StackFacts& stack)
{
    return mentions(stack, {"distributed_c10d", "nccl", "NCCL", "ynchronize", "all_reduce", "all_gather", "barrier",
                            "broadcast", "MPI_"});
}

bool findOddStack(const JobEvidence& evidence, Observations& all)
{
    const auto& stacks = evidence.job.stacks;
    std::vector<const StackFacts*> odd;
    for (const StackFacts& stack : stacks)
        if (!waitsForPeers(stack))
            odd.push_back(&stack);
    if (odd.empty() || odd.size() * 2 > stacks.size())
        return false;
    Finding& finding = observe(all, "rank-absent", {}, Confidence::Medium).finding;
    for (const StackFacts* stack : odd) {
        if (const std::string host = evidence.hostOf({stack->host}, stack->quote.source); !host.empty())
            addOnce(finding.hosts, host);
        finding.evidence.push_back(stack->quote);
    }
    finding.summary = phrase("%1 of %2 stacks wait for their peers, while one%3 is in %4.", stacks.size() - odd.size(),
                             stacks.size(), onHosts(finding.hosts), odd.front()->frames.front());
    return true;
}

// People take the stack of a process that hangs.
void examineStacks(const JobEvidence& evidence, Observations& all)
{
    if (evidence.holds("rank-crashed|osu-accelerator-conflict") || findOddStack(evidence, all))
        return;
    for (const StackFacts& stack : evidence.job.stacks) {
        if (mentions(stack, {"ncclCommAbort", "commReclaim", "ncclCommDestroy", "ncclCommFinalize",
                             "destroy_process_group", "~ProcessGroupNCCL", "commFree"}))
            observe(all, "stalled-teardown",
                    phrase("A stack shows a rank that waits while it shuts NCCL down, as it does when a peer is gone "
                           "or still has work queued."),
                    Confidence::Medium);
        else if (mentions(stack, {"ncclCommInitRank", "bootstrapInit", "initTransportsRank", "init_process_group",
                                  "getNCCLComm", "_create_c10d_store"}))
            observe(all, "stalled-init", phrase("A stack shows a rank that waits for the others to start."),
                    Confidence::Medium);
        else if (waitsForPeers(stack))
            observe(all, "collective-timeout",
                    phrase("A stack shows a rank that waits in a collective; it does not say for whom."),
                    Confidence::Low);
        else
            continue;
        all.back().finding.evidence = {stack.quote};
        return;
    }
}

} // namespace

void examineWaits(const JobEvidence& evidence, Observations& all)
{
    for (const auto rule : {compareWatchdogs, examineRas, examineStacks})
        rule(evidence, all);
}

} // namespace ringside
