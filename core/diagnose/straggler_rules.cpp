// A collective's time includes its wait for the others, so the rank that comes last has the shortest. That needs no
// common clock. A rank that is late in one group because it waited in another is a victim, and its waits show that.

#include "core/base/statistics.h"
#include "core/diagnose/call_picture.h"

namespace ringside {
namespace {

struct Lateness {
    Values late; // milliseconds, each time
    double waited = 0;
    double inCalls = 0;
    std::size_t calls = 0;
    std::size_t lateEarlyOn = 0;
};

class LatenessTally {
public:
    // `resolution` is the least difference that means anything.
    void add(const std::vector<std::pair<int, float>>& times, double resolution, bool earlyOn)
    {
        if (times.size() < 2)
            return;
        Values values;
        std::ranges::transform(times, std::back_inserter(values), &std::pair<int, float>::second);
        const double shortest = std::ranges::min(values);
        const double usual = medianOf(values);
        const double margin = std::max(resolution, usual / 10);
        for (const auto& [who, time] : times) {
            Lateness& own = byWho[who];
            ++own.calls;
            own.inCalls += usual;
            if (usual - time > margin) {
                own.late.push_back(usual - time);
                own.lateEarlyOn += earlyOn ? 1 : 0;
            } else if (time - shortest > margin) {
                own.waited += time - shortest;
            }
        }
    }

    // Late again and again, all through the record, and by enough to matter.
    [[nodiscard]] std::vector<int> stragglers(double spanMs) const
    {
        constexpr std::size_t fewestTimes = 6;
        std::vector<int> found;
        for (const auto& [who, own] : byWho) {
            const auto times = static_cast<double>(own.late.size());
            const double typicalLoss = medianOf(own.late) * times;
            if (own.late.size() >= fewestTimes && typicalLoss > 5 * own.waited && typicalLoss > own.inCalls / 10 &&
                typicalLoss > spanMs / 50 && own.lateEarlyOn * 5 >= own.late.size() &&
                own.lateEarlyOn * 5 <= 4 * own.late.size())
                found.push_back(who);
        }
        return found;
    }

    std::map<int, Lateness> byWho;
};

void reportStragglers(const Lateness& first, const std::vector<int>& ranks, const Strings& hosts,
                      const std::string& source, bool exact, Observations& all)
{
    Finding& finding =
        observe(all, "straggler",
                phrase("%1%2 came last again and again: %3 times in %4 collectives, by about %5 ms each time.",
                       describeRanks(ranks), onHosts(hosts), first.late.size(), first.calls,
                       formatFixed(medianOf(first.late), exact ? 1 : 0)),
                exact ? Confidence::High : Confidence::Medium)
            .finding;
    std::tie(finding.ranks, finding.hosts) = std::pair(ranks, hosts);
    finding.evidence = {
        {source, 0,
         compose("rank %1 kept its peers waiting for %2 ms, and waited for them for %3 ms", ranks.front(),
                 formatFixed(std::accumulate(first.late.begin(), first.late.end(), 0.0), 0),
                 formatFixed(first.waited, 0))}};
}

bool findInInspected(const Traces& traces, Observations& all)
{
    LatenessTally tally;
    for (const auto& [series, meetings] : traces.inspected) {
        std::size_t seen = 0;
        for (const auto& [number, times] : meetings)
            tally.add(times, 0.2, 2 * seen++ < meetings.size());
    }
    const std::vector<int> found = tally.stragglers(0);
    std::vector<int> ranks;
    Strings hosts;
    for (const int index : found) {
        ranks.push_back(traces.processes[static_cast<std::size_t>(index)].rank);
        addOnce(hosts, traces.processes[static_cast<std::size_t>(index)].host);
    }
    std::erase(hosts, "");
    if (!found.empty())
        reportStragglers(tally.byWho[found.front()], ranks, hosts,
                         traces.processes[static_cast<std::size_t>(found.front())].source, true, all);
    return !found.empty();
}

} // namespace

void findStragglers(const JobEvidence& evidence, const CallIndex& index, Observations& all)
{
    if (findInInspected(index.traces, all) || index.usable.empty() || index.usable.begin()->second->calls.empty())
        return;
    // Without timing, an end is known only from the watchdog, which looks every 100 ms.
    const bool exact = std::ranges::all_of(index.usable, [](const auto& entry) { return entry.second->timed; });
    LatenessTally tally;
    std::vector<std::pair<int, float>> times;
    for (const auto& meetings : index.meetings) {
        std::size_t seen = 0;
        for (const auto& [sequence, meeting] : meetings) {
            times.clear();
            for (const TracedCall* call : meeting)
                if (call->milliseconds >= 0 && call->state == CallState::Finished && sequence > 1) // the first connects
                    times.emplace_back(call->rank, call->milliseconds);
            if (index.needsEveryone(*meeting.front()) ||
                index.traces.collectiveOf(*meeting.front()) == Collective::AllToAll)
                tally.add(times, exact ? 0.2 : 150, 2 * seen < meetings.size());
            ++seen;
        }
    }
    for (const auto& [rank, trace] : index.usable)
        for (const TracedCall& call : trace->calls)
            if (call.role != CallRole::Collective && call.milliseconds > 0) // a pipeline's stage is late by design
                tally.byWho[rank].waited += call.milliseconds;
    const std::vector<TracedCall>& calls = index.usable.begin()->second->calls;
    const std::vector<int> ranks =
        tally.stragglers(static_cast<double>(calls.back().createdNs - calls.front().createdNs) / 1e6);
    if (!ranks.empty())
        reportStragglers(tally.byWho[ranks.front()], ranks, hostsOfRanks(evidence, ranks),
                         index.traceOf(ranks.front())->source, exact, all);
}

} // namespace ringside
