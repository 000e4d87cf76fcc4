#include "core/analyse/pair_search.h"

#include "core/base/text.h"

#include <numeric>
#include <random>

namespace ringside {
namespace {

// With so few parts, testing every pair costs little more.
constexpr std::size_t fewParts = 8;
constexpr int mostFollowUps = 14;
constexpr double brieflyLow = 0.6; // of the reference
// Rematches try every pair within blocks of at most this many, so two fast parts of one block always meet.
constexpr std::size_t blockParts = 16;

// The circle method. With an odd count, the one who would meet the fixed seat sits out.
std::vector<PartPair> roundRobin(const std::vector<std::size_t>& parts, std::size_t round)
{
    std::vector<PartPair> pairs;
    const std::size_t circle = parts.size() < 2 ? 0 : parts.size() - 1 + parts.size() % 2;
    if (round >= circle)
        return pairs;
    if (circle < parts.size())
        pairs.emplace_back(std::minmax(parts[round], parts[circle]));
    for (std::size_t step = 1; step <= circle / 2; ++step)
        pairs.emplace_back(std::minmax(parts[(round + step) % circle], parts[(round + circle - step) % circle]));
    return pairs;
}

std::vector<std::size_t> numbersBelow(std::size_t count)
{
    std::vector<std::size_t> numbers(count);
    std::iota(numbers.begin(), numbers.end(), 0);
    return numbers;
}

} // namespace

PairSearch::PairSearch(std::size_t parts, LookRules rules) : m_parts(parts), m_rules(rules), m_excluded(parts)
{
    m_rules.allPairs = rules.allPairs || parts <= fewParts;
}

bool PairSearch::isSurprise(const Look& brief) const
{
    const Assessment& known = assessment();
    const bool cleared = known.parts[brief.pair.first].standing == Standing::Good &&
                         known.parts[brief.pair.second].standing == Standing::Good;
    return brief.rate * (1 - m_rules.tolerance) > known.reference ||
           (cleared ? brief.rate < known.reference * brieflyLow : brief.rate >= known.bar);
}

void PairSearch::report(const Look& look, bool brief)
{
    if (brief && isSurprise(look))
        m_surprises.push_back(look.pair);
    // A brief look is too noisy to accuse or to clear, unless it fails.
    (brief && look.rate > 0 ? m_briefLooks : m_looks).push_back(look);
    if (!brief || look.rate <= 0) {
        ++m_met[look.pair];
        m_assessment.reset();
    }
}

void PairSearch::exclude(std::size_t part)
{
    if (!m_excluded[part])
        m_assessment.reset();
    m_excluded[part] = true;
}

const Assessment& PairSearch::assessment() const
{
    if (m_assessment)
        return *m_assessment;

    constexpr int mostDoubts = 6;
    std::vector<int> doubts(m_parts);
    const Assessment first = assessLooks(m_looks, m_rules, m_excluded, doubts);
    for (const Look& look : m_briefLooks) {
        const auto [a, b] = look.pair;
        if (look.rate < first.reference * brieflyLow &&
            std::max(first.parts[a].standing, first.parts[b].standing) <= Standing::Good)
            for (const std::size_t part : {a, b})
                doubts[part] = std::min(doubts[part] + 3, mostDoubts);
    }
    return m_assessment.emplace(m_briefLooks.empty() ? first : assessLooks(m_looks, m_rules, m_excluded, doubts));
}

int PairSearch::timesMet(std::size_t a, std::size_t b) const
{
    const auto found = m_met.find(std::minmax(a, b));
    return found != m_met.end() ? found->second : 0;
}

// Open parts meet sound ones. The others run too, so that every round loads the network alike and measures the noise.
std::vector<PartPair> PairSearch::followUp() const
{
    const std::vector<Assessment::Part>& known = assessment().parts;
    std::vector<std::size_t> free = numbersBelow(m_parts);
    std::erase_if(free, [&](std::size_t part) { return !isInPlay(part); });
    std::vector<PartPair> pairs;
    const auto take = [&](PartPair pair) {
        if (!has(free, pair.first) || !has(free, pair.second))
            return;
        pairs.push_back(pair);
        std::erase_if(free, [&](std::size_t part) { return part == pair.first || part == pair.second; });
    };
    std::ranges::for_each(m_surprises, take);
    if (pairs.empty() &&
        std::ranges::none_of(free, [&](std::size_t part) { return known[part].standing == Standing::Open; }))
        return pairs;
    // Every other round, so that a fault that is passing is seen with another partner first.
    for (const Assessment::Part& part : known)
        if (part.repeat && m_followUps % 2 == 1)
            take(*part.repeat);

    // Those that have been tested least go first, since there may be too few sound partners for all.
    std::vector<int> looks(m_parts);
    for (const auto& [pair, times] : m_met) {
        looks[pair.first] += known[pair.second].sound ? times : 0;
        looks[pair.second] += known[pair.first].sound ? times : 0;
    }
    std::ranges::stable_sort(free, std::less(), [&](std::size_t part) {
        return std::tuple(known[part].standing, known[part].trusted, !known[part].sound, looks[part]);
    });
    while (free.size() >= 2) {
        const std::size_t part = free.front();
        const auto partner =
            std::ranges::min_element(free.begin() + 1, free.end(), std::less(), [&](std::size_t other) {
                // Open parts that are sound clear each other.
                const bool idle = known[other].standing == Standing::Good;
                return std::tuple(!known[other].sound, !known[part].sound && !known[other].trusted,
                                  timesMet(part, other), known[part].sound == idle);
            });
        take(std::minmax(part, *partner));
    }
    return pairs;
}

// Pairs run at the rate of their slower part. When most parts are slow, the fast ones show only if they meet.
std::vector<PartPair> PairSearch::nextRematch()
{
    if (m_rules.allPairs || (m_rules.possible > 0 && assessment().reference >= m_rules.possible && hasTrustedPart()))
        return {};
    // Shuffled, because neighbours in a list tend to share their faults.
    std::vector<std::size_t> order = numbersBelow(m_parts);
    std::ranges::shuffle(order, std::mt19937(m_parts));
    std::vector<std::vector<std::size_t>> blocks((m_parts + blockParts - 1) / blockParts);
    for (std::size_t i = 0; i < order.size(); ++i)
        blocks[i % blocks.size()].push_back(order[i]);
    std::vector<PartPair> pairs;
    for (; pairs.empty() && m_rematches < blockParts; ++m_rematches)
        for (const std::vector<std::size_t>& block : blocks)
            std::ranges::copy_if(roundRobin(block, m_rematches), std::back_inserter(pairs),
                                 [&](const PartPair& pair) { return isInPlay(pair.first) && isInPlay(pair.second); });
    return pairs;
}

PairSearch::Round PairSearch::nextRound()
{
    std::vector<PartPair> pairs;
    while (m_rules.allPairs && pairs.empty() && m_openingRounds < m_parts)
        std::ranges::copy_if(roundRobin(numbersBelow(m_parts), m_openingRounds++), std::back_inserter(pairs),
                             [&](const PartPair& pair) { return isInPlay(pair.first) && isInPlay(pair.second); });
    // With only two sound parts, the rest must take turns with them.
    const int most = mostFollowUps + static_cast<int>(std::min(m_parts, 2 * blockParts));
    if (pairs.empty() && m_rounds >= 3 && m_surprises.empty() && !hasTrustedPart() && !(pairs = nextRematch()).empty())
        return {pairs, true};
    const bool nobodyPasses = m_rounds >= 3 && assessment().reference <= 0 && m_surprises.empty();
    if (pairs.empty() && m_followUps < most && !nobodyPasses) {
        pairs = followUp();
        m_followUps += pairs.empty() ? 0 : 1;
    }
    m_surprises.clear();
    if (pairs.empty())
        return {nextRematch(), true};
    ++m_rounds;
    return {pairs, false};
}

} // namespace ringside
