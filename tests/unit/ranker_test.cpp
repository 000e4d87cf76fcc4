#include "core/diagnose/wait_graph.h"
#include "tests/unit/explain.h"

namespace ringside::test {
namespace {

// "a>b b>c"; a host alone waits on someone unknown.
std::string suspectsAmong(const std::string& edges)
{
    Waits waits;
    for (const std::string& edge : splitWords(edges))
        waits.push_back({{edge.substr(0, 1)}, {edge.substr(std::min<std::size_t>(2, edge.size()))}});
    WaitGraph graph;
    graph.add(waits);
    std::set<std::string> hosts;
    for (const Part& part : graph.suspectsOf(waits))
        hosts.insert(part.host);
    return join({hosts.begin(), hosts.end()}, " ");
}

TEST(WaitGraph, NamesThoseAtTheEndOfTheWaits)
{
    EXPECT_EQ(suspectsAmong("a>b b>c d>a"), "c");
    EXPECT_EQ(suspectsAmong("a>b c>d"), "b d");
    EXPECT_EQ(suspectsAmong("a>b b"), "b");
    EXPECT_EQ(suspectsAmong("a b"), "");
}

TEST(WaitGraph, NamesInACycleOnlyWhoHasAShareInAllOfIt)
{
    EXPECT_EQ(suspectsAmong("a>c b>c c>a c>b"), "c");
    EXPECT_EQ(suspectsAmong("a>b b>a"), "a b");
    EXPECT_EQ(suspectsAmong("a>b b>c c>a"), "");
}

TEST(Ranker, FollowsRanksOfOneHostAndPrefersTheSuspectsOwnError)
{
    Observations all;
    observe(all, "peer-exited", {}).waits = {{{"a", 0}, {"a", 1}}, {{"a", 1}, {"a", 2}}};
    EXPECT_THAT(rank(all).at(0).ranks, ElementsAre(2));
    observe(all, "collective-timeout", {}).finding.ranks = {0};
    EXPECT_EQ(rank(all).at(0).cause, "peer-exited") << "a victim's error is no cause";
    observe(all, "rank-failed", {}).finding.ranks = {2};
    const Findings findings = rank(all);
    ASSERT_EQ(findings.size(), 1U);
    EXPECT_EQ(findings[0].cause, "rank-failed");
    EXPECT_EQ(findings[0].consequences.size(), 2U);
}

TEST(Ranker, ALogOfOurOwnKeepsItsVerdictAndNothingAfterItsEndCounts)
{
    const Diagnosis diagnosis =
        explain(headingLine({"gpu7:2222", 3}) +
                observationLine(observed(makeFinding("rank-stopped", phrase("It is\tstopped."), {"gpu9"}))) +
                endingLine(RunStatus::Stalled) + "x:1:1 [0] x.cc:1 NCCL WARN Cuda failure 'out of memory'\n");
    ASSERT_EQ(diagnosis.findings.size(), 1U);
    EXPECT_THAT(diagnosis.findings[0].hosts, ElementsAre("gpu9"));
    EXPECT_THAT(diagnosis.findings[0].consequences, IsEmpty());
    EXPECT_EQ(diagnosis.ending, RunStatus::Stalled);
    EXPECT_TRUE(hasError(explain(endingLine(RunStatus::Failed)).findings)) << "a failure with no cause is a failure";
}

} // namespace
} // namespace ringside::test
