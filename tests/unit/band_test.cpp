#include "core/analyse/expectation.h"
#include "core/analyse/wiring.h"
#include "core/tasks/importer.h"
#include "tests/unit/explain.h"

namespace ringside::test {
namespace {

struct Published {
    const char* name;
    Platform platform;
    const char* collective;
    const char* algorithm;
    double busGBps;
};

Platform switched(double line, bool nvls, int hosts = 1, double nics = 0, double nicGBps = 0)
{
    return {hosts, 8, GpuLink::Switch, line, nvls, false, Fabric::Rdma, nics, nicGBps};
}

Platform rack(int gpus)
{
    return {gpus / 4, 4, GpuLink::Switch, 900, true, true};
}

Platform oneNic(Fabric fabric, double rate)
{
    return {2, 1, GpuLink::Unknown, 0, false, false, fabric, 1, rate};
}

// From NVIDIA's issue trackers, Azure's and AWS's health checks, CoreWeave, and Stas Bekman's ml-engineering.
TEST(Band, HoldsEachPublishedFigureAndFlagsHalfOfIt)
{
    const std::vector<Published> figures{
        {"8 A100", switched(300, false), "all_reduce", "", 235},
        {"8 H100, ring", switched(450, true), "all_reduce", "RING/SIMPLE", 370},
        {"8 H100, NVLS", switched(450, true), "all_reduce", "NVLS/SIMPLE", 480},
        {"8 H200, NVLS", switched(450, true), "all_reduce", "", 482},
        {"8 H200, ring", switched(450, true), "all_reduce", "RING", 368},
        {"8 H200, all-gather", switched(450, true), "all_gather", "", 361},
        {"8 H800", switched(200, true), "all_reduce", "", 215},
        {"8 A800", switched(200, false), "all_reduce", "", 160},
        {"8 B200, NVLS", switched(900, true), "all_reduce", "NVLS", 846},
        {"8 B200, ring", switched(900, true), "all_reduce", "RING", 682},
        {"GB200 NVL72", rack(72), "all_reduce", "", 835},
        {"GB300 NVL72", rack(72), "all_reduce", "NVLS", 937},
        {"PCIe 3", {1, 4, GpuLink::PciePeer, 16}, "all_reduce", "", 12},
        {"PCIe 4", {1, 4, GpuLink::PciePeer, 31}, "all_reduce", "", 24},
        {"4 RTX 5090", {1, 4, GpuLink::SharedMemory, 63}, "all_reduce", "", 35},
        {"8 RTX 5090", {1, 8, GpuLink::SharedMemory, 63}, "all_reduce", "", 28},
        {"one HDR NIC", oneNic(Fabric::Rdma, 25), "all_reduce", "", 24},
        {"one HDR NIC on the CPU", oneNic(Fabric::RdmaThroughHost, 25), "all_reduce", "", 16},
        {"one NDR NIC", oneNic(Fabric::Rdma, 50), "all_reduce", "", 49},
        {"DGX A100, 8 HDR", switched(300, false, 4, 8, 25), "all_reduce", "RING", 192},
        {"H100, 8 NDR", switched(450, true, 8, 8, 50), "all_reduce", "", 387},
        {"H100, 8 NDR, SHARP", switched(450, true, 8, 8, 50), "all_reduce", "NVLS", 450},
        {"2 p4de", switched(300, false, 2, 4, 12.5), "all_reduce", "", 78},
        {"2 p5", switched(450, true, 2, 32, 12.5), "all_reduce", "", 487},
        {"4 p5en", switched(450, true, 4, 16, 25), "all_reduce", "RING", 365},
        {"4 p6-b200", switched(900, true, 4, 8, 50), "all_reduce", "", 382},
    };
    for (const Published& figure : figures) {
        const Band band = bandFor(figure.platform, figure.collective, figure.algorithm).value();
        EXPECT_LE(band.low, figure.busGBps) << figure.name;
        EXPECT_GE(band.high, figure.busGBps) << figure.name;
        EXPECT_GT(band.low, figure.busGBps / 2) << figure.name;
    }
}

TEST(Band, NamesTheLimitAndSaysWhenTheNetworkIsNotJudged)
{
    const Band starved = bandFor(switched(450, true, 4, 1, 25), "all_gather", "").value();
    EXPECT_EQ(starved.limit.text(), "RDMA on 1 × 200 Gbit/s");
    EXPECT_THAT(starved.notes, IsEmpty());
    const Band two = bandFor(switched(450, true, 2, 8, 50), "all_reduce", "").value();
    EXPECT_EQ(two.limit.text(), "NVLink");
    EXPECT_THAT(two.notes.at(0).text(), HasSubstr("can exceed that link's 400 GB/s"));
    EXPECT_THAT(two.notes.at(1).text(), HasSubstr("cannot judge the network"));
}

TEST(Band, UnknownHardwareGetsNoVerdict)
{
    EXPECT_FALSE(bandFor(switched(450, true, 2), "all_reduce", ""));
    EXPECT_FALSE(bandFor(switched(0, true), "all_reduce", ""));
    EXPECT_FALSE(bandFor(switched(450, true), "scatter", ""));
    EXPECT_THAT(expectationsOf(valueOf(importLogs({sourcePath("tests/recordings/verbose-4.log")}, "", nullptr))),
                IsEmpty())
        << "NCCL's 10 Gbit/s there is its guess for a NIC that tells no rate";
}

// Two GPUs on an NVSwitch, as NCCL and nccl-tests print them.
RunState logOfTwoGpus(const std::string& size, const std::string& busGBps)
{
    std::string log;
    for (const char* rank : {"0", "1"}) {
        const std::string prefix = compose("gpu1:10%1:10%1 [%1] NCCL INFO ", rank);
        for (const std::string& line :
             Strings{compose("comm 0x1 rank %1 nranks 2 cudaDev %1 busId 1%1000 commId 0x7 - Init START", rank),
                     "=== System : maxBw 240.0 totalBw 240.0 ===", "CPU/0 (1/2/-1)", "+ PCI[24.0] - GPU/10000 (0)",
                     "              + NVL[240.0] - NVS/0", "+ PCI[24.0] - GPU/11000 (1)",
                     "              + NVL[240.0] - NVS/0", "==========================================",
                     compose("Channel 00/0 : %1[%1] -> %2[%2] via P2P/CUMEM/read", rank, rank[0] == '0' ? 1 : 0),
                     compose("comm 0x1 rank %1 nranks 2 cudaDev %1 busId 1%1000 commId 0x7 - Init COMPLETE", rank)})
            log += prefix + line + "\n";
    }
    log +=
        "# Collective test starting: all_reduce_perf\n"
        "#  size count type redop root time algbw busbw #wrong time algbw busbw #wrong\n" +
        compose("%1 1 float sum -1 9000 %2 %2 0 9000 %2 %2 0\n# Out of bounds values : 0 OK\n# Avg bus bandwidth : 1\n",
                size, busGBps);
    const Scratch scratch;
    return valueOf(importLogs({scratch.write("job.log", log)}, "", nullptr));
}

TEST(Band, JudgesTheTopologyOfAnImportedLog)
{
    EXPECT_EQ(expectationsOf(logOfTwoGpus("1073741824", "231.0")).at(0).fit, Fit::Within);
    EXPECT_EQ(expectationsOf(logOfTwoGpus("1048576", "40.0")).at(0).fit, Fit::TooSmall);
    const RunState slow = logOfTwoGpus("1073741824", "115.0");
    EXPECT_EQ(slow.findings.at(0).cause, "below-expected");
    EXPECT_THAT(slow.findings.at(0).summary.text(), HasSubstr("NVLink should give"));
}

TEST(Band, ReadsTheDrawingOfNewAndOldReleasesAlike)
{
    const Wiring old = wiringOf("+ PCI[48.0] - GPU/0-19000 (0)\n  + NVL[370.8] - NVS/0-0\n", 8);
    const Wiring recent =
        wiringOf("+ PCI[48.0] - DEV/0-19000 (0)\n  + LOC[5000.0] - GPU/0-19000 (0)\n  + NVL[370.8] - NVS/0-0\n", 8);
    EXPECT_NEAR(recent.nvlinkGBps, 450, 10);
    EXPECT_EQ(std::pair(recent.nvlinkGBps, recent.pcieGBps), std::pair(old.nvlinkGBps, old.pcieGBps));
    EXPECT_EQ(wiringOf("+ PCI[24.0] - GPU/1 (0)\n  + NVL[240.0] - GPU/2\n", 4).nvlinkGBps, 0) << "bridged in pairs";
}

TEST(Band, CountsOnlyThePortsThatTheRanksReach)
{
    RunState run;
    run.backend = "nccl";
    HostFacts facts;
    facts.gpus.assign(8, {"H100", "", 0, 90});
    for (int port = 0; port < 8; ++port)
        facts.hcas.push_back({compose("mlx5_%1", port), 1, true, "InfiniBand", 400});
    facts.health.emplace().gpus.resize(8);
    for (GpuHealth& gpu : facts.health->gpus)
        std::tie(gpu.nvlinksUp, gpu.nvSwitch) = std::pair(18, true);
    run.hosts.assign(4, {"gpu", HostStage::Ready, {}, facts});
    run.topology.connections = {{0, 1, "P2P/CUMEM"}, {1, 2, "NET/IB", true}};
    run.rows = {{"all_gather", 8 * gibibyte}};
    run.rows[0].busGBps = 95;
    for (std::size_t rank = 0; rank < 8; ++rank)
        run.ranks.push_back({{rank / 2, static_cast<int>(rank % 2)}});
    const Expectation expected = expectationsOf(run).at(0);
    EXPECT_EQ(expected.band.limit.text(), "RDMA on 2 × 400 Gbit/s");
    EXPECT_EQ(expected.fit, Fit::Within);
}

} // namespace
} // namespace ringside::test
