#include "agent/backends/nccl/communicator.h"
#include "agent/host/nccl_settings.h"

#include <cstring>

namespace ringside {
namespace {

constexpr int ncclStillWorking = 7;

ncclDataType_t ncclTypeOf(DataType type)
{
    return static_cast<ncclDataType_t>(type);
}

} // namespace

// Calls return before they are done when the user sets NCCL_COMM_BLOCKING=0.
Status Communicator::settle(ncclResult_t result, const char* action)
{
    while (result == ncclStillWorking && m_comm != nullptr)
        if (const ncclResult_t polled = m_nccl.getAsyncError(m_comm, &result); polled != ncclSuccess)
            result = polled;
    return result == ncclSuccess ? Status(success) : m_nccl.describe(result, action);
}

Status Communicator::connect(const Team& team, int rank)
{
    ncclUniqueId id{};
    const std::string bytes = fromHex(team.endpoints.empty() ? "" : team.endpoints.front()).value_or("");
    if (bytes.size() != sizeof id)
        return fail("the NCCL id has %1 bytes, not %2", bytes.size(), sizeof id);
    std::memcpy(&id, bytes.data(), sizeof id);
    m_position = positionIn(team, rank);
    NcclConfig config;
    return settle(m_nccl.commInitRankConfig != nullptr
                      ? m_nccl.commInitRankConfig(&m_comm, m_position.ranks, id, m_position.rank, &config)
                      : m_nccl.commInitRank(&m_comm, m_position.ranks, id, m_position.rank),
                  "ncclCommInitRank");
}

Status Communicator::registerBuffer(Registration how, char* data, std::uint64_t bytes)
{
    constexpr int symmetricWindow = 1;
    void* handle = nullptr;
    if (how == Registration::None)
        return success;
    if (how == Registration::Local && m_nccl.commRegister != nullptr)
        RS_TRY(settle(m_nccl.commRegister(m_comm, data, bytes, &handle), "ncclCommRegister"));
    else if (how == Registration::Symmetric && m_nccl.windowRegister != nullptr)
        RS_TRY(settle(m_nccl.windowRegister(m_comm, data, bytes, &handle, symmetricWindow), "ncclCommWindowRegister"));
    else
        return fail("NCCL %1 has no %2 buffer registration", ncclVersionText(m_nccl.version), nameOf(how));
    if (handle != nullptr)
        m_registered.emplace_back(how, handle);
    return success;
}

Status Communicator::destroy()
{
    for (const auto& [how, handle] : std::exchange(m_registered, {}))
        RS_TRY(settle((how == Registration::Local ? m_nccl.commDeregister : m_nccl.windowDeregister)(m_comm, handle),
                      "deregistering a buffer"));
    const ncclResult_t result = m_nccl.commDestroy(std::exchange(m_comm, nullptr));
    return result == ncclStillWorking ? Status(success) : settle(result, "ncclCommDestroy");
}

Status Communicator::health() const
{
    ncclResult_t state = ncclSuccess;
    if (const ncclResult_t polled = m_nccl.getAsyncError(m_comm, &state); polled != ncclSuccess)
        state = polled;
    return state == ncclSuccess || state == ncclStillWorking ? Status(success) : m_nccl.describe(state, "an operation");
}

Status Communicator::beginGroup()
{
    return settle(m_nccl.groupStart(), "ncclGroupStart");
}

Status Communicator::endGroup()
{
    return settle(m_nccl.groupEnd(), "ncclGroupEnd");
}

Status Communicator::exchange(const std::vector<Transfer>& transfers, DataType type)
{
    RS_TRY(beginGroup());
    for (const Transfer& transfer : transfers) {
        const std::size_t count = transfer.bytes / bytesPerElement(type);
        if (transfer.sending)
            RS_TRY(settle(m_nccl.send(transfer.data, count, ncclTypeOf(type), transfer.peer, m_comm, m_stream),
                          "ncclSend"));
        else
            RS_TRY(settle(m_nccl.recv(transfer.data, count, ncclTypeOf(type), transfer.peer, m_comm, m_stream),
                          "ncclRecv"));
    }
    return endGroup();
}

Status Communicator::hypercube(const Operation& operation, Buffers pointers)
{
    const std::uint64_t block = operation.blockBytes();
    const auto blockOf = [&](int rank) { return pointers.receive + static_cast<std::uint64_t>(rank) * block; };
    if (blockOf(m_position.rank) != pointers.send && block != 0)
        RS_TRY(m_cuda.check(
            m_cuda.copyOnDevice(deviceAddress(blockOf(m_position.rank)), deviceAddress(pointers.send), block, m_stream),
            "cuMemcpy"));
    for (int width = 1; width < m_position.ranks; width *= 2) {
        const int peer = m_position.rank ^ width;
        const std::uint64_t bytes = block * static_cast<unsigned>(width);
        RS_TRY(exchange({{peer, blockOf(m_position.rank / width * width), bytes, true},
                         {peer, blockOf(peer / width * width), bytes, false}},
                        operation.series.type));
    }
    return success;
}

Result<ncclRedOp_t> Communicator::reductionOf(const Series& series)
{
    constexpr int scalarOnHost = 1;
    if (series.reduction != Reduction::MulSum)
        return static_cast<ncclRedOp_t>(series.reduction);
    if (const auto made = m_mulSums.find(series.type); made != m_mulSums.end())
        return made->second;
    if (m_nccl.createPreMulSum == nullptr)
        return fail("NCCL %1 has no mulsum", ncclVersionText(m_nccl.version));
    Bits scalar = encodeWhole(formatOf(series.type), mulSumScalar(static_cast<Bits>(m_position.rank)));
    ncclRedOp_t& reduction = m_mulSums[series.type];
    RS_TRY(settle(m_nccl.createPreMulSum(&reduction, &scalar, ncclTypeOf(series.type), scalarOnHost, m_comm),
                  "ncclRedOpCreatePreMulSum"));
    return reduction;
}

Status Communicator::enqueue(const Operation& operation, Buffers pointers)
{
    const auto [send, receive] = pointers;
    const std::size_t count = operation.shape.count;
    const ncclDataType_t type = ncclTypeOf(operation.series.type);
    const ncclRedOp_t reduction = RS_TRY(reductionOf(operation.series));
    const int root = operation.series.root;
    const bool native = m_nccl.allToAll != nullptr && m_nccl.gather != nullptr && m_nccl.scatter != nullptr;
    switch (operation.series.collective) {
    case Collective::AllReduce:
        return settle(m_nccl.allReduce(send, receive, count, type, reduction, m_comm, m_stream), "ncclAllReduce");
    case Collective::AllGather:
        return settle(m_nccl.allGather(send, receive, count, type, m_comm, m_stream), "ncclAllGather");
    case Collective::ReduceScatter:
        return settle(m_nccl.reduceScatter(send, receive, count, type, reduction, m_comm, m_stream),
                      "ncclReduceScatter");
    case Collective::Broadcast:
        return settle(m_nccl.broadcast(send, receive, count, type, root, m_comm, m_stream), "ncclBroadcast");
    case Collective::Reduce:
        return settle(m_nccl.reduce(send, receive, count, type, reduction, root, m_comm, m_stream), "ncclReduce");
    case Collective::Hypercube:
        return hypercube(operation, pointers);
    case Collective::AllToAll:
        if (native)
            return settle(m_nccl.allToAll(send, receive, count, type, m_comm, m_stream), "ncclAlltoAll");
        break;
    case Collective::Gather:
        if (native)
            return settle(m_nccl.gather(send, receive, count, type, root, m_comm, m_stream), "ncclGather");
        break;
    case Collective::Scatter:
        if (native)
            return settle(m_nccl.scatter(send, receive, count, type, root, m_comm, m_stream), "ncclScatter");
        break;
    default:
        break;
    }
    return exchange(transfersOf(operation, pointers), operation.series.type);
}

Status Communicator::enqueueBarrier(char* scratch)
{
    if (m_position.ranks == 1)
        return success;
    // NCCL does not fall back from a forced algorithm, and one that suits the test may have no all-reduce on all ranks.
    static const bool allReduceMayBeOff = !ncclSetting("NCCL_ALGO").empty();
    // Here an all-gather has half the steps. More ranks need the all-reduce's tree, and two leave it closer together.
    if (!allReduceMayBeOff && (m_position.ranks == 3 || m_position.ranks == 4))
        return settle(m_nccl.allGather(scratch + m_position.rank, scratch, 1, ncclInt8, m_comm, m_stream),
                      "the barrier");
    if (!allReduceMayBeOff)
        return settle(m_nccl.allReduce(scratch, scratch, 1, ncclFloat32, ncclSum, m_comm, m_stream), "the barrier");
    for (int distance = 1; distance < m_position.ranks; distance *= 2)
        RS_TRY(exchange({{(m_position.rank + distance) % m_position.ranks, scratch, 1, true},
                         {(m_position.rank - distance + m_position.ranks) % m_position.ranks, scratch + 16, 1, false}},
                        DataType::Int8));
    return success;
}

} // namespace ringside
