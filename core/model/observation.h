#pragma once

#include "core/model/finding.h"

namespace ringside {

// A host, or one rank on it. With neither, it is someone unknown.
struct Part {
    std::string host;
    int rank = -1;

    RS_FIELDS(host, rank)

    auto operator<=>(const Part&) const = default; // NOLINT(modernize-use-nullptr): it is compared with a literal 0
};

struct Wait {
    Part waiter;
    Part awaited;

    RS_FIELDS(waiter, awaited)
};
using Waits = std::vector<Wait>;

// What someone saw, as a finding, and what decides its place among the others.
struct Observation {
    static constexpr std::uint64_t unordered = UINT64_MAX;

    Finding finding;
    int weight = 0;
    std::uint64_t order = unordered; // of its first line in the log
    std::vector<int> processes;      // that logged it, in order
    Waits waits;                     // with any, the graph names the culprits
    bool standsAlone = false;        // a fault of its own: never merged with another, or folded under one

    RS_FIELDS(finding, weight, order, processes, waits, stands_alone)
};
using Observations = std::vector<Observation>;

} // namespace ringside
