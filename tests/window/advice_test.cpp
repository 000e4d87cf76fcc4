#include "app/gui/run/telemetry_pane.h"
#include "tests/window/lab_driver.h"

namespace ringside::test {
namespace {

class Advice : public LabWindowTest {
protected:
    // Reaches the link with the keyboard, as a user can.
    void follow(const QString& label) const
    {
        auto& findings = the<QTextBrowser>("findings");
        ASSERT_TRUE(soon([&] { return findings.isVisible(); }));
        findings.setFocus();
        findings.moveCursor(QTextCursor::Start);
        for (int step = 0; step < 20 && !findings.textCursor().selectedText().contains(label); ++step)
            QTest::keyClick(&findings, Qt::Key_Tab);
        ASSERT_THAT(findings.textCursor().selectedText().toStdString(), HasSubstr(label.toStdString()));
        QTest::keyClick(&findings, Qt::Key_Return);
    }
};

TEST_F(Advice, CheckOffersTheInterfaceThatWorksAndOneClickRunsWithIt)
{
    useLab(4).dropInput(3, "iifname data0");
    awaitNext([&] { trigger("check"); });
    EXPECT_THAT(verdict(), HasSubstr("(node3)"));
    photograph(*window, "check");
    awaitNext([&] { follow("Run with NCCL_SOCKET_IFNAME==eth0"); });
    EXPECT_EQ(window->shownRun().status, RunStatus::Passed);
    EXPECT_EQ(the<QLineEdit>("interface").text(), "eth0");
}

TEST_F(Advice, AStallShowsItsAutopsyAndTelemetryAndLeadsToAPreset)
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
    showTab("Telemetry");
    EXPECT_EQ(the<PlotWidget>("telemetryPlot").plotted().series.size(), 4U);
    photograph(*window, "telemetry");

    showTab("Findings");
    awaitNext([&] { follow("The interface eth0"); });
    answerWith([&] { follow("Save as a preset"); }, "works");
    EXPECT_EQ(valueOf(Library(scratch / "home").preset("works")).variables.at("NCCL_SOCKET_IFNAME"), "=eth0");
}

} // namespace
} // namespace ringside::test
