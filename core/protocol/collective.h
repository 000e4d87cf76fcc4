#pragma once

#include "core/base/named_enum.h"

#include "core/protocol/backend_kind.h"

namespace ringside {

enum class Collective {
    AllReduce,
    AllGather,
    ReduceScatter,
    Broadcast,
    Reduce,
    AllToAll,
    AllToAllV,
    Scatter,
    Gather,
    SendRecv,
    Hypercube
};
constexpr auto enumNames(Collective)
{
    return std::array{"all_reduce", "all_gather", "reduce_scatter", "broadcast", "reduce",   "alltoall",
                      "alltoallv",  "scatter",    "gather",         "sendrecv",  "hypercube"};
}

// In the order of ncclDataType_t.
enum class DataType { Int8, Uint8, Int32, Uint32, Int64, Uint64, Half, Float, Double, Bfloat16, F8E4M3, F8E5M2 };
constexpr auto enumNames(DataType)
{
    return std::array{"int8", "uint8", "int32",  "uint32",   "int64",  "uint64",
                      "half", "float", "double", "bfloat16", "f8e4m3", "f8e5m2"};
}

// In the order of ncclRedOp_t; MulSum is made per communicator.
enum class Reduction { Sum, Prod, Max, Min, Avg, MulSum };
constexpr auto enumNames(Reduction)
{
    return std::array{"sum", "prod", "max", "min", "avg", "mulsum"};
}

unsigned bytesPerElement(DataType type);
bool reduces(Collective collective);
bool hasRoot(Collective collective);
// In place, these overwrite data that is still to be sent, so their result is undefined.
bool undefinedInPlace(Collective collective);

// NCCL version codes: 2804 is 2.8.4 and 22809 is 2.28.9.
int firstNcclWith(DataType type);
int firstNcclWith(Reduction reduction);
int ncclVersionCode(std::string_view dotted);
std::string ncclVersionText(int code);
// 12040 is 12.4.
std::string cudaVersionText(int code);

// What one requested size means for a collective, by nccl-tests' rules.
struct Shape {
    std::uint64_t count = 0;     // elements, as passed to NCCL
    std::uint64_t sizeBytes = 0; // the larger of the two buffers
};

Shape shapeOf(Collective collective, DataType type, std::uint64_t requestedBytes, int ranks);
// In alltoallv a rank sends more to peers that are further round the ring.
std::uint64_t allToAllVBytes(std::uint64_t totalBytes, int distance, int ranks);

struct Bandwidth {
    double algorithmGBps = 0;
    double busGBps = 0;
};

Bandwidth bandwidthOf(Collective collective, std::uint64_t sizeBytes, int ranks, double timeUs);

} // namespace ringside
