#include "agent/host/gid_choice.h"
#include "core/analyse/rails.h"
#include "core/cluster/slurm_resources.h"
#include "core/config/host_import.h"
#include "tests/unit/node_types.h"

namespace ringside::test {
namespace {

// The ports of one host, by rail.
Strings railsOn(const RailLayout& layout, const std::string& host)
{
    Strings names(layout.map.rails);
    for (const RailPort& port : layout.map.ports)
        if (port.host == host)
            names[port.rail] = port.name;
    return names;
}

RailLayout wholeRails(const std::vector<CheckedHost>& hosts, bool gpuMemory = false)
{
    return layOutRails(hosts, Strings(hosts.size()), PortsToTest::WholeRails, gpuMemory);
}

TEST(Rails, AreMatchedByPciPositionAndLeaveStoragePortsOut)
{
    const auto node = dgxH100();
    std::vector hosts{node->read("a"), node->read("b"), node->read("c")};
    for (HcaFacts& hca : hosts[1].facts.hcas)
        hca.name = hca.name == "mlx5_0" ? "mlx5_3" : hca.name == "mlx5_3" ? "mlx5_0" : hca.name;
    const RailLayout layout = wholeRails(hosts, true);
    EXPECT_THAT(railsOn(layout, "a"),
                ElementsAre("mlx5_0", "mlx5_3", "mlx5_4", "mlx5_5", "mlx5_6", "mlx5_9", "mlx5_10", "mlx5_11"));
    EXPECT_THAT(railsOn(layout, "b"),
                ElementsAre("mlx5_3", "mlx5_0", "mlx5_4", "mlx5_5", "mlx5_6", "mlx5_9", "mlx5_10", "mlx5_11"));
    EXPECT_THAT(layout.findings, IsEmpty());
    for (std::size_t port = 0; port < 8; ++port)
        EXPECT_EQ(layout.choices[port].gpuBusId, hosts[0].facts.gpus[layout.map.ports[port].rail].busId);
}

TEST(Rails, AMissingPortShiftsNoOtherAndADownOneIsStillTested)
{
    const auto node = dgxH100();
    std::vector hosts{node->read("a"), node->read("b"), node->read("c")};
    const auto place = std::ranges::find(hosts[0].facts.hcas, "mlx5_3", &HcaFacts::name) - hosts[0].facts.hcas.begin();
    hosts[0].facts.hcas.erase(hosts[0].facts.hcas.begin() + place);
    std::vector<PortHealth>& ports = hosts[0].facts.health.value().ports;
    ports.erase(ports.begin() + place);
    std::ranges::find(hosts[2].facts.hcas, "mlx5_9", &HcaFacts::name)->active = false;
    const RailLayout layout = wholeRails(hosts);
    EXPECT_THAT(railsOn(layout, "a"),
                ElementsAre("mlx5_0", "", "mlx5_4", "mlx5_5", "mlx5_6", "mlx5_9", "mlx5_10", "mlx5_11"));
    EXPECT_EQ(railsOn(layout, "c")[5], "mlx5_9");
    EXPECT_THAT(layout.findings.at(0).parts, ElementsAre("a:mlx5_3"));
    EXPECT_EQ(railsOn(layOutRails(hosts, Strings(3), PortsToTest::ThoseNcclTakes), "c")[5], "");
}

TEST(Rails, ASubnetOutweighsThePosition)
{
    const auto host = [](const char* name, int first) {
        CheckedHost made{name};
        for (const int port : {0, 1}) {
            const int subnet = (first + port) % 2;
            made.facts.hcas.push_back({compose("rxe%1", port), 1, true, "Ethernet", 2.5});
            made.facts.nics.push_back({compose("eth%1", port), {compose("10.0.%1.7/24", subnet)}});
            if (!made.facts.health)
                made.facts.health.emplace();
            made.facts.health.value().ports.push_back(
                {.gids = {{"1", compose("RoCE v2 0000:0000:0000:0000:0000:ffff:0a00:0%107", subnet)}}});
        }
        return made;
    };
    EXPECT_THAT(railsOn(wholeRails({host("a", 0), host("b", 1)}), "b"), ElementsAre("rxe1", "rxe0"));
}

TEST(Rails, EfaHasNoneToTest)
{
    const auto node = awsP5();
    EXPECT_TRUE(usesOnlyEfa({node->read("a"), node->read("b")}));
    EXPECT_THAT(wholeRails({node->read("a"), node->read("b")}).map.ports, IsEmpty());
    EXPECT_FALSE(usesOnlyEfa({dgxH100()->read()}));
}

TEST(Rails, TheGidIsTheOneThatNcclWouldTake)
{
    const Scratch port;
    int index = 0;
    for (const char* address : {"fe80:0000:0000:0000:0000:00ff:fe00:0001", "0000:0000:0000:0000:0000:ffff:0a00:0001",
                                "2001:0db8:0000:0000:0000:0000:0000:0001", "0000:0000:0000:0000:0000:ffff:c000:0201"}) {
        for (const char* type : {"IB/RoCE v1", "RoCE v2"}) {
            port.write(compose("gids/%1", index), address);
            port.write(compose("gid_attrs/types/%1", index++), type);
        }
    }
    port.write("gids/8", "0000:0000:0000:0000:0000:0000:0000:0000");
    const auto chosen = [&](const Variables& settings, int version = 0) {
        const PortSetup setup = valueOf(chooseGid(port.path(), settings, version));
        return compose("%1 %2 %3", setup.gidIndex, setup.gidKind, setup.address);
    };
    EXPECT_EQ(chosen({}), "3 RoCE v2, IPv4 10.0.0.1");
    EXPECT_EQ(chosen({{"NCCL_IB_GID_INDEX", "-1"}}, 22703), chosen({}));
    EXPECT_EQ(chosen({}, 21805), "0 RoCE v1, link-local fe80::ff:fe00:1");
    EXPECT_EQ(chosen({{"NCCL_IB_GID_INDEX", "0x1"}}), "1 RoCE v2, link-local fe80::ff:fe00:1");
    EXPECT_EQ(chosen({{"NCCL_IB_ROCE_VERSION_NUM", "1"}}), "2 RoCE v1, IPv4 10.0.0.1");
    EXPECT_EQ(chosen({{"NCCL_IB_ADDR_FAMILY", "AF_INET6"}}), "5 RoCE v2, IPv6 2001:db8::1");
    EXPECT_EQ(chosen({{"NCCL_IB_ADDR_RANGE", "192.0.2.0/25"}}), "7 RoCE v2, IPv4 192.0.2.1");
    EXPECT_EQ(errorOf(chooseGid(port.path(), {{"NCCL_IB_GID_INDEX", "8"}}, 0)),
              "NCCL_IB_GID_INDEX is 8, and that GID is empty");
}

TEST(Rails, SwitchesComeFromSlurmOrAColumn)
{
    using Leaves = std::map<std::string, std::string>;
    EXPECT_EQ(
        leavesOfNodes("SwitchName=top Level=1 LinkSpeed=1 Nodes=g[1-3] Switches=s[0-1]\n"
                      "SwitchName=s0 Level=0 LinkSpeed=1 Nodes=g[1-2]\nSwitchName=s1 Level=0 LinkSpeed=1 Nodes=g3\n"),
        (Leaves{{"g1", "s0"}, {"g2", "s0"}, {"g3", "s1"}}));
    EXPECT_EQ(leavesOfNodes("BlockName=b1 BlockIndex=0 Nodes=g[1-3]\n"), Leaves());
    const Hosts hosts = valueOf(importHosts("Host;Leaf Switch\ng1;rack 4\ng2;s1\n", "hosts.csv"));
    EXPECT_EQ(hosts.at(0).leaf, "rack 4");
    EXPECT_EQ(valueOf(parseHostLine(hostsAsLine(hosts))), hosts);
}

} // namespace
} // namespace ringside::test
