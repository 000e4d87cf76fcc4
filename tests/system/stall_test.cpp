#include "tests/support/lab.h"

#include <csignal>

namespace ringside::test {
namespace {

class Stalls : public LabTest {
protected:
    // Breaks something in the middle of a run on four hosts.
    Json after(const std::function<void()>& fault, const std::string& collective = "alltoall")
    {
        makeLab(4);
        const auto desk = startRingside(compose(
            "run --json --backend tcp --interface data0 --collective %1 -b 1M -e 1M -N 0 --stall-timeout 2 --out %2%3",
            collective, folder, hosts("node[1-4]")));
        awaitResults(folder);
        fault();
        Json summary = desk->wait().json();
        EXPECT_TRUE(lab->noAgentIsLeft());
        EXPECT_FALSE(summary["results"].empty());
        return summary;
    }

    static std::string verdict(const Json& summary)
    {
        return summary["findings"][0]["cause"].get<std::string>() + " " +
               join(summary["findings"][0]["hosts"].get<Strings>(), ",");
    }

    std::string folder = scratch / "run";
};

TEST_F(Stalls, AStoppedRank)
{
    const Json summary = after([&] { kill(lab->rankOn(3), SIGSTOP); });
    EXPECT_EQ(verdict(summary), "rank-stopped node3");
    EXPECT_EQ(summary["autopsy"]["ranks"][2]["process"]["state"], "T");
    EXPECT_GT(summary["autopsy"]["ranks"][0]["operations"], 20);
}

TEST_F(Stalls, CtrlCDuringAHangGivesItsDiagnosis)
{
    makeLab(3);
    const auto desk =
        startRingside("run --json --backend tcp --interface data0 -b 1M -e 1M -N 0 --stall-timeout 600 --out " +
                      folder + hosts("node[1-3]"));
    awaitResults(folder);
    lab->dropInput(2, "iifname data0");
    ASSERT_TRUE(eventually([&] { return contains(contentOf(folder + "/events.jsonl"), R"({"traced")"); }));
    kill(desk->pid(), SIGINT);
    const Finished stopped = desk->wait();
    EXPECT_EQ(stopped.status, 130);
    EXPECT_EQ(verdict(stopped.json()), "stalled-transfer node2");
}

TEST_F(Stalls, AKilledRank)
{
    EXPECT_EQ(verdict(after([&] { kill(lab->rankOn(3), SIGKILL); })), "peer-exited node3");
}

TEST_F(Stalls, AKilledAgent)
{
    EXPECT_EQ(verdict(after([&] { kill(lab->agents(2, "serve").at(0), SIGKILL); })), "host-lost node2");
}

TEST_F(Stalls, ACutSshLink)
{
    EXPECT_EQ(verdict(after([&] { lab->dropInput(4, "iifname eth0"); })), "host-lost node4");
}

TEST_F(Stalls, ADeskThatIsSuspendedOrCutOffBlamesNoHost)
{
    makeLab(3);
    for (const bool suspended : {true, false}) {
        folder += "x";
        const auto desk =
            startRingside("run --json --backend tcp --interface data0 -b 1M -e 1M -N 0 --stall-timeout 4 --out " +
                          folder + hosts("node[1-3]"));
        awaitResults(folder);
        if (suspended)
            kill(desk->pid(), SIGSTOP);
        else
            for (const int host : {1, 2, 3})
                lab->dropInput(host, "iifname eth0");
        ASSERT_TRUE(lab->noAgentIsLeft(30));
        kill(desk->pid(), SIGCONT);
        const Json summary = desk->wait().json();
        EXPECT_EQ(verdict(summary), suspended ? "desk-paused " : "desk-cut-off ");
        EXPECT_THAT(summary["hosts"].dump(), Not(HasSubstr(R"("state":"failed")")));
    }
}

TEST_F(Stalls, ALinkThatGoesDown)
{
    EXPECT_EQ(verdict(after([&] { lab->configure(2, "ip link set data0 down"); })), "link-down node2");
}

TEST_F(Stalls, AFirewallThatDropsOnlyTheRunsOwnConnections)
{
    const Json summary = after([&] {
        Strings ports;
        for (const std::string& line : splitWords(run(lab->on(3, "ss -Htn src 10.78.0.3")).out, "\n"))
            addOnce(ports, splitWords(splitWords(line).at(3), ":").back());
        lab->dropInput(3, compose("iifname data0 tcp dport { %1 }", join(ports, ", ")));
    });
    EXPECT_THAT(verdict(summary), testing::AllOf(testing::StartsWith("stalled-transfer"), HasSubstr("node3")));
    EXPECT_THAT(summary["autopsy"]["paths"], HasSubstr("all 12 paths"));
    EXPECT_THAT(summary["findings"][0]["evidence"][0]["text"], HasSubstr("waiting for node"));
}

TEST_F(Stalls, ConfirmFindsTheInterfaceThatWorksAndKeepsItAsAPreset)
{
    const Json failed = after([&] { lab->dropInput(3, "iifname data0 meta length gt 1000"); }, "sendrecv");
    EXPECT_EQ(failed["findings"][0]["experiments"], Json({"interface:eth0"}));
    const Finished confirmed = ringside("confirm --json --save-preset works " + folder);
    EXPECT_EQ(confirmed.status, 0);
    EXPECT_EQ(verdict(confirmed.json()), "workaround-found node3");
    EXPECT_EQ(confirmed.json()["experiments"][0]["symptom"], "same");
    EXPECT_EQ(confirmed.json()["experiments"][1]["symptom"], "gone");
    EXPECT_EQ(ringside("run --backend tcp --preset works -b 1M -e 1M" + hosts("node[1-4]")).status, 0);
    EXPECT_THAT(ringside("confirm").err, HasSubstr("has no error to confirm"));
    EXPECT_THAT(ringside("confirm --experiment p2p " + folder).err, HasSubstr("p2p-off"));

    lab->configure(3, "nft flush ruleset");
    EXPECT_THAT(causesIn(ringside("confirm --json " + folder).json()), ElementsAre("not-reproduced"));
}

TEST_F(Stalls, CheckGoesOnWithoutAHostThatIsDownAndNamesAWrongSubnet)
{
    makeLab(5).configure(5, "nft 'add table inet f; add chain inet f i { type filter hook input priority 0; }; add "
                            "rule inet f i tcp dport 22 reject'");
    lab->configure(2, "sh -c 'ip addr flush dev data0 && ip addr add 10.79.0.2/24 dev data0'");
    const Finished done = ringside("check --json --interface data0" + hosts("node[1-5]"));
    EXPECT_EQ(done.status, 3);
    EXPECT_THAT(causesIn(done.json()), ElementsAre("ssh-unreachable", "socket-interface-unroutable"));
    EXPECT_EQ(done.json()["findings"][1]["hosts"], Json({"node2"}));
    EXPECT_EQ(done.json()["findings"][1]["remedy"], Json({{"NCCL_SOCKET_IFNAME", "=eth0"}}));
    EXPECT_EQ(ringside("check --interface eth0" + hosts("node[1-4]")).status, 0);
}

TEST_F(Stalls, AHostLostInTheMiddleOfACheckFailsIt)
{
    makeLab(3).dropInput(1, "iifname data0"); // so that the test of the paths takes a while
    const auto desk = startRingside("check --json --interface data0 --out " + scratch / "run" + hosts("node[1-3]"));
    ASSERT_TRUE(eventually([&] { return contains(readFile(scratch / "run/events.jsonl").valueOr(""), "planned"); }));
    kill(lab->agents(2, "serve").at(0), SIGKILL);
    const Finished done = desk->wait();
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(done.json()["findings"][0]["cause"], "host-lost");
    EXPECT_EQ(done.json()["findings"][0]["hosts"], Json({"node2"}));
}

TEST_F(Stalls, TelemetryReadsTheShapedRate)
{
    makeLab(2).configure(1, "tc qdisc add dev data0 root tbf rate 80mbit burst 64k latency 50ms");
    const Json readings = ringside("run --json --backend tcp --interface data0 --collective sendrecv -b 1M -e 1M -n 5" +
                                   hosts("node[1-2]"))
                              .json()["telemetry"];
    std::vector<std::uint64_t> sent;
    for (const Json& metered : readings)
        if (metered["host"] == "node1")
            sent.push_back(metered["reading"]["nics"][0]["sent_bytes"]);
    ASSERT_GE(sent.size(), 3U);
    EXPECT_NEAR(static_cast<double>(sent.back() - sent.front()), 13.0 * mebibyte, 2.0 * mebibyte) << "13 operations";
}

} // namespace
} // namespace ringside::test
