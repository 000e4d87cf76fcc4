#include "app/gui/widgets/translators.h"
#include "core/diagnose/causes.h"
#include "core/report/exports.h"
#include "core/report/html_report.h"
#include "tests/window/lab_driver.h"

#include <csignal>

namespace ringside::test {
namespace {

TEST_F(LabWindowTest, RunningAgainReusesTheRanksUntilTheirEnvironmentChanges)
{
    useLab(2);
    const auto runAgain = [&] {
        awaitNext([&] { trigger("run"); });
        EXPECT_EQ(window->shownRun().status, RunStatus::Passed);
        EXPECT_TRUE(window->shownRun().hosts.at(1).facts.has_value());
        EXPECT_EQ(window->shownRun().logs.size(), 2U);
        return lab->rankOn(1);
    };
    const pid_t first = runAgain();
    EXPECT_EQ(runAgain(), first);
    fill({{"collective", "alltoall"}, {"max_bytes", "2M"}});
    EXPECT_EQ(runAgain(), first);
    fill({{"interface", "eth0"}});
    const pid_t second = runAgain();
    EXPECT_NE(second, first);
    kill(second, SIGKILL);
    ASSERT_TRUE(eventually([&] { return lab->agents(1, "worker").empty(); }));
    QTest::qWait(200);
    EXPECT_NE(runAgain(), second);
    EXPECT_TRUE(lab->noAgentIsLeft(SessionCache::usualSeconds + 10)) << "idle ranks must let go of their GPUs";
}

class Chinese : public WindowTest {
protected:
    void SetUp() override
    {
        std::filesystem::create_directories(scratch / "home");
        scratch.write("home/window.ini", "[window]\nlanguage=zh_CN\n");
        m_translators.emplace(Library(scratch / "home"));
        WindowTest::SetUp();
    }

    void expectNothingCutOff() const
    {
        QTest::qWait(200); // for the layouts
        for (const QAbstractButton* button : window->findChildren<QAbstractButton*>())
            EXPECT_TRUE(!button->isVisible() ||
                        button->width() >= button->fontMetrics().horizontalAdvance(button->text().remove('&')) ||
                        qobject_cast<const QToolButton*>(button) != nullptr)
                << button->text().toStdString();
        for (const QLabel* label : window->findChildren<QLabel*>())
            EXPECT_TRUE(!label->isVisible() ||
                        (label->wordWrap() ? label->height() >= label->heightForWidth(label->width())
                                           : label->width() >= label->sizeHint().width()))
                << label->text().toStdString();
    }

private:
    std::optional<Translators> m_translators;
};

TEST_F(Chinese, TheWindowFindingsAndReportAreTranslatedAndTheDataIsNot)
{
    expectNothingCutOff();
    awaitNext([&] { trigger("run"); });
    EXPECT_THAT(verdict(), HasSubstr("通过"));
    expectNothingCutOff();
    photograph(*window, "chinese-run");
    awaitNext([&] { window->openPaths({QString::fromStdString(sourcePath("tests/recordings/peer-killed.log"))}); });
    EXPECT_THAT(the<QTextBrowser>("findings").toPlainText().toStdString(), HasSubstr("修复"));
    expectNothingCutOff();
    photograph(*window, "chinese-findings");

    const Report report = prepareReport({window->shownRun()}, false);
    EXPECT_THAT(reportHtml(report),
                testing::AllOf(HasSubstr("lang=\"zh-CN\""), HasSubstr("修复"), Not(HasSubstr("Confirm"))));
    EXPECT_THAT(summaryJson(report.runs) + resultsCsv(report.runs), Not(HasSubstr("的")));
    for (const Cause& cause : allCauses()) {
        Strings texts{cause.title, cause.summary, cause.confirm, cause.fix};
        std::ranges::transform(cause.signs, std::back_inserter(texts), &Sign::says);
        for (const std::string& text : texts)
            EXPECT_TRUE(text.empty() || cause.clue || lookUp(text) != text) << text;
    }
}

TEST_F(WindowTest, ASecondWindowDoesNotSilentlyOverwriteTheFirstOnesSave)
{
    const std::string path = scratch.write("shared.yaml", "name: first\n");
    window->openPaths({QString::fromStdString(path)});
    scratch.write("shared.yaml", "name: saved by the other window\n");
    fill({{"iterations", "7"}});
    bool asked = false;
    QTimer::singleShot(0, [&] {
        asked = QApplication::activeModalWidget() != nullptr;
        if (asked)
            QApplication::activeModalWidget()->close();
    });
    trigger("saveProfile");
    QCoreApplication::processEvents();
    EXPECT_TRUE(asked);
    EXPECT_EQ(contentOf(path), "name: saved by the other window\n");
}

} // namespace
} // namespace ringside::test
