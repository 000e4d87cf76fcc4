
#include "tests/window/lab_driver.h"
#include <csignal>

namespace ringside::test {
namespace {

using WindowAdvice = LabWindowTest;

TEST_F(WindowAdvice, CheckOffersTheInterfaceThatWorksAndOneClickRunsWithIt)
{
    useLab(4).dropInput(3, "iifname data0");
    awaitNext([&] { trigger("check"); });
    EXPECT_THAT(verdict(), HasSubstr("(node3)"));
    photograph(*window, "check");
    awaitNext([&] { follow("Run with NCCL_SOCKET_IFNAME==eth0"); });
    EXPECT_EQ(window->shownRun().status, RunStatus::Passed);
    EXPECT_EQ(the<QLineEdit>("interface").text(), "eth0");
}

TEST_F(WindowAdvice, AHangShowsItsWaitsAtOnceAndStopNamesTheHostToTestWithout)
{
    useLab(3);
    fill({{"min_bytes", "1M"}, {"cycles", "0"}, {"stall_timeout", "600"}});
    trigger("run");
    ASSERT_TRUE(soon([&] { return !window->shownRun().rows.empty(); }));
    kill(lab->rankOn(2), SIGSTOP);
    ASSERT_TRUE(soon([&] { return the<QTextBrowser>("chain").toPlainText().contains("suspended"); }));
    EXPECT_THAT(verdict(), HasSubstr("No rank has made progress"));
    photograph(*window, "live-hang");
    trigger("stop");
    awaitEnd();
    EXPECT_THAT(verdict(), HasSubstr("(node2)"));
    click(*window, "nextStepButton");
    EXPECT_TRUE(soon([&] {
        return window->shownRun().start.hosts == Strings{"node1", "node3"} && !window->shownRun().rows.empty();
    }));
    trigger("stop");
    awaitEnd();
}

TEST_F(WindowAdvice, AStallShowsItsAutopsyAndTelemetryAndLeadsToAPreset)
{
    useLab(4).configure(1, "tc qdisc add dev data0 root tbf rate 400mbit burst 256k latency 50ms");
    fill({{"collective", "alltoall"},
          {"min_bytes", "1M"},
          {"max_bytes", "1M"},
          {"cycles", "0"},
          {"stall_timeout", "2"}});
    trigger("run");
    ASSERT_TRUE(soon([&] { return window->shownRun().meters.size() > 20; }));
    lab->dropInput(3, "iifname data0 meta length gt 1000");
    awaitEnd();
    photograph(*window, "stall");
    showTab("Details");
    EXPECT_THAT(the<QTextBrowser>("details").toPlainText().toStdString(),
                HasSubstr("3 of 12 paths tested on data0 fail"));
    photograph(*window, "autopsy");
    showTab("Timeline");
    EXPECT_TRUE(std::ranges::any_of(the<DrawingView>("timeline").drawing().labels,
                                    [](const auto& label) { return label.text == "node3:data0"; }));
    photograph(*window, "timeline");
    showTab("Overview");
    awaitNext([&] { follow("The interface eth0"); });
    answerWith([&] { follow("Save as a preset"); }, "works");
    EXPECT_EQ(valueOf(Library(scratch / "home").preset("works")).variables.at("NCCL_SOCKET_IFNAME"), "=eth0");
}

} // namespace
} // namespace ringside::test
