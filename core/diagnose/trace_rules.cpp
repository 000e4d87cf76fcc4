// Rules about the calls in Flight Recorder dumps.

#include "core/diagnose/call_picture.h"
#include "core/diagnose/job_evidence.h"

namespace ringside {
namespace {

// Above what watchdogs and RAS only suggest, and below any error of the rank's own.
constexpr int tracedWeight = 44;

class TraceRules {
public:
    TraceRules(const JobEvidence& evidence, const CallIndex& index, Observations& all)
        : m_evidence(evidence), m_index(index), m_traces(index.traces), m_waits(index), m_all(all)
    {
    }

    TraceVerdict run()
    {
        noteDumpsSetAside();
        const std::size_t before = m_all.size();
        const bool moving = m_index.takenEarlier.size() * 2 >= m_index.usable.size() && !m_index.takenEarlier.empty();
        if (!findUnequalCalls() && !moving && !m_waits.calls.empty())
            explainWaits();
        if (m_all.size() == before)
            return {};
        return {!m_culprits.empty() || m_all.back().finding.cause != "collective-timeout",
                pictureOf(m_evidence, m_index, m_waits, m_culprits, m_unequal)};
    }

private:
    [[nodiscard]] Quote quoteOf(const TracedCall& call) const
    {
        const char* state = std::array{"queued", "started", "finished"}.at(static_cast<std::size_t>(call.state));
        const Strings stack = ownFrames(m_index.stackOf(call));
        return {m_traces.ranks.at(call.rank).source, 0,
                compose("rank %1: %2, %3 %4, %5%6", call.rank, m_traces.describe(call), call.elements,
                        m_traces.names[call.type], state, stack.empty() ? "" : ", from " + stack.front())};
    }

    Finding& blame(const char* cause, const std::vector<int>& ranks, Confidence confidence)
    {
        Observation& added = observe(m_all, cause, {}, confidence);
        added.weight = tracedWeight;
        added.finding.ranks = ranks;
        added.finding.hosts = hostsOfRanks(m_evidence, ranks);
        std::ranges::copy(ranks, std::back_inserter(m_culprits));
        return added.finding;
    }

    static Phrase who(const Finding& finding)
    {
        return phrase("%1%2", describeRanks(finding.ranks), onHosts(finding.hosts));
    }

    [[nodiscard]] const WaitingCall& firstWaitingFor(int rank) const
    {
        return *std::ranges::min_element(m_waits.calls, std::less(), [&](const WaitingCall& one) {
            return std::tuple(!has(one.awaited, rank), one.call->isTransfer(), one.call->createdNs);
        });
    }

    [[nodiscard]] Phrase describeOthers(std::size_t named) const
    {
        std::size_t waiting = 0;
        for (const WaitingCall& call : m_waits.calls)
            waiting += static_cast<std::size_t>(
                std::ranges::count_if(call.ranks, [&](int rank) { return !has(m_culprits, rank); }));
        return waiting > named ? phrase(" In all, %1 ranks wait.", waiting) : Phrase();
    }

    void noteDumpsSetAside()
    {
        std::vector<int> older = m_index.ofAnotherJob;
        for (const auto& [source, rank] : m_traces.replaced)
            older.push_back(rank);
        if (!older.empty())
            observe(m_all, "dumps-set-aside",
                    phrase("Dumps of these ranks are from an earlier job, and were not used: %1.", listNumbers(older)));
        if (!m_index.takenEarlier.empty())
            observe(m_all, "dumps-set-aside",
                    phrase("Dumps of these ranks were taken before the others, while the job still moved, and were not "
                           "used: %1.",
                           listNumbers(m_index.takenEarlier)));
        if (!m_traces.ranks.empty() &&
            std::ranges::all_of(m_traces.ranks, [](const auto& rank) { return rank.second.calls.empty(); }))
            observe(m_all, "dumps-set-aside",
                    phrase("The dumps hold no calls. Up to PyTorch 2.10 the recorder is off unless "
                           "TORCH_NCCL_TRACE_BUFFER_SIZE is set."));
    }

    [[nodiscard]] const CallIndex::Meeting* firstUnequalMeeting() const
    {
        const CallIndex::Meeting* first = nullptr;
        for (std::size_t group = 0; group < m_index.meetings.size(); ++group) {
            for (const auto& [sequence, meeting] : m_index.meetings[group]) {
                const auto unfinished = [](const TracedCall* call) { return call->state != CallState::Finished; };
                // Some releases count a batch of transfers as a collective, so such a group's numbers may drift apart.
                if (std::ranges::none_of(meeting,
                                         [&, &calls = meeting](const TracedCall* call) {
                                             return m_index.differ(*calls.front(), *call);
                                         }) ||
                    (m_traces.groups[group].hasTransfers && std::ranges::none_of(meeting, unfinished)))
                    continue;
                first = first == nullptr || meeting.front()->createdNs < first->front()->createdNs ? &meeting : first;
                break;
            }
        }
        return first;
    }

    // The minority is at fault. In a tie nothing says which side is right.
    bool findUnequalCalls()
    {
        const CallIndex::Meeting* meeting = firstUnequalMeeting();
        if (meeting == nullptr)
            return findUnequalTransfers();
        std::vector<CallIndex::Meeting> sides;
        for (const TracedCall* call : *meeting) {
            const auto side =
                std::ranges::find_if(sides, [&](const auto& one) { return !m_index.differ(*one.front(), *call); });
            (side != sides.end() ? *side : sides.emplace_back()).push_back(call);
        }
        std::ranges::stable_sort(sides, std::greater(), &CallIndex::Meeting::size);
        const auto ranksOf = [](const CallIndex::Meeting& side) {
            std::vector<int> ranks;
            std::ranges::transform(side, std::back_inserter(ranks), &TracedCall::rank);
            return ranks;
        };
        for (const CallIndex::Meeting& side : std::span(sides).subspan(1))
            std::ranges::copy(side, std::back_inserter(m_unequal));
        const bool majority = sides[0].size() * 2 > meeting->size();
        const TracedCall& usual = *sides[0].front();
        const TracedCall& odd = *sides[1].front();
        Finding& finding =
            blame("collective-mismatch", majority ? ranksOf(m_unequal) : std::vector<int>(), Confidence::High);
        finding.summary = phrase("In collective %1 of the group %2, the calls differ. %3%4 called %5. %6 called %7.",
                                 odd.sequence, m_traces.groups[odd.group].label(), describeRanks(ranksOf(sides[1])),
                                 onHosts(hostsOfRanks(m_evidence, ranksOf(sides[1]))), m_traces.describeShape(odd),
                                 describeRanks(ranksOf(sides[0])), m_traces.describeShape(usual));
        finding.evidence = {quoteOf(odd), quoteOf(usual)};
        adviseOnCalls(finding);
        return true;
    }

    bool findUnequalTransfers()
    {
        if (m_waits.unequalTransfers.empty())
            return false;
        const auto [send, receive] = m_waits.unequalTransfers.front();
        Finding& finding = blame("collective-mismatch", {}, Confidence::High);
        finding.summary = phrase("Rank %1 sends %2 elements, where rank %3 receives %4.", send->rank, send->elements,
                                 receive->rank, receive->elements);
        finding.evidence = {quoteOf(*send), quoteOf(*receive)};
        adviseOnCalls(finding);
        return true;
    }

    void adviseOnCalls(Finding& finding)
    {
        m_all.back().weight = findCause(finding.cause).weight;
        finding.confirm =
            phrase("Run with TORCH_DISTRIBUTED_DEBUG=DETAIL, which stops at the first call that differs.");
    }

    void explainWaits()
    {
        if (!m_waits.idle.empty())
            blameIdle();
        if (!m_waits.notStarted.empty() || !m_waits.leftBehind.empty())
            blameGpus();
        if (!m_culprits.empty())
            return;
        if (!m_waits.joinedByAll.empty())
            blameTransfer();
        else if (!m_waits.withoutDump.empty())
            blameMissing();
        else
            blameOrder();
    }

    void blameIdle()
    {
        const int rank = m_waits.idle.front();
        const WaitingCall& waiting = firstWaitingFor(rank);
        const RankTrace& trace = *m_index.traceOf(rank);
        // A rank whose peer has died may be waiting for it outside NCCL.
        Finding& finding =
            blame("rank-absent", m_waits.idle, m_waits.withoutDump.empty() ? Confidence::High : Confidence::Medium);
        finding.summary = phrase("%1 had no call under way. %2 waited for rank %3 in %4.%5", who(finding),
                                 describeRanks(waiting.ranks), rank, m_traces.describe(*waiting.call),
                                 describeOthers(waiting.ranks.size()));
        if (!trace.calls.empty()) {
            const Strings stack = ownFrames(m_index.stackOf(trace.calls.back()));
            finding.summary = phrase("%1 The last call of rank %2 was %3%4.", finding.summary, rank,
                                     m_traces.describe(trace.calls.back()),
                                     stack.empty() ? Phrase() : phrase(", from %1", stack.front()));
        }
        if (!m_waits.withoutDump.empty())
            finding.summary = phrase("%1 %2 left no dump.", finding.summary, describeRanks(m_waits.withoutDump));
        for (const int idle : std::span(m_waits.idle).first(std::min<std::size_t>(m_waits.idle.size(), 3)))
            if (const RankTrace& own = *m_index.traceOf(idle); !own.calls.empty())
                finding.evidence.push_back(quoteOf(own.calls.back()));
        finding.evidence.push_back(quoteOf(*waiting.call));
        finding.confirm =
            phrase("While it hangs, `py-spy dump` on that rank shows what it does in place of its next call.");
    }

    void blameGpus()
    {
        std::vector<int> ranks = m_waits.notStarted;
        std::ranges::copy(m_waits.leftBehind, std::back_inserter(ranks));
        const TracedCall& call = *m_index.headOf(ranks.front()).front();
        Finding& finding =
            blame("rank-stuck", ranks, m_waits.leftBehind.empty() ? Confidence::High : Confidence::Medium);
        finding.summary =
            m_waits.notStarted.empty()
                ? phrase("%1 did not finish a call that the rest of the group finished: %2. The GPU has failed, or the "
                         "last data never came.%3",
                         who(finding), m_traces.describe(call), describeOthers(1))
                : phrase(
                      "%1 queued %2, and the GPU never started it while the peers' did. It is stuck in earlier work.%3",
                      who(finding), m_traces.describe(call), describeOthers(1));
        for (const int rank : std::span(ranks).first(std::min<std::size_t>(ranks.size(), 4)))
            finding.evidence.push_back(quoteOf(*m_index.headOf(rank).front()));
    }

    void blameTransfer()
    {
        std::set<int> involved;
        for (const WaitingCall* waiting : m_waits.joinedByAll)
            involved.insert(waiting->ranks.begin(), waiting->ranks.end());
        const WaitingCall& first = *m_waits.joinedByAll.front();
        const std::vector<int> ranks(involved.begin(), involved.end());
        const bool timed = m_index.traceOf(ranks.front())->timed;
        Finding& finding = blame("stalled-transfer", {}, timed ? Confidence::High : Confidence::Medium);
        m_all.back().weight = findCause(finding.cause).weight;
        finding.summary =
            phrase("%1%2 wait in calls that all their peers have entered alike, such as %3. So the data does not get "
                   "through, and the dumps do not say where.",
                   describeRanks(ranks), onHosts(hostsOfRanks(m_evidence, ranks)), m_traces.describe(*first.call));
        if (!timed)
            finding.summary = phrase(
                "%1 A GPU that is stuck in earlier work looks the same, unless TORCH_NCCL_ENABLE_TIMING=1 is set.",
                finding.summary);
        finding.evidence = {quoteOf(*first.call)};
        finding.confirm = phrase("Run `ringside attach` while it hangs, or `ringside check` on these hosts.");
    }

    // A missing dump is evidence, unless so many are missing that they were never collected.
    void blameMissing()
    {
        std::vector<int> silent = m_waits.withoutDump;
        std::erase_if(silent, [&](int rank) {
            const auto report = m_evidence.job.watchdogs.find(rank);
            return m_traces.unreadable.contains(rank) || has(m_index.takenEarlier, rank) ||
                   (report != m_evidence.job.watchdogs.end() && report->second.timedOut);
        });
        const std::size_t dumps = m_index.usable.size();
        const bool few =
            !silent.empty() &&
            (silent.size() * 3 <= dumps || (silent.size() == 1 && m_index.traces.ranks.size() == dumps && dumps > 1) ||
             (silent.size() <= dumps && hostsOfRanks(m_evidence, silent).size() == 1));
        const WaitingCall& waiting = firstWaitingFor((few ? silent : m_waits.withoutDump).front());
        Finding& finding = blame(few ? "rank-absent" : "collective-timeout", few ? silent : std::vector<int>(),
                                 few ? Confidence::Medium : Confidence::Low);
        // How the rank ended says more.
        m_all.back().weight = findCause(few ? "peer-exited" : "collective-timeout").weight - 1;
        finding.summary = few ? phrase("%1 left no dump, as happens when a rank is killed, is suspended or raises an "
                                       "error. %2 waited for it in %3.",
                                       who(finding), describeRanks(waiting.ranks), m_traces.describe(*waiting.call))
                              : phrase("%1 waited in %2, and the waits lead to ranks whose dumps are not here: %3.",
                                       describeRanks(waiting.ranks), m_traces.describe(*waiting.call),
                                       listNumbers(m_waits.withoutDump));
        finding.evidence = {quoteOf(*waiting.call)};
        finding.confirm = phrase("Each host keeps its own dumps: check that all were collected. Then read the output "
                                 "of the ranks that have none.");
    }

    void blameOrder()
    {
        std::vector<const WaitingCall*> cycle = m_waits.cycle();
        if (cycle.size() < 2)
            return;
        std::ranges::stable_sort(cycle, std::greater(), [](const WaitingCall* one) { return one->ranks.size(); });
        const WaitingCall& usual = *cycle[0];
        const WaitingCall& odd = *cycle[1];
        const bool minority = cycle.size() == 2 && odd.ranks.size() < usual.ranks.size() && odd.ranks == usual.awaited;
        Finding& finding = blame("collective-mismatch", minority ? odd.ranks : std::vector<int>(), Confidence::Medium);
        finding.summary =
            phrase("The ranks make their calls in different orders, and wait for each other. %1%2 waited in %3. %4 "
                   "waited in %5.",
                   describeRanks(odd.ranks), onHosts(hostsOfRanks(m_evidence, odd.ranks)), m_traces.describe(*odd.call),
                   describeRanks(usual.ranks), m_traces.describe(*usual.call));
        finding.evidence = {quoteOf(*odd.call), quoteOf(*usual.call)};
        finding.confirm = phrase("Compare the stacks of the two calls.");
    }

    const JobEvidence& m_evidence;
    const CallIndex& m_index;
    const Traces& m_traces;
    const CallWaits m_waits;
    Observations& m_all;
    std::vector<int> m_culprits;
    CallIndex::Meeting m_unequal;
};

} // namespace

TraceVerdict examineTraces(const JobEvidence& evidence, Observations& all)
{
    if (!evidence.job.traces)
        return {};
    const CallIndex index(*evidence.job.traces);
    TraceVerdict verdict = TraceRules(evidence, index, all).run();
    findStragglers(evidence, index, all);
    return verdict;
}

} // namespace ringside
