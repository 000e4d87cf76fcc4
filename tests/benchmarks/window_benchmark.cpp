// Times the real window, offscreen, and prints "name value" lines.
//   window_benchmark history         a history of 2,000 runs and a log of a million lines
//   window_benchmark flood [TAB]            a live map of 1,024 hosts by 8 ports, and 100,000 log lines a second
//   window_benchmark write DIR N     makes a run of 1,024 hosts with 8 ranks, with N cycles
//   window_benchmark open DIR        opens it
//   window_benchmark again PROFILE   presses Run six times

#include "app/gui/window/main_window.h"
#include "core/base/statistics.h"
#include "core/cluster/cluster.h"

#include <QTest>
#include <QtWidgets>
#include <sys/resource.h>

namespace ringside {
namespace {

void report(const char* name, double value)
{
    std::printf("%s %.4f\n", name, value);
}

double secondsUntil(Clock::time_point start, const std::function<bool()>& reached)
{
    for (; !reached(); QCoreApplication::processEvents(QEventLoop::AllEvents, 1)) {
        if (secondsSince(start) > 120)
            qFatal("the window did not get there");
        std::this_thread::sleep_for(std::chrono::microseconds(500));
    }
    return secondsSince(start);
}

RunWriter startRun(const Path& folder, const Path& runsFolder, int hosts, int perHost)
{
    Started start{runFormat, run_kind::test, "generated", 0, expandRanges(compose("gpu[1-%1]", hosts)).valueOr({}), ""};
    RunWriter writer = std::move(*RunWriter::create(folder, runsFolder, start));
    Planned planned{"nccl", {}};
    for (int rank = 0; rank < hosts * perHost; ++rank)
        planned.ranks.push_back({static_cast<std::size_t>(rank / perHost), rank % perHost});
    writer.record(planned);
    return writer;
}

void addSweep(RunWriter& writer, std::uint64_t cycle)
{
    const std::size_t ranks = writer.state().ranks.size();
    for (unsigned point = 0; point < 60; ++point)
        writer.record(Measured{{"all_reduce",
                                8ULL << (point / 2),
                                2,
                                "float",
                                "sum",
                                {},
                                point % 2 == 1,
                                10.0 + point,
                                1.0 + point,
                                2.0 + point,
                                0,
                                static_cast<int>(ranks),
                                cycle,
                                0,
                                1,
                                Values(ranks, 1234.567)},
                               {}});
}

void addLines(RunWriter& writer, int first, int count, int ranks)
{
    for (int line = first; line < first + count; ++line)
        writer.appendLog(
            {rankLogName(line % ranks), line % ranks},
            compose("gpu1:7:7 [0] NCCL INFO AllReduce: opCount %1 sendbuff 0x7f00 count 1024 datatype 7\n", line));
    writer.flushLogs();
}

std::function<bool()> hasRows(const MainWindow& window, const char* table, int rows)
{
    return [model = window.findChild<QTableView*>(table)->model(), rows] { return model->rowCount() == rows; };
}

void history(const Library& library)
{
    constexpr int runs = 2000;
    constexpr int lines = 1000000;
    Path big;
    for (int number = 0; number < runs; ++number) {
        RunWriter writer = startRun({}, library.runsFolder(), 2, 1);
        addSweep(writer, 0);
        for (int line = 0; line < lines && number == runs - 1; line += 5000)
            addLines(writer, line, 5000, 2);
        writer.record(Concluded{});
        big = writer.state().folder;
    }
    auto start = Clock::now();
    MainWindow window(library);
    window.show();
    report("history_s", secondsUntil(start, hasRows(window, "historyTable", runs)));
    start = Clock::now();
    window.openPaths({QString::fromStdString(big)});
    report("log_s", secondsUntil(start, hasRows(window, "logTable", lines)));
    Values frames;
    const auto& log = *window.findChild<QTableView*>("logTable");
    auto& tabs = *window.findChild<QTabWidget*>("runTabs");
    for (int tab = 0; tab < tabs.count(); ++tab)
        if (tabs.widget(tab)->isAncestorOf(&log))
            tabs.setCurrentIndex(tab); // a hidden table would not paint
    QCoreApplication::processEvents();
    for (int row = 0; row < lines; row += lines / 500) {
        start = Clock::now();
        log.verticalScrollBar()->setValue(row);
        log.viewport()->repaint();
        frames.push_back(secondsSince(start) * 1e3);
    }
    report("repaint_p99_ms", quantileOf(frames, 0.99));
}

void flood(const Library& library, int tab)
{
    constexpr int lines = 1000000;
    constexpr int batch = 1000;
    MainWindow window(library);
    window.show();
    constexpr std::size_t hosts = 1024;
    window.resize(1366, 768);
    RunWriter writer = startRun({}, library.runsFolder(), hosts, 8);
    HostFacts facts;
    facts.gpus.assign(8, {"NVIDIA H100 80GB HBM3", "0000:18:00.0", 80 * gibibyte, 90});
    Reading reading;
    for (int part = 0; part < 8; ++part) {
        facts.hcas.push_back({compose("mlx5_%1", part), 1, true, "InfiniBand", 400});
        reading.gpus.push_back({part, 99, 1980, 60, 400});
        reading.nics.push_back({compose("mlx5_%1:1", part)});
    }
    const auto addReading = [&](std::size_t host, double seconds) {
        reading.hostSeconds = seconds;
        for (NicReading& nic : reading.nics)
            nic.sentBytes = nic.receivedBytes = static_cast<std::uint64_t>(seconds * (host == 716 ? 2e10 : 4e10));
        writer.record(Metered{host, seconds, reading});
    };
    for (std::size_t host = 0; host < hosts; ++host) {
        writer.record(HostProbed{host, facts, {}});
        addReading(host, 0);
    }
    addLines(writer, 0, hosts * 8, hosts * 8);
    const Path folder = writer.state().folder;
    window.openPaths({QString::fromStdString(folder)});
    secondsUntil(Clock::now(), hasRows(window, "logTable", hosts * 8));
    window.findChild<QTabWidget*>("runTabs")->setCurrentIndex(tab);
    const auto start = Clock::now();
    const std::jthread feeder([&, next = std::size_t{0}]() mutable {
        for (int line = hosts * 8; line < lines; line += batch) {
            std::this_thread::sleep_until(start + Milliseconds(line / 100));
            // An agent's lines come in bursts of one rank. Readings come at the desk's rate of 128 hosts a second.
            for (int burst = line; burst < std::min(line + batch, lines); burst += 8)
                for (int i = 0; i < 8; ++i)
                    writer.appendLog(
                        {rankLogName(burst / 8 % 8192), burst / 8 % 8192},
                        "gpu1:7:7 [0] NCCL INFO AllReduce: opCount 1 sendbuff 0x7f00 count 1024 datatype 7\n");
            writer.flushLogs();
            for (int step = 0; step < 1 + (line / batch % 4 == 0 ? 1 : 0); ++step)
                addReading(next++ % hosts, secondsSince(start) + 1);
            if (line / batch % 20 == 0)
                writer.record(Measured{{"all_reduce",
                                        8ULL << (line / batch / 20 % 30),
                                        2,
                                        "float",
                                        "sum",
                                        {},
                                        false,
                                        10.0,
                                        1.0,
                                        2.0,
                                        0,
                                        8192,
                                        0,
                                        0,
                                        secondsSince(start),
                                        Values(8192, 10.0)},
                                       {}});
        }
    });
    // A turn of 20 ms is counted once, however many idle ones could have run meanwhile, so only busy ones count.
    Values turns;
    for (const auto done = hasRows(window, "logTable", lines); !done() && secondsSince(start) < 120;
         std::this_thread::sleep_for(Milliseconds(1))) {
        const auto before = Clock::now();
        QCoreApplication::processEvents();
        if (secondsSince(before) > 2e-4)
            turns.push_back(secondsSince(before) * 1e3);
    }
    report("flood_s", secondsSince(start));
    report("turn_p99_ms", quantileOf(turns, 0.99));
    std::ptrdiff_t saved = 0;
    for (const Path& file : listFolder(folder / "logs"))
        saved += std::ranges::count(readFile(file, gibibyte).valueOr(""), '\n');
    report("lines_lost", static_cast<double>(lines - saved));
}

// Every cycle has what a whole run has: facts, phases, a topology, results, telemetry and log lines.
void writeLarge(const Path& folder, int cycles)
{
    constexpr int hosts = 1024;
    constexpr int ranks = hosts * 8;
    RunWriter writer = startRun(folder, {}, hosts, 8);
    HostFacts facts;
    facts.gpus.assign(8, {"NVIDIA H100 80GB HBM3", "0000:18:00.0", 80 * gibibyte, 90});
    facts.hcas.assign(8, {"mlx5_0", 1, true, "InfiniBand", 400, "28.39.1002"});
    facts.health.emplace().gpus.resize(8);
    Topology topology;
    for (int rank = 0; rank < ranks; ++rank) {
        topology.ranks.push_back(
            {rank, compose("gpu%1", rank / 8 + 1), rank % 8, "18000", "", (rank + 1) % ranks, rank / 2, true});
        topology.connections.push_back({rank, (rank + 1) % ranks, rank % 8 == 7 ? "NET/IB" : "P2P/CUMEM", true});
    }
    for (int cycle = 0; cycle < cycles; ++cycle) {
        for (std::size_t host = 0; host < hosts; ++host) {
            writer.record(HostProbed{host, facts, {}});
            for (int tick = 0; tick < 4; ++tick)
                writer.record(Metered{host,
                                      cycle * 4.0 + tick,
                                      {cycle * 4.0 + tick, std::vector<GpuReading>(8, {0, 99, 1980, 60, 400}), {}}});
        }
        for (const Phase phase : allOf<Phase>())
            for (int rank = 0; rank < ranks; ++rank)
                writer.record(PhaseEntered{rank, phase, cycle + 0.1 * static_cast<int>(phase)});
        addLines(writer, 0, ranks * 20, ranks);
        writer.record(Mapped{topology});
        addSweep(writer, static_cast<std::uint64_t>(cycle));
    }
    writer.record(Concluded{});
}

void openLarge(const Library& library, const QString& folder)
{
    MainWindow window(library);
    window.show();
    const auto start = Clock::now();
    window.openPaths({folder});
    report("open_s", secondsUntil(start, [&] { return window.shownRun().status == RunStatus::Passed; }));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    report("peak_mb", static_cast<double>(usage.ru_maxrss) / 1024);
}

void again(const Library& library, const QString& profile)
{
    MainWindow window(library);
    window.show();
    window.openPaths({profile});
    QAction* run = window.menuBar()->findChild<QAction*>("run");
    Values times;
    for (int round = 0; round < 6; ++round) {
        const auto start = Clock::now();
        run->trigger();
        times.push_back(secondsUntil(
            start, [&] { return !window.shownRun().rows.empty() || window.shownRun().status != RunStatus::Running; }));
        secondsUntil(start, [&] { return run->isEnabled() && window.shownRun().status != RunStatus::Running; });
        if (window.shownRun().status != RunStatus::Passed)
            qFatal("%s", verdictOf(window.shownRun()).text().c_str());
    }
    report("first_s", times.front());
    report("again_s", medianOf({times.begin() + 1, times.end()}));
    report("held_s", secondsUntil(Clock::now(), [&] { return !window.holdsRanks(); }));
}

} // namespace
} // namespace ringside

int main(int argc, char** argv)
{
    using namespace ringside;
    setenv("QT_QPA_PLATFORM", "offscreen", 0);
    prepareProcessForTransports();
    const QApplication application(argc, argv);
    const QStringList words = QApplication::arguments();
    const QTemporaryDir home;
    const Library library(home.path().toStdString());
    const std::map<QString, std::function<void()>> modes{
        {"history", [&] { history(library); }},
        {"flood", [&] { flood(library, words.value(2, "1").toInt()); }},
        {"write", [&] { writeLarge(words.value(2).toStdString(), words.value(3).toInt()); }},
        {"open", [&] { openLarge(library, words.value(2)); }},
        {"again", [&] { again(library, words.value(2)); }}};
    if (!modes.contains(words.value(1)))
        return 2;
    modes.at(words.value(1))();
}
