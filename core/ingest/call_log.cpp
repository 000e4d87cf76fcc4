#include "core/ingest/call_log.h"

#include "core/ingest/scan.h"

namespace ringside {
namespace {

constexpr std::size_t mostLoggedCalls = 10000000;

std::string wordAfter(std::string_view message, std::string_view label)
{
    Scanner scanner(message);
    return scanner.seek(label) ? std::string(scanner.word().substr(0, 40)) : "";
}

} // namespace

void CallLog::read(const LogLine& line)
{
    const bool call = contains(line.message.substr(0, 40), ": opCount ");
    if ((!call && !contains(line.message, "Init COMPLETE")) || m_processes.size() >= maxRanks)
        return;
    const auto [known, added] =
        m_indexes.try_emplace({std::string(line.host), line.pid, line.device}, m_processes.size());
    if (added)
        m_processes.emplace_back();
    call ? readCall(trim(line.message), known->second) : readInit(line.message, known->second);
}

void CallLog::readInit(std::string_view message, std::size_t process)
{
    Process& own = m_processes[process];
    const int rank = Scanner(message).numberAfter(" rank ");
    const int size = Scanner(message).numberAfter(" nranks ");
    if (!isRank(rank) || !isRank(size) || rank >= size)
        return;
    // One that was split off has no id of its own.
    std::string id = wordAfter(message, "commId ");
    if (const std::string parent = wordAfter(message, "parent "); id.empty())
        id = parent.empty()
                 ? compose("%1#%2", size, own.communicators.size())
                 : compose("%1/%2%3/%4", excerpt(own.communicators[parent], 400), wordAfter(message, "splitCount "),
                           wordAfter(message, "childCount "), wordAfter(message, "color "));
    own.communicators[wordAfter(message, "comm ")] = id;
    m_communicators[id].size = size;
    m_communicators[id].members[rank] = process;
    if (size > own.ofRanks)
        std::tie(own.rank, own.ofRanks) = std::pair(rank, size);
}

void CallLog::readCall(std::string_view message, std::size_t process)
{
    Process& own = m_processes[process];
    const int size = Scanner(message).numberAfter("[nranks=");
    const int type = Scanner(message).numberAfter(" datatype ");
    if (!isRank(size) || size == 0 || type < 0 || ++m_calls > mostLoggedCalls)
        return;
    const std::string& id =
        own.communicators.try_emplace(wordAfter(message, " comm "), compose("%1#%2", size, own.communicators.size()))
            .first->second;
    m_communicators[id].size = size;
    const std::string name = lower(message.substr(0, message.find(':')));
    const CallRole role = name == "send" ? CallRole::Send : name == "recv" ? CallRole::Receive : CallRole::Collective;
    const std::int64_t count =
        std::clamp<std::int64_t>(parseInteger(wordAfter(message, " count ")).value_or(0), 0, 1LL << 40);
    own.counts[id] += role == CallRole::Collective ? 1 : 0;
    own.calls.push_back(
        {static_cast<std::int64_t>(own.calls.size()), count * (name == "alltoall" ? size : 1), 0, own.counts[id], 0,
         Scanner(message).numberAfter(" root "), -1, m_groups.try_emplace(id, m_groups.size()).first->second,
         m_traces.nameIndex(name),
         m_traces.nameIndex(type < std::ssize(allOf<DataType>()) ? nameOf(static_cast<DataType>(type)) : ""),
         CallState::Finished, role});
    joinAllToAll(own, static_cast<std::size_t>(size));
    own.counts[id] = own.calls.back().sequence;
}

// A send to every member and a receive from each, itself included, is how PyTorch makes an all-to-all.
void CallLog::joinAllToAll(Process& process, std::size_t ranks)
{
    std::vector<TracedCall>& calls = process.calls;
    TracedCall whole = calls.back();
    if (calls.size() < 2 * ranks || !whole.isTransfer())
        return;
    std::set<std::pair<CallRole, int>> seen;
    whole.elements = 0;
    for (const TracedCall& call : std::span(calls).last(2 * ranks)) {
        if (!call.isTransfer() || call.group != whole.group || !seen.emplace(call.role, call.peer).second)
            return;
        whole.elements += call.role == CallRole::Send ? call.elements : 0;
    }
    std::tie(whole.role, whole.operation, whole.sequence) =
        std::tuple(CallRole::Collective, m_traces.nameIndex("alltoall"), whole.sequence + 1);
    calls.resize(calls.size() - 2 * ranks);
    calls.push_back(whole);
}

Result<Traces> CallLog::finish()
{
    if (m_calls > mostLoggedCalls)
        return fail("the log has more than %1 calls", mostLoggedCalls);
    int order = 0;
    for (const auto& [key, index] : m_indexes) { // without Init lines, by host and process
        Process& process = m_processes[index];
        process.rank = process.rank >= 0 ? process.rank : order;
        ++order;
    }
    m_traces.groups.resize(m_groups.size());
    for (const auto& [id, index] : m_groups) {
        const Communicator& communicator = m_communicators[id];
        TracedGroup& group = m_traces.groups[index] = {std::to_string(index),
                                                       communicator.size == order ? "default_pg" : "communicator"};
        for (const auto& [place, process] : communicator.members)
            group.members.push_back(m_processes[process].rank);
        if (std::ssize(group.members) != communicator.size && communicator.size != order)
            return fail("the log does not say who is in a communicator of %1 ranks; keep the output of every rank, "
                        "with NCCL_DEBUG_SUBSYS=INIT,COLL",
                        communicator.size);
        if (std::ssize(group.members) != communicator.size)
            group.members.clear();
    }
    for (Process& process : m_processes) {
        for (TracedCall& call : process.calls)
            call.rank = process.rank;
        m_traces.ranks[process.rank] = {"", std::move(process.calls), {}, {}, true};
    }
    m_traces.completeGroups();
    return std::move(m_traces);
}

} // namespace ringside
