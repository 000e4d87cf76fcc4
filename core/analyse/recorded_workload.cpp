#include "core/analyse/workload.h"
#include "core/diagnose/call_index.h"
#include "core/ingest/call_log.h"
#include "core/ingest/log_files.h"

namespace ringside {
namespace {

constexpr std::size_t mostCallsOfARank = 20000;

class WorkloadBuilder {
public:
    explicit WorkloadBuilder(const Traces& traces) : m_traces(traces), m_index(traces) {}

    Result<Workload> build()
    {
        for (const auto& [rank, trace] : m_index.usable) {
            if (trace->calls.size() > mostCallsOfARank)
                return fail("rank %1 made %2 calls, and a replay takes %3; record fewer steps", rank,
                            trace->calls.size(), mostCallsOfARank);
            for (const TracedCall& call : trace->calls)
                enqueue(call, *trace);
        }
        merge();
        if (m_workload.calls.empty())
            return fail("it holds no call between two ranks or more");
        for (const Workload::Group& group : m_workload.groups)
            m_workload.ranks = std::max(m_workload.ranks, std::ranges::max(group.ranks) + 1);
        addNotes();
        return std::move(m_workload);
    }

private:
    struct Step {
        const TracedCall* call = nullptr; // a transfer's is its send
        int ranks = 0;                    // that have it in their queues
        int reached = 0;
        bool done = false;
        double elements = 0;
        std::optional<double> recordedUs;
    };

    // The n-th send between two ranks meets the n-th receive, where both dumps start at the beginning.
    void enqueue(const TracedCall& call, const RankTrace& trace)
    {
        const int peer = call.isTransfer() ? m_traces.peerOf(call) : -1;
        const RankTrace* other = m_index.traceOf(peer);
        const bool sends = call.role == CallRole::Send;
        if (call.role == CallRole::ClosesBatch || peer == call.rank || m_traces.groups[call.group].members.size() < 2 ||
            (call.role == CallRole::Receive && other != nullptr && !(trace.fromTheStart && other->fromTheStart)))
            return;
        if (!m_traces.collectiveOf(call) || (call.isTransfer() && peer < 0)) {
            ++m_unknown[m_traces.names[call.operation]];
            return;
        }
        // The members of a coalesced collective share its number.
        const std::tuple own(call.group, call.isTransfer() ? -1 : call.sequence,
                             !call.isTransfer() ? -1
                             : sends            ? call.rank
                                                : peer,
                             sends               ? peer
                             : call.isTransfer() ? call.rank
                                                 : -1);
        const auto [known, added] = m_places.try_emplace({own, m_repeats[{call.rank, own}]++}, m_steps.size());
        Step& step = added ? m_steps.emplace_back(Step{&call}) : m_steps[known->second];
        if (!call.isTransfer() && m_index.differ(*step.call, call))
            step.call = takeUsualCall(call);
        step.call = sends ? &call : step.call;
        step.elements += static_cast<double>(call.elements);
        ++step.ranks;
        // The shortest is that of the last to come, which waited for nobody.
        if (trace.timed && call.milliseconds >= 0)
            step.recordedUs = std::min(step.recordedUs.value_or(1e18), call.milliseconds * 1e3);
        m_queues[call.rank].push_back(known->second);
    }

    const TracedCall* takeUsualCall(const TracedCall& call)
    {
        const auto& meetings = m_index.meetings[call.group];
        m_unequal.emplace(call.group, call.sequence);
        if (!meetings.contains(call.sequence))
            return &call;
        const CallIndex::Meeting& meeting = meetings.at(call.sequence);
        return m_index.differ(*meeting.front(), *meeting.back()) ? meeting[meeting.size() / 2] : meeting.front();
    }

    // A step goes next when it is the next of all its ranks. Where none is, the earliest does.
    void merge()
    {
        std::multimap<std::size_t, int> waiting; // ranks, by the step that they have reached
        std::deque<std::size_t> ready;
        const auto advance = [&](int rank) {
            std::deque<std::size_t>& queue = m_queues[rank];
            while (!queue.empty() && m_steps[queue.front()].done)
                queue.pop_front();
            if (queue.empty())
                return;
            waiting.emplace(queue.front(), rank);
            if (Step& step = m_steps[queue.front()]; ++step.reached == step.ranks)
                ready.push_back(queue.front());
        };
        for (const auto& [rank, queue] : m_queues)
            advance(rank);
        while (!waiting.empty()) {
            if (ready.empty())
                ready.push_back(std::ranges::min_element(waiting, std::less(), [&](const auto& entry) {
                                    return m_steps[entry.first].call->createdNs;
                                })->first);
            const std::size_t next = ready.front();
            ready.pop_front();
            add(m_steps[next]);
            m_steps[next].done = true;
            while (const auto entry = waiting.extract(next))
                advance(entry.mapped());
        }
    }

    void add(const Step& step)
    {
        const TracedCall& call = *step.call;
        const TracedGroup& group = m_traces.groups[call.group];
        const auto [place, added] = m_groupPlaces.try_emplace(call.group, m_workload.groups.size());
        if (added)
            m_workload.groups.push_back(
                {group.label(),
                 group.description == "default_pg"
                     ? "default"
                     : compose("%1 of %2",
                               group.description.empty() || group.description == "undefined" ? "group"
                                                                                             : group.description,
                               group.members.size()),
                 group.members});
        ReplayCall replayed{place->second, m_traces.collectiveOf(call).value_or(Collective::AllReduce),
                            m_traces.typeOf(call).value_or(DataType::Uint8), static_cast<std::uint64_t>(call.elements)};
        if (!m_traces.typeOf(call) && call.elements != 0)
            addOnce(m_unknownTypes, m_traces.names[call.type]);
        const int own = static_cast<int>(std::ranges::find(group.members, call.rank) - group.members.begin()) %
                        static_cast<int>(group.members.size());
        if (call.isTransfer())
            std::tie(replayed.root, replayed.peer) =
                call.role == CallRole::Send ? std::pair(own, call.peer) : std::pair(call.peer, own);
        else if (hasRoot(replayed.collective))
            replayed.root = call.peer >= 0 && call.peer < std::ssize(group.members) ? call.peer : 0;
        else if (replayed.collective == Collective::AllToAll)
            replayed.count = static_cast<std::uint64_t>(step.elements / step.ranks) / group.members.size();
        m_assumes =
            m_assumes || replayed.collective == Collective::AllToAll || (hasRoot(replayed.collective) && call.peer < 0);
        m_workload.calls.push_back(replayed);
        m_workload.recordedUs.push_back(step.recordedUs);
    }

    void addNotes()
    {
        std::vector<Phrase>& notes = m_workload.notes;
        for (const auto& [name, count] : m_unknown)
            notes.push_back(phrase("%1 calls of '%2' cannot be replayed, and were left out.", count, name));
        if (!m_unknownTypes.empty())
            notes.push_back(phrase("Elements of %1 are replayed as single bytes.", join(m_unknownTypes, ", ")));
        if (!m_unequal.empty())
            notes.push_back(
                phrase("In %1 collectives the ranks' calls differ, so one of them stands for all.", m_unequal.size()));
        if (m_assumes)
            notes.push_back(
                phrase("All-to-alls are replayed evenly, and a root that is not recorded is the group's first rank."));
        if (std::ranges::all_of(m_index.usable, [](const auto& entry) {
                return !entry.second->fromTheStart &&
                       std::ranges::none_of(entry.second->calls, [](const TracedCall& call) {
                           return call.state == CallState::Finished && !call.isTransfer();
                       });
            }))
            notes.push_back(
                phrase("The dumps hold only the calls that were under way, so this is a small part of a step."));
    }

    using Key = std::tuple<std::uint32_t, int, int, int>; // a group, and a sequence or a sender and a receiver
    const Traces& m_traces;
    const CallIndex m_index;
    std::vector<Step> m_steps;
    std::map<std::pair<Key, int>, std::size_t> m_places;
    std::map<std::pair<int, Key>, int> m_repeats;
    std::map<int, std::deque<std::size_t>> m_queues;
    std::map<std::uint32_t, std::size_t> m_groupPlaces;
    std::map<std::string, int> m_unknown;
    Strings m_unknownTypes;
    std::set<std::pair<std::uint32_t, int>> m_unequal;
    bool m_assumes = false;
    Workload m_workload;
};

} // namespace

Result<Workload> workloadOf(const Traces& traces)
{
    return WorkloadBuilder(traces).build();
}

Result<Workload> readWorkload(const std::string& path)
{
    std::shared_ptr<Traces> dumped;
    CallLog logged;
    LogParser parser({[](std::string_view, const LinePlace&, const Speaker&, bool, std::uint64_t) {},
                      [&](const JobFacts& job, const std::vector<Row>&) {
                          dumped = job.traces && !job.traces->ranks.empty() ? job.traces : dumped;
                      },
                      [](const OwnLine&) {}});
    parser.watchLines([&](const LogLine& line) { logged.read(line); });
    const LogsRead read =
        RS_TRY(readLogs({path}, parser, [](const std::string&, std::string_view, bool) { return Status(success); }));
    parser.finish();
    const Result<Traces> lines = dumped ? Traces() : logged.finish();
    if (lines && !dumped && lines->groups.empty())
        return fail("%1 holds no Flight Recorder dump and no COLL line; record the job with NCCL_DEBUG=INFO and "
                    "NCCL_DEBUG_SUBSYS=INIT,COLL",
                    path);
    Result<Workload> workload = !lines ? lines.error() : workloadOf(dumped ? *dumped : *lines);
    if (!workload)
        return at(path, workload.error());
    for (const auto& [file, why] : read.damaged)
        workload->notes.push_back(phrase("%1 could not be read to its end: %2.", file, why));
    return workload;
}

} // namespace ringside
