#include "core/ingest/log_files.h"
#include "core/tasks/importer.h"
#include "tests/unit/explain.h"

#include <random>
#include <regex>

namespace ringside::test {
namespace {

std::vector<Path> recordedLogs()
{
    std::vector<Path> logs = listFolder(sourcePath("tests/recordings"));
    std::erase_if(logs, [](const Path& path) { return path.extension() != ".log"; });
    return logs;
}

// Everything that a change of form must leave alone.
Strings essenceOf(const Diagnosis& diagnosis)
{
    Strings essence = rowsOf(diagnosis);
    for (const Finding& finding : diagnosis.findings)
        essence.push_back(compose("%1 %2 %3 line %4", finding.cause, join(finding.hosts, ","), nameOf(finding.severity),
                                  finding.evidence.empty() ? 0 : finding.evidence[0].line));
    essence.push_back(
        compose("%1 ranks, %2 connections", diagnosis.job.ranks.size(), diagnosis.job.connections.size()));
    return essence;
}

std::string eachLine(const std::string& log, const std::function<std::string(std::string_view)>& change)
{
    std::string changed;
    for (const std::string_view line : split(log, '\n'))
        changed += change(line) + '\n';
    return changed;
}

TEST(Recordings, EachGivesItsCause)
{
    const std::map<std::string, std::string> faults{
        {"bad-ordinal", "invalid-device-ordinal"},    {"bridge-picked", "socket-interface-unroutable"},
        {"duplicate-gpu", "duplicate-gpu"},           {"ifname-missing", "socket-interface-not-found"},
        {"net-ib-forced", "net-backend-unavailable"}, {"peer-killed", "peer-exited"},
        {"proto-mismatch", "collective-mismatch"},    {"stalled-sendrecv", "stalled-transfer"},
        {"version-mismatch", "nccl-version-mismatch"}};
    ASSERT_EQ(recordedLogs().size(), 26U);
    for (const Path& path : recordedLogs())
        EXPECT_EQ(explain(contentOf(path)).findings.at(0).cause,
                  faults.contains(path.stem()) ? faults.at(path.stem()) : "none")
            << path;
    EXPECT_THAT(explain(recording("peer-killed.log")).findings[0].hosts, ElementsAre("node2"));
}

// The other reader here takes the log lines out, and reads what is left as one stream of cells.
TEST(Recordings, EveryRowIsReadExactly)
{
    const std::regex noise(R"(\[1,\d\]<stdout>:|(\[20[^\]]*\] )?node\d:\d+:\d+ .*|^#.*|\d{4}-\d\d-\d\d \S+$)");
    const std::set<std::string> types{"float", "half"};
    std::size_t total = 0;
    for (const Path& path : recordedLogs()) {
        const Strings cells = splitWords(eachLine(
            contentOf(path), [&](std::string_view line) { return std::regex_replace(std::string(line), noise, " "); }));
        const Diagnosis diagnosis = explain(contentOf(path));
        const std::size_t width = contains(path.native(), "periter") ? 8 : 4;
        Strings expected;
        for (std::size_t i = 2; i < cells.size(); ++i) {
            if (!types.contains(cells[i]) || !parseInteger(cells[i - 1]))
                continue;
            const std::size_t first = i + (parseInteger(cells[i + 1]) ? 2 : 3);
            for (std::size_t at = first; at < first + 2 * width && at + 3 < cells.size() && parseReal(cells[at]);
                 at += width)
                expected.push_back(
                    describe({diagnosis.rows.at(0).collective,
                              std::stoull(cells[i - 2]),
                              std::stoull(cells[i - 1]),
                              "",
                              "",
                              {},
                              at != first,
                              std::stod(cells[at]),
                              std::stod(cells[at + 1]),
                              std::stod(cells[at + 2]),
                              cells[at + 3] == "N/A" ? std::nullopt
                                                     : std::optional<std::uint64_t>(std::stoull(cells[at + 3]))}));
        }
        EXPECT_EQ(rowsOf(diagnosis), expected) << path;
        total += expected.size();
    }
    EXPECT_EQ(total, 254U);
}

TEST(Recordings, SplittingTheStreamAtAnyByteChangesNothing)
{
    std::mt19937 random(7);
    for (const Path& path : recordedLogs()) {
        const std::string log = contentOf(path);
        for (const std::size_t longest : {1U, 40U, 5000U}) {
            LogDiagnoser diagnoser;
            const std::size_t source = diagnoser.parser().addSource("log");
            for (std::size_t at = 0, length = 0; at < log.size(); at += length)
                diagnoser.parser().feed(source, std::string_view(log).substr(at, length = 1 + random() % longest));
            EXPECT_EQ(essenceOf(diagnoser.finish()), essenceOf(explain(log))) << path;
        }
    }
}

TEST(Recordings, TagsColourCrlfAndCollapsedSpacesChangeNothing)
{
    const Strings tags{"[1,0]<stdout>:",
                       "[prterun-a-7@1,0]<stdout>: ",
                       "[0] ",
                       " 0: ",
                       "[rank0]: ",
                       "2026-03-04T10:20:30.123456Z ",
                       "[2026-03-04 10:20:30] ",
                       "(Worker pid=12) ",
                       "Thu Feb  6 10:10:03 2025[1,0]<stdout>:",
                       "> ",
                       ""};
    std::mt19937 random(11);
    for (const Path& path : recordedLogs()) {
        const std::string log = contentOf(path);
        const Strings clean = essenceOf(explain(log));
        for (const std::string& tag : tags) {
            const bool collapse = random() % 2 == 0;
            const std::string changed = eachLine(log, [&](std::string_view line) {
                std::string text = tag + (collapse ? join(splitWords(line), " ") : std::string(line));
                if (random() % 3 == 0)
                    text.insert(random() % (text.size() + 1), "\x1b[1;31m").append("\x1b[0m");
                return text + (random() % 2 == 0 ? "\r" : "");
            });
            EXPECT_EQ(essenceOf(explain(changed)), clean) << path << " with " << tag;
        }
    }
}

TEST(Recordings, WrappedAtEightyColumnsTheyGiveTheSameCause)
{
    const Scratch scratch;
    for (const Path& path : recordedLogs()) {
        const std::string folded = scratch.write("folded.log", run({"fold", "-w", "80", path}).out);
        EXPECT_EQ(valueOf(importLogs({folded}, "", nullptr)).findings.at(0).cause,
                  explain(contentOf(path)).findings.at(0).cause)
            << path;
    }
}

TEST(Recordings, ALineCutOffAtAnyByteIsSurvived)
{
    std::set<std::string> shapes;
    for (const Path& path : recordedLogs()) {
        for (const std::string& line : splitWords(contentOf(path), "\n")) {
            std::string shape = line;
            std::erase_if(shape, [](char c) { return std::isxdigit(static_cast<unsigned char>(c)) != 0 || c == ' '; });
            if (!shapes.insert(shape).second)
                continue;
            std::string cuts;
            for (std::size_t length = 1; length <= line.size(); ++length)
                cuts.append(line, 0, length).append("\n");
            ASSERT_THAT(explain(cuts).findings, Not(IsEmpty())) << line;
        }
    }
}

TEST(Recordings, SeveralRunsInOneFileStayApart)
{
    const Diagnosis both =
        explain(recording("ranks4-gather.log") + recording("healthy-2.log") + recording("ranks4-gather.log"));
    EXPECT_EQ(both.findings.at(0).cause, "none");
    EXPECT_EQ(both.rows.size(), 14 + 24 + 14U);
    EXPECT_EQ(both.rows.at(14).collective, "all_reduce");
    EXPECT_EQ(both.rows.back().section, 2);
    EXPECT_EQ(explain(recording("healthy-2.log") + recording("stalled-sendrecv.log")).findings.at(0).cause,
              "stalled-transfer")
        << "though their NCCL versions differ";
}

TEST(Recordings, GiveTheTopologyTheTimingsAndTheAlgorithms)
{
    const Diagnosis diagnosis = explain(recording("verbose-4.log"));
    const Topology topology = topologyOf(diagnosis.job);
    ASSERT_EQ(topology.ranks.size(), 4U);
    EXPECT_EQ(topology.ranks[3].host, "node4");
    EXPECT_EQ(topology.ranks[3].ringNext, 0);
    EXPECT_EQ(topology.ranks[1].treeParent, 2);
    EXPECT_EQ(topology.ranks[0].initPhases.at(2).name, "bootstrap");
    EXPECT_EQ(topology.connections.at(0).transport, "NET/Socket");
    EXPECT_THAT(topology.hosts[3].drawing, HasSubstr("\n                + NET[1.2]"));
    EXPECT_EQ(diagnosis.rows.at(0).algorithm, "TREE/LL");
}

TEST(LargeLogs, ScanningAheadChangesNoFindingOrResult)
{
    for (const Path& path : listFolder(sourcePath("tests/recordings"))) {
        if (path.extension() != ".log")
            continue;
        std::string log = contentOf(path);
        log +=
            "\x1b[31mcoloured\x1b[0m\r\nhalf\rline\n" + std::string(70000, 'x') + "\n" + replaceAll(log, "\n", "\r\n");
        while (log.size() < 600000)
            log += log;
        LogDiagnoser ahead;
        readFromMemory({{"log", log}}, ahead.parser());
        const Diagnosis twoThreads = ahead.finish();
        const Diagnosis one = explain(log);
        EXPECT_EQ(encodeEvent(Concluded{.findings = twoThreads.findings}),
                  encodeEvent(Concluded{.findings = one.findings}))
            << path;
        EXPECT_EQ(rowsOf(twoThreads), rowsOf(one)) << path;
    }
}

} // namespace
} // namespace ringside::test
