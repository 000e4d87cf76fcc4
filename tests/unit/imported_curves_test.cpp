#include "core/analyse/expectation.h"
#include "core/report/curves.h"
#include "core/tasks/importer.h"
#include "tests/unit/log_lines.h"

namespace ringside::test {
namespace {

// Its sizes double from 128 MiB, and `rates` are bus bandwidths.
std::string tableOf(const Strings& hosts, int gpus, const std::vector<double>& rates,
                    const char* gpu = "NVIDIA H100 80GB HBM3")
{
    std::string log =
        compose("# nThread 1 nGpus 1 minBytes 8 maxBytes %1 step: 2(factor)\n", 64 * mebibyte << rates.size());
    int rank = 0;
    for (const std::string& host : hosts)
        for (int device = 0; device < gpus; ++device, ++rank)
            log += compose("#  Rank %1 Group 0 Pid 200%1 on %2 device %3 [0x1b] %4\n", rank, host, device, gpu);
    log += "#  size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n";
    std::uint64_t size = 64 * mebibyte;
    for (const double rate : rates) {
        const double copy = rate * rank / (2.0 * (rank - 1));
        size *= 2;
        const std::string half = compose("%1 %2 %3 0", formatFixed(static_cast<double>(size) / copy / 1e3, 1),
                                         formatFixed(copy, 2), formatFixed(rate, 2));
        log += compose("%1 %2 float sum -1 %3 %3\n", size, size / 4, half);
    }
    return log + "# Out of bounds values : 0 OK\n";
}

RunState importText(const std::string& log, NetworkHint network = {})
{
    const Scratch scratch;
    return valueOf(importLogs({scratch.write("job.log", log)}, "", nullptr, {}, network));
}

Strings warningsOf(const RunState& run)
{
    Strings warnings;
    for (const Finding& finding : run.findings)
        if (finding.severity != Severity::Info)
            warnings.push_back(compose("%1 %2", finding.cause, join(finding.hosts, ",")));
    return warnings;
}

TEST(ImportedCurves, TheHeaderGivesABandAndSaysWhatItAssumed)
{
    const RunState good = importText(tableOf({"a"}, 8, {400, 440, 470, 480}));
    EXPECT_EQ(expectationsOf(good).at(0).fit, Fit::Within);
    EXPECT_THAT(expectationsOf(good).at(0).band.notes.at(0).text(), HasSubstr("Assumed from its name"));
    EXPECT_THAT(verdictOf(good).text(), testing::StartsWith("No fault found."));
    const RunState half = importText(tableOf({"a"}, 8, {200, 220, 235, 240}));
    EXPECT_THAT(warningsOf(half), ElementsAre("below-expected a"));
    EXPECT_THAT(verdictOf(half).text(), testing::StartsWith("Warning."));
    EXPECT_THAT(warningsOf(importText(tableOf({"a"}, 8, {20, 20, 20, 20}, "NVIDIA GeForce RTX 4090"))), IsEmpty());
    EXPECT_THAT(expectationsOf(importText(tableOf({"a"}, 8, {20, 20}, "Some Future GPU"))), IsEmpty());
}

TEST(ImportedCurves, ANetworkIsJudgedOnlyWhenItsRateIsKnown)
{
    const std::string log = tableOf({"a", "b", "c"}, 8, {90, 92, 94, 95});
    EXPECT_THAT(warningsOf(importText(log)), IsEmpty());
    EXPECT_THAT(verdictOf(importText(log)).text(), HasSubstr("does not say what its network should carry"));
    EXPECT_THAT(warningsOf(importText(log, {400, 8})), ElementsAre("below-expected "));
    EXPECT_THAT(warningsOf(importText(log, {400, 2})), IsEmpty());
}

TEST(ImportedCurves, ADipWarnsAndACollapseFails)
{
    const RunState dip = importText(tableOf({"a", "b"}, 8, {300, 60, 340, 360}));
    EXPECT_THAT(warningsOf(dip), ElementsAre("curve-anomaly "));
    EXPECT_EQ(dip.exitStatus, 0);
    EXPECT_EQ(importText(tableOf({"a", "b"}, 8, {300, 320, 40, 40})).exitStatus, 1);
}

TEST(ImportedCurves, OfManyRunsOnlyTheHostThatIsAlwaysSlowIsNamed)
{
    std::string log;
    for (const Strings& pair : {Strings{"a", "b"}, {"a", "c"}, {"b", "d"}, {"c", "d"}, {"a", "d"}})
        log += tableOf(pair, 1, {has(pair, "c") ? 24.0 : 48.0});
    EXPECT_THAT(warningsOf(importText(log)), ElementsAre("slow-host c"));
}

TEST(ImportedCurves, ATableThatStopsShortFailsUnlessItMayBeAnExcerpt)
{
    const std::string whole = tableOf({"a"}, 8, {400, 440, 470, 480});
    const std::string cut = whole.substr(0, whole.find("536870912 134217728"));
    EXPECT_THAT(warningsOf(importText(cut)), ElementsAre("stops-short "));
    EXPECT_EQ(importText(cut).exitStatus, 0);
    EXPECT_EQ(importText(cut + whole).exitStatus, 1);
    EXPECT_EQ(importText(whole + cut).exitStatus, 1);
}

TEST(ImportedCurves, ALineCutInsideItsHostsNameAddsNoHost)
{
    const std::string log =
        tableOf({"gpu-01", "gpu-02"}, 1, {48}) +
        "gpu-01:2000:1 [0] NCCL INFO a\ngpgpu-02:2001:1 [0] NCCL INFO b\nu-01:2000:1 [0] NCCL INFO c\n";
    EXPECT_THAT(importText(log).start.hosts, ElementsAre("gpu-01", "gpu-02"));
}

} // namespace
} // namespace ringside::test
