// PyTorch's Flight Recorder dumps, as a pickle or as JSON.

#include "core/base/files.h"
#include "core/ingest/plain_data.h"
#include "core/ingest/reader.h"

namespace ringside {
namespace {

using PlainValue = PlainData::Value;

bool isPickle(std::string_view start)
{
    return start.size() > 2 && start[0] == '\x80' && start[1] >= 2 && start[1] <= 5;
}

// The dump does not hold its rank.
int rankInName(std::string_view name)
{
    for (const std::string_view suffix : {".gz", ".xz", ".zst", ".bz2", ".json", ".pkl", ".pickle", ".dump", ".bin"})
        name.remove_suffix(name.ends_with(suffix) ? suffix.size() : 0);
    const std::int64_t rank = parseInteger(name.substr(name.find_last_not_of("0123456789") + 1)).value_or(-1);
    return rank < maxRanks ? static_cast<int>(rank) : -1;
}

std::int32_t narrowed(std::int64_t number)
{
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(number, 0, INT32_MAX - 1));
}

class DumpReading {
public:
    DumpReading(Traces& traces, int rank, std::size_t bytes) : m_traces(traces), m_rank(rank), m_stepsLeft(16 * bytes)
    {
    }

    Result<RankTrace> read(const PlainValue& dump)
    {
        constexpr std::size_t mostEntries = 1000000;
        const PlainValue entries = dump["entries"];
        if (entries.size() > mostEntries)
            return fail("it has more than %1 entries", mostEntries);
        readGroups(dump["pg_config"]);
        m_trace.calls.reserve(entries.size());
        for (std::size_t i = 0; i < entries.size() && m_stepsLeft > 0; ++i)
            readEntry(entries.item(i));
        if (m_stepsLeft == 0)
            return fail("its values are shared far more often than in a real dump");
        readCounts(dump["pg_status"]);
        settleStates();
        keepStacks(entries);
        m_trace.fromTheStart = entries.item(0)["record_id"].integer(-1) == 0;
        return std::move(m_trace);
    }

private:
    enum Field : std::uint8_t {
        GroupId,
        Group,
        Sequence,
        OldSequence,
        Transfers,
        Name,
        Created,
        Inputs,
        InputTypes,
        Outputs,
        OutputTypes,
        State,
        Completed,
        Retired,
        Duration,
        Timeout,
        Other
    };
    struct Named {
        std::uint16_t operation = 0;
        CallRole role = CallRole::Collective;
        int peer = -1;
        bool countsOutput = false;
        bool onCpu = false;
    };

    void spend(std::size_t steps) { m_stepsLeft -= std::min(m_stepsLeft, steps); }

    void readGroups(const PlainValue& config)
    {
        for (std::size_t i = 0; i < config.size() && m_stepsLeft > 0; i += 2) {
            const PlainValue group = config.item(i + 1);
            const std::string_view name = config.item(i).text().substr(0, 64);
            spend(group["ranks"].text().size());
            const std::uint32_t index = m_traces.groupIndex(name, group["desc"].text(), group["ranks"].text());
            m_groups[std::string(name)] = index;
            m_trace.worldSize = std::max(m_trace.worldSize, m_traces.groups[index].members.size());
        }
    }

    std::uint32_t groupOf(std::int64_t id, const PlainValue& names)
    {
        if (const auto known = m_groupsById.find(id); known != m_groupsById.end())
            return known->second;
        const std::string name =
            names.size() == 0 ? std::to_string(id) : std::string(names.item(0).text().substr(0, 64));
        const auto listed = m_groups.find(name);
        return m_groupsById[id] =
                   listed != m_groups.end() ? listed->second : m_traces.groupIndex(name, names.item(1).text(), "");
    }

    // "nccl:all_reduce", "nccl:send 0->3", "nccl:recv 3<-0"
    const Named& named(std::string_view text)
    {
        const auto [known, added] = m_names.try_emplace(text.substr(0, 100));
        if (!added)
            return known->second;
        Scanner scanner(known->first);
        scanner.seek(":");
        const std::string_view word = scanner.word();
        const std::optional<Collective> collective = collectiveOfTorch(word);
        return known->second = {m_traces.nameIndex(word),
                                word == "send"             ? CallRole::Send
                                : word.starts_with("recv") ? CallRole::Receive
                                : word == "coalesced"      ? CallRole::ClosesBatch
                                                           : CallRole::Collective,
                                scanner.numberAfter(word == "send" ? "->" : "<-"),
                                collective == Collective::ReduceScatter || collective == Collective::Scatter ||
                                    word.starts_with("recv"),
                                text.starts_with("gloo")};
    }

    std::int64_t elementsOf(const PlainValue& tensors)
    {
        double total = 0;
        for (std::size_t i = 0; i < tensors.size() && m_stepsLeft > 0; ++i) {
            const PlainValue shape = tensors.item(i);
            double elements = 1;
            for (std::size_t axis = 0; axis < shape.size(); ++axis)
                elements = std::clamp(elements * static_cast<double>(shape.item(axis).integer()), 0.0, 1e15);
            total += elements;
            spend(shape.size() + 1);
        }
        return static_cast<std::int64_t>(std::min(total, 1e15));
    }

    // Entries list their keys in one order, and a pickle shares them.
    Field fieldOf(const PlainValue& key, std::size_t place)
    {
        static constexpr std::array<std::string_view, Other> keys{"pg_id",
                                                                  "process_group",
                                                                  "collective_seq_id",
                                                                  "seq_id",
                                                                  "p2p_seq_id",
                                                                  "profiling_name",
                                                                  "time_created_ns",
                                                                  "input_sizes",
                                                                  "input_dtypes",
                                                                  "output_sizes",
                                                                  "output_dtypes",
                                                                  "state",
                                                                  "time_discovered_completed_ns",
                                                                  "retired",
                                                                  "duration_ms",
                                                                  "timeout_ms"};
        auto& [id, field] = m_fields[place];
        if (std::exchange(id, key.id() + 1) != key.id() + 1)
            field = static_cast<Field>(std::ranges::find(keys, key.text()) - keys.begin());
        return field;
    }

    void readEntry(const PlainValue& entry)
    {
        std::array<std::size_t, Other + 1> places{};
        places.fill(SIZE_MAX);
        for (std::size_t i = 0; i < std::min(entry.size(), 2 * m_fields.size()); i += 2)
            places[fieldOf(entry.item(i), i / 2)] = i + 1;
        const auto at = [&](Field field) { return entry.item(places[field]); };
        const Named& name = named(at(Name).text());
        const bool output = name.countsOutput && at(Outputs).size() != 0;
        const std::string_view type = at(output ? OutputTypes : InputTypes).item(0).text();
        if (std::exchange(m_lastType, type) != type)
            m_lastTypeIndex = m_traces.nameIndex(type);
        const bool retired = at(Retired).integer() != 0;
        const std::int64_t created = at(Created).integer();
        // A time past the year 2116 is damage, and would make all other dumps look old.
        TracedCall call{created > 0 && created < INT64_MAX / 2 ? created : 0,
                        elementsOf(at(output ? Outputs : Inputs)),
                        m_rank,
                        narrowed(at(Sequence).integer(at(OldSequence).integer())),
                        narrowed(at(Transfers).integer()),
                        name.peer,
                        -1,
                        groupOf(at(GroupId).integer(), at(Group)),
                        name.operation,
                        m_lastTypeIndex,
                        at(State).text() == "completed" || (name.onCpu && retired) ? CallState::Finished
                        : at(State).text() == "started"                            ? CallState::Started
                                                                                   : CallState::Queued,
                        name.role};
        const std::optional<double> duration = at(Duration).real();
        if (duration >= 0 && duration < 1e12)
            call.milliseconds = static_cast<float>(duration.value_or(0));
        else if (retired && at(Completed).integer() > call.createdNs)
            call.milliseconds = static_cast<float>(at(Completed).integer() - call.createdNs) / 1e6F;
        m_trace.timed = m_trace.timed || duration || call.state == CallState::Started;
        m_trace.timeoutMs = std::max<std::int64_t>(m_trace.timeoutMs, narrowed(at(Timeout).integer()));
        m_traces.groups[call.group].hasTransfers |= call.isTransfer() || call.transfers > 0;
        if (std::int32_t& last = m_lastSequences[call.group]; std::exchange(last, call.sequence) > call.sequence)
            forgetGroup(call.group);
        m_trace.calls.push_back(call);
    }

    // A group that is destroyed and made again has its old name, and counts from the start.
    void forgetGroup(std::uint32_t group)
    {
        spend(m_trace.calls.size());
        for (TracedCall& call : m_trace.calls)
            if (call.group == group)
                std::tie(call.role, call.state, call.sequence, call.milliseconds) =
                    std::tuple(CallRole::ClosesBatch, CallState::Finished, 0, -1.0F);
    }

    // Only an entry links a process's own number of a group to its name. Without one, both count up as groups are made.
    void linkGroupsByOrder(const std::map<std::int64_t, RankTrace::Counts>& counts)
    {
        std::map<std::int64_t, std::uint32_t> byName;
        for (const auto& [name, index] : m_groups)
            if (const auto number = parseInteger(name); number && (*number != 0 || counts.contains(0)))
                byName[*number] = index;
        if (byName.size() != counts.size())
            return;
        std::map<std::int64_t, std::uint32_t> linked;
        auto group = byName.begin();
        for (const auto& [id, own] : counts)
            linked[id] = (group++)->second;
        if (std::ranges::includes(linked, m_groupsById))
            m_groupsById = linked;
    }

    void readCounts(const PlainValue& status)
    {
        std::map<std::int64_t, RankTrace::Counts> counts;
        for (std::size_t i = 0; i < status.size(); i += 2) {
            const PlainValue group = status.item(i + 1);
            counts[status.item(i).integer(-1)] = {group["last_enqueued_collective"].integer(-1),
                                                  group["last_completed_collective"].integer(-1)};
            m_trace.timed = m_trace.timed || group["last_started_collective"].integer(-1) > 0;
        }
        linkGroupsByOrder(counts);
        for (const auto& [id, own] : counts)
            if (const auto group = m_groupsById.find(id); group != m_groupsById.end())
                m_trace.counts[group->second] = own;
    }

    // A batch's members stay "scheduled" for ever, so what came later has to tell.
    void settleStates()
    {
        std::map<std::uint32_t, std::int32_t> finishedCollectives;
        const TracedCall* closing = nullptr;
        // Transfers finish in any order, so the counts decide only where their own states say nothing.
        const bool ownStates = std::ranges::any_of(m_trace.calls, [](const TracedCall& call) {
            return call.role != CallRole::Collective && call.state == CallState::Finished;
        });
        for (auto call = m_trace.calls.rbegin(); call != m_trace.calls.rend(); ++call) {
            std::int32_t& finished = finishedCollectives[call->group];
            const auto counts = m_trace.counts.find(call->group);
            const std::int64_t counted = counts != m_trace.counts.end() ? counts->second.finished : -1;
            const bool member = closing != nullptr && std::tie(closing->group, closing->sequence, closing->transfers) ==
                                                          std::tie(call->group, call->sequence, call->transfers);
            if (member && call->role != CallRole::ClosesBatch) {
                call->state = std::max(call->state, closing->state);
                call->role =
                    call->isTransfer() || closing->role == CallRole::Collective ? call->role : CallRole::Collective;
            } else if (call->isTransfer()
                           ? !ownStates && (finished > call->sequence ||
                                            (counted >= call->transfers && counted != call->sequence))
                           : call->role == CallRole::Collective &&
                                 (finished >= call->sequence ||
                                  (counted >= call->sequence && !m_traces.groups[call->group].hasTransfers))) {
                call->state = CallState::Finished;
            }
            closing = call->role == CallRole::ClosesBatch ? &*call : member ? closing : nullptr;
            if (call->role == CallRole::Collective && call->state == CallState::Finished)
                finished = std::max(finished, call->sequence);
        }
    }

    void keepStacks(const PlainValue& entries)
    {
        constexpr std::size_t mostFrames = 24;
        for (std::size_t i = 0; i < m_trace.calls.size(); ++i) {
            if (i + 1 != m_trace.calls.size() &&
                (m_trace.calls[i].state == CallState::Finished || !m_trace.stacks.empty()))
                continue;
            const PlainValue frames = entries.item(i)["frames"];
            Strings& stack = m_trace.stacks[i];
            for (std::size_t depth = 0; depth < std::min(frames.size(), mostFrames); ++depth)
                stack.push_back(compose("%1 (%2:%3)", excerpt(frames.item(depth)["name"].text()),
                                        excerpt(frames.item(depth)["filename"].text(), 200),
                                        frames.item(depth)["line"].integer()));
        }
    }

    Traces& m_traces;
    int m_rank;
    std::size_t m_stepsLeft;
    RankTrace m_trace;
    std::map<std::string, std::uint32_t> m_groups;
    std::map<std::int64_t, std::uint32_t> m_groupsById;
    std::map<std::uint32_t, std::int32_t> m_lastSequences;
    std::unordered_map<std::string_view, Named> m_names;
    std::array<std::pair<std::uint32_t, Field>, 40> m_fields{};
    std::string_view m_lastType;
    std::uint16_t m_lastTypeIndex = 0;
};

Result<RankTrace> readTrace(const InputText& text, Traces& traces, int rank)
{
    thread_local PlainData data; // thousands of dumps use the same memory
    const std::string bytes = RS_TRY(wholeText(text, 256 * mebibyte));
    const PlainValue dump = RS_TRY(isPickle(bytes) ? data.readPickle(bytes) : data.readJson(bytes));
    if (dump["entries"].kind() != PlainData::Kind::List && dump["pg_config"].kind() != PlainData::Kind::Map)
        return fail("it is no Flight Recorder dump");
    if (rank < 0)
        return fail("a dump's rank is the number that ends its name, and this name has none");
    return DumpReading(traces, rank, bytes.size()).read(dump);
}

Status readDump(const InputText& text, LogParser& parser)
{
    Traces& traces = parser.traces();
    const int rank = rankInName(text.name);
    Result<RankTrace> trace = readTrace(text, traces, rank);
    if (!trace) {
        traces.unreadable.insert(rank);
        return trace.error();
    }
    trace->source = text.name;
    const auto latest = [](const RankTrace& one) { return one.calls.empty() ? 0 : one.calls.back().createdNs; };
    RankTrace& kept = traces.ranks[rank];
    if (latest(*trace) >= latest(kept))
        std::swap(kept, *trace);
    if (!trace->source.empty())
        traces.replaced.emplace_back(trace->source, rank);
    return success;
}

} // namespace

Reader makeFlightRecorderReader()
{
    const auto claims = [](std::string_view start) {
        if (isPickle(start))
            return contains(start, "pg_config") || contains(start, "profiling_name") ||
                   contains(start.substr(0, 64), "entries");
        return trim(start).starts_with('{') &&
               (contains(start, "\"pg_config\"") || contains(start, "\"profiling_name\""));
    };
    return {claims, readDump, true};
}

} // namespace ringside
