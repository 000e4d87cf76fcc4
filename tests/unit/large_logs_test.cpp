#include "core/base/json_codec.h"
#include "core/diagnose/log_diagnoser.h"
#include "core/ingest/log_files.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

std::string allThatIsSaid(const Diagnosis& diagnosis)
{
    return dumpJson(toJson(diagnosis.findings)) + dumpJson(toJson(diagnosis.rows)) +
           dumpJson(toJson(topologyOf(diagnosis.job)));
}

// Several pieces long, so that both threads take turns.
std::string longLogEndingIn(const std::string& recording)
{
    const std::string healthy = contentOf(sourcePath("tests/recordings/healthy-2.log")) +
                                contentOf(sourcePath("tests/recordings/verbose-4.log"));
    std::string log;
    while (log.size() < mebibyte)
        log += healthy;
    return log + contentOf(sourcePath("tests/recordings/" + recording));
}

TEST(LargeLogs, TwoThreadsFindWhatOneFindsLineByLine)
{
    for (const char* recording : {"peer-killed.log", "version-mismatch.log", "ranks4-reduce.log"}) {
        const std::string log = longLogEndingIn(recording);
        LogDiagnoser inPieces;
        readFromMemory({{"job.log", log}}, inPieces.parser());
        LogDiagnoser byLine;
        byLine.parser().feed(byLine.parser().addSource("job.log"), log);
        const Diagnosis expected = byLine.finish();
        EXPECT_EQ(hasError(expected.findings), !contains(recording, "reduce"));
        EXPECT_TRUE(allThatIsSaid(inPieces.finish()) == allThatIsSaid(expected)) << recording;
    }
}

TEST(LargeLogs, AnExceptionOnEitherThreadEndsBothWithAnError)
{
    const Scratch scratch;
    const std::string path = scratch.write("job.log", longLogEndingIn("healthy-2.log"));
    for (const int jobsAllowed : {0, 12, 22, 32}) {
        int jobs = 0;
        LogParser parser({[](std::string_view, const LinePlace&, const Speaker&, bool, std::uint64_t) {},
                          [&](const JobFacts&, const std::vector<Row>&) {
                              if (jobs++ == jobsAllowed)
                                  throw std::runtime_error("no room");
                          },
                          [](const OwnLine&) {}});
        const auto noCopy = [](const std::string&, std::string_view, bool) { return Status(success); };
        EXPECT_THAT(errorOf(readLogs({path}, parser, noCopy)), HasSubstr("no room"));
    }
}

} // namespace
} // namespace ringside::test
