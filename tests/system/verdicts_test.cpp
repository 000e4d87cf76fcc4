#include "tests/support/lab.h"

namespace ringside::test {
namespace {

class Verdicts : public LabTest {
protected:
    void shape(int host, int megabits, const char* interface = "data0") const
    {
        lab->configure(
            host, compose("tc qdisc replace dev %1 root tbf rate %2mbit burst 64k latency 50ms", interface, megabits));
    }

    void shapedLab(int count, int megabits = 200)
    {
        makeLab(count);
        for (int host = 1; host <= count; ++host)
            shape(host, megabits);
        where = " --backend tcp --interface data0" + hosts(compose("node[1-%1]", count));
    }

    static Strings accused(const Json& summary)
    {
        Strings found;
        for (const Json& finding : summary["findings"])
            found.push_back(finding["cause"].get<std::string>() + " " + join(finding["hosts"].get<Strings>(), ","));
        return found;
    }

    static std::vector<int> railsOfPairs(const Json& summary)
    {
        std::vector<int> rails;
        for (const Json& group : summary["groups"])
            if (group["stage"] == "pairs")
                rails.push_back(group["gpus"][0]);
        return rails;
    }

    std::string where;
};

TEST_F(Verdicts, IsolateFindsASlowADeadAndAnUnreachableHost)
{
    shapedLab(13, 32); // a rate that two cores hold for six pairs, also under a sanitizer
    shape(4, 16);
    lab->dropInput(9, "iifname data0");
    lab->configure(13, "nft 'add table inet f; add chain inet f i { type filter hook input priority 0; }; add rule "
                       "inet f i tcp dport 22 reject'");
    const Finished done = ringside("isolate --json" + where);
    EXPECT_EQ(done.status, 1);
    EXPECT_THAT(accused(done.json()), ElementsAre("ssh-unreachable node13", "slow-host node4", "failing-host node9"));
    EXPECT_LE(done.json()["rounds"], 6);
    EXPECT_THAT(done.err, HasSubstr("node[1-3,5-8,10-12]"));
    EXPECT_TRUE(lab->noAgentIsLeft());
    ASSERT_EQ(ringside(compose("report last --html %1", scratch / "r.html")).status, 0);
    EXPECT_THAT(contentOf(scratch / "r.html"), HasSubstr("Heat map"));
    EXPECT_THAT(ringside("report last --anonymize --json --html - --csv -").out, Not(HasSubstr("node4")));
}

TEST_F(Verdicts, ASlowPairThatRanBeforeAnyFastOneEndsUpGradedSlow)
{
    shapedLab(3);
    shape(3, 100);
    const Json summary = ringside("isolate --json" + where).json();
    ASSERT_THAT(accused(summary), ElementsAre("slow-host node3"));
    ASSERT_TRUE(has(summary["groups"][0]["hosts"].get<Strings>(), "node3"));
    for (const Json& group : summary["groups"])
        EXPECT_EQ(group["grade"], has(group["hosts"].get<Strings>(), "node3") ? "warn" : "pass") << group["hosts"];
}

TEST_F(Verdicts, AllPairsFindsOneSlowPath)
{
    shapedLab(4);
    lab->configure(2, "sh -c 'tc qdisc replace dev data0 root handle 1: htb default 1 && "
                      "tc class add dev data0 parent 1: classid 1:1 htb rate 200mbit quantum 60000 && "
                      "tc class add dev data0 parent 1: classid 1:2 htb rate 90mbit quantum 60000 && "
                      "tc filter add dev data0 parent 1: protocol ip u32 match ip dst 10.78.0.4 flowid 1:2'");
    const Json summary = ringside("isolate --all-pairs --json" + where).json();
    EXPECT_THAT(accused(summary), ElementsAre("slow-path node2,node4"));
}

TEST_F(Verdicts, AMachineUnderTwoNamesSetsNoStandardAndAMissedFloorIsNamed)
{
    shapedLab(3);
    const Json twice =
        ringside("isolate --json -e 1M --backend tcp --interface data0" + hosts("node[1-3];again address=node1"))
            .json();
    EXPECT_THAT(accused(twice), ElementsAre("test-skipped again"));
    EXPECT_EQ(twice["good_hosts"], Json({"node1", "node2", "node3"}));
    EXPECT_EQ(causesIn(ringside("isolate --json -e 256K --min-busbw 1" + where).json()).at(0), "threshold-missed");
}

TEST_F(Verdicts, AcceptGivesEachHostAVerdictAndTestsTheGoodOnesTogether)
{
    shapedLab(4);
    shape(3, 100);
    const Json summary = ringside("accept --json -e 1M --ranks-per-host 2" + where).json();
    EXPECT_THAT(accused(summary), testing::Contains("slow-host node3"));
    EXPECT_EQ(summary["good_hosts"], Json({"node1", "node2", "node4"}));
    EXPECT_EQ(summary["results"].back()["ranks"], 6);
    EXPECT_EQ(summary["groups"][0]["stage"], "alone");
    const std::vector<int> rails = railsOfPairs(summary);
    EXPECT_TRUE(has(rails, 1) && std::ranges::is_sorted(rails)) << "rails on one interface take turns";
    EXPECT_FALSE(summary["checks"].empty());
}

TEST_F(Verdicts, RailsRunSideBySideOnlyWhenEachHasAnRdmaPort)
{
    if (!RINGSIDE_WITH_NCCL)
        GTEST_SKIP() << "built without the CUDA and NCCL headers";
    makeLab(3);
    for (const std::string adapter : {"mlx5_0", "mlx5_1"}) {
        scratch.write("class/infiniband/" + adapter + "/ports/1/state", "4: ACTIVE\n");
        scratch.write("class/infiniband/" + adapter + "/ports/1/link_layer", "InfiniBand\n");
    }
    for (int host = 1; host <= 3; ++host) {
        const std::string mount = compose("cp -a /sys/class/net %1 && mount --bind %1 /sys/class", scratch / "class");
        const std::string sshd = lab->processes(host).at(0);
        ASSERT_EQ(run({"nsenter", "--target", sshd, "--mount", "--root", "sh", "-c", mount}).status, 0);
    }
    const auto railsTakeTurns = [&](const std::string& options) {
        const Json summary = ringside(compose("isolate --json --all-pairs --tolerance 99 --preflight 0 -e 4K "
                                              "--ranks-per-host 2 -x LD_LIBRARY_PATH=%1 -x FAKE_NCCL_FOLDER=%2 %3",
                                              executablePath().parent_path() / "doubles", scratch.path(), options) +
                                      hosts("node[1-2]"))
                                 .json();
        EXPECT_EQ(summary["backend"], "nccl");
        EXPECT_TRUE(has(railsOfPairs(summary), 1));
        return std::ranges::is_sorted(railsOfPairs(summary));
    };
    EXPECT_FALSE(railsTakeTurns(""));
    EXPECT_TRUE(railsTakeTurns("-x NCCL_IB_HCA=mlx5_0"));
}

TEST_F(Verdicts, AHostThatDiesOrLosesItsLinkIsTheOnlyOneRejected)
{
    shapedLab(6, 80);
    for (const bool dying : {true, false}) {
        const std::string folder = scratch / compose("run%1", int{dying});
        const auto desk = startRingside("isolate --json --out " + folder + where);
        ASSERT_TRUE(
            eventually([&] { return contains(readFile(folder + "/events.jsonl").valueOr(""), R"({"group")"); }));
        if (dying)
            kill(lab->agents(3, "serve").at(0), SIGKILL);
        else
            lab->configure(3, "sh -c 'ip link set data0 down; sleep 8; ip link set data0 up'");
        const Json summary = desk->wait().json();
        EXPECT_EQ(accused(summary).at(0), dying ? "host-lost node3" : "link-down node3");
        EXPECT_EQ(summary["good_hosts"], Json({"node1", "node2", "node4", "node5", "node6"})) << summary["findings"];
    }
}

TEST_F(Verdicts, ASlowMajorityIsNamed)
{
    shapedLab(12, 40);
    for (const int host : {1, 4, 7, 10})
        shape(host, 80);
    const Json summary = ringside("isolate --json" + where).json();
    EXPECT_EQ(summary["good_hosts"], Json({"node1", "node4", "node7", "node10"}));
    EXPECT_EQ(causesIn(summary), Strings(8, "slow-host"));
}

TEST_F(Verdicts, AHostWhoseRateAlternatesIsUnsteady)
{
    shapedLab(4);
    const Process alternating(lab->on(3, "sh -c 'while :; do for rate in 50 200; do tc qdisc replace dev data0 root "
                                         "tbf rate ${rate}mbit burst 64k latency 50ms; sleep 1; done; done'"));
    EXPECT_THAT(accused(ringside("isolate --json" + where).json()), ElementsAre("unsteady-host node3"));
}

TEST_F(Verdicts, AcceptHoldsEachHostToTheFloorAndPassesNothingThatItCannotJudge)
{
    shapedLab(3, 80);
    const Finished unjudged = ringside("accept --json -e 256K" + where);
    EXPECT_EQ(unjudged.status, 1);
    EXPECT_THAT(unjudged.json()["verdict"], testing::StartsWith("Not judged"));
    const Json slow = ringside("accept --json -e 256K --nic-gbps 0.32" + where).json();
    EXPECT_THAT(accused(slow), ElementsAre("below-expected "));
    EXPECT_THAT(slow["good_hosts"], IsEmpty());
    shape(3, 56);
    EXPECT_THAT(accused(ringside("accept --json -e 256K --tolerance 50 --min-busbw 0.008" + where).json()),
                ElementsAre("slow-host node3"));
}

TEST_F(Verdicts, IsolateRunsTheSizeAndTypeThatItIsGiven)
{
    makeLab(2);
    const Json row = ringside("isolate --json --backend tcp -e 32M -d int32 --tolerance 99" + hosts("node[1-2]"))
                         .json()["groups"][0]["result"];
    EXPECT_EQ(Json({row["size_bytes"], row["type"]}), Json({32 * mebibyte, "int32"}));
}

TEST_F(Verdicts, ADuplicateAddressIsNamedOnBothHosts)
{
    shapedLab(4);
    lab->configure(4, "sh -c 'ip addr flush dev data0 && ip addr add 10.78.0.2/24 dev data0'");
    for (const char* task : {"run", "check", "isolate"})
        EXPECT_THAT(accused(ringside(compose("%1 --json%2", task, where)).json()),
                    ElementsAre("duplicate-address node2,node4"))
            << task;
}

TEST_F(Verdicts, TheBandAndTheThresholdsDecideTheExitStatus)
{
    shapedLab(2);
    const std::string test = "run --json -b 8M -e 8M -n 1 -w 0 -c 0" + where;
    EXPECT_EQ(ringside(test).json()["expected"], Json::array()) << "a veth's speed is made up";
    EXPECT_EQ(ringside(test + "--nic-gbps 0.2").json()["expected"][0]["verdict"], "within");
    EXPECT_THAT(ringside(test + "--nic-gbps 400 --fail-below-band").json()["findings"][0]["summary"].get<std::string>(),
                HasSubstr("too small"));
    const Finished below = ringside(test + "--nic-gbps 0.4 --fail-below-band --min-busbw 0.03");
    EXPECT_EQ(below.status, 1);
    EXPECT_THAT(causesIn(below.json()), ElementsAre("threshold-missed", "below-expected"));
}

TEST_F(Verdicts, APinnedBaselineCatchesALinkThatIsTenPercentSlower)
{
    shapedLab(2, 50); // a rate at which the link is the limit, also under a sanitizer
    // Two sizes and loops of about a second, since another lab's traffic can delay a short loop by several percent.
    const std::string test = "run --json -b 256K -e 512K -f 2 -n 20 -w 0 -c 0" + where;
    ASSERT_EQ(ringside(test + "--name good").status, 0);
    EXPECT_THAT(ringside("compare").err, HasSubstr("no baseline is pinned"));
    ASSERT_EQ(ringside("pin good").status, 0);
    shape(2, 45);
    const Finished slower = ringside(test + "--name bad -x NCCL_IB_TC=1");
    EXPECT_EQ(slower.status, 1);
    EXPECT_EQ(slower.json()["findings"][0]["evidence"][0]["text"], "NCCL_IB_TC: - -> 1");
    EXPECT_EQ(ringside(replaceAll(test, "node[1-2]", "node2,node1")).status, 1)
        << "the order of the hosts is no matter";
    EXPECT_EQ(ringside("compare good bad").status, 1);
    EXPECT_EQ(ringside("compare good good").status, 0);
    EXPECT_EQ(ringside("compare bad good --json").json()["comparison"]["sizes"][0]["shift"], "faster");
    ASSERT_EQ(ringside("history delete good").status, 0);
    EXPECT_EQ(ringside("compare bad").status, 1) << "the baseline outlives its run";
    ASSERT_EQ(ringside("pin --remove bad").status, 0);
    EXPECT_EQ(ringside(test).status, 0);
}

TEST_F(Verdicts, TuneFindsTheFasterInterfaceAndSetsAsideOneThatFails)
{
    shapedLab(2);
    for (const int host : {1, 2}) { // low rates, which a busy machine still holds
        shape(host, 40);
        shape(host, 200, "eth0");
    }
    const Finished done =
        ringside(compose("tune --json -b 256K -e 256K -n 2 -w 0 -c 0 --repeats 2 --vary NCCL_SOCKET_IFNAME=eth0,none0 "
                         "--save-preset fast --nccl-conf %1%2",
                         scratch / "nccl.conf", where));
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(causesIn(done.json()), ElementsAre("better-settings"));
    EXPECT_EQ(done.json()["tuning"]["candidates"][2]["standing"], "failed");
    EXPECT_THAT(contentOf(scratch / "nccl.conf"), HasSubstr("\nNCCL_SOCKET_IFNAME=eth0\n"));
    EXPECT_THAT(ringside("presets show fast").out, HasSubstr("eth0"));
    EXPECT_THAT(causesIn(ringside("run --json -b 1K -e 1K --preset fast" + where).json()),
                ElementsAre("doubtful-variable"))
        << "--interface wins over the preset";
    EXPECT_EQ(ringside("run --vary NCCL_ALGO=Ring" + where).status, 2);

    const Json idle =
        ringside("tune --json -b 256K -e 256K -n 2 -w 0 -c 0 --repeats 2 --vary NCCL_IB_TC=1" + where).json();
    EXPECT_THAT(causesIn(idle), ElementsAre("keep-defaults"));
    EXPECT_EQ(idle["tuning"]["candidates"][1]["took_effect"], false);
    EXPECT_THAT(idle["verdict"].get<std::string>(), testing::StartsWith("Not judged."));
}

} // namespace
} // namespace ringside::test
