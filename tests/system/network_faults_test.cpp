#include "tests/support/lab.h"

namespace ringside::test {
namespace {

struct Fault {
    const char* name;
    const char* dropped; // of what arrives at node3
    const char* causeBefore;
    Strings hosts;
};

void PrintTo(const Fault& fault, std::ostream* out) // NOLINT(readability-identifier-naming): GoogleTest's name
{
    *out << fault.name;
}

class NetworkFaults : public LabTest, public testing::WithParamInterface<Fault> {
protected:
    [[nodiscard]] std::string command() const
    {
        return "run --json --backend tcp --collective alltoall -b 1M -e 1M --stall-timeout 2" + hosts("node[1-4]");
    }
};

TEST_P(NetworkFaults, ThePreflightNamesTheHostsAndAnInterfaceThatWorks)
{
    makeLab(4).dropInput(3, GetParam().dropped);
    const Finished done = ringside(command() + "--interface data0");
    const Json finding = done.json()["findings"][0];
    EXPECT_EQ(done.status, 1);
    EXPECT_EQ(finding["cause"], GetParam().causeBefore);
    EXPECT_EQ(finding["hosts"], Json(GetParam().hosts));
    EXPECT_THAT(finding["fix"], HasSubstr("`--interface eth0`"));
    EXPECT_TRUE(lab->noAgentIsLeft());
}

TEST_P(NetworkFaults, AStallInMidRunNamesTheHosts)
{
    makeLab(4);
    const auto desk = startRingside(command() + "--interface data0 -N 0 --out " + scratch / "run");
    awaitResults(scratch / "run");
    lab->dropInput(3, GetParam().dropped);
    const Json summary = desk->wait().json();
    EXPECT_EQ(summary["status"], "stalled");
    EXPECT_EQ(summary["findings"][0]["cause"], "stalled-transfer");
    EXPECT_EQ(summary["findings"][0]["hosts"], Json(GetParam().hosts));
    EXPECT_TRUE(lab->noAgentIsLeft());
}

INSTANTIATE_TEST_SUITE_P(
    Lab, NetworkFaults,
    testing::Values(Fault{"all-packets", "iifname data0", "peer-unreachable", {"node3"}},
                    Fault{"large-packets", "iifname data0 meta length gt 1000", "stalled-transfer", {"node3"}},
                    Fault{"one-pair", "ip saddr 10.78.0.2", "peer-unreachable", {"node2", "node3"}}));

TEST_F(NetworkFaults, ABridgeWithOneAddressOnEveryHostIsUnroutable)
{
    makeLab(4);
    for (int host = 1; host <= 4; ++host)
        lab->configure(host, "sh -c 'ip link add ib-like up type veth peer name other && ip link set other up && ip "
                             "addr add 172.18.0.1/16 dev ib-like'");
    Json finding;
    ASSERT_TRUE(eventually([&] { // until the links are seen to be up
        finding = ringside(command()).json()["findings"][0];
        return finding["hosts"].size() == 4;
    }));
    EXPECT_EQ(finding["cause"], "socket-interface-unroutable");
    EXPECT_THAT(finding["summary"], HasSubstr("ib-like (172.18.0.1)"));
}

TEST_F(NetworkFaults, AVerySlowLinkPassesThePreflight)
{
    makeLab(4).configure(3, "tc qdisc add dev data0 root tbf rate 400kbit burst 4k limit 200k");
    const Json summary =
        ringside("run --json --backend tcp --interface data0 -b 8 -e 8 -n 1" + hosts("node[1-4]")).json();
    EXPECT_EQ(summary["status"], "passed") << summary["findings"];
}

TEST_F(NetworkFaults, WithoutThePreflightTheStallStillNamesTheHost)
{
    makeLab(4).dropInput(3, "iifname data0");
    const Json summary = ringside(command() + "--interface data0 --preflight 0").json();
    EXPECT_EQ(summary["status"], "stalled");
    EXPECT_EQ(summary["findings"][0]["cause"], "peer-unreachable");
    EXPECT_EQ(summary["findings"][0]["hosts"], Json({"node3"}));
}

} // namespace
} // namespace ringside::test
