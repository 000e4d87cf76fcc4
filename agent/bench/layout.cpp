#include "agent/bench/layout.h"

namespace ringside {
namespace {

using enum Collective;

bool collectsBlocks(Collective collective)
{
    return collective == AllGather || collective == Gather || collective == Hypercube;
}

bool dealsBlocks(Collective collective)
{
    return collective == ReduceScatter || collective == Scatter;
}

std::uint64_t blockOffset(const Operation& operation, int rank)
{
    return static_cast<std::uint64_t>(rank) * operation.blockBytes();
}

std::uint64_t bytesBetween(const Operation& operation, int from, int to)
{
    if (operation.series.collective != AllToAllV)
        return operation.blockBytes();
    const int distance = (to - from + operation.ranks) % operation.ranks;
    return allToAllVBytes(blockOffset(operation, operation.ranks), distance, operation.ranks);
}

Pattern patternOf(const Operation& operation, std::uint64_t seed, int rank, std::uint64_t first = 0)
{
    const Series& series = operation.series;
    const Fill fill = reduces(series.collective)
                          ? static_cast<Fill>(static_cast<int>(Fill::Sum) + static_cast<int>(series.reduction))
                          : Fill::Copy;
    return {seed, first, formatOf(series.type), fill, rank, operation.ranks};
}

// What travels from one rank to another differs for every pair, so a block in the wrong place is seen.
Segment transferContent(const Operation& operation, const Transfer& transfer, std::uint64_t seed)
{
    const int from = transfer.sending ? operation.rank : transfer.peer;
    const auto to = static_cast<std::uint64_t>(transfer.sending ? transfer.peer : operation.rank);
    return {transfer.data, transfer.bytes / bytesPerElement(operation.series.type),
            patternOf(operation, seed, from, to << 40U)};
}

std::vector<Segment> transferContents(const Operation& operation, Buffers pointers, std::uint64_t seed, bool sending)
{
    std::vector<Segment> segments;
    for (const Transfer& transfer : transfersOf(operation, pointers))
        if (transfer.sending == sending)
            segments.push_back(transferContent(operation, transfer, seed));
    return segments;
}

Segment zeroes(char* data, std::uint64_t bytes)
{
    return {data, bytes, Pattern{}};
}

} // namespace

NumberFormat formatOf(DataType type)
{
    const int bytes = static_cast<int>(bytesPerElement(type));
    const auto real = [&](int exponentBits) { return NumberFormat{bytes, exponentBits, 8 * bytes - 1 - exponentBits}; };
    switch (type) {
    case DataType::F8E4M3:
        return real(4);
    case DataType::Half:
    case DataType::F8E5M2:
        return real(5);
    case DataType::Float:
    case DataType::Bfloat16:
        return real(8);
    case DataType::Double:
        return real(11);
    default:
        return {bytes, 0, 0};
    }
}

Buffers pointersFor(const Operation& operation, Buffers buffers, std::uint64_t shift)
{
    char* const base = buffers.receive + shift;
    if (!operation.inPlace)
        return {buffers.send + shift, base};
    char* const own = base + blockOffset(operation, operation.rank);
    const Collective collective = operation.series.collective;
    return {collectsBlocks(collective) ? own : base, dealsBlocks(collective) ? own : base};
}

std::vector<Transfer> transfersOf(const Operation& operation, Buffers pointers)
{
    const Collective collective = operation.series.collective;
    const int rank = operation.rank;
    const int ranks = operation.ranks;
    const int root = operation.series.root;
    const std::uint64_t block = operation.blockBytes();
    if (collective == SendRecv && operation.peer >= 0)
        return {rank == root ? Transfer{operation.peer, pointers.send, block, true}
                             : Transfer{root, pointers.receive, block, false}};
    if (collective == SendRecv)
        return {{(rank + 1) % ranks, pointers.send, block, true},
                {(rank + ranks - 1) % ranks, pointers.receive, block, false}};

    std::vector<Transfer> transfers;
    const auto add = [&](int peer, char*& data, std::uint64_t bytes, bool sending) {
        if (bytes != 0)
            transfers.push_back({peer, data, bytes, sending});
        data += bytes;
    };
    for (int peer = 0; peer < ranks; ++peer) {
        if ((collective != Scatter || rank == root) && (collective != Gather || peer == root))
            add(peer, pointers.send, bytesBetween(operation, rank, peer), true);
        if ((collective != Gather || rank == root) && (collective != Scatter || peer == root))
            add(peer, pointers.receive, bytesBetween(operation, peer, rank), false);
    }
    return transfers;
}

std::vector<Segment> contentBefore(const Operation& operation, Buffers buffers, std::uint64_t seed)
{
    const Collective collective = operation.series.collective;
    const Buffers pointers = pointersFor(operation, buffers, 0);
    std::vector<Segment> segments{zeroes(buffers.receive, operation.shape.sizeBytes)};
    if (undefinedInPlace(collective)) {
        std::ranges::copy(transferContents(operation, pointers, seed, true), std::back_inserter(segments));
    } else {
        const auto blocks = static_cast<std::uint64_t>(dealsBlocks(collective) ? operation.ranks : 1);
        segments.push_back({pointers.send, blocks * operation.shape.count, patternOf(operation, seed, operation.rank)});
    }
    return segments;
}

std::vector<Segment> contentAfter(const Operation& operation, Buffers buffers, std::uint64_t seed)
{
    const Collective collective = operation.series.collective;
    const Buffers pointers = pointersFor(operation, buffers, 0);
    const std::uint64_t count = operation.shape.count;
    if (undefinedInPlace(collective))
        return transferContents(operation, pointers, seed, false);

    const bool bystander = (collective == Reduce || collective == Gather) && operation.rank != operation.series.root;
    if (collectsBlocks(collective) || bystander) {
        std::vector<Segment> segments;
        for (int block = 0; block < (collective == Reduce ? 1 : operation.ranks); ++block) {
            char* const data = pointers.receive + blockOffset(operation, block);
            if (!bystander || data == pointers.send)
                segments.push_back({data, count, patternOf(operation, seed, bystander ? operation.rank : block)});
            else
                segments.push_back(zeroes(data, operation.blockBytes()));
        }
        return segments;
    }
    const int source = reduces(collective) ? reducedResult : operation.series.root;
    const std::uint64_t first = dealsBlocks(collective) ? count * static_cast<std::uint64_t>(operation.rank) : 0;
    return {{pointers.receive, count, patternOf(operation, seed, source, first)}};
}

} // namespace ringside
