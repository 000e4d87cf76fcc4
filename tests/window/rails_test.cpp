#include "app/gui/widgets/drawing_view.h"
#include "tests/window/lab_driver.h"

#include <QTextBrowser>

namespace ringside::test {
namespace {

using WindowRails = LabWindowTest;

TEST_F(WindowRails, ASavedSearchOpensOnHostsByRailsWithItsPortMarked)
{
    awaitNext([&] { trigger("sample"); });
    EXPECT_THAT(the<QLabel>("setup").text().toStdString(), HasSubstr("Sample"));
    EXPECT_THAT(verdict(), HasSubstr("(node3:rxe0)"));
    showTab("Rails");
    const auto& picture = the<DrawingView>("rails");
    ASSERT_TRUE(soon([&] { return picture.isVisible() && !picture.drawing().empty(); }));
    Strings slow;
    for (const Drawing::Box& box : picture.drawing().boxes)
        if (contains(box.tip, "where good ports reach"))
            slow.push_back(splitWords(box.tip).front());
    EXPECT_THAT(slow, ElementsAre("node3:rxe0"));
    EXPECT_THAT(the<QTextBrowser>("railTables").toPlainText().toStdString(), HasSubstr("a suspect again"));
    photograph(*window, "rails");
}

TEST_F(WindowRails, TheLadderShowsEachLayerOrWhyItDidNotRun)
{
    useLab(2);
    fill({{"max_bytes", "1M"}});
    awaitNext([&] { trigger("ladder"); });
    ASSERT_TRUE(soon([&] { return the<DrawingView>("ladderBars").isVisible(); }));
    EXPECT_THAT(the<QTextBrowser>("layers").toPlainText().toStdString(),
                testing::AllOf(HasSubstr("One connection on"), HasSubstr("NCCL needs a GPU")));
    photograph(*window, "ladder");
}

} // namespace
} // namespace ringside::test
