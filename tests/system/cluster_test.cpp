#include "tests/support/lab.h"

#include <csignal>

namespace ringside::test {
namespace {

class Cluster : public LabTest {
protected:
    std::unique_ptr<Process> startSoak(const std::string& options = {})
    {
        auto desk =
            startRingside("run --json --backend tcp --interface data0 --collective sendrecv -b 1M -e 1M -N 0 --out " +
                          folder + hosts("node[1-3]") + options);
        awaitResults(folder);
        return desk;
    }

    std::string folder = scratch / "run";
};

TEST_F(Cluster, AShapedLinkReadsAsIperf3ReadsIt)
{
    makeLab(3).configure(1, "tc qdisc add dev data0 root tbf rate 200mbit burst 256k latency 50ms");
    const Process server(lab->on(2, "iperf3 --server --one-off --forceflush"));
    ASSERT_TRUE(eventually([&] { return contains(server.output(), "listening"); }));
    const double peer = run(lab->on(1, "iperf3 --client 10.78.0.2 --time 3 --json"))
                            .json()["end"]["sum_received"]["bits_per_second"]
                            .get<double>() /
                        8e9;

    const Finished done = ringside(
        "run --json --backend tcp --interface data0 --collective sendrecv -b 8M -e 8M -n 5 -w 0" + hosts("node[1-3]"));
    ASSERT_EQ(done.status, 0) << done.err;
    const double ours = done.json()["results"][0]["busbw_GBps"];
    std::printf("Ringside %.1f Mbit/s, iperf3 %.1f Mbit/s\n", ours * 8e3, peer * 8e3);
    EXPECT_NEAR(ours, peer, peer / 10); // the shaper sets both, whatever the machine's speed
}

TEST_F(Cluster, AKilledDeskLeavesNoAgentAndAnInterruptedRun)
{
    makeLab(3);
    const auto desk = startSoak();
    ASSERT_EQ(lab->agents(2).size(), 3U) << "the supervisor, the rank and the meters";
    kill(desk->pid(), SIGKILL);
    const auto killed = Clock::now();
    EXPECT_TRUE(lab->noAgentIsLeft(10));
    std::printf("no agent after %.2f s\n", secondsSince(killed));
    const Json summary = ringside("show --json " + folder).json();
    EXPECT_EQ(summary["status"], "interrupted");
    EXPECT_THAT(summary["results"], Not(IsEmpty()));
}

TEST_F(Cluster, AnAgentThatLosesItsDeskInSilenceEndsItself)
{
    makeLab(3);
    const auto desk = startSoak();
    lab->dropInput(2, "iifname eth0");
    const Json summary = desk->wait().json();
    EXPECT_EQ(summary["findings"][0]["cause"], "host-lost");
    EXPECT_EQ(summary["findings"][0]["hosts"], Json({"node2"}));
    EXPECT_TRUE(lab->noAgentIsLeft(20));
}

TEST_F(Cluster, ADeadLinkEndsTheRunAsStalledAndKeepsThePoints)
{
    makeLab(3);
    const auto desk = startSoak("--stall-timeout 2");
    lab->dropInput(2, "iifname data0");
    const Finished done = desk->wait();
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.json()["status"], "stalled");
    EXPECT_THAT(done.json()["results"], Not(IsEmpty()));
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_F(Cluster, OneOperationLongerThanTheStallTimeoutIsNoStall)
{
    makeLab(2).configure(1, "tc qdisc add dev data0 root tbf rate 8mbit burst 32k latency 50ms");
    const Json summary = ringside("run --json --backend tcp --interface data0 --collective sendrecv -b 3M -e 3M -n 1 "
                                  "-w 0 -c 0 --stall-timeout 2" +
                                  hosts("node[1-2]"))
                             .json();
    ASSERT_EQ(summary["status"], "passed") << summary["findings"];
    EXPECT_GT(summary["results"][0]["time_us"], 2e6);
}

TEST_F(Cluster, AMissingInterfaceNamesTheHostAndAnOverrideMendsIt)
{
    makeLab(3).configure(3, "sh -c 'ip link set data0 down && ip link set data0 name fabric up'");
    const std::string command = "run --json --backend tcp --interface data0 -b 1K -e 1K";
    const Finished done = ringside(command + hosts("node[1-3]"));
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.json()["findings"][0]["cause"], "socket-interface-not-found");
    EXPECT_EQ(done.json()["findings"][0]["hosts"], Json({"node3"}));
    EXPECT_TRUE(eventually([&] { return ringside(command + hosts("node[1-2]; node3 interface=fabric")).status == 0; }));
    EXPECT_THAT(ringside("probe" + hosts("node[1-3]")).out, HasSubstr("eth0, fabric *"));
}

TEST_F(Cluster, RailsRunAsSeparateGroups)
{
    makeLab(3);
    const Json summary =
        ringside("run --json --backend tcp --collective all --split rail --ranks-per-host 2 -b 96K -e 96K -n 2" +
                 hosts("node[1-3]"))
            .json();
    EXPECT_EQ(summary["status"], "passed");
    EXPECT_EQ(summary["results"][0]["ranks"], 3);
    EXPECT_EQ(summary["results"][0]["rank_times_us"].size(), 6U);
}

TEST_F(Cluster, AutoRefusesAMixOfHostsWithAndWithoutGpus)
{
    makeLab(3);
    const Finished done =
        ringside(compose("run --json -x LD_LIBRARY_PATH=%1", executablePath().parent_path() / "doubles") +
                 hosts("node[1-2]; node3 FAKE_GPUS=0"));
    EXPECT_EQ(done.status, 2);
    EXPECT_THAT(done.json()["findings"][0]["summary"], HasSubstr("no GPU on node3, though there is on node[1-2]"));
}

TEST_F(Cluster, AFloodOfLogLinesArrivesWhole)
{
    if (!RINGSIDE_WITH_NCCL)
        GTEST_SKIP() << "built without the CUDA and NCCL headers";
    makeLab(2);
    const Finished done = ringside(compose("run -b 1K -e 1K --out %1 -x FAKE_GPUS=1 -x FAKE_NCCL_LOG_LINES=300000 -x "
                                           "FAKE_NCCL_FOLDER=%2 -x LD_LIBRARY_PATH=%3",
                                           folder, scratch.path(), executablePath().parent_path() / "doubles") +
                                   hosts("node[1-2]"));
    EXPECT_EQ(done.status, 0) << done.out;
    EXPECT_EQ(std::ranges::count(contentOf(folder + "/logs/rank-1.log"), '\n'), 300005)
        << "with three of NCCL's own, and two of the desk's";
}

TEST_F(Cluster, EnvShowsWhereEachValueComesFrom)
{
    makeLab(2);
    valueOf(writeFileAtomically(lab->home(2) + "/.nccl.conf", "NCCL_ALGO=Tree\nNCCL_NET=IB\n"));
    const Json summary =
        ringside("env --json --preset tcp-only -x NCCL_BUFFSIZE=4M" + hosts("node1; node2 NCCL_IB_DISABLE=0")).json();
    std::map<std::string, std::string> sources;
    for (const Json& variable : summary["hosts"][1]["environment"])
        sources[variable["name"]] = variable["source"];
    EXPECT_THAT(sources,
                testing::IsSupersetOf(std::map<std::string, std::string>{{"NCCL_ALGO", lab->home(2) + "/.nccl.conf"},
                                                                         {"NCCL_HOSTID", "login"},
                                                                         {"NCCL_DEBUG", "Ringside"},
                                                                         {"NCCL_NET", "preset tcp-only"},
                                                                         {"NCCL_BUFFSIZE", "profile"},
                                                                         {"NCCL_IB_DISABLE", "host"}}));
}

} // namespace
} // namespace ringside::test
