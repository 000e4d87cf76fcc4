#include "tests/window/lab_driver.h"

namespace ringside::test {
namespace {

class WindowVerdicts : public LabWindowTest {
protected:
    void shape(int host, int megabits) const
    {
        lab->configure(host,
                       compose("tc qdisc replace dev data0 root tbf rate %1mbit burst 64k latency 50ms", megabits));
    }
};

TEST_F(WindowVerdicts, IsolateDrawsAHeatMapAndHandsOverTheGoodHosts)
{
    useLab(12);
    for (int host = 1; host <= 12; ++host)
        shape(host, host == 5 ? 16 : 32); // low rates, which a busy machine still holds
    awaitNext([&] { trigger("isolate"); });
    EXPECT_THAT(verdict(), HasSubstr("(node5). 11 of 12 hosts are good"));
    EXPECT_TRUE(the<DrawingView>("overviewHeat").isVisible());
    photograph(*window, "heat-map");
    showTab("Pairs");
    click(*window, "useGoodHosts");
    EXPECT_EQ(the<QPlainTextEdit>("hosts").toPlainText(), "node[1-4,6-12]");
}

TEST_F(WindowVerdicts, TheBandIsDrawnAndAPinnedRunIsCompared)
{
    useLab(2);
    shape(1, 80); // a low rate and a large step, which a busy machine does not blur
    fill({{"min_bytes", "2K"}, {"max_bytes", "2M"}, {"step_factor", "4"}, {"iterations", "2"}, {"nic_gbps", "0.095"}});
    awaitNext([&] { trigger("run"); });
    EXPECT_THAT(verdict(), HasSubstr("in the expected band"));
    EXPECT_EQ(the<PlotWidget>("smallPlot").plotted().stripes.size(), 1U);
    photograph(*window, "band");
    trigger("pin");
    shape(1, 32);
    awaitNext([&] { trigger("run"); });
    EXPECT_THAT(verdict(), HasSubstr("Slower than the baseline"));
    showTab("Curves");
    const std::vector<PlotSeries>& series = the<PlotWidget>("plot").plotted().series;
    ASSERT_EQ(series.size(), 2U);
    EXPECT_GT(series[1].points.back().y, series[0].points.back().y) << "the baseline is drawn";
    photograph(*window, "compare");
    trigger("showHistory");
    EXPECT_TRUE(soon([&] { return cell(the<QTableView>("historyTable"), 1, 0).startsWith("Baseline:"); }));
    showTab("Details");
    EXPECT_THAT(the<QTextBrowser>("details").toPlainText().toStdString(), HasSubstr("takes up to"));
}

} // namespace
} // namespace ringside::test
