#include "core/analyse/flow_symptoms.h"
#include "core/analyse/ladder_steps.h"
#include "core/analyse/port_blame.h"
#include "tests/support/support.h"

#include <random>

namespace ringside::test {
namespace {

// Ports of 48 GB/s. A flow runs at the lesser of its sender's and its receiver's share of that.
class SimulatedFabric {
public:
    SimulatedFabric(std::size_t hosts, std::size_t rails, std::size_t hostsOnALeaf = 0) : map{.rails = rails}
    {
        for (std::size_t host = 0; host < hosts; ++host)
            for (std::size_t rail = 0; rail < rails; ++rail)
                map.ports.push_back({compose("n%1", host), compose("mlx5_%1", rail), rail,
                                     hostsOnALeaf == 0 ? "" : compose("leaf%1", host / hostsOnALeaf), 50});
    }

    [[nodiscard]] std::size_t port(std::size_t host, std::size_t rail = 0) const { return host * map.rails + rail; }

    MeasureFlows measurer(bool speeds = true)
    {
        return [this, speeds](const FlowRound& round) {
            ++rounds;
            FlowResults results;
            for (const Flow& flow : round.flows)
                results.push_back(run(flow, round, speeds && !round.onlyProbes));
            return results;
        };
    }

    PortBlame search(const PortSearchSettings& settings = {})
    {
        const PortSearch found = searchPorts(map, settings, measurer(settings.speeds));
        flows = found.flows;
        return blamePorts(map, found, setups);
    }

    RailsMapped map;
    std::map<std::size_t, double> sending;
    std::map<std::size_t, double> receiving;
    std::map<std::size_t, PortSetup> setups;
    std::function<void(FlowResult&, const FlowRound&)> alter = [](FlowResult&, const FlowRound&) {};
    double noise = 0.01;
    std::mt19937 random{1};
    int rounds = 0;
    FlowResults flows;

private:
    FlowResult run(Flow flow, const FlowRound& round, bool speeds)
    {
        const auto share = [](const auto& shares, std::size_t own) {
            return shares.contains(own) ? shares.at(own) : 1.0;
        };
        const double least = std::min(share(sending, flow.from), share(receiving, flow.to));
        FlowResult result{flow.from, flow.to, round.round, round.role, least == 0 ? FlowFault::Lost : FlowFault::None};
        result.rateGBps = 48 * least * (1 - std::abs(std::normal_distribution(0.0, noise)(random)));
        alter(result, round);
        if (result.fault != FlowFault::None || !speeds)
            result.rateGBps.reset();
        return result;
    }
};

// "cause part part; cause part".
std::string blamedIn(const PortBlame& blame)
{
    Strings findings;
    for (const Finding& finding : blame.findings)
        findings.emplace_back(trim(finding.cause + " " + join(finding.parts, " ")));
    return join(findings, "; ");
}

TEST(PortSearch, AThousandHostsWithBadPortsAndABadLeafTakeFourRounds)
{
    for (unsigned seed = 0; seed < 3; ++seed) {
        SimulatedFabric fabric(1024, 8, 32);
        fabric.random.seed(seed);
        const std::size_t leaf = fabric.random() % 32;
        const auto behindIt = [&](std::size_t port) { return port / 8 / 32 == leaf && (seed == 0 || port % 8 == 5); };
        std::set<std::string> bad;
        while (bad.size() < 82) {
            const std::size_t port = fabric.random() % 8192;
            const double share = std::array{0.0, 0.25, 0.5, 0.7}.at(fabric.random() % 4);
            if (!behindIt(port) && bad.insert(fabric.map.ports[port].part()).second)
                (fabric.random() % 2 == 0 ? fabric.sending : fabric.receiving)[port] = share;
        }
        for (std::size_t port = 0; port < 8192; ++port)
            if (behindIt(port))
                fabric.sending[port] = fabric.receiving[port] = seed == 2 ? 0 : 0.5;
        bad.insert(compose("leaf%1", leaf));
        std::set<std::string> found;
        for (const Finding& finding : fabric.search().findings)
            found.insert(finding.parts.begin(), finding.parts.end());
        EXPECT_EQ(found, bad) << seed;
        EXPECT_LE(fabric.rounds, 4) << seed;
    }
}

TEST(PortSearch, AnyBadPortOfAnyNumberOfHostsIsTheOnlyOneNamed)
{
    for (std::size_t hosts = 3; hosts < 20; ++hosts) {
        for (std::size_t host = 0; host < hosts; ++host) {
            for (const bool speeds : {true, false}) {
                SimulatedFabric fabric(hosts, 2);
                fabric.receiving[fabric.port(host, 1)] = speeds ? 0.25 : 0;
                const PortBlame blame = fabric.search({speeds});
                EXPECT_EQ(blamedIn(blame), compose("%1 n%2:mlx5_1", speeds ? "slow-rail" : "rdma-blocked", host))
                    << hosts;
                EXPECT_EQ(std::ranges::count(blame.judged.ports, Grade::Pass, &PortVerdict::grade), 2 * hosts - 1);
            }
        }
    }
}

TEST(PortSearch, HalfOfFourPortsBeingBadHidesNeither)
{
    for (const double share : {0.0, 0.25}) {
        for (std::size_t second = 1; second < 4; ++second) {
            SimulatedFabric fabric(4, 1);
            fabric.sending = fabric.receiving = {{0, share}, {second, share}};
            EXPECT_THAT(fabric.search().findings.at(0).parts, ElementsAre("n0:mlx5_0", compose("n%1:mlx5_0", second)));
        }
    }
}

// Whether a flow met the ports after they had stopped, which they do once `after` flows have run.
std::pair<bool, PortBlame> searchWhilePortsStop(SimulatedFabric& fabric, const PortIndexes& ports, std::size_t after)
{
    std::size_t count = 0;
    bool met = false;
    fabric.alter = [&](FlowResult& flow, const FlowRound&) {
        if (count++ >= after && (has(ports, flow.from) || has(ports, flow.to)))
            std::tie(flow.fault, met) = std::pair(FlowFault::Lost, true);
    };
    const PortBlame blame = fabric.search();
    return {met, blame};
}

TEST(PortSearch, APortThatWorksAndThenStopsIsTheOnlyOneNamed)
{
    for (const std::size_t hosts : {3U, 4U, 7U, 40U}) {
        int late = 0;
        for (unsigned seed = 0; seed < 400; ++seed) {
            SimulatedFabric fabric(hosts, 1);
            fabric.random.seed(seed);
            fabric.noise = seed % 2 == 0 ? 0.01 : 0.15; // so that there are reruns and controls to stop in
            const std::size_t port = fabric.random() % hosts;
            const auto [met, blame] = searchWhilePortsStop(fabric, {port}, hosts + fabric.random() % (3 * hosts));
            late += met ? 1 : 0;
            EXPECT_EQ(blamedIn(blame), met ? compose("rdma-blocked n%1:mlx5_0", port) : "") << hosts << " " << seed;
        }
        EXPECT_GT(late, 50) << hosts;
    }
}

TEST(PortSearch, APortThatSlowsDownDuringTheSurveyIsTheOnlyOneNamed)
{
    for (const std::size_t hosts : {4U, 7U, 12U, 40U}) {
        for (std::size_t port = 0; port < hosts; ++port) {
            SimulatedFabric fabric(hosts, 1);
            fabric.alter = [&](FlowResult& flow, const FlowRound& round) {
                if (round.round > 1 && (flow.from == port || flow.to == port))
                    flow.rateGBps = 12;
            };
            EXPECT_EQ(blamedIn(fabric.search()), compose("slow-rail n%1:mlx5_0", port)) << hosts;
        }
    }
}

TEST(PortSearch, ALeafThatWorksAndThenStopsFailsNoPortElsewhere)
{
    for (unsigned seed = 0; seed < 400; ++seed) {
        SimulatedFabric fabric(12, 1, 4);
        fabric.random.seed(seed);
        fabric.noise = seed % 2 == 0 ? 0.01 : 0.15;
        const auto [met, blame] = searchWhilePortsStop(fabric, {4, 5, 6, 7}, 12 + fabric.random() % 36);
        EXPECT_EQ(blamedIn(blame), met ? "switch-at-fault leaf1" : "") << seed;
    }
}

TEST(PortSearch, OfTwoHostsNeitherPassesWhenOneStops)
{
    SimulatedFabric fabric(2, 1);
    PortSearch search = searchPorts(fabric.map, {}, fabric.measurer());
    fabric.sending = fabric.receiving = {{1, 0}};
    repeatSearchIfChanged(search, fabric.map, {}, fabric.measurer(), {{0, 1, 1, FlowRole::Across, FlowFault::Lost}});
    const PortBlame blame = blamePorts(fabric.map, search, {});
    EXPECT_EQ(blamedIn(blame), "rdma-blocked n0:mlx5_0 n1:mlx5_0");
    EXPECT_EQ(std::ranges::count(blame.judged.ports, Grade::Unknown, &PortVerdict::grade), 2);
}

TEST(PortSearch, APortThatStopsAfterTheSearchIsToldFromRailsThatAreApart)
{
    for (const bool stops : {false, true}) {
        SimulatedFabric fabric(4, 2);
        PortSearch search = searchPorts(fabric.map, {}, fabric.measurer());
        if (stops)
            fabric.sending = fabric.receiving = {{fabric.port(2, 1), 0}};
        const int rounds = fabric.rounds;
        repeatSearchIfChanged(search, fabric.map, {}, fabric.measurer(),
                              {{fabric.port(1, 0), fabric.port(2, 1), 1, FlowRole::Across, FlowFault::Lost}});
        EXPECT_EQ(blamedIn(blamePorts(fabric.map, search, {})), stops ? "rdma-blocked n2:mlx5_1" : "");
        EXPECT_EQ(fabric.rounds > rounds + 1, stops);
    }
}

TEST(PortSearch, AnOutageThatEndsIsAWarningThatNamesNoHost)
{
    for (const int badRound : {1, 2}) {
        SimulatedFabric fabric(6, 1);
        fabric.alter = [&](FlowResult& flow, const FlowRound& round) {
            if (round.round == badRound && round.role == FlowRole::Together && flow.from == 3)
                flow.fault = FlowFault::Lost;
        };
        const PortBlame blame = fabric.search();
        ASSERT_EQ(blamedIn(blame), "rdma-intermittent");
        EXPECT_EQ(blame.findings[0].severity, Severity::Warning);
        EXPECT_THAT(blame.findings[0].hosts, testing::IsEmpty());
        EXPECT_EQ(blame.findings[0].evidence.size(), 1U);
    }
}

TEST(PortSearch, NoiseAndCollisionsBlameNobody)
{
    for (unsigned seed = 0; seed < 200; ++seed) {
        SimulatedFabric fabric(seed % 10 == 0 ? 128 : 4, 2);
        fabric.random.seed(seed);
        fabric.noise = 0.15;
        fabric.alter = [&](FlowResult& flow, const FlowRound& round) {
            if (round.flows.size() > 32 && fabric.random() % 256 < round.flows.size() / 8)
                flow.rateGBps = flow.rateGBps.value_or(0) / 2;
        };
        EXPECT_EQ(blamedIn(fabric.search()), "") << seed;
    }
}

TEST(PortSearch, ABottleneckThatAllShareDoesNotHideASlowPort)
{
    SimulatedFabric fabric(4, 2);
    fabric.sending[fabric.port(2, 1)] = 0.25;
    fabric.alter = [](FlowResult& flow, const FlowRound& round) {
        if (!round.oneAtATime)
            flow.rateGBps = 8;
    };
    const PortBlame blame = fabric.search();
    EXPECT_EQ(blamedIn(blame), "slow-rail n2:mlx5_1");
    EXPECT_THAT(blame.judged.properties.at(0).text(), HasSubstr("share a bottleneck"));
}

TEST(PortSearch, WhatCannotBePinnedOnAPortFailsNoHostAndPassesNone)
{
    const auto gradesOf = [](SimulatedFabric& fabric, const PortBlame& blame) {
        Strings hosts;
        for (const RailPort& port : fabric.map.ports)
            addOnce(hosts, port.host);
        std::string grades;
        for (const HostVerdict& verdict : judgeHostsByPorts(hosts, fabric.map, blame.judged, blame.findings))
            grades += nameOf(verdict.grade).front();
        return blamedIn(blame) + " " + grades;
    };
    SimulatedFabric two(2, 2);
    two.sending[two.port(0, 1)] = 0.25;
    EXPECT_EQ(gradesOf(two, two.search()), "slow-path n0:mlx5_1 n1:mlx5_1 uu");

    for (const auto& [share, cause] : {std::pair(0.0, "rdma-blocked"), {0.5, "whole-rail-slow"}}) {
        SimulatedFabric rail(5, 2);
        for (std::size_t host = 0; host < 5; ++host)
            rail.sending[rail.port(host, 1)] = share;
        EXPECT_EQ(gradesOf(rail, rail.search()), compose("%1 uuuuu", cause));
    }

    SimulatedFabric path(4, 1);
    path.alter = [](FlowResult& flow, const FlowRound&) {
        flow.fault = flow.from + flow.to == 1 ? FlowFault::LosesLarge : flow.fault;
    };
    EXPECT_EQ(gradesOf(path, path.search({.allPairs = true})), "rdma-mtu-hole n0:mlx5_0 n1:mlx5_0 uupp");

    SimulatedFabric uplinks(12, 1, 4);
    uplinks.alter = [](FlowResult& flow, const FlowRound&) {
        flow.rateGBps = (flow.from / 4 == 1) != (flow.to / 4 == 1) ? 12 : flow.rateGBps;
    };
    EXPECT_EQ(gradesOf(uplinks, uplinks.search()), "switch-at-fault leaf1 ppppuuuupppp");
}

TEST(PortSearch, ASlowRailsOwnSlowPortIsStillFound)
{
    SimulatedFabric fabric(4, 2);
    for (std::size_t host = 0; host < 4; ++host)
        fabric.receiving[fabric.port(host)] = host == 1 ? 0.05 : 0.2;
    EXPECT_EQ(blamedIn(fabric.search()), "slow-rail n1:mlx5_0; whole-rail-slow");
}

TEST(PortSearch, AllPairsMeetInEachDirection)
{
    for (const std::size_t hosts : {2U, 7U, 8U}) {
        SimulatedFabric fabric(hosts, 2);
        EXPECT_EQ(blamedIn(fabric.search({.allPairs = true})), "");
        std::set<Flow> met;
        std::ranges::transform(fabric.flows, std::inserter(met, met.end()), &FlowResult::flow);
        EXPECT_EQ(met.size(), 2 * hosts * (hosts - 1));
    }
}

TEST(PortSearch, WrongDataOnceIsAFindingAndAGidTellsWhichOfTwoHostsIsWrong)
{
    SimulatedFabric once(4, 1);
    once.alter = [](FlowResult& flow, const FlowRound& round) {
        flow.fault =
            round.round == 1 && flow.from == 0 && round.role == FlowRole::Together ? FlowFault::WrongData : flow.fault;
    };
    EXPECT_EQ(blamedIn(once.search()), "data-corruption n0:mlx5_0 n2:mlx5_0");

    SimulatedFabric two(2, 1);
    two.sending = two.receiving = {{1, 0}};
    two.setups = {{0, {3, "RoCE v2, IPv4"}}, {1, {0, "RoCE v1, link-local"}}};
    EXPECT_EQ(blamedIn(two.search({false})), "roce-gid-invalid n1:mlx5_0");
}

TEST(PortSearch, CountersSayWhetherItIsLossCongestionOrTheCable)
{
    for (const auto& [counters, said] : std::vector<std::pair<ErrorCounters, const char*>>{
             {{}, "No counter"},
             {{{"np_cnp_sent", 9}}, "congestion"},
             {{{"np_cnp_sent", 9}, {"out_of_sequence", 2}}, "lost packets"},
             {{{"out_of_sequence", 2}, {"symbol_error", 1}}, "errors on the cable"}}) {
        const FlowResult flow{.from = 1, .to = 0, .rateGBps = 3, .receiverCounters = counters};
        EXPECT_THAT(symptomOf({&flow}, 0, 48).what.text(), HasSubstr(said));
    }
}

TEST(PortSearch, RailsThatAreApartAreAPropertyAndSomeMissingPathsAFault)
{
    const SimulatedFabric fabric(2, 2);
    FlowResults across{{0, 3, 1, FlowRole::Across, FlowFault::Unresolved},
                       {2, 1, 1, FlowRole::Across, FlowFault::Lost}};
    PortBlame apart;
    judgeCrossRail(fabric.map, across, apart);
    EXPECT_EQ(blamedIn(apart), "");
    EXPECT_THAT(apart.judged.properties.at(0).text(), HasSubstr("No path leads"));
    across.front().fault = FlowFault::None;
    PortBlame partly;
    judgeCrossRail(fabric.map, across, partly);
    EXPECT_EQ(blamedIn(partly), "roce-rail-unreachable");
}

TEST(Ladder, NamesTheStepThatLosesAndNotThoseAboveIt)
{
    const auto stepsIn = [](const std::array<double, 5>& rates) {
        std::vector<LayerResult> layers;
        for (const Layer layer : allOf<Layer>())
            if (const double rate = rates.at(layers.size());
                layers.emplace_back(LayerResult{.layer = layer, .overRdma = true, .ceilingGBps = 50}), rate > 0)
                layers.back().rateGBps = rate;
        std::string said;
        for (const Finding& finding : judgeLayers(layers, 0.2))
            said += finding.summary.text();
        return said;
    };
    EXPECT_EQ(stepsIn({3, 48, 47, 46, 45}), "");
    EXPECT_THAT(
        stepsIn({3, 20, 20, 19, 19}),
        testing::MatchesRegex("RDMA from host memory reaches 20.00 GB/s a rail, which is 40% of the port's rate[^%]*"));
    EXPECT_THAT(stepsIn({3, 48, 12, 12, 12}), testing::MatchesRegex("RDMA from GPU memory[^%]*25%[^%]*ACS[^%]*"));
    EXPECT_THAT(stepsIn({3, 48, 0, 12, 12}), HasSubstr("GPU memory was not tested by itself"));
    EXPECT_THAT(stepsIn({3, 48, 47, 46, 23}), testing::StartsWith("NCCL on all rails"));
}

} // namespace
} // namespace ringside::test
