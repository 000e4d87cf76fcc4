#include "core/protocol/sweep.h"

namespace ringside {

bool ncclCanReduce(DataType type, Reduction reduction, int ranks)
{
    return ranks > 1 || type <= DataType::Bfloat16 || reduction < Reduction::Avg;
}

std::vector<std::uint64_t> sweepSizes(const Sweep& sweep)
{
    std::vector<std::uint64_t> sizes;
    for (std::uint64_t size = sweep.minBytes; size <= sweep.maxBytes && sizes.size() <= maxSweepSizes;) {
        sizes.push_back(size);
        const std::uint64_t next = sweep.stepFactor > 1
                                       ? std::max<std::uint64_t>(1, size * static_cast<unsigned>(sweep.stepFactor))
                                       : size + sweep.stepBytes;
        if (next <= size)
            break;
        size = next;
    }
    return sizes;
}

Schedule::Schedule(const Sweep& sweep, int groupSize)
    : m_sizes(sweepSizes(sweep)), m_cycles(static_cast<std::uint64_t>(sweep.cycles))
{
    const std::vector<Reduction> noReduction{Reduction::Sum};
    for (const Collective collective : sweep.collectives) {
        const bool rooted = hasRoot(collective);
        const int firstRoot = rooted ? std::max(sweep.root, 0) : -1;
        const int lastRoot = rooted && sweep.root == everyRoot ? groupSize - 1 : firstRoot;
        for (const DataType type : sweep.types)
            for (const Reduction reduction : reduces(collective) ? sweep.reductions : noReduction)
                for (int root = firstRoot; root <= lastRoot && ncclCanReduce(type, reduction, groupSize); ++root)
                    m_series.push_back({collective, type, reduction, root});
    }
}

std::optional<std::uint64_t> Schedule::pointCount() const
{
    const std::uint64_t perCycle = m_series.size() * m_sizes.size() * 2;
    return m_cycles == 0 && perCycle != 0 ? std::nullopt : std::optional(perCycle * m_cycles);
}

bool Schedule::hasPoint(std::uint64_t index) const
{
    return index < pointCount().value_or(UINT64_MAX);
}

Point Schedule::point(std::uint64_t index) const
{
    const std::uint64_t perPass = m_sizes.size() * 2;
    const std::uint64_t pass = index / perPass;
    // nccl-tests finishes a series' cycles before the next series. An endless sweep takes turns instead, or it would
    // never reach the second.
    const std::uint64_t series = m_cycles == 0 ? pass % m_series.size() : pass / m_cycles;
    const std::uint64_t cycle = m_cycles == 0 ? pass / m_series.size() : pass % m_cycles;
    return {m_series.at(series), cycle, m_sizes[index % perPass / 2], index % 2 == 1,
            cycle == 0 && index % perPass == 0};
}

} // namespace ringside
