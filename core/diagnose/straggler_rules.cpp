// A collective's time includes its wait for the others, so the rank that comes last has the shortest. That needs no
// common clock. A rank that is late in one group because it waited in another is a victim, and its waits show that.

#include "core/base/statistics.h"
#include "core/diagnose/call_picture.h"

namespace ringside {
namespace {

struct Lateness {
    std::vector<std::pair<float, bool>> late; // milliseconds, and whether in the first half of the record
    double waited = 0;
    double inCalls = 0;
    std::size_t calls = 0;

    // Without the small ones, which are noise. One long pause, such as a checkpoint, sets no standard.
    [[nodiscard]] Values repeated(std::optional<bool> earlyOn = {}) const
    {
        constexpr std::ptrdiff_t fewestTimes = 6;
        auto sorted = late;
        std::ranges::sort(sorted, std::greater());
        Values times;
        for (const auto& [time, early] : sorted)
            if (std::ssize(sorted) >= fewestTimes && 2 * time >= sorted[fewestTimes - 1].first &&
                earlyOn.value_or(early) == early)
                times.push_back(time);
        return times;
    }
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
            if (usual - time > margin)
                own.late.emplace_back(usual - time, earlyOn);
            else if (time - shortest > margin)
                own.waited += time - shortest;
        }
    }

    // Late again and again, all through the record, and by enough to matter.
    [[nodiscard]] std::vector<int> stragglers(double spanMs) const
    {
        Values waits;
        for (const auto& [who, own] : byWho)
            waits.push_back(own.waited);
        const double usualWait = medianOf(waits);
        std::vector<int> found;
        for (const auto& [who, own] : byWho) {
            const Values times = own.repeated();
            const std::size_t earlyOn = own.repeated(true).size();
            const double loss = medianOf(times) * static_cast<double>(times.size());
            if (loss > std::max({2 * own.waited, own.inCalls / 10, spanMs / 50}) && 2 * own.waited < usualWait &&
                earlyOn * 5 >= times.size() && earlyOn * 5 <= 4 * times.size())
                found.push_back(who);
        }
        return found;
    }

    std::map<int, Lateness> byWho;
};

void reportStragglers(const Lateness& first, const std::vector<int>& ranks, const Strings& hosts,
                      const std::string& source, bool exact, Observations& all)
{
    const Values times = first.repeated();
    Finding& finding =
        observe(all, "straggler",
                phrase("%1%2 came last again and again: %3 times in %4 collectives, by about %5 ms each time.",
                       describeRanks(ranks), onHosts(hosts), times.size(), first.calls,
                       formatFixed(medianOf(times), exact ? 1 : 0)),
                exact ? Confidence::High : Confidence::Medium)
            .finding;
    std::tie(finding.ranks, finding.hosts) = std::pair(ranks, hosts);
    finding.evidence = {
        {source, 0,
         compose("rank %1 kept its peers waiting for %2 ms, and waited for them for %3 ms", ranks.front(),
                 formatFixed(std::accumulate(times.begin(), times.end(), 0.0), 0), formatFixed(first.waited, 0))}};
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
