#include "tests/window/driver.h"

namespace ringside::test {
namespace {

class Window : public WindowTest {
protected:
    void drop(const Path& path) const
    {
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(qs(path.string()))});
        QDragEnterEvent enter({600, 300}, Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
        QDropEvent release(QPointF(600, 300), Qt::CopyAction, &data, Qt::LeftButton, Qt::NoModifier);
        QApplication::sendEvent(window.get(), &enter);
        QApplication::sendEvent(window.get(), &release);
    }

    [[nodiscard]] const PlotData& plotted() const { return the<PlotWidget>("plot").plotted(); }
};

TEST_F(Window, TheCurveGrowsWhileTheRunIsLiveAndStopEndsIt)
{
    EXPECT_TRUE(the<QWidget>("welcome").isVisible());
    fill({{"backend", "tcp"}, {"max_bytes", "32K"}, {"cycles", "0"}, {"ranks_per_host", "3"}});
    trigger("run");
    ASSERT_TRUE(soon([&] { return !window->shownRun().rows.empty() && window->shownRun().rows.back().cycle > 2; }));
    EXPECT_TRUE(soon([&] { return the<PlotWidget>("smallPlot").plotted().series.size() == 1; }));
    showTab("Curves");
    EXPECT_EQ(plotted().series.at(0).points.size(), 7U);
    EXPECT_EQ(cell(the<QTableView>("hostsTable"), 0, 1), "running");
    EXPECT_THAT(the<QLabel>("setup").text().toStdString(), HasSubstr("TCP over loopback, not NCCL"));
    QTest::keyClick(window.get(), Qt::Key_Period, Qt::ControlModifier);
    awaitEnd();
    EXPECT_EQ(window->shownRun().status, RunStatus::Cancelled);
    EXPECT_THAT(descendantsOf(getpid()), IsEmpty());

    auto& view = the<QComboBox>("plotView");
    view.setCurrentText("Spread across ranks");
    EXPECT_LT(plotted().series.at(0).points.at(0).low, plotted().series.at(0).points.at(0).high);
    view.setCurrentText("By rank");
    EXPECT_EQ(plotted().series.at(0).points.size(), 3U);
    view.setCurrentText("Over time");
    EXPECT_GE(plotted().series.at(0).points.size(), 3U);
    photograph(*window, "soak");
}

TEST_F(Window, OneRankShowsAlgorithmBandwidthWithHoverAndExport)
{
    fill({{"backend", "tcp"}, {"min_bytes", "1M"}, {"max_bytes", "1M"}, {"ranks_per_host", "1"}});
    runTest();
    showTab("Curves");
    EXPECT_EQ(plotted().yLabel, "Algorithm bandwidth, GB/s");
    EXPECT_THAT(the<QLabel>("plotNote").text().toStdString(), HasSubstr("With one rank"));
    QTest::qWait(50);
    auto& canvas = child<QWidget>(the<PlotWidget>("plot"));
    QMouseEvent move(QEvent::MouseMove, QPointF(canvas.width() / 2.0 + 20, canvas.height() / 8.0), QPointF(),
                     Qt::NoButton, Qt::NoButton, Qt::NoModifier);
    QApplication::sendEvent(&canvas, &move);
    EXPECT_THAT(canvas.accessibleDescription().toStdString(),
                HasSubstr("1 MiB: " + formatMeasure(window->shownRun().rows.at(0).algorithmGBps.value_or(0))));
    answerWith([&] { trigger("exportPlot"); }, scratch / "plot.png");
    answerWith([&] { trigger("exportPlot"); }, scratch / "plot.pdf");
    EXPECT_EQ(QImage(qs(scratch / "plot.png")).pixelColor(0, 0), QColor(Qt::white));
    EXPECT_TRUE(contentOf(scratch / "plot.pdf").starts_with("%PDF"));
}

TEST_F(Window, ADroppedLogShowsItsCauseAndJumpsToTheEvidence)
{
    drop(sourcePath("tests/recordings/peer-killed.log"));
    awaitEnd();
    EXPECT_THAT(the<QLabel>("verdict").text().toStdString(), HasSubstr("(node2)"));
    EXPECT_TRUE(soon([&] { return the<QTextBrowser>("findings").isVisible(); }));
    photograph(*window, "findings");
    trigger("nextEvidence");
    auto& log = the<QTableView>("logTable");
    ASSERT_TRUE(soon([&] { return log.currentIndex().isValid(); }));
    EXPECT_THAT(cell(log, log.currentIndex().row(), 4).toStdString(), HasSubstr("exited on signal 9"));
    EXPECT_THAT(the<QPlainTextEdit>("logDetail").toPlainText().toStdString(), HasSubstr("peer-killed.log:"));
    const int evidence = log.currentIndex().row();
    trigger("nextWarning");
    EXPECT_NE(log.currentIndex().row(), evidence);
    photograph(*window, "log");
    the<QComboBox>("logLevel").setCurrentText("WARN and up");
    paste(the<QLineEdit>("logSearch"), "REMOTE PEER");
    EXPECT_TRUE(soon([&] { return the<QLabel>("logCount").text().startsWith("2 of"); }));

    drop(sourcePath("tests/recordings/verbose-4.log"));
    ASSERT_TRUE(
        soon([&] { return window->shownRun().ranks.size() == 4 && window->shownRun().status != RunStatus::Running; }));
    showTab("Curves");
    EXPECT_EQ(plotted().series[0].points.at(0).label, "TREE/LL");
    for (const char* name : {"topology", "startUp"}) {
        QTest::keyClick(window.get(), Qt::Key_7, Qt::ControlModifier);
        EXPECT_TRUE(soon([&] { return !the<DrawingView>(name).drawing().empty(); }));
        photograph(*window, name);
    }
}

TEST_F(Window, APastedCommandBecomesTheProfileAndCopiesBack)
{
    QGuiApplication::clipboard()->setText(
        "$ mpirun -np 4 -H a1:2,a2:2 -x NCCL_ALGO=Ring build/alltoall_perf -b 1M -e 2M");
    trigger("paste");
    EXPECT_EQ(the<QPlainTextEdit>("hosts").toPlainText(), "a[1-2]");
    trigger("copyRingside");
    EXPECT_EQ(QGuiApplication::clipboard()->text(), "ringside run --hosts 'a[1-2]' --backend nccl --collective "
                                                    "alltoall --ranks-per-host 2 -b 1M -e 2M -x NCCL_ALGO=Ring");
    trigger("copyMpirun");
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(),
                HasSubstr("-np 4 --host a1:2,a2:2 -x NCCL_ALGO=Ring"));
    restart();
    EXPECT_EQ(the<QLineEdit>("collective").text(), "alltoall") << "an untitled profile is kept";
}

TEST_F(Window, BadFieldsAreNamedAndUnsavedChangesAreGuarded)
{
    const std::string path = scratch.write("p.yaml", "# keep me\niterations: 7\n");
    drop(path);
    ASSERT_TRUE(soon([&] { return the<QLineEdit>("iterations").text() == "7"; }));
    fill({{"max_bytes", "lots"}});
    EXPECT_THAT(the<QLabel>("setupProblem").text().toStdString(), HasSubstr("Largest size: 'lots' is not a size"));
    inDialog<QMessageBox>([&] { trigger("run"); }, [](QMessageBox& box) { box.accept(); });
    fill({{"max_bytes", "8G"}});
    inDialog<QMessageBox>([&] { EXPECT_FALSE(window->close()); },
                          [](QMessageBox& box) { box.button(QMessageBox::Cancel)->click(); });
    inDialog<QMessageBox>([&] { trigger("newProfile"); },
                          [](QMessageBox& box) { box.button(QMessageBox::Save)->click(); });
    EXPECT_EQ(contentOf(path), "format: 1\n# keep me\niterations: 7\nmax_bytes: 8G\n");
}

TEST_F(Window, HistoryRenamesRerunsAndDeletesAndNamesStayText)
{
    const QString name = "<script>alert(1)</script><b>x</b>";
    fill({{"name", name.toStdString()}, {"backend", "tcp"}, {"max_bytes", "8"}});
    runTest();
    EXPECT_TRUE(the<QLabel>("setup").text().startsWith(name));
    EXPECT_EQ(the<QLabel>("setup").textFormat(), Qt::PlainText);
    auto& history = the<QTableView>("historyTable");
    ASSERT_TRUE(soon([&] { return cell(history, 0, 2).endsWith("TCP"); }));
    EXPECT_TRUE(QTextDocumentFragment::fromHtml(history.model()->index(0, 0).data(Qt::ToolTipRole).toString())
                    .toPlainText()
                    .startsWith(name));

    history.selectRow(0);
    answerWith([&] { trigger("historyRename"); }, "=1+1");
    ASSERT_TRUE(soon([&] { return cell(history, 0, 0) == "=1+1"; }));
    trigger("historyRerun");
    awaitEnd();
    ASSERT_TRUE(soon([&] { return history.model()->rowCount() == 2; }));
    paste(the<QLineEdit>("historySearch"), "1+1");
    ASSERT_EQ(history.model()->rowCount(), 1);
    history.selectRow(0);
    inDialog<QMessageBox>(
        [&] { trigger("historyDelete"); },
        [](QMessageBox& box) {
            box.buttons().at(box.buttonRole(box.buttons()[0]) == QMessageBox::AcceptRole ? 0 : 1)->click();
        });
    EXPECT_EQ(listFolder(scratch / "home/runs").size(), 1U);
}

TEST_F(Window, TheLayoutAndThemeAreRemembered)
{
    the<QDockWidget>("testDock").close();
    trigger("darkTheme");
    restart();
    EXPECT_FALSE(the<QDockWidget>("testDock").isVisible());
    EXPECT_LT(window->palette().window().color().lightness(), 100);
    trigger("resetLayout");
    EXPECT_TRUE(the<QDockWidget>("testDock").isVisible());
}

} // namespace
} // namespace ringside::test
