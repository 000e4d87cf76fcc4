#include "core/analyse/candidate_times.h"
#include "core/analyse/comparison.h"
#include "core/config/variations.h"
#include "core/report/exports.h"
#include "tests/support/support.h"

#include <random>

namespace ringside::test {
namespace {

TEST(Variations, CombineAndKeepCommasBetweenBars)
{
    EXPECT_EQ(valueOf(parseVariations("NCCL_ALGO=Ring, Tree,NCCL_PROTO=LL,Simple; X=1")).size(), 4U);
    EXPECT_THAT(valueOf(parseVariations("NCCL_IB_HCA==a,b|^c")),
                ElementsAre(Variables{{"NCCL_IB_HCA", "=a,b"}}, Variables{{"NCCL_IB_HCA", "^c"}}));
    EXPECT_THAT(valueOf(parseVariations("nccl_algo=Ring nccl_library=a")),
                ElementsAre(Variables{{"NCCL_ALGO", "Ring"}, {"nccl_library", "a"}}));
    EXPECT_THAT(errorOf(parseVariations("NCCL_ALGO")), HasSubstr("not NAME=value"));
    EXPECT_THAT(errorOf(parseVariations("A=1 A=2")), HasSubstr("twice"));
    EXPECT_THAT(errorOf(parseVariations("A=1,2,3,4,5,6,7 B=1,2,3,4,5,6,7 C=1,2,3,4,5,6,7")),
                HasSubstr("more than 256"));
}

// Sizes from 1 KiB, each four times the last.
std::vector<Row> curveOf(const Values& timesUs, std::mt19937& random, double noise)
{
    std::vector<Row> rows;
    for (std::size_t i = 0; i < timesUs.size(); ++i) {
        for (const bool inPlace : {false, true}) {
            Row& row = rows.emplace_back(Row{"all_reduce", kibibyte << (2 * i)});
            row.inPlace = inPlace;
            row.timeUs = timesUs[i] * std::exp(std::normal_distribution(0.0, noise)(random));
        }
    }
    return rows;
}

Tuned tuneAmong(const std::vector<Values>& curves, unsigned seed, double noise)
{
    const Strings protocols{"LL", "Simple", "LL128"};
    std::mt19937 random(seed);
    std::vector<Variables> variations;
    for (std::size_t i = 1; i < curves.size(); ++i)
        variations.push_back({{"NCCL_ALGO", "Tree"}, {"NCCL_PROTO", protocols.at(i - 1)}});
    CandidateTimes candidates(variations);
    for (int repeat = 0; repeat < 5; ++repeat) {
        for (std::size_t i = 0; i < curves.size(); ++i)
            if (candidates.isActive(i))
                candidates.add(i, curveOf(curves[i], random, noise), candidates.standings().candidates[i].settings);
        candidates.dropSlowCandidates();
    }
    for (int repeat = 0; repeat < 5 && candidates.leader() != 0; ++repeat)
        candidates.addRetest(curveOf(curves[0], random, noise), curveOf(curves[candidates.leader()], random, noise));
    candidates.conclude();
    return candidates.standings();
}

TEST(CandidateTimes, AVariableThatNcclNeverReadCannotLead)
{
    CandidateTimes candidates({{{"NCCL_TYPO", "1"}}, {{"FI_PROVIDER", "efa"}}});
    std::size_t candidate = 0;
    for (const double time : {100.0, 50.0, 80.0})
        candidates.add(candidate++, {{.collective = "all_reduce", .sizeBytes = 8, .timeUs = time}}, {});
    EXPECT_EQ(candidates.leader(), 2U) << "libfabric does not log what it reads";
}

TEST(CandidateTimes, LuckRarelyBeatsTheDefaults)
{
    int fooled = 0;
    for (unsigned seed = 0; seed < 200; ++seed)
        fooled += tuneAmong(std::vector<Values>(4, {100}), seed, 0.1).winner.empty() ? 0 : 1;
    EXPECT_LE(fooled, 4);
}

TEST(CandidateTimes, KeepsASpecialistDropsALoserAndExportsBySize)
{
    RunState run;
    run.ranks = {{{0, 0}}, {{1, 0}}};
    run.tuning = tuneAmong({{10, 20, 400}, {7, 14, 900}, {10, 20, 300}, {30, 60, 900}}, 1, 0.005);
    EXPECT_EQ(run.tuning->winner.at("NCCL_PROTO"), "Simple");
    EXPECT_EQ(run.tuning->candidates[3].standing, CandidateState::Dropped);
    EXPECT_EQ(run.tuning->candidates[3].trials, 1);
    EXPECT_FALSE(ncclConf(run)) << "it has not finished";
    run.status = RunStatus::Passed;
    EXPECT_THAT(valueOf(ncclConf(run)), HasSubstr("\nNCCL_ALGO=Tree\nNCCL_PROTO=Simple\n"));
    EXPECT_THAT(valueOf(tunerCsv(run)),
                HasSubstr("\nallreduce,1024,4096,tree,ll,-1,2,2\nallreduce,16384,16384,tree,simple,-1,2,2\n"));
}

RunState runWith(const Values& timesUs, unsigned seed, const std::string& driver = "580.1")
{
    std::mt19937 random(seed);
    RunState run;
    run.folder = std::to_string(seed);
    run.backend = "nccl";
    run.rows = curveOf(timesUs, random, 0.005);
    run.hosts = {{"gpu1", HostStage::Ready, {}, HostFacts()}};
    run.hosts[0].facts->driver = driver;
    return run;
}

TEST(Compare, ARegressionAtSmallSizesShowsBesideWhatChanged)
{
    const Findings findings = judgeComparison(
        valueOf(compareRuns(runWith({20, 22, 40, 9000}, 1), runWith({26, 28, 40, 9000}, 2, "590.2"), {})));
    EXPECT_THAT(findings.at(0).summary.text(), HasSubstr("at 1 KiB to 4 KiB"));
    EXPECT_EQ(findings.at(0).evidence.at(0).text, "Driver: 580.1 -> 590.2");
}

TEST(Compare, OneSizeAloneIsNoRegression)
{
    const Compared compared = valueOf(compareRuns(runWith({20, 22, 40, 9000}, 1), runWith({20, 44, 40, 9000}, 2), {}));
    EXPECT_EQ(compared.sizes.at(1).shift, Shift::Unsure);
    EXPECT_THAT(judgeComparison(compared), IsEmpty());
}

TEST(Compare, HistoryTightensOrWidensTheNoise)
{
    std::vector<RunState> steady;
    std::vector<RunState> restless;
    for (unsigned seed = 10; seed < 18; ++seed) {
        steady.push_back(runWith({20}, seed));
        restless.push_back(runWith({seed % 2 == 0 ? 20.0 : 24.0}, seed));
    }
    const auto shift = [](double time, const std::vector<RunState>& history) {
        return valueOf(compareRuns(runWith({20}, 1), runWith({time}, 2), history)).sizes.at(0).shift;
    };
    EXPECT_EQ(shift(21.8, {}), Shift::Same);
    EXPECT_EQ(shift(21.8, steady), Shift::Slower);
    EXPECT_EQ(shift(24, {}), Shift::Slower);
    EXPECT_EQ(shift(24, restless), Shift::Same);
}

} // namespace
} // namespace ringside::test
