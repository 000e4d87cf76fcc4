// Rules about who waits for whom, from watchdogs and stacks.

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
    std::stable_partition(waiting.begin(), waiting.end(),
                          [](const WatchdogFacts* rank) { return !rank->operation.empty(); });
    if (!waiting.empty() && evidence.holds("collective-timeout") && !findUnequalCalls(waiting, all))
        findAbsentRanks(evidence, waiting, all);
}

// At a normal end every local rank closes its connections. When only one has, it died.
void findLocalDeath(const JobEvidence& evidence, Observations& all)
{
    for (const auto& [host, closers] : evidence.job.closedLocally) {
        const auto& [localRank, witnesses] = *closers.begin();
        if (closers.size() > 1 || witnesses.size() < 3 || evidence.job.hostsShuttingDown.contains(host))
            continue;
        Observation& added =
            observe(all, "peer-exited",
                    phrase("The other ranks on %1 lost their connections to its local rank %2.", host, localRank),
                    Confidence::Medium);
        std::tie(added.finding.hosts, added.weight) = std::pair(Strings{host}, catchAllWeight + 1);
        added.finding.evidence = {witnesses.begin()->second};
        return;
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
    // A rank that waits for its GPU stands at any line that needs a result, but all such ranks stand at the same one.
    const bool inCalls = std::ranges::any_of(stacks, waitsForPeers);
    std::map<Strings, std::size_t> alike;
    for (const StackFacts& stack : stacks)
        ++alike[stack.frames];
    for (const StackFacts& stack : stacks)
        if (!stack.frames.empty() &&
            (inCalls ? !waitsForPeers(stack) : alike.size() == 2 && alike[stack.frames] * 2 < stacks.size()))
            odd.push_back(&stack);
    if (odd.empty() || odd.size() * 2 > stacks.size())
        return false;
    Finding& finding = observe(all, "rank-absent", {}, Confidence::Medium).finding;
    all.back().weight = 36;
    for (const StackFacts* stack : odd) {
        if (const std::string host = evidence.hostOf({stack->host}, stack->quote.source); !host.empty())
            addOnce(finding.hosts, host);
        if (stack->rank >= 0)
            finding.ranks.push_back(stack->rank);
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

Traced examineWaits(const JobEvidence& evidence, Observations& all)
{
    // Dumps hold every call, so where they decide, what the other sources only suggest is left out.
    TraceVerdict traced = examineTraces(evidence, all);
    if (!traced.decides) {
        compareWatchdogs(evidence, all);
        examineStacks(evidence, all);
    }
    examineRas(evidence, traced.decides, all);
    findLocalDeath(evidence, all);
    return std::move(traced.picture);
}

} // namespace ringside
