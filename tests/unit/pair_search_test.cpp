#include "core/analyse/pair_search.h"
#include "tests/support/support.h"

#include <random>
#include <set>

namespace ringside::test {
namespace {

enum class Fault { None, Slow, Dead, Unsteady, Dying, Flapping };

// A pair runs at the rate of its slower member, give or take 3%. With noise, that share of looks lose up to a third.
struct SimulatedCluster {
    std::vector<Fault> faults;
    std::mt19937 random;
    double noise = 0;
    std::function<bool(PartPair)> isSlowPath = [](PartPair) { return false; };

    double between(double least, double most) { return std::uniform_real_distribution(least, most)(random); }

    double rateOf(std::size_t part, int round, bool brief)
    {
        switch (faults[part]) {
        case Fault::Slow:
            return 0.5;
        case Fault::Dead:
            return 0;
        case Fault::Unsteady:
            return brief ? (between(0, 1) < 0.5 ? 0.25 : 1) : between(0, 1) < 0.1 ? 0.85 : between(0.4, 0.75);
        case Fault::Dying:
            return round > 1 ? 0 : 1;
        case Fault::Flapping:
            return between(0, 1) < (brief ? 0.3 : 0.7) ? std::array{0.0, 0.2, 0.5}.at(random() % 3) : 1;
        default:
            return 1;
        }
    }

    PairSearch search(LookRules rules = {})
    {
        PairSearch search(faults.size(), rules);
        for (auto round = search.nextRound(); !round.pairs.empty(); round = search.nextRound()) {
            std::set<std::size_t> busy;
            for (const PartPair& pair : round.pairs) {
                EXPECT_TRUE(busy.insert(pair.first).second && busy.insert(pair.second).second);
                const double path = isSlowPath(pair) ? 0.5 : 1;
                const double rate = std::min(rateOf(pair.first, search.rounds(), round.brief),
                                             rateOf(pair.second, search.rounds(), round.brief));
                const bool capped = faults[pair.first] == Fault::Slow || faults[pair.second] == Fault::Slow;
                const double disturbed = between(0, 1) < noise ? between(0.67, 1) : 1;
                search.report({pair, rate * path * disturbed * between(0.97, 1.03),
                               rate == 0 ? 0
                               : capped  ? 0.5
                                         : path},
                              round.brief);
            }
        }
        return search;
    }

    void spoil(std::size_t count, const std::vector<Fault>& kinds)
    {
        while (faults.size() - static_cast<std::size_t>(std::ranges::count(faults, Fault::None)) < count)
            faults[random() % faults.size()] = kinds.at(random() % kinds.size());
    }
};

struct Tally {
    int healthyRejected = 0;
    int faultyPassed = 0;
    int flappingMissed = 0; // it can be up in every look
    int undecided = 0;      // trials

    void add(const SimulatedCluster& cluster, const Assessment& verdict)
    {
        for (std::size_t part = 0; part < cluster.faults.size(); ++part) {
            const Standing standing = verdict.parts[part].standing;
            healthyRejected += cluster.faults[part] == Fault::None && standing > Standing::Good ? 1 : 0;
            (cluster.faults[part] == Fault::Flapping ? flappingMissed : faultyPassed) +=
                cluster.faults[part] != Fault::None && standing == Standing::Good ? 1 : 0;
        }
        undecided += std::ranges::count(verdict.parts, Standing::Open, &Assessment::Part::standing) > 0 ||
                             !verdict.badPaths.empty()
                         ? 1
                         : 0;
    }
};

TEST(PairSearch, FindsOnePercentOfAThousandHostsInFourRounds)
{
    Tally tally;
    for (unsigned seed = 0; seed < 5; ++seed) {
        SimulatedCluster cluster{std::vector<Fault>(1024), std::mt19937(seed)};
        cluster.spoil(10, {Fault::Slow, Fault::Dead});
        const PairSearch search = cluster.search({.possible = 0.8});
        tally.add(cluster, search.assessment());
        EXPECT_LE(search.rounds(), 4);
    }
    EXPECT_EQ(tally.healthyRejected + tally.faultyPassed + tally.undecided, 0);
}

TEST(PairSearch, HoldsFromNoFaultToAllButTwoHostsAlsoUnderNoise)
{
    for (const double noise : {0.0, 0.3}) {
        Tally tally;
        constexpr unsigned trials = 400;
        for (unsigned seed = 0; seed < trials; ++seed) {
            SimulatedCluster cluster{std::vector<Fault>(3 + seed % 14), std::mt19937(seed), noise};
            cluster.spoil(cluster.random() % (cluster.faults.size() - 1),
                          {Fault::Slow, Fault::Slow, Fault::Dead, Fault::Unsteady, Fault::Dying, Fault::Flapping});
            tally.add(cluster, cluster.search().assessment());
        }

        EXPECT_LE(tally.healthyRejected, noise == 0 ? 0 : 2) << noise;
        EXPECT_LE(tally.faultyPassed, noise == 0 ? 0 : 2) << noise;
        EXPECT_LE(tally.flappingMissed, 4) << noise;
        EXPECT_LE(tally.undecided, trials / 20) << noise;
    }
}

TEST(PairSearch, AllPairsFindsAPath)
{
    SimulatedCluster cluster{std::vector<Fault>(12), {}, 0, [](PartPair pair) { return pair == PartPair(3, 9); }};
    const Assessment verdict = cluster.search({true}).assessment();
    EXPECT_THAT(verdict.badPaths, ElementsAre(PartPair(3, 9)));
    EXPECT_THAT(verdict.parts, testing::Each(testing::Field(&Assessment::Part::standing, Standing::Good)));
}

TEST(PairSearch, ASlowLinkBetweenTwoRacksCondemnsNeitherRack)
{
    for (const std::size_t hosts : {6U, 8U, 16U, 40U}) {
        SimulatedCluster cluster{std::vector<Fault>(hosts), {}, 0, [&](PartPair pair) {
                                     return pair.first < hosts / 2 && pair.second >= hosts / 2;
                                 }};
        Tally tally;
        tally.add(cluster, cluster.search().assessment());
        EXPECT_EQ(tally.healthyRejected, 0) << hosts;
        EXPECT_EQ(tally.undecided, 1) << "nor does it pass, with " << hosts;
    }
}

TEST(PairSearch, TwoHostsThatFailAreUndecided)
{
    SimulatedCluster cluster{{Fault::None, Fault::Dead}};
    EXPECT_THAT(cluster.search().assessment().parts,
                testing::Each(testing::Field(&Assessment::Part::standing, Standing::Open)));
}

} // namespace

} // namespace ringside::test
