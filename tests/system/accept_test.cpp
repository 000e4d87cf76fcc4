#include "tests/support/lab.h"

#include <csignal>

namespace ringside::test {
namespace {

std::string fakeGpus()
{
    return compose(" -x LD_LIBRARY_PATH=%1 -x FAKE_GPU_TESTS=1 -x FAKE_GPU_MIB=16 -x FAKE_NVML=1 --gemm-size 16 "
                   "--gemm-time 0.1 --json",
                   executablePath().parent_path() / "doubles");
}

// "cause part part", for each finding that is no mere note.
Strings namedIn(const Json& summary)
{
    Strings named;
    for (const Json& finding : summary["findings"])
        if (finding["severity"] != "info")
            named.push_back(finding["cause"].get<std::string>() + " " +
                            join(finding["parts"].empty() ? finding["hosts"] : finding["parts"], " "));
    return named;
}

Strings resultsOfParts(const Json& summary)
{
    Strings results;
    for (const Json& part : summary["parts"])
        results.push_back(compose("%1:%2 %3 %4 %5", part["host"].get<std::string>(), part["part"].get<std::string>(),
                                  part["grade"].get<std::string>(), part["cause"].get<std::string>(),
                                  part["figures"].size()));
    return results;
}

TEST_F(CliTest, AGpuThatComputesWronglyIsSlowOrRaisesAnXidIsNamed)
{
    const auto test = [&](const std::string& fault) {
        return ringside("run --backend gpu " + fault + fakeGpus()).json();
    };
    const Json healthy = test("");
    ASSERT_EQ(healthy["status"], "passed") << healthy["findings"];
    EXPECT_THAT(namedIn(healthy), IsEmpty());
    EXPECT_EQ(healthy["parts"][3]["identity"]["serial"], "165002");
    EXPECT_THAT(namedIn(test("-x FAKE_WRONG_GPU=2")), ElementsAre("data-corruption localhost:gpu2"));
    EXPECT_THAT(namedIn(test("-x FAKE_WRONG_GPU=3 -x FAKE_WRONG_IN_BF16=1")),
                ElementsAre("data-corruption localhost:gpu3"));
    EXPECT_THAT(namedIn(test("-x FAKE_WRONG_GPU=0 -x FAKE_GPUS=1")), ElementsAre("data-corruption localhost:gpu0"));
    EXPECT_THAT(namedIn(test("-x FAKE_SLOW_GPU=1")), ElementsAre("gpu-falls-short localhost:gpu1"));
    const Json fallen = test("-x FAKE_XID=79 -x FAKE_SERIAL=1777");
    EXPECT_EQ(fallen["status"], "failed");
    EXPECT_THAT(fallen["tickets"][0]["text"].get<std::string>(),
                testing::AllOf(HasSubstr("Serial: 177701"), HasSubstr("Xid 79"), HasSubstr("Reboot"),
                               HasSubstr("ringside run --hosts localhost --backend gpu")));
    EXPECT_THAT(fallen["drain"][0].get<std::string>(), HasSubstr("scontrol update NodeName=localhost State=DRAIN"));
    EXPECT_THAT(ringside("history --host localhost:gpu1").out, HasSubstr("it was 165001, and is 177701"));
    EXPECT_EQ(ringside("history --serial 177701 --json").json()["sightings"].size(), 1);
    EXPECT_THAT(ringside("report last --junit -").out, HasSubstr(R"(type="gpu-hardware-error")"));
    EXPECT_THAT(ringside("report last --prometheus -").out,
                HasSubstr(R"(ringside_part_failed{host="localhost",part="gpu1",kind="gpu"} 1)"));
    EXPECT_THAT(ringside("report last --parts-csv -").out, HasSubstr("localhost,gpu1,gpu,fail,gpu-hardware-error"));
    EXPECT_THAT(ringside("report last --anonymize --html - --parts-csv " + scratch / "parts.csv").out,
                Not(HasSubstr("177701")));
}

TEST_F(CliTest, AGpuTestThatDiesIsNotWaitedFor)
{
    const Finished done = ringside("run --backend gpu --stall-timeout 3600 -x FAKE_GEMM_EXIT=7" + fakeGpus());
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(done.json()["findings"][0]["summary"], HasSubstr("the test ended with exit status 7"));
}

TEST_F(CliTest, AGpuTestThatMeasuresNothingIsNoPass)
{
    const Finished done = ringside("run --backend gpu" + fakeGpus() + " -x FAKE_GPU_TESTS=0 --gemm-time 0");
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(causesIn(done.json()).at(0), "not-judged");
}

// tests/benchmarks/accept_trials.py has 16 hosts and a burn-in.
TEST_F(LabTest, AnAcceptanceIsResumedAndItsRepairedHostRetestedIntoTheSameRecord)
{
    makeLab(3);
    for (int host = 1; host <= 3; ++host)
        lab->configure(host, "tc qdisc add dev data0 root tbf rate 100mbit burst 64k latency 50ms");
    const std::string record = scratch / "record";
    lab->configure(3, "ip link set eth0 down");
    const auto desk = startRingside(compose(
        "accept --backend tcp -e 256K --tolerance 60 --min-busbw 0.001 --stall-timeout 5 --interface data0 --out %1 %2",
        record, hosts("node[1-3]")));
    ASSERT_TRUE(
        eventually([&] { return contains(readFile(record + "/events.jsonl").valueOr(""), R"({"group")"); }, 60));
    EXPECT_THAT(desk->output(), HasSubstr("to go"));
    kill(desk->pid(), SIGKILL);
    desk->wait();
    EXPECT_THAT(ringside("accept --retest " + record).err, HasSubstr("--resume"));

    const Json resumed = ringside("accept --json --resume " + record).json();
    EXPECT_THAT(resultsOfParts(resumed),
                ElementsAre("node1: pass  2", "node2: pass  2", "node3: fail ssh-unreachable 0"));
    EXPECT_EQ(resumed["stages"][0]["set_aside"], Json({"node3"}));
    EXPECT_THAT(ringside("accept --resume " + record).err, HasSubstr("--retest"));

    lab->configure(3, "ip link set eth0 up");
    EXPECT_EQ(ringside("accept --retest " + record).status, 0);
    const Finished shown = ringside("show --json " + record);
    EXPECT_EQ(shown.status, 0) << shown.json()["findings"];
    EXPECT_EQ(shown.json()["good_hosts"].size(), 3);
    EXPECT_THAT(shown.json()["parts"][2]["retest"].get<std::string>(), HasSubstr("Retested on"));
    EXPECT_EQ(shown.json()["parts"][0]["figures"], resumed["parts"][0]["figures"]);
}

} // namespace
} // namespace ringside::test
