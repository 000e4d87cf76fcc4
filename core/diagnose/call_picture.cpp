#include "core/diagnose/call_picture.h"

namespace ringside {
namespace {

constexpr std::size_t mostColumns = 12;
constexpr std::size_t mostSteps = 40;

class Picture {
public:
    Picture(const JobEvidence& evidence, const CallIndex& index, const CallWaits& waits,
            const std::vector<int>& culprits, const CallIndex::Meeting& unequal)
        : m_evidence(evidence),
          m_index(index),
          m_traces(index.traces),
          m_waits(waits),
          m_culprits(culprits),
          m_ordered(waits.byDistanceFrom(culprits))
    {
        for (const TracedCall* call : unequal)
            m_unequal.insert(call->rank);
        m_unequalCall = unequal.empty() ? nullptr : unequal.front();
    }

    Traced draw()
    {
        chooseColumns();
        addRows();
        addChain();
        return std::move(m_picture);
    }

private:
    static bool sameCall(const TracedCall& a, const TracedCall& b)
    {
        return !a.isTransfer() && !b.isTransfer() && a.group == b.group && a.sequence == b.sequence;
    }

    // The last collectives that went well come first, to show where the job was.
    void chooseColumns()
    {
        const TracedCall* first = m_unequalCall != nullptr ? m_unequalCall
                                  : m_ordered.empty()      ? nullptr
                                                           : m_ordered.front()->call;
        if (first == nullptr)
            return;
        for (const TracedCall* earlier = first;
             earlier != m_index.traceOf(first->rank)->calls.data() && m_columns.size() < 2;)
            if ((--earlier)->role == CallRole::Collective && !sameCall(*earlier, *first))
                m_columns.insert(m_columns.begin(), earlier);
        m_columns.push_back(first);
        for (const WaitingCall* waiting : m_ordered)
            if (m_columns.size() < mostColumns && waiting->call != first && !sameCall(*waiting->call, *first))
                m_columns.push_back(waiting->call);
        for (const TracedCall* call : m_columns)
            m_picture.calls.push_back({call->isTransfer()
                                           ? compose("%1 %2→%3", m_traces.names[call->operation],
                                                     call->role == CallRole::Send ? call->rank : m_traces.peerOf(*call),
                                                     call->role == CallRole::Send ? m_traces.peerOf(*call) : call->rank)
                                           : m_traces.names[call->operation],
                                       m_traces.groups[call->group].label(),
                                       call->isTransfer() ? std::nullopt : std::optional(call->sequence)});
    }

    [[nodiscard]] CallStanding standingOf(int rank, const TracedCall& call) const
    {
        using enum CallStanding;
        if (m_index.traceOf(rank) == nullptr)
            return Unknown;
        if (m_unequal.contains(rank) && sameCall(call, *m_unequalCall))
            return Differs;
        if (call.isTransfer() && rank != call.rank)
            return has(m_waits.callOf(call.rank)->partners, rank)  ? Waiting
                   : has(m_waits.callOf(call.rank)->awaited, rank) ? Absent
                                                                   : Finished;
        const CallIndex::Position position =
            call.isTransfer() ? CallIndex::Position::Pending : m_index.positionOf(rank, call);
        if (position != CallIndex::Position::Pending)
            return position == CallIndex::Position::Finished     ? Finished
                   : position == CallIndex::Position::NotEntered ? Absent
                                                                 : Unknown;
        const bool atHead = call.isTransfer() || sameCall(*m_waits.callOf(rank)->call, call);
        return atHead && !has(m_waits.notStarted, rank) ? Waiting : NotStarted;
    }

    void addRows()
    {
        std::map<int, std::vector<CallStanding>> standings;
        for (std::size_t column = 0; column < m_columns.size(); ++column) {
            const TracedCall& call = *m_columns[column];
            for (const int rank : call.isTransfer() ? std::vector{call.rank, m_traces.peerOf(call)}
                                                    : m_traces.groups[call.group].members)
                if (rank >= 0)
                    standings.try_emplace(rank, m_columns.size()).first->second[column] = standingOf(rank, call);
        }
        std::map<std::pair<bool, std::vector<CallStanding>>, std::size_t> places;
        for (const auto& [rank, own] : standings) {
            const bool culprit = has(m_culprits, rank);
            const auto [place, added] = places.try_emplace({culprit, own}, m_picture.rows.size());
            if (added)
                m_picture.rows.push_back({{}, {}, culprit, own});
            m_picture.rows[place->second].ranks.push_back(rank);
        }
        for (RankRow& row : m_picture.rows)
            row.hosts = hostsOfRanks(m_evidence, row.ranks);
        std::ranges::stable_sort(m_picture.rows, std::less(), [](const RankRow& row) {
            return std::pair(!row.culprit,
                             std::ranges::find(row.standings, CallStanding::Waiting) - row.standings.begin());
        });
    }

    void addStep(const std::vector<int>& ranks, const Phrase& doing, const std::vector<int>& awaited,
                 const TracedCall* call)
    {
        Strings stack = call != nullptr ? ownFrames(m_index.stackOf(*call)) : Strings();
        if (m_picture.chain.size() < mostSteps)
            m_picture.chain.push_back({ranks, hostsOfRanks(m_evidence, ranks), doing, awaited, std::move(stack)});
        else
            ++m_picture.stepsLeftOut;
    }

    void addChain()
    {
        for (const int rank : m_waits.idle) {
            const std::vector<TracedCall>& calls = m_index.traceOf(rank)->calls;
            addStep({rank},
                    calls.empty() ? phrase("no call under way")
                                  : phrase("no call under way; the last was %1", m_traces.describe(calls.back())),
                    {}, calls.empty() ? nullptr : &calls.back());
        }
        if (!m_waits.withoutDump.empty())
            addStep(m_waits.withoutDump, phrase("no dump"), {}, nullptr);
        for (const WaitingCall* waiting : m_ordered) {
            std::vector<int> others;
            std::vector<int> awaited = waiting->awaited;
            for (const int rank : waiting->ranks) {
                const TracedCall* own = m_index.headOf(rank).front();
                if (has(m_waits.notStarted, rank))
                    addStep({rank}, phrase("queued and not started: %1", m_traces.describe(*own)), {}, own);
                else if (m_unequal.contains(rank) && sameCall(*own, *m_unequalCall))
                    addStep({rank}, phrase("differs: %1", m_traces.describe(*own)), {}, own);
                else
                    others.push_back(rank);
                if (others.empty() || others.back() != rank)
                    awaited.push_back(rank);
            }
            if (const TracedCall* call = others.empty() ? nullptr : m_index.headOf(others.front()).front())
                addStep(others, phrase("in %1", m_traces.describe(*call)), awaited, call);
        }
    }

    const JobEvidence& m_evidence;
    const CallIndex& m_index;
    const Traces& m_traces;
    const CallWaits& m_waits;
    const std::vector<int>& m_culprits;
    const std::vector<const WaitingCall*> m_ordered;
    std::set<int> m_unequal;
    const TracedCall* m_unequalCall = nullptr;
    std::vector<const TracedCall*> m_columns;
    Traced m_picture;
};

} // namespace

Strings hostsOfRanks(const JobEvidence& evidence, const std::vector<int>& ranks)
{
    std::set<std::string> hosts;
    for (const int rank : ranks) {
        const RankTrace* trace = evidence.job.traces && evidence.job.traces->ranks.contains(rank)
                                     ? &evidence.job.traces->ranks.at(rank)
                                     : nullptr;
        hosts.insert(evidence.hostOf({"", rank}, trace != nullptr ? trace->source : ""));
    }
    hosts.erase("");
    Strings sorted(hosts.begin(), hosts.end());
    std::ranges::sort(sorted, naturalLess);
    return sorted;
}

Strings ownFrames(Strings stack)
{
    const auto own = std::ranges::find_if(stack, [](const std::string& frame) {
        return !contains(frame, "distributed_c10d.py") && !contains(frame, "c10d_logger.py");
    });
    stack.erase(stack.begin(), own == stack.end() ? stack.begin() : own);
    return stack;
}

Traced pictureOf(const JobEvidence& evidence, const CallIndex& index, const CallWaits& waits,
                 const std::vector<int>& culprits, const CallIndex::Meeting& unequal)
{
    return Picture(evidence, index, waits, culprits, unequal).draw();
}

} // namespace ringside
