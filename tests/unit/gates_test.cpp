#include "agent/bench/layout.h"
#include "core/analyse/comparison.h"
#include "core/analyse/expectation.h"
#include "core/cluster/slurm_resources.h"
#include "core/config/documents.h"
#include "core/config/secrets.h"
#include "core/diagnose/gates.h"
#include "tests/support/support.h"

namespace ringside::test {
namespace {

// Twenty cycles of one size at 100 GB/s, a second each, of which some run at a quarter.
RunState runWithSlowCycles(std::uint64_t first, std::uint64_t last)
{
    RunState run;
    run.backend = "nccl";
    run.start.profileYaml = "format: 1\nmin_busbw: 80\n";
    for (std::uint64_t cycle = 0; cycle < 20; ++cycle) {
        Row& row = run.rows.emplace_back(
            Row{.collective = "all_reduce", .sizeBytes = gibibyte, .ranks = 2, .cycle = cycle, .atSeconds = cycle});
        row.busGBps = cycle >= first && cycle <= last ? 25 : 100;
        row.timeUs = 1e6 / row.busGBps.value();
    }
    return run;
}

TEST(Gates, ARateThatFallsLateFailsTheFloorAndTheBaselineAndOneHiccupDoesNot)
{
    const auto judged = [](const RunState& run) {
        Concluded result{.findings = judgeComparison(valueOf(compareRuns(runWithSlowCycles(1, 0), run, {})))};
        judgeBandwidth(run, result);
        Strings said;
        for (const Finding& finding : result.findings)
            said.push_back(finding.summary.text());
        return said;
    };
    EXPECT_THAT(judged(runWithSlowCycles(11, 19)),
                ElementsAre(HasSubstr("from cycle 12 on, 11"), HasSubstr("from cycle 12 on, 11")));
    EXPECT_THAT(judged(runWithSlowCycles(4, 7)),
                ElementsAre(HasSubstr("in cycles 5 to 8"), HasSubstr("in cycles 5 to 8")));
    EXPECT_THAT(judged(runWithSlowCycles(4, 4)), IsEmpty());
}

TEST(Gates, OneThatWasAskedForAndNeverEndedIsNoPass)
{
    Concluded result;
    passGate(result, gate::floor, {});
    closeGates(result, {gate::floor, gate::band});
    EXPECT_EQ(result.exitStatus, exit_status::failed);
    EXPECT_EQ(result.gates.at(1).outcome, Outcome::NotJudged);
    EXPECT_EQ(result.findings.at(0).cause, "not-judged");
}

TEST(Secrets, AreHiddenInEverySpellingAndProseIsLeftAlone)
{
    for (const char* text :
         {"Protocol=https;AccountName=a;AccountKey=s3cr3t+x==;Suffix=net", "login --password s3cr3t now",
          "get --api-key 's3cr3t a'", R"({"clientSecret": "s3cr3t"})", "password: s3cr3t", "https://me:s3cr3t@host/x",
          "https://h/x?sv=1&sig=s3cr3t", "sshpass -p s3cr3t ssh h", "docker login -u me -p s3cr3t",
          "curl -u me:s3cr3t h", "Authorization: Bearer s3cr3t", "aws_secret_access_key = s3cr3t",
          "use hf_s3cr3ts3cr3ts3cr3t"}) {
        EXPECT_THAT(withSecretsHidden(text), Not(HasSubstr("s3cr3t"))) << text;
        EXPECT_EQ(withSecretsHidden(withSecretsHidden(text)), withSecretsHidden(text));
        EXPECT_TRUE(looksSecret("NOTE", text)) << text;
    }
    for (const char* text : {"NCCL_IB_PKEY=3 rkey=0x12", "the host key: changed", "mkdir -p /x; ssh -p 22 h",
                             "login --password-stdin host", "https://host/a@b"})
        EXPECT_EQ(withSecretsHidden(text), text);
}

TEST(Text, C1ControlsAreShownAndOtherCharactersKept)
{
    EXPECT_EQ(printable("a\xc2\x9b"
                        "31m \x9d"
                        "0 é 失败 ۛ"),
              "a\\x9b31m \\x9d0 é 失败 ۛ");
}

TEST(SlurmResources, AreReadInEachReleasesForm)
{
    auto granted =
        gpusOfJob("JobId=7\n  NumNodes=4\n   Nodes=g[1-2] CPU_IDs=0-7 Mem=0 GRES=gpu:h100:8(IDX:0-7),nic:2\n   "
                  "Nodes=g3 CPU_IDs=0 Mem=0 GRES=gpu(IDX:0,2-3)\n   Nodes=c1 CPU_IDs=0 Mem=0 GRES=\n");
    EXPECT_EQ(granted["g2"].gres, "gpu:h100:8");
    EXPECT_EQ(granted["g3"].gres, "gpu:3");
    EXPECT_EQ(granted["c1"].count, 0);
    EXPECT_EQ(cpusForEachGpu("224 gpu:h100:8(S:0-1)\n2 (null)\n"), 4);
    EXPECT_EQ(cpusForEachGpu("224 gpu:8\n16 gpu:8\n"), 2);
}

// NCCL scales each input by 1/n in the data type. For f8e4m3 that is a multiple of 1/512.
TEST(Pattern, AnAverageIsPredictedWithTheRoundedFactor)
{
    const NumberFormat format = formatOf(DataType::F8E4M3);
    for (const auto& [ranks, factor] : {std::pair(204, 3), {384, 1}, {768, 1}, {1024, 0}}) {
        std::array<unsigned char, 64> result{};
        for (std::size_t i = 0; i < result.size(); ++i)
            for (int rank = 0; rank < ranks; ++rank)
                for (Bits whole = 1; whole < 16; ++whole)
                    if (elementAt({1, 0, format, Fill::Avg, rank, ranks}, i) == encodeWhole(format, whole))
                        result.at(i) =
                            static_cast<unsigned char>(encodeReal(format, static_cast<double>(whole) * factor / 512));
        EXPECT_EQ(countWrongElements(result.data(), result.size(), {1, 0, format, Fill::Avg, reducedResult, ranks}), 0U)
            << ranks;
    }
}

} // namespace

} // namespace ringside::test
