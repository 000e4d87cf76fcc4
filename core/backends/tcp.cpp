#include "core/backends/backend.h"

namespace ringside {
namespace {

Status checkTcpSweep(const Sweep& sweep)
{
    for (const Collective collective : sweep.collectives)
        if (!has(std::array{Collective::AllReduce, Collective::AllToAll, Collective::SendRecv}, collective))
            return fail("the TCP back end runs all_reduce, alltoall and sendrecv; %1 needs NCCL and a GPU",
                        nameOf(collective));
    if (sweep.graphLaunches > 0 || sweep.registration != Registration::None)
        return fail("CUDA graphs (-G) and buffer registration (-R) need NCCL and a GPU");
    return success;
}

Phrase lackOfTcp(std::variant<DataType, Reduction> what, const Ready&)
{
    const auto* reduction = std::get_if<Reduction>(&what);
    return reduction != nullptr && *reduction >= Reduction::Avg
               ? phrase("The TCP back end has sum, prod, max and min; %1 needs NCCL.", nameOf(*reduction))
               : Phrase();
}

std::vector<int> placeOnHost(const Profile& profile, const HostSpec& host, const HostFacts&, bool onlyHost)
{
    constexpr int mostSlots = 16; // a hostfile's slots often count CPU cores
    const int slots = host.slotCount != 0 ? std::min(host.slotCount, mostSlots) : onlyHost ? 2 : 1;
    return std::vector<int>(static_cast<std::size_t>(profile.ranks.perHost != 0 ? profile.ranks.perHost : slots));
}

std::uint64_t roomOnHost(const HostFacts& facts, const Ready&, std::uint64_t sharing, const Sweep&)
{
    return facts.availableMemoryBytes == 0 ? UINT64_MAX : facts.availableMemoryBytes / 4 / sharing;
}

} // namespace

Backend describeTcp()
{
    return {.kind = BackendKind::Tcp,
            .endpointPerRank = true,
            .band = BandModel::Sockets,
            .largestBytes = 16 * mebibyte,
            .checkSweep = checkTcpSweep,
            .lacks = lackOfTcp,
            .place = placeOnHost,
            .room = roomOnHost};
}

} // namespace ringside
