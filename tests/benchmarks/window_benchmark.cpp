// Times the real window on generated data: opening a history of 2,000 runs, and scrolling a million log lines.

#include "app/gui/main_window.h"

#include <QTest>
#include <QtWidgets>

namespace ringside {
namespace {

constexpr int runCount = 2000;
constexpr int lineCount = 1000000;

Path makeRun(const Library& library, int number, int lines)
{
    auto writer = RunWriter::create({}, library.runsFolder(),
                                    {runFormat, RunKind::Test, compose("run %1", number), 0, {"gpu01", "gpu02"}, ""});
    writer->record(Planned{"nccl", {{0, 0}, {1, 0}}});
    for (unsigned row = 0; row < 60; ++row)
        writer->record(
            Measured{{"all_reduce", 8ULL << (row / 2), 2, "float", "sum", {}, row % 2 == 1, 1, 1, 1, 0, 2}, {}});
    for (int line = 0; line < lines; ++line) {
        writer->appendLog(
            {rankLogName(line % 2), line % 2},
            compose("gpu01:7:7 [0] NCCL INFO AllReduce: opCount %1 sendbuff 0x7f00 count 1024 datatype 7\n", line));
        if (line % 5000 == 4999)
            writer->flushLogs();
    }
    writer->record(Concluded{});
    return writer->state().folder;
}

double secondsUntil(Clock::time_point start, const QTableView& table, int rows)
{
    if (!QTest::qWaitFor([&] { return table.model()->rowCount() == rows; }, 60000))
        qFatal("the table has %d rows, not %d", table.model()->rowCount(), rows);
    return secondsSince(start);
}

void measure()
{
    const QTemporaryDir home;
    const Library library(home.path().toStdString());
    for (int number = 1; number < runCount; ++number)
        makeRun(library, number, 0);
    const Path big = makeRun(library, 0, lineCount);

    auto start = Clock::now();
    MainWindow window(library);
    window.resize(1366, 768);
    window.show();
    std::printf("window with %d runs listed: %.3f s\n", runCount,
                secondsUntil(start, *window.findChild<QTableView*>("historyTable"), runCount));

    auto& log = *window.findChild<QTableView*>("logTable");
    start = Clock::now();
    window.openPaths({QString::fromStdString(big)});
    std::printf("%d log lines listed: %.3f s\n", lineCount, secondsUntil(start, log, lineCount));
    std::vector<double> frames;
    for (int row = 0; row < lineCount; row += lineCount / 500) {
        start = Clock::now();
        log.verticalScrollBar()->setValue(row);
        log.viewport()->repaint();
        frames.push_back(secondsSince(start) * 1e3);
    }
    std::ranges::sort(frames);
    std::printf("jump and repaint: median %.1f ms, 99th percentile %.1f ms\n", frames[frames.size() / 2],
                frames[frames.size() * 99 / 100]);
    start = Clock::now();
    window.findChild<QLineEdit*>("logSearch")->setText("opcount 999999 ");
    std::printf("filter to one line: %.3f s\n", secondsUntil(start, log, 1));
}

} // namespace
} // namespace ringside

int main(int argc, char** argv)
{
    setenv("QT_QPA_PLATFORM", "offscreen", 0);
    const QApplication application(argc, argv);
    ringside::measure();
}
