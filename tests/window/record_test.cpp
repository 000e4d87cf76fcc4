#include "tests/window/driver.h"

#include <QTextBrowser>

namespace ringside::test {
namespace {

TEST_F(WindowTest, AnAcceptanceShowsItsRecordAndTheRetestAndHistoryOfAGpu)
{
    const std::string record = scratch / "record";
    const std::string fault = scratch.write("fault.sh", "export FAKE_WRONG_GPU=2\n");
    run(words(compose("%1 accept --backend gpu --gemm-size 16 --gemm-time 0.1 --setup '. %2' -x LD_LIBRARY_PATH=%3 -x "
                      "FAKE_GPU_TESTS=1 "
                      "-x FAKE_GPU_MIB=16 -x FAKE_NVML=1 --out %4",
                      builtProgram("ringside"), fault, executablePath().parent_path() / "doubles", record)),
        {{"RINGSIDE_HOME", scratch / "home"}});
    awaitNext([&] { window->openPaths({qs(record)}); });
    const auto& shown = the<QTextBrowser>("record");
    ASSERT_TRUE(soon([&] { return shown.isVisible() && shown.toPlainText().contains("Ticket for localhost:gpu2"); }))
        << verdict();
    photograph(*window, "record");
    EXPECT_FALSE(the<QAction>("resume").isEnabled());

    scratch.write("fault.sh", "export FAKE_SERIAL=1777\n");
    awaitNext([&] { inDialog([&] { trigger("retest"); }, [](QDialog& dialog) { dialog.accept(); }); });
    EXPECT_THAT(verdict(), HasSubstr("Passed"));
    EXPECT_EQ(valueOf(loadRun(record)).status, RunStatus::Passed);

    QString history;
    QTimer reader;
    QObject::connect(&reader, &QTimer::timeout, [&] {
        if (auto* dialog = QApplication::activeModalWidget();
            dialog != nullptr && dialog->findChild<QTextBrowser*>() != nullptr) {
            history = child<QTextBrowser>(*dialog).toPlainText();
            photograph(*dialog, "part-history");
            dialog->close();
        }
    });
    reader.start(20);
    answerWith([&] { trigger("partHistory"); }, "localhost:gpu2");
    EXPECT_THAT(history.toStdString(), HasSubstr("it was 165002, and is 177702"));
}

} // namespace
} // namespace ringside::test
