#include "core/report/svg.h"
#include "core/run/run_state.h"
#include "tests/fuzz/mutation.h"
#include "tests/fuzz/targets.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

class Fuzz : public testing::TestWithParam<std::string> {};

TEST_P(Fuzz, SeededMutationsAreSurvived)
{
    const Strings seeds = fuzzSeeds(sourcePath(""), GetParam());
    std::mt19937 random(1);
    int understood = 0;
    for (std::size_t round = 0; round < 600; ++round)
        understood += fuzzTargets().at(GetParam())(mutated(seeds.at(round % seeds.size()), random)) > 0 ? 1 : 0;
    EXPECT_GT(understood, 60);
}

INSTANTIATE_TEST_SUITE_P(Parsers, Fuzz,
                         testing::Values("protocol", "log", "hosts", "run", "dumps", "scheduler", "node"));

TEST(Protocol, ACounterOutsideItsTypeIsRefused)
{
    const auto reading = [](const std::string& count) {
        return decodeAgentMessage(R"({"reading":{"nics":[{"errors":{"drops":)" + count + "}}]}}");
    };
    EXPECT_EQ(std::get<Reading>(valueOf(reading("7"))).nics.at(0).errors.at("drops"), 7U);
    for (const char* count : {"1e308", "-1", "0.5"})
        EXPECT_THAT(errorOf(reading(count)), HasSubstr("not a whole number in range")) << count;
}

TEST(Charts, ANumberPastAnyAxisIsLeftOut)
{
    Chart chart;
    chart.sizesOnX = true;
    chart.lines.emplace_back().dots = {{8, 1, "small"}, {0x1p64, 1, "wide"}, {16, HUGE_VAL, "tall"}};
    EXPECT_THAT(chartAsHtml(chart), AllOf(HasSubstr("small"), Not(HasSubstr("wide")), Not(HasSubstr("tall"))));
}

TEST(Soak, TheStateStaysSmallAndKeepsTheDip)
{
    RunState run;
    run.rowLimit = 1000;
    for (std::uint64_t cycle = 0; cycle < 50000; ++cycle) {
        Row row{"all_reduce", 1024};
        row.cycle = cycle;
        row.timeUs = cycle == 12345 ? 900 : 10;
        run.apply(Measured{row, {}});
        ASSERT_LE(run.rows.size(), 1001U);
    }
    EXPECT_EQ(run.rowCount, 50000U);
    EXPECT_GT(run.rows.size(), 200U);
    EXPECT_EQ(std::ranges::max(run.rows, std::less(), &Row::timeUs).cycle, 12345U);
}

} // namespace
} // namespace ringside::test
