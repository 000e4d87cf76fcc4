#include "app/gui/policy/decisions.h"
#include "core/report/cluster_map.h"
#include "core/report/curves.h"
#include "core/report/sheets.h"
#include "core/report/time_lanes.h"
#include "tests/support/large_run.h"
#include "tests/unit/node_types.h"

namespace ringside::test {
namespace {

RunState slowPortAmongDgxes()
{
    HostFacts facts = dgxH100()->read("any").facts;
    RunState run;
    for (const Event& event :
         runWithOneSlowPort(facts, {"mlx5_0", "mlx5_3", "mlx5_4", "mlx5_5", "mlx5_6", "mlx5_9", "mlx5_10", "mlx5_11"}))
        run.apply(event);
    return run;
}

Strings labelsOfDrawing(const Drawing& drawing, const std::string& colour = {})
{
    Strings texts;
    for (const Drawing::Label& label : drawing.labels)
        if (colour.empty() || label.colour == colour)
            texts.push_back(label.text);
    return texts;
}

RunState meteredHosts()
{
    RunState run;
    run.apply(Started{.hosts = {"a", "b", "c"}});
    run.apply(Planned{"nccl", {{0, 0}, {1, 0}, {2, 0}}});
    for (int second = 0; second <= 10; ++second)
        for (std::size_t host = 0; host < 3; ++host)
            run.apply(Metered{host,
                              1.0 * second,
                              {1.0 * second,
                               {{0, 100, 1980, host == 2 && second > 5 ? 90 : 60, 500,
                                 host == 2 && second == 8 ? throttle::heat : 0}}}});
    return run;
}

TEST(ClusterMap, AThousandHostsFoldAndTheSlowPortComesFirst)
{
    const RunState run = slowPortAmongDgxes();
    const Drawing drawing = drawClusterMap(run, mapCluster(run, measuresOf(run).front()), {}, 600);
    EXPECT_LT(drawing.height, 400);
    EXPECT_THAT(labelsOfDrawing(drawing, "alarm"), ElementsAre("gpu0717"));
    EXPECT_THAT(labelsOfDrawing(drawing), testing::Contains("1023 hosts alike"));
    Strings faulty;
    for (const Drawing::Box& box : drawing.boxes)
        if (contains(box.tip, "at fault"))
            faulty.push_back(box.target.host + ":" + box.target.part);
    EXPECT_THAT(faulty, ElementsAre("gpu0717:", "gpu0717:mlx5_5"));
    EXPECT_EQ(nextStepAfter(run), NextStep::TestWithout);
    EXPECT_EQ(hostsWithoutFault(run).size(), 1023U);
}

TEST(ClusterMap, NoHostIsCalledGoodUntilItsBandwidthIsJudged)
{
    RunState run = meteredHosts();
    run.start.profileYaml = "format: 1\n";
    run.rows = {{"all_reduce", 1024}};
    run.rows.front().busGBps = run.rows.front().algorithmGBps = 2;
    run.status = RunStatus::Passed;
    EXPECT_THAT(verdictOf(run).text(), testing::EndsWith("The bandwidth was not judged."));
    EXPECT_EQ(mapCluster(run, MapMeasure::Verdict).rows[0][0].mark, MapMark::Unjudged);
    EXPECT_EQ(nextStepAfter(run), NextStep::Isolate);
    run.start.profileYaml += "min_busbw: 1\n";
    EXPECT_EQ(mapCluster(run, MapMeasure::Verdict).rows[0][0].mark, MapMark::Pass);
}

TEST(ClusterMap, ALiveSilenceMarksOnlyTheHostThatHoldsTheOthersUp)
{
    RunState run = meteredHosts();
    run.apply(
        Traced{{{"all_reduce"}},
               {{{1}, {"b"}, true, {CallStanding::Absent}}, {{0, 2}, {"a", "c"}, false, {CallStanding::Waiting}}}});
    const ClusterMap map = mapCluster(run, MapMeasure::Verdict);
    EXPECT_EQ(map.rows[0][0].mark, MapMark::Unjudged);
    EXPECT_EQ(map.rows[1][0].mark, MapMark::Warn);
}

TEST(ClusterMap, TheNodeShowsItsTreeItsPairingAndTheFaultyPort)
{
    const Drawing drawing = drawNode(slowPortAmongDgxes(), {}, 1000);
    const Strings labels = labelsOfDrawing(drawing);
    EXPECT_EQ(labels.front(), "gpu0717");
    EXPECT_EQ(std::ranges::count(labels, "switch"), 8);
    EXPECT_THAT(labels, testing::IsSupersetOf({"CPU 0", "CPU 1", "NVSwitch"}));
    EXPECT_THAT(labels, testing::Contains(HasSubstr("sends through mlx5_5")));
    EXPECT_THAT(labelsOfDrawing(drawing, "alarm"), ElementsAre(HasSubstr("mlx5_5"), HasSubstr("rail 3")));
}

TEST(ClusterMap, TrafficIsRightOverTestsThatEachRestartTheClock)
{
    RunState run;
    run.apply(Started{.hosts = {"a"}});
    for (std::uint64_t second = 0; second < 12; ++second)
        run.apply(Metered{0,
                          static_cast<double>(second),
                          {.hostSeconds = static_cast<double>(second % 3),
                           .nics = {{.name = "eth0", .sentBytes = second * 2'000'000'000}}}});
    run.apply(Concluded{RunStatus::Passed, 0, 12});
    EXPECT_EQ(mapCluster(run, MapMeasure::Traffic).cellOf(0, "eth0")->value, 2);
}

TEST(ClusterMap, NothingIsGreenThatNoTestPassed)
{
    RunState run = meteredHosts();
    run.apply(Concluded{RunStatus::Failed, 1, 10, {makeFinding("pod-deleted", {}, {"b"})}});
    const ClusterMap map = mapCluster(run, MapMeasure::Verdict);
    EXPECT_EQ(map.cellOf(0, "")->mark, MapMark::Unjudged);
    EXPECT_EQ(map.cellOf(0, "gpu0")->mark, MapMark::Unjudged);
    EXPECT_EQ(map.cellOf(1, "")->mark, MapMark::Warn) << "a deleted pod is no fault of its node";
}

TEST(ClusterMap, ASpanOfTimeNarrowsTheMetersAndAHostTheTimeline)
{
    const RunState run = meteredHosts();
    EXPECT_EQ(mapCluster(run, MapMeasure::Temperature, Selection::Span{0, 5}).cellOf(2, "gpu0")->mark, MapMark::Busy);
    const ClusterMap late = mapCluster(run, MapMeasure::Temperature, Selection::Span{6, 10});
    EXPECT_EQ(late.cellOf(2, "gpu0")->mark, MapMark::High);
    EXPECT_EQ(late.cellOf(2, "gpu0")->value, 90);
    EXPECT_THAT(timeLanesOf(run, {}).warnings.at(80), ElementsAre("c:gpu0 is throttled"));
    const TimeLanes own = timeLanesOf(run, {"a"});
    EXPECT_EQ(own.lanes.at(0).lines.size(), 1U);
    EXPECT_THAT(own.warnings.at(80), IsEmpty());
}

TEST(ClusterMap, TablesKeepTheRowsOfTheSelectedHostAndOfNone)
{
    RunState run;
    run.start.hosts = {"n1", "n2", "n12"};
    std::vector<Sheet> sheets(1);
    for (const char* text : {"n[1-2]", "n12:mlx5_0", "all", "n1, n12", "n2:gpu0 to n1"})
        sheets[0].rows.push_back({Cell(std::string(text))});
    narrowToHost(sheets, run, "n2");
    ASSERT_EQ(sheets[0].rows.size(), 3U);
    EXPECT_EQ(sheets[0].rows[2][0].text.text(), "n2:gpu0 to n1");
}

TEST(Advice, CommandsHaveARealHostAndNoPlaceholder)
{
    for (const Cause& cause : allCauses()) {
        const Finding finding = makeFinding(cause.id, {}, {"gpu7", "gpu8"});
        EXPECT_THAT(finding.confirm.text() + finding.fix.text(),
                    Not(testing::ContainsRegex("ADDRESS|its address>| HOST[^_I]")))
            << cause.id;
    }
    EXPECT_THAT(makeFinding("ssh-unreachable", {}, {"gpu7", "gpu8"}).confirm.text(), HasSubstr("`ssh gpu7 true`"));
}

} // namespace
} // namespace ringside::test
