#include "core/analyse/pair_search.h"

namespace ringside {
namespace {

// With so few parts, a round could hold a bad one in every pair, and all would look alike.
constexpr std::size_t fewParts = 8;
constexpr int mostRounds = 8;

} // namespace

double referenceOf(const Values& rates)
{
    return quantileOf(rates, 0.9);
}

PairSearch::PairSearch(std::size_t parts, Rules rules) : m_parts(parts), m_rules(rules)
{
    m_rules.allPairs = rules.allPairs || parts <= fewParts;
}

void PairSearch::report(Pair pair, double rate, bool secondLook)
{
    m_rates[pair] = std::max(m_rates[pair], rate);
    if (rate > 0 && !secondLook)
        m_firstLooks.push_back(rate);
}

double PairSearch::bar() const
{
    return std::max({referenceOf(m_firstLooks) * (1 - m_rules.tolerance), m_rules.floor, 1e-12});
}

std::vector<PairSearch::Record> PairSearch::records() const
{
    std::vector<Record> records(m_parts);
    const double least = bar();
    for (const auto& [pair, rate] : m_rates)
        if (rate >= least)
            records[pair.first].good = records[pair.second].good = true;
    for (const auto& [pair, rate] : m_rates) {
        records[pair.first].failuresWithGood += rate < least && records[pair.second].good ? 1U : 0U;
        records[pair.second].failuresWithGood += rate < least && records[pair.first].good ? 1U : 0U;
    }
    return records;
}

// The circle method. With an odd count, the one who would meet the fixed seat sits out.
std::vector<PairSearch::Pair> PairSearch::roundRobin(std::size_t round) const
{
    const std::size_t circle = m_parts - 1 + m_parts % 2;
    std::vector<Pair> pairs;
    if (round >= circle)
        return pairs;
    if (circle < m_parts)
        pairs.emplace_back(round, circle);
    for (std::size_t step = 1; step <= circle / 2; ++step)
        pairs.emplace_back(std::minmax((round + step) % circle, (round + circle - step) % circle));
    return pairs;
}

std::vector<PairSearch::Pair> PairSearch::followUp() const
{
    const std::vector<Record> known = records();
    std::vector<std::size_t> good;
    std::vector<std::size_t> suspects;
    for (std::size_t part = 0; part < m_parts; ++part) {
        if (known[part].good)
            good.push_back(part);
        else if (known[part].failuresWithGood < 2)
            suspects.push_back(part);
    }
    std::vector<Pair> pairs;
    const auto match = [&](std::size_t part, std::vector<std::size_t>& pool) {
        const auto partner = std::ranges::find_if(pool, [&](std::size_t other) { return !met(part, other); });
        if (partner == pool.end())
            return false;
        pairs.emplace_back(std::minmax(part, *partner));
        pool.erase(partner);
        return true;
    };
    const auto pairUp = [&](std::vector<std::size_t>& pool, bool goodFirst) {
        while (!pool.empty()) {
            const std::size_t part = pool.front();
            pool.erase(pool.begin());
            if (!goodFirst || !match(part, good))
                match(part, pool);
        }
    };
    pairUp(suspects, true);
    if (!pairs.empty())
        pairUp(good, false); // so that every round loads the network alike
    return pairs;
}

std::vector<PairSearch::Pair> PairSearch::nextRound()
{
    std::vector<Pair> pairs;
    if (m_parts >= 2 && m_rules.allPairs)
        pairs = roundRobin(static_cast<std::size_t>(m_round));
    else if (m_round < mostRounds)
        pairs = followUp(); // at first, all are suspects
    m_round += pairs.empty() ? 0 : 1;
    return pairs;
}

std::vector<PairSearch::Pair> PairSearch::pathsToRecheck() const
{
    std::vector<bool> busy(m_parts);
    std::vector<Pair> pairs;
    for (const Pair& path : verdict().badPaths) {
        if (!busy[path.first] && !busy[path.second]) {
            busy[path.first] = busy[path.second] = true;
            pairs.push_back(path);
        }
    }
    return pairs;
}

PairSearch::Verdict PairSearch::verdict() const
{
    const std::vector<Record> known = records();
    Verdict verdict;
    for (std::size_t part = 0; part < m_parts; ++part)
        if (!known[part].good)
            (known[part].failuresWithGood >= 2 ? verdict.bad : verdict.undecided).push_back(part);
    const double least = bar();
    for (const auto& [pair, rate] : m_rates)
        if (rate < least && known[pair.first].good && known[pair.second].good)
            verdict.badPaths.push_back(pair);
    return verdict;
}

} // namespace ringside
