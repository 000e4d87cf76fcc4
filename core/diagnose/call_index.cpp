#include "core/diagnose/call_index.h"

namespace ringside {
namespace {

constexpr std::int64_t nsPerSecond = 1000000000;

// Of several entries with one number, the last stands for the call.
bool standsForItsCall(const std::vector<TracedCall>& calls, std::size_t i)
{
    return calls[i].role == CallRole::Collective &&
           (i + 1 == calls.size() || calls[i + 1].isTransfer() ||
            std::tie(calls[i + 1].group, calls[i + 1].sequence, calls[i + 1].transfers) !=
                std::tie(calls[i].group, calls[i].sequence, calls[i].transfers));
}

std::int64_t lastNs(const RankTrace* trace)
{
    return trace->calls.empty() ? 0 : trace->calls.back().createdNs;
}

std::vector<const TracedCall*> oldestUnfinished(const RankTrace& trace)
{
    std::vector<const TracedCall*> head;
    for (const TracedCall& call : trace.calls) {
        if (call.state == CallState::Finished || call.role == CallRole::ClosesBatch)
            continue;
        if (!head.empty() && (!call.isTransfer() || !head.front()->isTransfer() || call.group != head.front()->group ||
                              call.transfers != head.front()->transfers))
            break;
        head.push_back(&call);
    }
    return head;
}

} // namespace

CallIndex::CallIndex(const Traces& all) : traces(all), meetings(all.groups.size())
{
    using enum Collective;
    for (const std::string& name : traces.names) {
        const std::optional<Collective> collective = collectiveOfTorch(name);
        m_needsEveryone.push_back(has(std::array{AllReduce, AllGather, ReduceScatter}, collective));
        m_needsEqualSizes.push_back(
            has(std::array{AllReduce, AllGather, ReduceScatter, Broadcast, Reduce}, collective) &&
            !contains(name, "barrier") && !contains(name, "_oop") && !contains(name, "sparse"));
    }
    for (const auto& [rank, trace] : traces.ranks)
        usable[rank] = &trace;
    setAsideOtherJobs();
    for (const auto& [rank, trace] : usable)
        measureReach(rank, *trace);
    setAsideEarlierAttempts();
    setAsideEarlierDumps();
    for (const auto& [rank, trace] : usable) {
        m_heads[rank] = oldestUnfinished(*trace);
        for (std::size_t i = 0; i < trace->calls.size(); ++i)
            if (const TracedCall& call = trace->calls[i]; standsForItsCall(trace->calls, i))
                meetings[call.group][call.sequence].push_back(&call);
    }
}

// Files are overwritten in place, so a rank that wrote none leaves that of an earlier job.
void CallIndex::setAsideOtherJobs()
{

    const RankTrace* newest = nullptr;
    for (const auto& [rank, trace] : usable)
        newest = newest == nullptr || lastNs(trace) > lastNs(newest) ? trace : newest;
    if (newest == nullptr || newest->calls.empty())
        return;

    const std::int64_t timeoutNs = (newest->timeoutMs != 0 ? newest->timeoutMs : 600000) * 1000000;
    // The margins are for clocks that differ.
    const std::int64_t since = std::max(lastNs(newest) - 2 * timeoutNs - 60 * nsPerSecond,
                                        newest->fromTheStart ? newest->calls.front().createdNs - 20 * nsPerSecond : 0);
    std::erase_if(usable, [&](const auto& entry) {
        const bool other = lastNs(entry.second) != 0 && lastNs(entry.second) < since;
        if (other)
            ofAnotherJob.push_back(entry.first);
        return other;
    });
}

void CallIndex::measureReach(int rank, const RankTrace& trace)
{
    std::map<std::uint32_t, Reach>& reaches = m_reach[rank];
    std::map<std::uint32_t, std::int64_t> firstPending;
    for (const TracedCall& call : trace.calls) {
        Reach& reach = reaches[call.group];
        reach.entered = std::max<std::int64_t>(reach.entered, call.sequence);
        if (call.role == CallRole::Collective && call.state != CallState::Finished)
            firstPending.try_emplace(call.group, call.sequence);
    }
    for (const auto& [group, counts] : trace.counts) {
        if (!traces.groups[group].hasTransfers) {
            reaches[group].entered = std::max(reaches[group].entered, counts.enqueued);
            reaches[group].whole = true;
        }
    }
    // A dump of only the active calls lacks later ones that have finished.
    const bool full = std::ranges::any_of(trace.calls, [](const TracedCall& call) { return call.milliseconds >= 0; });
    for (auto& [group, reach] : reaches) {
        reach.finished = firstPending.contains(group) ? firstPending[group] - 1 : reach.entered;
        reach.whole = reach.whole || full || trace.fromTheStart || firstPending.contains(group);
    }
}

// A dump that is older than its peers', and yet further on, is from before a restart.
void CallIndex::setAsideEarlierAttempts()
{
    std::map<std::uint32_t, std::pair<std::int64_t, std::int64_t>> newest; // of each group: a time, and how far it got
    for (const auto& [rank, trace] : usable)
        for (const auto& [group, reach] : m_reach[rank])
            if (reach.whole && !traces.groups[group].hasTransfers)
                newest[group] = std::max(newest[group], std::pair(lastNs(trace), reach.entered));
    std::erase_if(m_reach, [&](const auto& own) {
        const std::int64_t time = lastNs(usable.at(own.first));
        const bool earlier = time != 0 && std::ranges::any_of(own.second, [&](const auto& entry) {
                                 return time + 20 * nsPerSecond < newest[entry.first].first &&
                                        entry.second.finished > newest[entry.first].second + 1;
                             });
        if (earlier) {
            ofAnotherJob.push_back(own.first);
            usable.erase(own.first);
        }
        return earlier;
    });
}

void CallIndex::setAsideEarlierDumps()
{
    std::vector<std::int64_t> finishedByOne(traces.groups.size(), -1);
    for (const auto& [rank, trace] : usable)
        for (const TracedCall& call : trace->calls)
            if (call.role == CallRole::Collective && call.state == CallState::Finished && needsEveryone(call) &&
                !traces.groups[call.group].hasTransfers)
                finishedByOne[call.group] = std::max<std::int64_t>(finishedByOne[call.group], call.sequence);
    for (const auto& [rank, reaches] : m_reach)
        if (std::ranges::any_of(reaches, [&](const auto& entry) {
                // Calls that differ can finish one another, so one step proves nothing.
                return entry.second.whole && entry.second.entered + 1 < finishedByOne[entry.first];
            }))
            takenEarlier.push_back(rank);
    for (const int rank : takenEarlier)
        usable.erase(rank);
}

const RankTrace* CallIndex::traceOf(int rank) const
{
    const auto found = usable.find(rank);
    return found != usable.end() ? found->second : nullptr;
}

std::vector<const TracedCall*> CallIndex::headOf(int rank) const
{
    const auto found = m_heads.find(rank);
    return found != m_heads.end() ? found->second : std::vector<const TracedCall*>();
}

CallIndex::Position CallIndex::positionOf(int rank, const TracedCall& collective) const
{
    const RankTrace* trace = traceOf(rank);
    if (trace == nullptr)
        return Position::Unknown;
    const auto& reaches = m_reach.at(rank);
    const auto found = reaches.find(collective.group);
    if (found == reaches.end())
        return trace->fromTheStart ? Position::NotEntered : Position::Unknown;
    const Reach& reach = found->second;
    return reach.finished >= collective.sequence  ? Position::Finished
           : reach.entered >= collective.sequence ? Position::Pending
           : reach.whole                          ? Position::NotEntered
                                                  : Position::Unknown;
}

bool CallIndex::differ(const TracedCall& a, const TracedCall& b) const
{
    return a.operation != b.operation ||
           (m_needsEqualSizes[a.operation] && (a.elements != b.elements || a.type != b.type));
}

Strings CallIndex::stackOf(const TracedCall& call) const
{
    const RankTrace& trace = traces.ranks.at(call.rank);
    const auto found = trace.stacks.find(static_cast<std::size_t>(&call - trace.calls.data()));
    return found != trace.stacks.end() ? found->second : Strings();
}

} // namespace ringside
