#include "agent/host/pci.h"
#include "core/analyse/autopsy.h"
#include "core/analyse/expectation.h"
#include "core/analyse/meters.h"
#include "core/analyse/part_limits.h"
#include "core/analyse/platform.h"
#include "core/analyse/transport.h"
#include "core/config/documents.h"
#include "core/config/library.h"
#include "core/diagnose/gates.h"
#include "tests/unit/explain.h"
#include "tests/unit/node_types.h"

namespace ringside::test {
namespace {

struct Figure {
    int nodes;
    double busGBps;
    std::uint64_t bytes = 4 * gibibyte;
};

struct NodeType {
    const char* name;
    std::unique_ptr<NodeTree> (*make)();
    std::size_t portsInUse;
    std::vector<Figure> published; // all-reduce
    std::vector<Figure> assumed;   // from the nearest published one, or from the wire
};

// From CoreWeave's nccl-tests, Azure's and AWS's health checks, Stas Bekman's ml-engineering, and NVIDIA's trackers.
std::vector<NodeType> nodeTypes()
{
    const std::vector<Figure> h100{{1, 480},           {1, 370}, {1, 464, gibibyte}, {2, 440},
                                   {8, 366, gibibyte}, {8, 383}, {8, 387},           {8, 450}};
    return {{"HGX H100", hgxH100, 8, h100, {{64, 383}}},
            {"DGX H100", dgxH100, 8, h100, {{64, 383}}},
            {"OCI H100", ociH100, 16, h100, {{64, 383}}},
            {"Azure H100", azureH100, 8, h100, {{64, 383}}},
            {"AWS p5", awsP5, 32, {{1, 480}, {2, 440, gibibyte}, {2, 467}, {2, 487}}, {{64, 365}}},
            {"GB200",
             gb200Tray,
             4,
             {{18, 681, gibibyte}, {18, 839}, {36, 743}, {36, 810}, {360, 346}, {360, 406, 16 * gibibyte}},
             {{1, 673}, {2, 839}, {64, 743}}},
            {"DGX B200",
             dgxB200,
             8,
             {{1, 723, gibibyte}, {1, 741}, {1, 839}, {4, 362, gibibyte}, {4, 377}},
             {{2, 600}, {64, 377}}},
            {"RTX 4090", rtx4090Box, 1, {}, {{1, 6}, {2, 6}, {64, 6}}},
            {"L40S", l40sBox, 1, {}, {{1, 14}, {2, 14}, {64, 14}}}};
}

// Every warning and failure of `check`.
std::string complaintsAbout(const std::vector<CheckedHost>& hosts)
{
    Strings lines;
    for (const Finding& finding : runChecks({hosts, true, gibibyte, false}).findings)
        lines.push_back(compose("%1 %2: %3", finding.cause, join(finding.parts, ","), finding.summary));
    return join(lines, "\n");
}

// An `accept` whose last test has given that figure. A rack has 18 trays.
RunState acceptedAt(const CheckedHost& host, const Figure& figure)
{
    RunState run;
    run.start.kind = run_kind::accept;
    run.start.profileYaml = profileAsYaml(valueOf(Library("/nonexistent").profile("accept")));
    run.backend = "nccl";
    for (int number = 0; number < figure.nodes; ++number) {
        HostState& own = run.hosts.emplace_back(HostState{compose("n%1", number), HostStage::Ready, {}, host.facts});
        for (const auto& [name, value] : host.variables)
            own.environment.push_back({name, value});
        for (GpuHealth& gpu : own.facts.value().health.value().gpus)
            gpu.nvlinkClique = number / 18;
        for (const int gpu : host.gpus)
            run.ranks.push_back({{static_cast<std::size_t>(number), gpu}});
    }
    run.rows = {{"all_reduce", figure.bytes}};
    run.rows[0].busGBps = figure.busGBps;
    run.rows[0].ranks = static_cast<int>(run.ranks.size());
    return run;
}

std::string verdictOn(const RunState& run)
{
    Concluded result;
    judgeTransport(run, result);
    judgeBandwidth(run, result);
    closeGates(result, gatesAskedBy(run.profile()));
    return result.status == RunStatus::Passed ? "passed" : std::string(result.findings.at(0).cause);
}

Band bandOf(const RunState& run)
{
    return expectationsOf(run).at(0).band;
}

TEST(Nodes, EachHealthyOnePassesEveryCheckBareAndInAContainer)
{
    for (const NodeType& type : nodeTypes()) {
        const auto tree = type.make();
        for (const char* where : {"bare", "in a container"}) {
            SCOPED_TRACE(compose("%1, %2", type.name, where));
            EXPECT_EQ(complaintsAbout({tree->read("a"), tree->read("b")}), "");
            EXPECT_EQ(tree->read().node().usedPorts().size(), type.portsInUse);
            tree->enterContainer();
        }
    }
}

TEST(Nodes, TheBandHoldsEachFigureAndAcceptFailsAtAHalfAndAQuarter)
{
    for (const NodeType& type : nodeTypes()) {
        const auto tree = type.make();
        std::vector<Figure> figures = type.published;
        figures.insert(figures.end(), type.assumed.begin(), type.assumed.end());
        for (const char* where : {"bare", "in a container"}) {
            const CheckedHost host = tree->read();
            for (const Figure& figure : figures) {
                SCOPED_TRACE(
                    compose("%1, %2, %3 nodes at %4", type.name, where, figure.nodes, formatShortest(figure.busGBps)));
                const Expectation expected = expectationsOf(acceptedAt(host, figure)).at(0);
                EXPECT_EQ(expected.fit, Fit::Within) << expected.band.low << " to " << expected.band.high;
                // Azure's container has lost its topology file, so only the log says that GPUDirect is on.
                for (const double share : {0.5, 0.25}) {
                    RunState slow = acceptedAt(
                        host, {figure.nodes, figure.busGBps * share, std::max(figure.bytes, expected.sizeNeeded)});
                    if (figure.nodes > 1 && type.make == azureH100)
                        slow.topology.connections = {{0, 1, "P2P/CUMEM"}, {7, 8, "NET/IB", true}};
                    EXPECT_EQ(verdictOn(slow), "below-expected") << share << " against " << expected.band.low;
                }
            }
            tree->enterContainer();
        }
    }
}

TEST(Nodes, AnAcceptThatCannotJudgeDoesNotPass)
{
    EXPECT_EQ(verdictOn(acceptedAt(dgxB200()->read(), {1, 200, gibibyte})), "not-judged");
    CheckedHost unknown = hgxH100()->read();
    unknown.facts.health = HostHealth();
    EXPECT_EQ(verdictOn(acceptedAt(unknown, {1, 480})), "not-judged");
    Sweep sweep{.minBytes = 8, .maxBytes = 4 * gibibyte, .stepFactor = 8};
    startSoAsToEndAtLargest(sweep);
    EXPECT_EQ(sweepSizes(sweep).back(), 4 * gibibyte);
}

// On two nodes NVLink hides a fabric at two thirds of its rate, and a rail does not.
TEST(Nodes, EachHostAloneAndEachRailHasABandOfItsOwn)
{
    for (const auto make : {hgxH100, ociH100, azureH100, awsP5, gb200Tray, dgxB200}) {
        const CheckedHost host = make()->read();
        const RunState run = acceptedAt(host, {2, 0});
        ASSERT_TRUE(host.node().everyGpuHasItsOwnPort());
        Profile profile = run.profile();
        profile.limits.minBusGBps = 440;
        const PartLimits limits = partLimitsOf(run, profile, "all_reduce", true);
        EXPECT_DOUBLE_EQ(limits.railGBps, 42.5);
        EXPECT_DOUBLE_EQ(limits.railFloorGBps, 42.5) << "a healthy rail gives 48, not an eighth of 440";
        EXPECT_DOUBLE_EQ(limits.aloneGBps, host.facts.gpus[0].architecture == 90 ? 324 : 648);
    }
    EXPECT_FALSE(l40sBox()->read().node().everyGpuHasItsOwnPort());
}

TEST(Nodes, APortThatTrainedLowOrIsDownIsNamedAndLowersNoBand)
{
    for (const auto& [make, port] : {std::pair(&hgxH100, "mlx5_5"), {&azureH100, "mlx5_ib2"}, {&gb200Tray, "mlx5_1"}}) {
        const auto tree = make();
        const CheckedHost healthy = tree->read("b");
        tree->put(NodeTree::portOf(port) / "rate", "100 Gb/sec (1X NDR)");
        EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr(compose("link-rate-differs a:%1:", port)));
        RunState run = acceptedAt(healthy, {2, 100});
        const double low = bandOf(run).low;
        run.hosts[0].facts = tree->read().facts;
        EXPECT_EQ(bandOf(run).low, low);
        tree->put(NodeTree::portOf(port) / "state", "1: DOWN");
        EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr(compose("link-down a:%1:", port)));
    }
}

TEST(Nodes, TheBandCountsThePortsThatTheLogNames)
{
    std::string log;
    for (const char* line : {"NET/IB : Using [0]mlx5_0:1/IB [1]mlx5_1:1/IB [2]mlx5_4:1/IB [3]mlx5_bond_0:1/RoCE [RO]; "
                             "OOB eth0:10.0.0.1<0>",
                             "Channel 00/0 : 0[0] -> 8[0] [send] via NET/IB/0/GDRDMA",
                             "Channel 01/0 : 0[0] -> 8[0] [send] via NET/IB/2(1)/GDRDMA"})
        log += compose("n0:1:1 [0] NCCL INFO %1\n", line);
    RunState run = acceptedAt(hgxH100()->read(), {4, 90});
    run.topology = topologyOf(explain(log).job);
    ASSERT_THAT(run.topology.hosts.at(0).adaptersUsed, ElementsAre("mlx5_0", "mlx5_4"));
    run.topology.connections.push_back({0, 1, "P2P/CUMEM"});
    for (const char* name : {"n1", "n2", "n3"})
        run.topology.hosts.emplace_back(run.topology.hosts[0]).name = name;
    EXPECT_EQ(bandOf(run).limit.text(), "RDMA on 2 × 400 Gbit/s");
}

TEST(Nodes, EfaIsCountedMeteredAndRequired)
{
    const auto tree = awsP5();
    tree->siteVariables = {{"NCCL_IB_HCA", "mlx5"}, {"NCCL_IB_DISABLE", "1"}};
    EXPECT_EQ(tree->read().node().usedPorts().size(), 32U);
    tree->siteVariables.clear();
    tree->put(NodeTree::portOf("rdmap26s0") / "hw_counters/tx_bytes", "5000");
    tree->put(NodeTree::portOf("rdmap26s0") / "hw_counters/unresponsive_remote_events", "3");
    const NicReading reading = readNics(tree->root(), {{}, {}, {"rdmap26s0:1"}}).at(0);
    EXPECT_EQ(reading.sentBytes, 5000U);
    EXPECT_THAT(blameTimeouts({{}, {{"a", true, {reading}}}}).value().parts, ElementsAre("a:rdmap26s0"));

    RunState run = acceptedAt(tree->read(), {2, 1});
    run.start = {};
    run.topology.connections = {{0, 1, "P2P/CUMEM"}, {7, 8, "NET/Socket"}};
    EXPECT_EQ(verdictOn(run), "ib-fallback-to-socket");
    std::filesystem::remove_all(tree->root() / "sys/class/infiniband/rdmap26s0");
    EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr("GPU 0 has 3 EFA devices"));
    tree->plugins.clear();
    EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr("aws-ofi-nccl"));
}

TEST(Nodes, TheRdmaPresetsLeaveThePluginAloneAndFailOnSockets)
{
    for (const char* name : {"infiniband", "roce"}) {
        CheckedHost host = hgxH100()->read();
        host.variables = valueOf(Library("/nonexistent").preset(name)).variables;
        EXPECT_FALSE(host.variables.contains("NCCL_NET"));
        RunState run = acceptedAt(host, {2, 440});
        run.start = {};
        EXPECT_EQ(verdictOn(run), "not-judged");
        run.topology.connections = {{7, 8, "NET/IBext_v11", true}};
        EXPECT_EQ(verdictOn(run), "passed");
        run.topology.connections = {{7, 8, "NET/Socket"}};
        EXPECT_EQ(verdictOn(run), "ib-fallback-to-socket");
    }
}

TEST(Nodes, AHostOutsideItsRacksDomainIsNamedAndOneOfAnotherRackIsNot)
{
    const auto tree = gb200Tray();
    const auto with = [&](const char* cluster, int clique) {
        std::vector hosts{tree->read("a"), tree->read("b"), tree->read("c")};
        for (GpuHealth& gpu : hosts[2].facts.health.value().gpus)
            std::tie(gpu.nvlinkCluster, gpu.nvlinkClique) = std::pair(cluster, clique);
        return complaintsAbout(hosts);
    };
    EXPECT_THAT(with("", 0), HasSubstr("outside-nvlink-domain : On c:"));
    EXPECT_THAT(with("c1", 7), HasSubstr("outside-nvlink-domain : On c:"));
    EXPECT_EQ(with("c2", 0), "");
}

TEST(Nodes, LockedMemoryIsExcusedOnlyByARealCapabilityAndANamedPortMustOpen)
{
    const auto tree = hgxH100();
    tree->enterContainer();
    tree->siteVariables = {{"NCCL_IB_HCA", "=mlx5_0,mlx5_bond_0"}};
    EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr("mlx5_bond_0:1 in /dev/infiniband cannot be opened"));
    tree->siteVariables = {{"NCCL_IB_HCA", "=mlx5_0,mlx5_77"}};
    EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr("names mlx5_77"));
    tree->siteVariables.clear();
    tree->put("proc/self/uid_map", "0 100000 65536");
    EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr("memlock-limit"));
}

TEST(Nodes, GpusBridgedInPairsGetTheBandOfPcie)
{
    CheckedHost host = l40sBox()->read();
    for (std::size_t gpu = 0; gpu < 8; ++gpu) {
        GpuHealth& health = host.facts.health.value().gpus[gpu];
        health.nvlinksUp = 12;
        health.nvlinkPeers = {host.facts.gpus[gpu ^ 1U].busId};
    }
    const auto limitFor = [&](std::size_t gpus) {
        host.gpus.resize(gpus);
        RunState run = acceptedAt(host, {1, 20});
        run.topology.connections = {{0, 1, "P2P/CUMEM"}};
        return bandOf(run).limit.text();
    };
    EXPECT_EQ(limitFor(4), "PCIe");
    EXPECT_EQ(limitFor(2), "NVLink without a switch");
}

TEST(Nodes, APcieLinkIsJudgedUnderLoadAndAgainstItsSlot)
{
    RunState run = acceptedAt(l40sBox()->read(), {1, 14});
    const auto read = [&](int use, int generation) {
        run.meters.push_back(
            {0, 0, {0, {{.gpu = 3, .usePercent = use, .pcieGeneration = generation, .pcieWidth = 16}}}});
    };
    for (const int use : {0, 0, 100})
        read(use, 1);
    EXPECT_THAT(judgeMeters(run), IsEmpty());
    read(100, 1);
    EXPECT_THAT(judgeMeters(run).at(0).summary.text(),
                HasSubstr("GPU 3 runs at PCIe generation 1 and can do 4, under load"));
    read(100, 4);
    EXPECT_THAT(judgeMeters(run), IsEmpty());

    const auto tree = l40sBox();
    const Path adapter = tree->deviceOf("mlx5_0");
    tree->put(adapter / "max_link_speed", "32.0 GT/s PCIe");
    EXPECT_THAT(complaintsAbout({tree->read()}), HasSubstr("generation 4 and can do 5"));
    tree->put(adapter / "../max_link_speed", "16.0 GT/s PCIe");
    EXPECT_EQ(complaintsAbout({tree->read()}), "");
    EXPECT_EQ(tree->read().facts.health.value().ports.at(0).link.maxGeneration, 4);
}

TEST(Nodes, NvlinksThatAreDownOnEveryGpuAlikeFailAndLowerNoBand)
{
    CheckedHost host = hgxH100()->read();
    for (GpuHealth& gpu : host.facts.health.value().gpus)
        gpu.nvlinksUp = 9;
    EXPECT_THAT(complaintsAbout({host}), HasSubstr("9 of its 18 NVLinks"));
    EXPECT_EQ(verdictOn(acceptedAt(host, {1, 240})), "below-expected");
}

TEST(Nodes, FewCpusAndADriverThatUnloadsAreWarnedOf)
{
    CheckedHost host = dgxB200()->read();
    HostHealth& health = host.facts.health.value();
    std::tie(health.cpus, health.cpusOnline, health.gpus[2].persistent) = std::tuple(8, 224, false);
    EXPECT_THAT(complaintsAbout({host}),
                testing::AllOf(HasSubstr("8 ranks may use only 8"), HasSubstr("persistence-off a:gpu2")));
}

TEST(Nodes, ARankIsPinnedBesideItsGpuWithinTheCpusThatItWasGiven)
{
    const auto tree = hgxH100();
    tree->put("sys/bus/pci/devices/0000:9b:00.0/local_cpulist", "56-111,168-223");
    const auto countWithin = [&](std::size_t first, std::size_t last) {
        cpu_set_t allowed{};
        for (std::size_t cpu = first; cpu <= last; ++cpu)
            CPU_SET(cpu, &allowed);
        const cpu_set_t chosen = cpusBeside(tree->root(), "0000:9b:00.0", allowed);
        return CPU_COUNT(&chosen);
    };
    EXPECT_EQ(countWithin(0, 223), 112);
    EXPECT_EQ(countWithin(50, 59), 4);
    EXPECT_EQ(countWithin(0, 7), 8);
    EXPECT_EQ(countNvidiaGpus(tree->root()), 8);
}

TEST(Nodes, AStallWaitsForAsLongAsRdmaRetries)
{
    EXPECT_NEAR(secondsUntilRdmaGivesUp({}, 22703, true), 36, 1);
    EXPECT_NEAR(secondsUntilRdmaGivesUp({}, 22005, true), 10.6, 1);
    EXPECT_NEAR(secondsUntilRdmaGivesUp({{"NCCL_IB_TIMEOUT", "22"}}, 22703, false), 19, 1)
        << "until the first one shows";
    EXPECT_EQ(secondsUntilRdmaGivesUp({{"NCCL_IB_TIMEOUT", "0"}}, 22703, true), 0);
}

} // namespace

} // namespace ringside::test
