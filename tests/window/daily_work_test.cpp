#include "tests/window/lab_driver.h"

namespace ringside::test {
namespace {

class LabWindow : public LabWindowTest {
protected:
    void SetUp() override
    {
        LabWindowTest::SetUp();
        if (!IsSkipped())
            joinLab(4);
    }

    void probe() const
    {
        trigger("probe");
        ASSERT_TRUE(soon([&] { return the<QAction>("probe").isEnabled(); }));
    }
};

TEST_F(LabWindow, FromPastedHostsToAnExportedComparison)
{
    lab->configure(3, "sh -c 'ip link add docker0 up type bridge && ip addr add 172.17.0.1/16 dev docker0'");
    photograph(*window, "welcome");
    paste(the<QPlainTextEdit>("hosts"), "# rack 1\r\nnode[1-3]\r\nNODE4\r\n");
    probe();
    const auto& hosts = the<QTableView>("hostsTable");
    ASSERT_EQ(hosts.model()->rowCount(), 4);
    EXPECT_EQ(cell(hosts, 3, 1), "ready");
    EXPECT_EQ(cell(hosts, 2, 8), "eth0, data0, docker0");
    EXPECT_FALSE(hosts.model()->index(2, 8).data(Qt::DecorationRole).isNull()) << "the odd one is marked";
    EXPECT_TRUE(hosts.model()->index(1, 8).data(Qt::DecorationRole).isNull());

    inDialog([&] { click(*window, "editHosts"); },
             [&](QDialog& dialog) {
                 child<QTableWidget>(dialog).item(3, 11)->setText("NCCL_IB_TC=106");
                 answerWith([&] { click(dialog, "saveList"); }, "rack-1");
                 photograph(dialog, "hosts");
                 accept(dialog);
             });
    inDialog([&] { click(*window, "pickNetwork"); },
             [&](QDialog& dialog) {
                 child<QTreeWidget>(dialog, "interfaceList")
                     .findItems("data0", Qt::MatchExactly)
                     .at(0)
                     ->setCheckState(0, Qt::Checked);
                 EXPECT_EQ(cell(child<QTableWidget>(dialog), 1, 1), "data0 10.78.0.2/24");
                 photograph(dialog, "network");
                 answerWith([&] { click(dialog, "saveInterfacePreset"); }, "data-net");
             });
    inDialog([&] { click(*window, "editVariables"); },
             [&](QDialog& dialog) {
                 child<QListWidget>(dialog).findItems("tcp-only", Qt::MatchExactly).at(0)->setCheckState(Qt::Checked);
                 auto& table = child<QTableWidget>(dialog, "variableTable");
                 table.item(0, 0)->setText("NCCL_BUFFSIZE=4M");
                 EXPECT_EQ(cell(table, 0, 2), "NCCL reads NCCL_BUFFSIZE=4M as 4; write 4194304");
                 table.setCurrentCell(1, 0);
                 photograph(dialog, "variables");
                 table.item(0, 1)->setText("4194304");
                 EXPECT_EQ(cell(child<QTableWidget>(dialog, "effectiveEnvironment"), 4, 2), "preset tcp-only");
                 accept(dialog);
             });
    fill({{"name", "Before"},
          {"backend", "tcp"},
          {"collective", "sendrecv"},
          {"min_bytes", "1K"},
          {"max_bytes", "4M"},
          {"iterations", "5"}});
    EXPECT_TRUE(window->isWindowModified());
    answerWith([&] { trigger("saveProfile"); }, scratch / "rack.yaml");
    EXPECT_THAT(contentOf(scratch / "rack.yaml"),
                testing::AllOf(HasSubstr("host_list: rack-1\n"), HasSubstr("presets: data-net,tcp-only\n")));
    runTest();

    restart();
    EXPECT_THAT(window->windowTitle().toStdString(), HasSubstr("rack.yaml"));
    lab->configure(2, "tc qdisc add dev data0 root tbf rate 2gbit burst 256k latency 50ms");
    fill({{"name", "One link at 2 Gbit/s"}});
    runTest();
    EXPECT_THAT(the<QLabel>("verdict").text().toStdString(), HasSubstr("Passed. Peak TCP bus bandwidth"));
    EXPECT_THAT(contentOf(window->shownRun().logPath("rank-3.log")), HasSubstr("listens on 10.78.0.4"));
    auto& log = the<QTableView>("logTable");
    ASSERT_TRUE(soon([&] { return log.model()->rowCount() == 16; }));

    the<QTableView>("hostsTable").selectRow(2);
    ASSERT_TRUE(soon([&] { return log.model()->rowCount() == 4; }));
    EXPECT_EQ(cell(log, 0, 0) + cell(log, 0, 1) + cell(log, 0, 2), "node32INFO");
    trigger("clearSelection");

    click(*window, "overlay");
    auto& history = the<QTableView>("historyTable");
    ASSERT_TRUE(soon([&] { return history.model()->rowCount() == 2 && cell(history, 0, 2) != "running"; }));
    history.selectRow(cell(history, 0, 0) == "Before" ? 0 : 1);
    trigger("historyOverlay");
    const std::vector<PlotSeries>& series = the<PlotWidget>("plot").plotted().series;
    ASSERT_EQ(series.size(), 2U);
    EXPECT_EQ(series[0].points.back().y, window->shownRun().rows.at(12).busGBps);
    EXPECT_TRUE(series[1].name.startsWith("Before"));
    const auto& table = the<QTableView>("resultsTable");
    EXPECT_EQ(table.model()->headerData(table.model()->columnCount() - 1, Qt::Horizontal), "Before");
    trigger("darkTheme");
    photograph(*window, "overlay-dark");
    EXPECT_LE(window->minimumSizeHint().width(), 1366);
    EXPECT_LE(window->minimumSizeHint().height(), 700);

    inDialog([&] { trigger("export"); },
             [&](QDialog& dialog) { answerWith([&] { accept(dialog); }, scratch / "report"); });
    EXPECT_THAT(contentOf(scratch / "report.html"),
                testing::AllOf(HasSubstr("<h2>2. Before</h2>"), HasSubstr("NCCL_IB_TC")));
    awaitNext([&] { trigger("run"); });
    EXPECT_TRUE(soon([&] { return the<PlotWidget>("smallPlot").plotted().series.size() == 1; }))
        << "the overlay was for the other run";
}

TEST_F(LabWindow, ARealNcclRunDrawsItsCurveLive)
{
    if (run({"nvidia-smi", "-L"}).status != 0)
        GTEST_SKIP() << "there is no GPU";
    for (const int host : {1, 2})
        lab->configure(host, "tc qdisc add dev data0 root tbf rate 10gbit burst 4m latency 50ms");
    paste(the<QPlainTextEdit>("hosts"), "node[1-2]");
    fill({{"interface", "data0"},
          {"ranks_per_host", "1"},
          {"min_bytes", "16K"},
          {"max_bytes", "512M"},
          {"step_factor", "2"},
          {"iterations", "5"}});
    trigger("run");
    ASSERT_TRUE(soon([&] { return window->shownRun().rows.size() >= 29 || the<QAction>("run").isEnabled(); }));
    EXPECT_EQ(window->shownRun().status, RunStatus::Running);
    EXPECT_TRUE(soon([&] { return the<PlotWidget>("smallPlot").plotted().series.at(0).points.size() >= 15; }));
    EXPECT_EQ(cell(the<QTableView>("logTable"), 0, 2), "INFO");
    photograph(*window, "nccl-run");
    awaitEnd();
    EXPECT_EQ(window->shownRun().status, RunStatus::Passed);
    EXPECT_EQ(window->shownRun().topology.connections.size(), 2U);
}

TEST_F(LabWindow, OneDialogAsksAboutAllNewHostKeys)
{
    std::filesystem::remove(lab->folder() + "/known_hosts");
    paste(the<QPlainTextEdit>("hosts"), "node[1-4] node4:2200");
    int keys = 0;
    trigger("probe");
    // On a slow machine the keys may come in more than one batch.
    while (keys < 4 && !HasFailure())
        inDialog([] {},
                 [&](QDialog& dialog) {
                     keys += child<QTableWidget>(dialog).rowCount();
                     accept(dialog);
                 });
    ASSERT_TRUE(soon([&] { return the<QAction>("probe").isEnabled(); }));
    EXPECT_EQ(cell(the<QTableView>("hostsTable"), 1, 1), "ready");
    EXPECT_EQ(cell(the<QTableView>("hostsTable"), 0, 2), "connecting: 10.77.0.4 port 2200: Connection refused");
}

} // namespace
} // namespace ringside::test
