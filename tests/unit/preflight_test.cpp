#include "agent/host/nccl_build.h"
#include "core/engine/path_check.h"
#include "tests/unit/host_tree.h"

namespace ringside::test {
namespace {

class Checks : public testing::Test {
protected:
    static Preflight on(const std::vector<CheckedHost>& hosts, bool quick = false)
    {
        return runChecks({hosts, true, gibibyte, quick});
    }

    // Every answer but a pass, as "check grade: detail".
    static std::string doubts(const CheckedHost& host)
    {
        Strings lines;
        for (const CheckResult& result : on({host}).results)
            if (result.grade != Grade::Pass)
                lines.push_back(compose("%1 %2: %3", result.check, nameOf(result.grade), result.detail));
        return join(lines, "\n");
    }

    [[nodiscard]] std::string doubtsWith(const std::function<void(CheckedHost&, HostHealth&)>& change) const
    {
        CheckedHost host = tree.read();
        change(host, host.facts.health.value());
        return doubts(host);
    }

    [[nodiscard]] std::string doubtsUnder(const Variables& variables) const
    {
        return doubtsWith([&](CheckedHost& host, HostHealth&) { host.variables = variables; });
    }

    HostTree tree;
};

using testing::StartsWith;

TEST_F(Checks, AHealthyHostPassesThemAll)
{
    EXPECT_EQ(doubts(tree.read()), "");
    EXPECT_EQ(on({tree.read()}).results.size(), 21U);
    EXPECT_THAT(on({tree.read("a"), tree.read("b")}).findings, IsEmpty());
}

TEST_F(Checks, WhatCannotBeReadIsUnknownAndNoFinding)
{
    tree.put(Path(HostTree::bridge) / "config", std::string(64, '\0')); // all that a user gets
    EXPECT_THAT(doubts(tree.read()), StartsWith("acs unknown"));
    CheckedHost blind = tree.read();
    blind.facts.health = HostHealth();
    for (const CheckResult& result : on({blind}).results)
        EXPECT_EQ(result.grade, has(Strings{"gpus", "interface", "rdma-ports", "link-layer", "nccl-conf"}, result.check)
                                    ? Grade::Pass
                                    : Grade::Unknown)
            << result.check;
    EXPECT_THAT(on({blind}).findings, IsEmpty());
}

TEST_F(Checks, AcsIsFoundDownTheCapabilityListAndExcusedInAVirtualMachine)
{
    std::string config(4096, '\0');
    config.replace(0x100, 4, "\x01\x00\x81\x14", 4); // AER, and the next is at 0x148
    config.replace(0x148, 8, "\x0d\x00\x01\x00\x1f\x00\x1d\x00", 8);
    tree.put("sys/devices/pci0000:00/0000:00:01.0/config", config);
    EXPECT_EQ(doubts(tree.read()), "") << "a root port";
    tree.put(Path(HostTree::bridge) / "config", config);
    EXPECT_THAT(doubts(tree.read()), StartsWith("acs warn"));
    tree.put("proc/cpuinfo", "flags\t\t: fpu hypervisor\n");
    EXPECT_THAT(doubts(tree.read()), StartsWith("acs unknown"));
}

TEST_F(Checks, AnIommuMattersOnlyWhenItTranslates)
{
    tree.put("sys/kernel/iommu_groups/7/type", "identity\n");
    tree.link(Path(HostTree::bridge) / "0000:03:00.0/iommu_group", tree.root() / "sys/kernel/iommu_groups/7");
    EXPECT_EQ(doubts(tree.read()), "");
    tree.put("sys/kernel/iommu_groups/7/type", "DMA-FQ\n");
    EXPECT_THAT(doubts(tree.read()), StartsWith("iommu warn"));
    tree.put("sys/bus/pci/devices/0000:99:00.0/vendor", "0x15b3\n");
    tree.put("sys/bus/pci/devices/0000:99:00.0/device", "0x2100\n");
    EXPECT_THAT(doubts(tree.read()), testing::AllOf(HasSubstr("rdma_topo"), testing::Not(HasSubstr("warn"))))
        << "Data Direct needs it";
}

TEST_F(Checks, APortThatIsDownMattersWhenItIsAskedFor)
{
    tree.put(HostTree::port("mlx5_1") / "state", "1: DOWN\n");
    tree.put(HostTree::port("mlx5_1") / "phys_state", "2: Polling\n");
    EXPECT_EQ(doubts(tree.read()), "");
    EXPECT_EQ(doubtsUnder({{"NCCL_IB_HCA", "mlx5"}}), "");
    EXPECT_EQ(doubtsUnder({{"NCCL_IB_HCA", "mlx5_0,mlx5_1"}}), "rdma-ports warn: mlx5_1:1 is not active (Polling)");
    EXPECT_THAT(doubtsUnder({{"NCCL_IB_HCA", "ib0"}}), HasSubstr("matches none"));
    const HostTree whole;
    const Finding odd = on({whole.read("a"), tree.read("b"), whole.read("c")}).findings.at(0);
    EXPECT_EQ(odd.cause, "part-missing");
    EXPECT_THAT(odd.hosts, ElementsAre("b"));
}

TEST_F(Checks, SlowAndUnusableAdaptersAreNamed)
{
    tree.put(Path(HostTree::bridge) / "0000:05:00.0/current_link_width", "8\n");
    EXPECT_EQ(doubts(tree.read()), "adapter-pcie warn: mlx5_1 runs on 8 PCIe lanes of its 16");
    tree.put(Path(HostTree::bridge) / "0000:04:00.0/current_link_speed", "8.0 GT/s PCIe\n");
    EXPECT_THAT(doubts(tree.read()), HasSubstr("mlx5_0 runs at PCIe generation 3 and can do 5"));
    tree.put(HostTree::port("mlx5_1") / "rate", "200 Gb/sec (4X HDR)\n");
    EXPECT_EQ(tree.read().node().usedPortNames(), Strings{"mlx5_0:1"});
    tree.remove("dev/infiniband");
    EXPECT_THAT(doubts(tree.read()), StartsWith("rdma-ports fail"));
    EXPECT_EQ(doubtsUnder({{"NCCL_IB_DISABLE", "1"}}), "");
}

TEST_F(Checks, AnImageWithoutTheAdaptersProviderFails)
{
    EXPECT_THAT(doubtsWith([](CheckedHost&, HostHealth& health) { health.verbsDevices = Strings(); }),
                StartsWith("verbs-providers fail: the kernel has mlx5_0"));
    EXPECT_EQ(doubtsWith([](CheckedHost& host, HostHealth& health) {
                  std::ranges::transform(host.facts.hcas, std::back_inserter(health.verbsDevices.emplace()),
                                         &HcaFacts::name);
              }),
              "");
}

TEST_F(Checks, RoceNeedsOneLinkLayerAndAGidThatRoutes)
{
    tree.makeRoce("mlx5_0");
    EXPECT_THAT(doubts(tree.read()), StartsWith("link-layer warn"));
    tree.makeRoce("mlx5_1");
    EXPECT_EQ(doubts(tree.read()), "");
    EXPECT_EQ(doubtsUnder({{"NCCL_IB_GID_INDEX", "3"}}), "");
    EXPECT_THAT(doubtsUnder({{"NCCL_IB_GID_INDEX", "1"}}), StartsWith("gids warn"));
    EXPECT_THAT(doubtsUnder({{"NCCL_IB_GID_INDEX", "4"}}), StartsWith("gids fail"));
    EXPECT_THAT(doubtsWith([](CheckedHost& host, HostHealth&) { host.facts.ncclVersion = 21805; }),
                HasSubstr("NCCL_IB_GID_INDEX=3"));
}

TEST_F(Checks, GpuDirectTakesThePeerModuleOrTheOpenDriver)
{
    tree.remove("sys/module/nvidia_peermem");
    EXPECT_THAT(doubts(tree.read()), StartsWith("gpudirect warn"));
    tree.put("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  550.90.07\n");
    EXPECT_EQ(doubts(tree.read()), "");
}

TEST_F(Checks, TheFabricManagerIsSoughtAmongTheProcessesWhereTheGpuCannotTell)
{
    const auto ampere = [](CheckedHost&, HostHealth& health) { health.gpus[0].fabric = FabricState::None; };
    tree.put("proc/driver/nvidia-nvswitch/devices/0000:c4:00.0/information", "");
    EXPECT_THAT(doubtsWith(ampere), StartsWith("fabric-manager unknown"));
    tree.put("proc/812/comm", "nv-fabricmanage\n");
    EXPECT_EQ(doubtsWith(ampere), "");
}

TEST_F(Checks, EachFaultOfAHostFailsItsOwnCheckAlone)
{
    using Change = std::function<void(HostHealth&)>;
    for (const auto& [expected, change] : std::vector<std::pair<std::string, Change>>{
             {"gpu-use warn: process 41 uses GPU 0", [](auto& health) { health.gpus[0].tenants = {{41}}; }},
             {"gpu-use fail", [](auto& health) { health.gpus[0].freeBytes = gibibyte; }},
             {"nccl fail", [](auto& health) { health.ncclProblem = "not found"; }},
             {"driver fail", [](auto& health) { health.ncclBuild.cudaVersion = 13000; }},
             {"architecture fail",
              [](auto& health) {
                  health.ncclBuild = {12000, {80, 100}, {100}};
              }},
             {"architecture warn",
              [](auto& health) {
                  health.ncclBuild = {12000, {80}, {80}};
              }},
             {"ecc fail", [](auto& health) { health.gpus[0].uncorrectedErrors = 2; }},
             {"ecc warn", [](auto& health) { health.gpus[0].remapPending = true; }},
             {"gpu-pcie unknown", [](auto& health) { health.gpus[0].link.width = 4; }},
             {"fabric-manager fail", [](auto& health) { health.gpus[0].fabric = FabricState::InProgress; }},
             {"rdma-ports fail", [](auto& health) { health.verbsLibrary = false; }},
             {"memlock fail", [](auto& health) { health.memlockBytes = 8 * mebibyte; }},
             {"open-files warn", [](auto& health) { health.openFiles = 128; }},
             {"shm warn", [](auto& health) { health.sharedMemoryBytes = 64 * mebibyte; }},
             {"plugins warn", [](auto& health) {
                  health.plugins = {{"libnccl-net.so", "libfabric.so.1 is missing"}};
              }}}) {
        const std::string found = doubtsWith([apply = change](CheckedHost&, HostHealth& health) { apply(health); });
        EXPECT_THAT(found, StartsWith(expected));
        EXPECT_THAT(found, Not(HasSubstr("\n")));
    }
    EXPECT_THAT(doubtsWith([](CheckedHost& host, HostHealth&) {
                    host.facts.confFiles = {{"NCCL_ALGO ", " Ring", "/etc/nccl.conf"}};
                }),
                StartsWith("nccl-conf warn"));
}

TEST_F(Checks, TheHostOutsideTheMajorityIsNamedAndOnlyWhatBreaksARunRefusesIt)
{
    std::vector hosts{tree.read("a"), tree.read("b"), tree.read("c")};
    hosts[0].facts.ncclVersion = 22809;
    hosts[1].variables["NCCL_PROTO"] = "LL";
    hosts[2].facts.health.value().gpus[0].nvlinksUp = 16;
    const auto summary = [&](bool quick) {
        Strings lines;
        for (const Finding& finding : on(hosts, quick).findings)
            lines.push_back(join({nameOf(finding.severity), finding.cause, join(finding.hosts, ",")}, " "));
        return lines;
    };
    EXPECT_THAT(summary(false),
                ElementsAre("error nccl-version-mismatch a", "error nvlink-down c", "error collective-mismatch b"));
    EXPECT_THAT(summary(true),
                ElementsAre("error nccl-version-mismatch a", "error collective-mismatch b", "warning nvlink-down c"));
    hosts.pop_back();
    EXPECT_THAT(summary(true), ElementsAre("error nccl-version-mismatch a,b", "error collective-mismatch b"));
}

TEST(NcclBuildInfo, ComesFromTheLibrarysSectionsAndSurvivesADamagedFile)
{
    const Path library = executablePath().parent_path() / "doubles/libnccl.so.2";
    const NcclBuild build = readNcclBuild(library);
    EXPECT_EQ(build.cudaVersion, 12020);
    EXPECT_THAT(build.architectures, ElementsAre(80));
    EXPECT_THAT(build.ptxArchitectures, ElementsAre(90));
    const Scratch scratch;
    EXPECT_EQ(readNcclBuild(scratch.write("cut.so", contentOf(library).substr(0, 100))).cudaVersion, 0);
}

TEST(Paths, TheirNumberGrowsWithTheLogarithmOfTheHosts)
{
    EXPECT_EQ(peersToTest(0, 8).size(), 7U);
    EXPECT_EQ(peersToTest(5, 1024).size(), 19U);
    for (const std::size_t peer : peersToTest(5, 100))
        EXPECT_TRUE(has(peersToTest(peer, 100), 5U)) << "both ways";
}

} // namespace
} // namespace ringside::test
