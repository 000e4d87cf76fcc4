#include "core/ingest/traces.h"

#include "core/ingest/scan.h"

namespace ringside {

std::string TracedGroup::label() const
{
    if (description == "default_pg")
        return "default";
    const std::string number = name.substr(0, 8); // it may be a long hash
    return description.empty() || description == "undefined" ? number
           : number.empty()                                  ? description
                                                             : compose("%1 (%2)", description, number);
}

std::uint16_t Traces::nameIndex(std::string_view name)
{
    constexpr std::size_t mostNames = 512;
    name = name.substr(0, 60);
    const auto index = static_cast<std::size_t>(std::ranges::find(names, name) - names.begin());
    if (index == mostNames)
        return 0;
    if (index == names.size())
        names.emplace_back(name);
    return static_cast<std::uint16_t>(index);
}

std::uint32_t Traces::groupIndex(std::string_view name, std::string_view description, std::string_view members)
{
    const auto [known, added] =
        m_groupIndexes.try_emplace(std::string(name).append(" ").append(members), groups.size());
    if (!added)
        return known->second;
    TracedGroup& group = groups.emplace_back(TracedGroup{excerpt(name, 64), excerpt(description, 64)});
    Scanner scanner(members);
    std::set<int> seen;
    while (scanner.take("[") || scanner.take(","))
        if (const int rank = scanner.number().value_or(-1); isRank(rank) && seen.insert(rank).second)
            group.members.push_back(rank);
    return known->second;
}

void Traces::completeGroups()
{
    std::map<std::uint32_t, std::set<int>> users;
    for (const auto& [rank, trace] : ranks)
        for (const TracedCall& call : trace.calls)
            if (groups[call.group].members.empty())
                users[call.group].insert(rank);
    for (auto& [group, members] : users) {
        for (int rank = 0; groups[group].description == "default_pg" && rank <= ranks.rbegin()->first; ++rank)
            members.insert(rank);
        groups[group].members.assign(members.begin(), members.end());
    }
}

std::optional<Collective> collectiveOfTorch(std::string_view name)
{
    using enum Collective;
    const std::string letters = replaceAll(lower(name), "_", "");
    // The longer names come first, as they hold the shorter.
    for (const auto& [part, collective] : {std::pair("allreduce", AllReduce),
                                           {"barrier", AllReduce},
                                           {"allgather", AllGather},
                                           {"reducescatter", ReduceScatter},
                                           {"alltoall", AllToAll},
                                           {"broadcast", Broadcast},
                                           {"reduce", Reduce},
                                           {"gather", Gather},
                                           {"scatter", Scatter},
                                           {"send", SendRecv},
                                           {"recv", SendRecv}})
        if (contains(letters, part))
            return collective;
    return std::nullopt;
}

std::optional<Collective> Traces::collectiveOf(const TracedCall& call) const
{
    return collectiveOfTorch(names[call.operation]);
}

std::optional<DataType> Traces::typeOf(const TracedCall& call) const
{
    using enum DataType;
    static const std::map<std::string, DataType> ofTorch{{"char", Int8},
                                                         {"byte", Uint8},
                                                         {"bool", Uint8},
                                                         {"int", Int32},
                                                         {"long", Int64},
                                                         {"float8_e4m3fn", F8E4M3},
                                                         {"float8_e5m2", F8E5M2},
                                                         {"float8_e4m3fnuz", Uint8},
                                                         {"float8_e5m2fnuz", Uint8},
                                                         {"float8_e8m0fnu", Uint8},
                                                         {"complexfloat", Double}};
    const std::string name = lower(names[call.type]);
    return ofTorch.contains(name) ? ofTorch.at(name) : enumFromName<DataType>(name);
}

int Traces::peerOf(const TracedCall& call) const
{
    const std::vector<int>& members = groups[call.group].members;
    return call.peer >= 0 && call.peer < std::ssize(members) ? members[static_cast<std::size_t>(call.peer)] : -1;
}

Phrase Traces::describeShape(const TracedCall& call) const
{
    return phrase("%1 of %2 %3", names[call.operation], call.elements, names[call.type]);
}

Phrase Traces::describe(const TracedCall& call) const
{
    if (call.isTransfer() && peerOf(call) >= 0)
        return call.role == CallRole::Send ? phrase("a send to rank %1", peerOf(call))
                                           : phrase("a receive from rank %1", peerOf(call));
    return phrase("%1 %2 of the group %3", names[call.operation], call.sequence, groups[call.group].label());
}

} // namespace ringside
