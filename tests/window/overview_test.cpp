#include "tests/support/large_run.h"
#include "tests/unit/node_types.h"
#include "tests/window/driver.h"

namespace ringside::test {
namespace {

class Overview : public WindowTest {
protected:
    void openSlowPort()
    {
        std::string lines;
        for (const Event& event :
             runWithOneSlowPort(dgxH100()->read("any").facts,
                                {"mlx5_0", "mlx5_3", "mlx5_4", "mlx5_5", "mlx5_6", "mlx5_9", "mlx5_10", "mlx5_11"}))
            lines += encodeEvent(event);
        scratch.write("large/events.jsonl", lines);
        awaitNext([&] { window->openPaths({qs(scratch / "large")}); });
    }

    // Whether the label is on screen without any scrolling.
    static bool shows(const DrawingView& view, const std::string& text)
    {
        return view.isVisible() && view.verticalScrollBar()->value() == 0 &&
               std::ranges::any_of(view.drawing().labels, [&](const Drawing::Label& label) {
                   return contains(label.text, text) && label.colour == "alarm" &&
                          label.y + 20 < view.viewport()->height();
               });
    }

    static void press(int key, Qt::KeyboardModifiers modifiers = {})
    {
        QTest::keyClick(QApplication::focusWidget(), static_cast<Qt::Key>(key), modifiers);
    }
};

TEST_F(Overview, OneSlowPortAmongAThousandHostsIsInSightAndItsEvidenceOneClickAway)
{
    openSlowPort();
    ASSERT_TRUE(soon([&] { return shows(the<DrawingView>("map"), "gpu0717"); }));
    photograph(*window, "map");
    follow("gpu0717:mlx5_5");
    EXPECT_TRUE(the<DrawingView>("rails").isVisible());
    EXPECT_THAT(the<QPushButton>("selection").text().toStdString(), HasSubstr("gpu0717 · mlx5_5"));
    showTab("Node");
    EXPECT_TRUE(shows(the<DrawingView>("node"), "mlx5_5"));
    photograph(*window, "node");
    showTab("Hosts");
    EXPECT_EQ(cell(the<QTableView>("hostsTable"), 0, 0), "gpu0717");
    paste(the<QLineEdit>("hostsFilter"), "gpu102");
    EXPECT_EQ(the<QTableView>("hostsTable").model()->rowCount(), 5);
}

TEST_F(Overview, KeysAloneGiveACurveAndMoveTheSelection)
{
    ASSERT_EQ(QApplication::focusWidget(), &the<QPlainTextEdit>("hosts"));
    awaitNext([&] { press(Qt::Key_R, Qt::ControlModifier); });
    EXPECT_TRUE(the<PlotWidget>("smallPlot").isVisible());
    EXPECT_FALSE(the<PlotWidget>("smallPlot").plotted().series.empty());
    for (const TaskKind task : allOf<TaskKind>())
        EXPECT_FALSE(the<QAction>(nameOf(task).c_str()).shortcut().isEmpty()) << nameOf(task);

    press(Qt::Key_1, Qt::ControlModifier);
    press(Qt::Key_Down);
    press(Qt::Key_Return);
    EXPECT_THAT(the<QPushButton>("selection").text().toStdString(), HasSubstr("localhost"));
    EXPECT_EQ(the<PlotWidget>("smallPlot").plotted().series.size(), 2U);
    EXPECT_EQ(the<QComboBox>("logHost").currentText(), "localhost");
    press(Qt::Key_Escape);
    EXPECT_FALSE(the<QPushButton>("selection").isVisible());

    press(Qt::Key_2, Qt::ControlModifier);
    auto& plot = the<PlotWidget>("plot");
    plot.toggle(plot.plotted().series.at(0).name);
    EXPECT_EQ(the<QTableView>("resultsTable").model()->rowCount(), 0) << "the table follows the plot";
    press(Qt::Key_F1);
    const auto& manual = child<QTextBrowser>(the<QDialog>("manual"));
    EXPECT_EQ(manual.textCursor().block().text(), "Curves");
    photograph(the<QDialog>("manual"), "manual");
}

TEST_F(Overview, TheFormShowsWhatAppliesAndKeepsItsValues)
{
    click(*window, "advanced");
    EXPECT_FALSE(the<QLineEdit>("burn_in").isVisible());
    the<QComboBox>("task").setCurrentText("Accept the cluster");
    EXPECT_TRUE(the<QLineEdit>("burn_in").isVisible());
    EXPECT_FALSE(the<QLineEdit>("partition").isVisible());
    paste(the<QLineEdit>("settingSearch"), "partition");
    EXPECT_TRUE(the<QLineEdit>("partition").isVisible());
    the<QLineEdit>("settingSearch").clear();
    the<QCheckBox>("all_pairs").click();
    EXPECT_THAT(the<QLabel>("command").text().remove(QChar(0x2060)).toStdString(), HasSubstr("--all-pairs"));

    QWidget* backend = the<QLineEdit>("backend").parentWidget();
    QWheelEvent wheel({5, 5}, {}, {}, {0, -120}, Qt::NoButton, Qt::NoModifier, Qt::NoScrollPhase, false);
    QApplication::sendEvent(backend, &wheel);
    EXPECT_EQ(the<QLineEdit>("backend").text(), "auto");
    fill({{"iterations", "many"}});
    EXPECT_TRUE(the<QLabel>("setupProblem").parentWidget()->isAncestorOf(&the<QLineEdit>("iterations")));
    photograph(*window, "set-up");
    fill({{"iterations", "3"}});

    inDialog([&] { click(*window, "editVariables"); },
             [&](QDialog& dialog) {
                 auto& table = child<QTableWidget>(dialog, "variableTable");
                 EXPECT_TRUE(QTest::qWaitForWindowActive(&dialog));
                 table.setFocus();
                 table.setCurrentCell(0, 0);
                 for (const char* text : {"NCCL_ALGO", "Ring", "MY_OWN", "7"}) {
                     for (const char letter : std::string_view(text))
                         QTest::keyClick(QApplication::activePopupWidget() != nullptr
                                             ? QApplication::activePopupWidget()
                                             : dialog.focusWidget(),
                                         letter);
                     QTest::keyClick(QApplication::activePopupWidget() != nullptr ? QApplication::activePopupWidget()
                                                                                  : dialog.focusWidget(),
                                     Qt::Key_Tab);
                     QCoreApplication::processEvents();
                 }
                 accept(dialog);
             });
    EXPECT_THAT(the<QLabel>("command").text().remove(QChar(0x2060)).toStdString(),
                HasSubstr("-x MY_OWN=7 -x NCCL_ALGO=Ring"));
}

TEST_F(Overview, ARunFromATerminalAppearsInTheOpenHistory)
{
    trigger("showHistory");
    run({builtProgram("ringside"), "run", "--backend=tcp", "-b8", "-e8", "--name=typed"},
        {{"RINGSIDE_HOME", scratch / "home"}});
    EXPECT_TRUE(soon([&] { return cell(the<QTableView>("historyTable"), 0, 0) == "typed"; }));
}

} // namespace
} // namespace ringside::test
