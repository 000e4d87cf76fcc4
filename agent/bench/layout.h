#pragma once

// Where a collective reads and writes, and what must be there afterwards. Both back ends follow it.

#include "agent/bench/pattern.h"
#include "core/protocol/sweep.h"

namespace ringside {

// One call of a collective, as one rank of a group sees it.
struct Operation {
    Series series;
    Shape shape;
    bool inPlace = false;
    int rank = 0;
    int ranks = 1;
    int peer = -1; // with it, sendrecv is one transfer from the root to this rank

    [[nodiscard]] std::uint64_t blockBytes() const { return shape.count * bytesPerElement(series.type); }
};

// A rank's two buffers, in host or GPU memory.
struct Buffers {
    char* send = nullptr;
    char* receive = nullptr;
};

// The pointers that the call gets. In place, both lie in the receive buffer.
Buffers pointersFor(const Operation& operation, Buffers buffers, std::uint64_t shift);

struct Transfer {
    int peer = 0;
    char* data = nullptr;
    std::uint64_t bytes = 0;
    bool sending = false;
};

// The point-to-point form of sendrecv, alltoall, alltoallv, scatter and gather.
std::vector<Transfer> transfersOf(const Operation& operation, Buffers pointers);

struct Segment {
    char* data = nullptr;
    std::uint64_t count = 0;
    Pattern pattern;
};

NumberFormat formatOf(DataType type);
// In the order to write them: the zeroed receive buffer, then the input.
std::vector<Segment> contentBefore(const Operation& operation, Buffers buffers, std::uint64_t seed);
std::vector<Segment> contentAfter(const Operation& operation, Buffers buffers, std::uint64_t seed);

} // namespace ringside
