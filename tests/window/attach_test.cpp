#include "tests/support/ring_job.h"
#include "tests/window/lab_driver.h"

#include <QComboBox>
#include <QTextBrowser>

namespace ringside::test {
namespace {

using WindowAttach = LabWindowTest;

TEST_F(WindowAttach, OneOfSeveralJobsIsChosenAndItsWaitsAreShown)
{
    useLab(4);
    fill({{"stuck_after", "2"}});
    const RingJob moving(*lab, 2);
    const RingJob stuck(*lab, 4, 29600, RingJob::withDumps);
    QTest::qWait(300);
    stuck.putToSleep(2);
    inDialog(
        [&] {
            trigger("attach");
            soon([&] { return window->shownRun().status == RunStatus::Stalled; });
        },
        [&](QDialog& dialog) {
            child<QComboBox>(dialog).setCurrentIndex(1);
            dialog.accept();
        });
    awaitEnd();
    EXPECT_THAT(verdict(), HasSubstr("never entered the collective (node3)"));

    EXPECT_TRUE(soon([&] { return !the<DrawingView>("calls").drawing().empty(); }));
    EXPECT_THAT(the<QTextBrowser>("chain").toPlainText().toStdString(), HasSubstr("no call under way"));
    photograph(*window, "waits");
    awaitNext([&] { trigger("replay"); });
    EXPECT_THAT(verdict(), HasSubstr("The slowest group is default"));
    photograph(*window, "replay");
}

} // namespace
} // namespace ringside::test
