#include "core/report/drawing.h"
#include "core/run/log_index.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

RunState bigRun()
{
    RunState run;
    run.start.kind = run_kind::imported;
    for (int rank = 0; rank < 512; ++rank) {
        const double wait = rank == 77 ? 0.1 : 4;
        run.topology.ranks.push_back({rank,
                                      compose("gpu%1", rank / 8),
                                      rank % 8,
                                      "",
                                      "",
                                      (rank + 1) % 512,
                                      rank - 1,
                                      true,
                                      {{"kernels", 4.5 - wait}, {"bootstrap", wait}}});
        run.topology.connections.push_back(
            {rank, (rank + 1) % 512, rank % 8 == 7 ? "NET/IB" : "P2P/CUMEM", rank % 8 == 7});
    }
    return run;
}

TEST(Drawings, At512RanksNoLabelCoversAnother)
{
    for (const Drawing& drawing : {drawTopology(bigRun(), 1000), drawStartUp(bigRun(), 1000)}) {
        const auto spanOf = [](const Drawing::Label& label) {
            const auto letters = std::ranges::count_if(label.text, [](char c) { return (c & 0xc0) != 0x80; });
            const double width = Drawing::characterWidth * static_cast<double>(letters);
            return std::pair(label.x - (label.centred ? width / 2 : 0), label.x + (label.centred ? width / 2 : width));
        };
        ASSERT_GT(drawing.labels.size(), 30U);
        for (const Drawing::Label& a : drawing.labels) {
            ASSERT_LE(spanOf(a).second, drawing.width) << a.text;
            for (const Drawing::Label& b : drawing.labels)
                ASSERT_TRUE(&a == &b || std::abs(a.y - b.y) >= Drawing::fontSize ||
                            spanOf(a).second <= spanOf(b).first || spanOf(b).second <= spanOf(a).first)
                    << a.text << " and " << b.text;
        }
    }
}

TEST(Drawings, TheRankThatWaitedLeastWasLate)
{
    EXPECT_EQ(describeLateness(bigRun()).text(), "Rank 77 on gpu9 was late: the others waited 3.9 s for it.");
}

TEST(LogIndex, ANumberGluedToAHostIsNotPartOfItsName)
{
    const Scratch scratch;
    const std::string log = "  8  0.15  0node1:1:1 [0] NCCL INFO one\n  8  sum  -1node1:1:1 [0] NCCL INFO two\n";
    scratch.write("logs/all.log", log);
    RunState run{.folder = scratch.path(), .start = {.hosts = {"node1"}}, .logs = {{"all.log", -1}}};
    std::vector<LineAddress> found;
    LogScanner({"node1"}).advance(LogFiles(run), {"all.log", -1, log.size()}, found);
    EXPECT_EQ(found.size(), 2U);
}

TEST(LogIndex, AHostsLinesIncludeTheComplaintsAboutIt)
{
    const Scratch scratch;
    const std::string log =
        "g1:1:1 [0] x.cc:1 NCCL WARN closed by g2<4711>\ng1:1:1 [0] x.cc:1 NCCL WARN closed by g20\n"
        "g1:1:1 [0] NCCL INFO next is g2\nrank 1 on g2 ended on signal 9\n";
    scratch.write("logs/all.log", log);
    const RunState run{.folder = scratch.path(), .logs = {{"all.log", -1}}};
    std::vector<LineAddress> found;
    LogScanner({"g2"}).advance(LogFiles(run), {"all.log", -1, log.size()}, found);
    EXPECT_THAT(found, ElementsAre(testing::Field(&LineAddress::number, 1), testing::Field(&LineAddress::number, 4)));
}

TEST(LogIndex, FindsLinesAcrossMarksAndFilters)
{
    const Scratch scratch;
    const std::string log =
        "a:1:1 [0] NCCL INFO NET/IB : Using x\n\nb:2:2 [1] x.cc:1 NCCL WARN Oh no: 10.0.0.21, 10.0.0.1<9>\n" +
        std::string(20000, 'x') + "\nlast";
    scratch.write("logs/all.log", log);
    RunState run;
    run.folder = scratch.path();
    run.logs = {{"all.log", -1}};
    run.topology.ranks = {{5, "b", 1}};
    const LogFiles files(run);
    const auto numbersOf = [&](const LogFilter& filter) {
        LogScanner scanner(filter);
        std::vector<LineAddress> found;
        for (const std::size_t end : {std::size_t{10}, std::size_t{50}, log.size()})
            scanner.advance(files, {"all.log", -1, end}, found);
        std::vector<int> numbers;
        for (const LineAddress& address : found)
            addOnce(numbers, static_cast<int>(address.number));
        return numbers;
    };
    EXPECT_THAT(numbersOf({}), ElementsAre(1, 3, 4, 5));
    EXPECT_THAT(numbersOf({"a"}), ElementsAre(1));
    EXPECT_THAT(numbersOf({"10.0.0.1"}), ElementsAre(3)) << "a complaint names it";
    EXPECT_THAT(numbersOf({"10.0.0.2"}), IsEmpty());
    EXPECT_THAT(numbersOf({"", {5}}), ElementsAre(3));
    EXPECT_THAT(numbersOf({"", {}, LogLevel::Warn}), ElementsAre(3));
    EXPECT_THAT(numbersOf({"", {}, LogLevel::Output, Subsystem::Net}), ElementsAre(1));
    EXPECT_THAT(numbersOf({"", {}, LogLevel::Output, {}, "oh n"}), ElementsAre(3));
}

} // namespace
} // namespace ringside::test
