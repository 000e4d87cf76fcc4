#include "tests/support/emulated_lab.h"
#include "tests/support/lab.h"

namespace ringside::test {
namespace {

// tests/benchmarks/rdma_trials.py has the other faults.
TEST_F(LabTest, SoftRoceCarriesTheSweepAndAPortThatLosesLargePacketsIsNamed)
{
    const EmulatedLab machines("rdma-lab", 3, 260);
    ASSERT_FALSE(machines.folder.empty()) << machines.output();
    launcher = machines.onDesk;
    const std::string options = compose(
        " --json --backend rdma --hosts node[1-3] --stall-timeout 60 --ssh-config %1/ssh_config", machines.folder);

    const Json swept = ringside("run -b 8 -e 2M -f 512 -n 2 --tolerance 99" + options).json();
    ASSERT_EQ(swept["status"], "passed") << swept["findings"];
    ASSERT_EQ(swept["results"].size(), 8);
    for (const Json& row : swept["results"]) {
        EXPECT_EQ(row["wrong"], 0);
        EXPECT_GT(row["time_us"], 0);
        EXPECT_EQ(row["busbw_GBps"].is_null(), row["collective"] == "rdma_latency");
    }

    ASSERT_EQ(run({"ip", "-n", machines.switchSpace, "link", "set", "rail1-2", "mtu", "600"}).status, 0);
    const Finished checked = ringside("check" + options);
    EXPECT_EQ(checked.status, 1);
    ASSERT_THAT(causesIn(checked.json()), ElementsAre("rdma-mtu-hole"));
    EXPECT_EQ(checked.json()["findings"][0]["parts"], Json({"node2:rxe1"}));
    EXPECT_THAT(checked.err, HasSubstr("No path leads from one rail to another"));
}

TEST_F(LabTest, WithoutRdmaItsBackEndSaysSoAndTheLadderRunsWhatItCan)
{
    makeLab(2);
    for (const char* task : {"run", "check", "isolate"}) {
        const Finished refused = ringside(compose("%1 --json --backend rdma --hca none %2", task, hosts("node[1-2]")));
        EXPECT_NE(refused.status, 0) << task;
        EXPECT_EQ(causesIn(refused.json()).at(0), "rdma-unavailable") << task;
    }
    const Json ladder = ringside("ladder --json -e 1M --hca none --interface data0 " + hosts("node[1-2]")).json();
    ASSERT_EQ(ladder["layers"].size(), 5);
    EXPECT_GT(ladder["layers"][0]["rate_GBps"], 0);
    EXPECT_TRUE(ladder["layers"][1]["rate_GBps"].is_null());
    EXPECT_THAT(ladder["layers"][1]["detail"].get<std::string>(), HasSubstr("RDMA"));
}

TEST_F(CliTest, TheRdmaBackEndRefusesWhatItCannotDo)
{
    for (const auto& [options, said] : {std::pair("run --collective broadcast", "needs NCCL"),
                                        {"run --buffers MD", "--buffers H or"},
                                        {"run --split rail", "--hca"},
                                        {"run --tool osu", "no tool"}}) {
        const Finished refused = ringside(compose("%1 --backend rdma", options));
        EXPECT_EQ(refused.status, 2) << options;
        EXPECT_THAT(refused.err, HasSubstr(said));
    }
}

} // namespace
} // namespace ringside::test
