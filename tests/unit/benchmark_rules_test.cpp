#include "agent/backends/tcp/host_reduce.h"
#include "agent/bench/layout.h"
#include "core/engine/collector.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

TEST(Shapes, BusFactorsFollowNcclTests)
{
    using enum Collective;
    for (const auto& [collective, factor] : std::map<Collective, double>{{AllReduce, 1.5},
                                                                         {AllGather, 0.75},
                                                                         {ReduceScatter, 0.75},
                                                                         {Broadcast, 1},
                                                                         {Reduce, 1},
                                                                         {AllToAll, 0.75},
                                                                         {AllToAllV, 0.75},
                                                                         {Scatter, 0.75},
                                                                         {Gather, 0.75},
                                                                         {SendRecv, 1},
                                                                         {Hypercube, 0.75}}) {
        const Bandwidth bandwidth = bandwidthOf(collective, 4000, 4, 2);
        EXPECT_DOUBLE_EQ(bandwidth.busGBps, 2 * factor) << nameOf(collective);
        EXPECT_DOUBLE_EQ(bandwidth.algorithmGBps, collective == Hypercube ? 1.5 : 2);
    }
    EXPECT_EQ(bandwidthOf(AllReduce, 4000, 1, 2).busGBps, 0);
}

TEST(Shapes, AllToAllVGrowsWithDistance)
{
    EXPECT_EQ(allToAllVBytes(1024, 0, 4), 0U);
    EXPECT_EQ(allToAllVBytes(1024, 1, 4), 160U);
    EXPECT_EQ(allToAllVBytes(1024, 3, 4), 512U);
    EXPECT_EQ(shapeOf(Collective::AllToAllV, DataType::Float, 1024, 4).sizeBytes, 160 + 336 + 512U);
}

TEST(Patterns, KnownEncodings)
{
    EXPECT_EQ(encodeReal(formatOf(DataType::Half), 1), 0x3c00U);
    EXPECT_EQ(encodeReal(formatOf(DataType::Bfloat16), 3), 0x4040U);
    EXPECT_EQ(encodeReal(formatOf(DataType::F8E4M3), 1.0 / 512), 0x01U);
    EXPECT_EQ(encodeReal(formatOf(DataType::F8E5M2), 7), 0x47U);
    EXPECT_EQ(encodeReal(formatOf(DataType::Float), 1.0 / 3), 0x3eaaaaabU);
}

TEST(Patterns, EveryReductionIsExactInEitherOrderAtAnyScale)
{
    constexpr Bits count = 64;
    for (const DataType type : allOf<DataType>()) {
        for (const Reduction reduction : {Reduction::Sum, Reduction::Prod, Reduction::Max, Reduction::Min}) {
            for (const int ranks : {1, 2, 7, 600}) {
                Pattern pattern{42,
                                0,
                                formatOf(type),
                                static_cast<Fill>(static_cast<int>(Fill::Sum) + static_cast<int>(reduction)),
                                0,
                                ranks};
                std::array<Bits, count> total{};
                std::array<Bits, count> term{};
                for (int step = 0; step < ranks; ++step) {
                    pattern.rank = ranks == 7 ? ranks - 1 - step : step;
                    fillElements(step == 0 ? total.data() : term.data(), count, pattern);
                    if (step > 0)
                        reduceOnHost(type, reduction, total.data(), term.data(), count);
                }
                pattern.rank = reducedResult;
                EXPECT_EQ(countWrongElements(total.data(), count, pattern), 0U)
                    << nameOf(type) << " " << nameOf(reduction) << " " << ranks;
                total = {};
                EXPECT_GT(countWrongElements(total.data(), count, pattern), count * 3 / 4)
                    << "a buffer left at zero must show";
            }
        }
    }
}

TEST(Collecting, CombinesTheRanksOfAPoint)
{
    Plan plan;
    plan.ranks.resize(2);
    plan.sweep.minBytes = plan.sweep.maxBytes = 8000;
    for (const auto& [average, time] :
         std::map<Average, double>{{Average::Rank0, 6}, {Average::Mean, 4}, {Average::Min, 2}, {Average::Max, 6}}) {
        Collector collector(plan.sweep, plan.ranks.size(), plan.groupSize(), average);
        EXPECT_FALSE(collector.add({1, 0, 2, 3, {1, 9}}, 0));
        const Row row = collector.add({0, 0, 6, 4, {5, 7}}, 0).value().row;
        EXPECT_EQ(row.timeUs, time);
        EXPECT_EQ(row.algorithmGBps, 8 / time);
        EXPECT_EQ(row.wrong, 7U);
        EXPECT_THAT(row.rankTimesUs, ElementsAre(6, 2));
        EXPECT_EQ(row.percentiles.value().minUs, 5) << "each iteration counts its slowest rank";
        EXPECT_EQ(row.percentiles.value().p99Us, 9);
    }
}

TEST(Collecting, EstimatesTheTimeLeftFromTheBytesLeft)
{
    Plan plan;
    plan.ranks.resize(1);
    plan.sweep.minBytes = mebibyte;
    plan.sweep.maxBytes = 8 * mebibyte;
    plan.sweep.stepFactor = 2;
    Collector collector(plan.sweep, plan.ranks.size(), plan.groupSize(), Average::Mean);
    std::optional<Measured> last;
    std::uint64_t point = 0;
    for (const double seconds : {1, 2, 4, 6}) // a second for each MiB
        last = collector.add({0, point++, 1, 0, {}}, seconds);
    EXPECT_EQ(last.value().secondsLeft, 24);
}

} // namespace
} // namespace ringside::test
