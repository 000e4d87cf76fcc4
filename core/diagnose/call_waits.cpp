#include "core/diagnose/call_waits.h"

namespace ringside {

CallWaits::CallWaits(const CallIndex& index) : m_index(index)
{
    std::map<std::tuple<std::uint32_t, std::int32_t, int>, std::size_t> places;
    for (const auto& [rank, trace] : index.usable) {
        const std::vector<const TracedCall*> head = index.headOf(rank);
        if (head.empty())
            continue;
        const TracedCall& call = *head.front();
        const auto [place, added] =
            places.try_emplace({call.group, call.sequence, call.isTransfer() ? rank : -1}, calls.size());
        if (added)
            calls.push_back({&call});
        calls[m_callOfRank[rank] = place->second].ranks.push_back(rank);
    }
    for (WaitingCall& waiting : calls)
        waiting.call->isTransfer() ? followTransfers(waiting) : followCollective(waiting);
    findEnds();
}

const WaitingCall* CallWaits::callOf(int rank) const
{
    const auto found = m_callOfRank.find(rank);
    return found != m_callOfRank.end() ? &calls[found->second] : nullptr;
}

void CallWaits::followCollective(WaitingCall& waiting)
{
    for (const int member : m_index.traces.groups[waiting.call->group].members)
        if (callOf(member) != &waiting)
            (m_index.positionOf(member, *waiting.call) == CallIndex::Position::Finished ? waiting.finished
                                                                                        : waiting.awaited)
                .push_back(member);
    std::vector<int> queued;
    bool started = !waiting.finished.empty();
    for (const int rank : waiting.ranks) {
        const CallState state = m_index.headOf(rank).front()->state;
        started = started || state == CallState::Started;
        if (state == CallState::Queued && m_index.traceOf(rank)->timed)
            queued.push_back(rank);
    }
    if (started && waiting.awaited.empty())
        std::ranges::copy(queued, std::back_inserter(notStarted));
}

void CallWaits::followTransfers(WaitingCall& waiting)
{
    const Traces& traces = m_index.traces;
    const int rank = waiting.ranks.front();
    for (const TracedCall* own : m_index.headOf(rank)) {
        const int peer = traces.peerOf(*own);
        const std::vector<const TracedCall*> theirs = m_index.headOf(peer);
        const auto match = std::ranges::find_if(theirs, [&](const TracedCall* other) {
            return other->isTransfer() && other->group == own->group && other->role != own->role &&
                   traces.peerOf(*other) == rank;
        });
        if (peer >= 0)
            addOnce(match != theirs.end()        ? waiting.partners
                    : hasDoneItsPart(*own, peer) ? waiting.finished
                                                 : waiting.awaited,
                    peer);
        if (match == theirs.end())
            continue;
        if (own->role == CallRole::Send && theirs.size() == 1 && own->elements != (*match)->elements)
            unequalTransfers.emplace_back(own, *match);
        if (own->state == CallState::Queued && (*match)->state == CallState::Started && m_index.traceOf(rank)->timed)
            addOnce(notStarted, rank);
    }
    // Where transfers cannot be counted, a batch's other peers may be done, and one that is surely not explains it.
    const auto hasDump = [&](int peer) { return m_index.traceOf(peer) != nullptr; };
    if (!m_index.traceOf(rank)->fromTheStart && !std::ranges::all_of(waiting.awaited, hasDump))
        std::erase_if(waiting.awaited, hasDump);
    if (!waiting.partners.empty())
        waiting.finished.clear();
}

// A batch ends only with its last transfer, so some of its peers may have gone on.
bool CallWaits::hasDoneItsPart(const TracedCall& own, int peer) const
{
    const auto [mine, theirs] = std::pair(m_index.traceOf(own.rank), m_index.traceOf(peer));
    if (theirs == nullptr || !mine->fromTheStart || !theirs->fromTheStart)
        return false;
    const auto place = std::count_if(mine->calls.data(), &own + 1, [&](const TracedCall& call) {
        return call.group == own.group && call.role == own.role && call.peer == own.peer;
    });
    return place <= std::ranges::count_if(theirs->calls, [&](const TracedCall& call) {
               return call.group == own.group && call.isTransfer() && call.role != own.role &&
                      call.state == CallState::Finished && m_index.traces.peerOf(call) == own.rank;
           });
}

void CallWaits::findEnds()
{
    std::set<int> ends;
    for (const WaitingCall& waiting : calls) {
        for (const int rank : waiting.awaited)
            if (callOf(rank) == nullptr)
                ends.insert(rank);
        const bool blocked = !waiting.awaited.empty() || std::ranges::any_of(waiting.partners, [&](int partner) {
            return !callOf(partner)->awaited.empty();
        });
        if (blocked || std::ranges::find_first_of(waiting.ranks, notStarted) != waiting.ranks.end())
            continue;
        if (waiting.ranks.size() == 1 && !waiting.finished.empty())
            leftBehind.push_back(waiting.ranks.front());
        else
            joinedByAll.push_back(&waiting);
    }
    for (const int rank : ends)
        (m_index.traceOf(rank) != nullptr ? idle : withoutDump).push_back(rank);
}

std::vector<const WaitingCall*> CallWaits::byDistanceFrom(const std::vector<int>& ranks) const
{
    std::multimap<int, const WaitingCall*> waitingFor;
    for (const WaitingCall& waiting : calls)
        for (const int rank : waiting.awaited)
            waitingFor.emplace(rank, &waiting);
    std::vector<const WaitingCall*> ordered;
    std::set<const WaitingCall*> seen{nullptr};
    const auto add = [&](const WaitingCall* waiting) {
        if (seen.insert(waiting).second)
            ordered.push_back(waiting);
    };
    const auto addWaiters = [&](const std::vector<int>& awaited) {
        for (const int rank : awaited)
            for (auto [entry, end] = waitingFor.equal_range(rank); entry != end; ++entry)
                add(entry->second);
    };
    for (const int rank : ranks)
        add(callOf(rank));
    addWaiters(ranks);
    for (std::size_t i = 0; i < ordered.size(); ++i)
        addWaiters(ordered[i]->ranks);
    for (const WaitingCall& waiting : calls)
        add(&waiting);
    return ordered;
}

std::vector<const WaitingCall*> CallWaits::cycle() const
{
    std::vector<const WaitingCall*> path;
    for (const WaitingCall* waiting = calls.empty() ? nullptr : calls.data(); waiting != nullptr;) {
        if (const auto again = std::ranges::find(path, waiting); again != path.end())
            return {again, path.end()};
        path.push_back(waiting);
        const std::vector<int>& next = waiting->awaited.empty() ? waiting->partners : waiting->awaited;
        waiting = next.empty() ? nullptr : callOf(next.front());
    }
    return {};
}

} // namespace ringside
