#pragma once

#include "core/base/units.h"
#include "core/protocol/collective.h"

namespace ringside {

enum class Registration { None, Local, Symmetric };
constexpr auto enumNames(Registration)
{
    return std::array{"none", "local", "symmetric"};
}

inline constexpr int everyRoot = -1;

// What to measure. The defaults are those of nccl-tests.
struct Sweep {
    std::vector<Collective> collectives{Collective::AllReduce};
    std::vector<DataType> types{DataType::Float};
    std::vector<Reduction> reductions{Reduction::Sum};
    int root = 0;
    std::uint64_t minBytes = 32 * mebibyte;
    std::uint64_t maxBytes = 32 * mebibyte;
    std::uint64_t stepBytes = mebibyte;
    int stepFactor = 1;
    int iterations = 20;
    int warmupIterations = 1;
    int aggregated = 1;
    int cycles = 1; // 0 repeats until stopped
    int checks = 1;
    int graphLaunches = 0;
    Registration registration = Registration::None;
    bool perIteration = false;

    bool operator==(const Sweep&) const = default;

    RS_FIELDS(collectives, types, reductions, root, min_bytes, max_bytes, step_bytes, step_factor, iterations,
              warmup_iterations, aggregated, cycles, checks, graph_launches, registration, per_iteration)
};

// One curve: the sizes of a sweep with everything else fixed.
struct Series {
    Collective collective = Collective::AllReduce;
    DataType type = DataType::Float;
    Reduction reduction = Reduction::Sum;
    int root = -1;
};

struct Point {
    Series series;
    std::uint64_t cycle = 0;
    std::uint64_t requestedBytes = 0;
    bool inPlace = false;
    bool startsSeries = false;
};

// On a single rank NCCL refuses to scale 8-bit floats. A schedule leaves those series out.
bool ncclCanReduce(DataType type, Reduction reduction, int ranks);

inline constexpr std::size_t maxSweepSizes = 100000;

// Stops one past maxSweepSizes, so that a caller can refuse an absurd sweep at once.
std::vector<std::uint64_t> sweepSizes(const Sweep& sweep);

// Numbers the points of a sweep. Desk and ranks build the same schedule, so a sample needs only its number.
class Schedule {
public:
    Schedule(const Sweep& sweep, int groupSize);

    // None when the sweep repeats until stopped.
    [[nodiscard]] std::optional<std::uint64_t> pointCount() const;
    [[nodiscard]] bool hasPoint(std::uint64_t index) const;
    [[nodiscard]] Point point(std::uint64_t index) const;

private:
    std::vector<Series> m_series;
    std::vector<std::uint64_t> m_sizes;
    std::uint64_t m_cycles;
};

} // namespace ringside
