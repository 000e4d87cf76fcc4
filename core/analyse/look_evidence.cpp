#include "core/analyse/look_evidence.h"

#include <map>
#include <set>

namespace ringside {
namespace {

// How much likelier a part's looks must be if it is faulty than if it is not. docs/bandwidth.md has the method.
constexpr double oddsToAccuse = 2000;
constexpr double oddsToTrust = 0.4;
constexpr double chanceOfFailure = 0.002;
constexpr double chanceOfDeepDip = 0.01;
constexpr double chanceOfDip = 0.04;
constexpr double chanceOfHiccup = 0.15;
constexpr double deepDip = 0.38;
constexpr double slightDip = 0.08;
constexpr double tiny = 1e-12;

class Assessor {
public:
    Assessor(const std::vector<Look>& looks, const LookRules& rules, const std::vector<bool>& excluded)
        : m_rules(rules), m_looksOf(excluded.size()), m_result{.parts = std::vector<Assessment::Part>(excluded.size())}
    {
        for (const Look& look : looks) {
            if (excluded[look.pair.first] || excluded[look.pair.second])
                continue;
            m_looksOf[look.pair.first].push_back(&look);
            m_looksOf[look.pair.second].push_back(&look);
            m_byPair[look.pair].push_back(&look);
        }
        for (std::size_t part = 0; part < excluded.size(); ++part)
            m_result.parts[part].standing = excluded[part] ? Standing::Excluded : Standing::Open;
    }

    Assessment run(const std::vector<int>& doubts)
    {
        findReference();
        excuseNoise();
        findBadPaths();
        findSoundParts();
        measureNoise();
        for (std::size_t part = 0; part < m_looksOf.size(); ++part)
            m_result.parts[part].trusted = isSound(part) && oddsOfFault(looksWithSound(part), 0.5) < oddsToTrust;
        for (std::size_t part = 0; part < m_looksOf.size(); ++part)
            if (m_result.parts[part].standing == Standing::Open && !m_result.parts[part].sound)
                accuse(part);
        for (std::size_t part = 0; part < m_looksOf.size(); ++part)
            if (m_result.parts[part].standing == Standing::Open)
                clear(part, doubts[part]);
        return m_result;
    }

private:
    using Looks = std::vector<const Look*>;

    static std::size_t partnerIn(const Look& look, std::size_t part)
    {
        return look.pair.first + look.pair.second - part;
    }
    [[nodiscard]] bool isShort(const Look& look) const { return look.rate < m_result.bar; }
    [[nodiscard]] bool isSound(std::size_t part) const { return m_result.parts[part].sound; }
    [[nodiscard]] bool isAccused(std::size_t part) const { return m_result.parts[part].standing > Standing::Good; }

    [[nodiscard]] std::ptrdiff_t shortsIn(const Looks& looks) const
    {
        return std::ranges::count_if(looks, [&](const Look* look) { return isShort(*look); });
    }

    [[nodiscard]] Looks looksWith(std::size_t part, const auto& partnerCounts) const
    {
        Looks looks;
        for (const Look* look : m_looksOf[part])
            if (partnerCounts(partnerIn(*look, part)) && !m_badPaths.contains(look->pair))
                looks.push_back(look);
        return looks;
    }

    [[nodiscard]] Looks looksWithSound(std::size_t part) const
    {
        return looksWith(part, [&](std::size_t partner) { return isSound(partner); });
    }

    [[nodiscard]] std::size_t partnersItFellShortWith(const Looks& looks) const
    {
        std::set<PartPair> pairs;
        for (const Look* look : looks)
            if (isShort(*look))
                pairs.insert(look->pair);
        return pairs.size();
    }

    // The same pair has both passed and fallen short.
    [[nodiscard]] bool hasChanged(std::size_t part) const
    {
        return std::ranges::any_of(m_looksOf[part], [&](const Look* look) {
            return isShort(*look) && shortsIn(m_byPair.at(look->pair)) < std::ssize(m_byPair.at(look->pair));
        });
    }

    [[nodiscard]] Values soundRates() const
    {
        Values rates;
        for (const auto& [pair, looks] : m_byPair)
            if (isSound(pair.first) && isSound(pair.second) && !m_badPaths.contains(pair))
                std::ranges::transform(looks, std::back_inserter(rates), &Look::rate);
        return rates;
    }

    void setReference(double rate)
    {
        m_result.reference = rate;
        // A floor that even the best miss singles out nobody.
        m_result.bar = std::max({rate * (1 - m_rules.tolerance), rate >= m_rules.floor ? m_rules.floor : 0, tiny});
    }

    // The best rate that an eighth of the parts reach picks the sound ones, and their usual rate is the reference.
    // So it holds when most parts are slow, and one lucky look does not set it.
    void findReference()
    {
        Values best;
        for (const Looks& looks : m_looksOf)
            if (!looks.empty())
                best.push_back(std::ranges::max(looks, std::less(), &Look::rate)->rate);
        std::ranges::sort(best, std::greater());
        std::erase(best, 0.0);
        setReference(best.empty() ? 0 : best[std::min(best.size(), std::max<std::size_t>(2, best.size() / 8)) - 1]);
        findSoundParts();
        Values rates = soundRates();
        std::erase(rates, 0.0);
        if (!rates.empty())
            setReference(medianOf(rates));
    }

    // Where the other parts dip too, a shallow dip between two that mostly pass says nothing.
    void excuseNoise()
    {
        struct Count {
            int looks = 0; // that are no deep dip
            int dips = 0;
            int credit = 0; // two for a pass, less one for a shallow dip
        };
        const auto depthOf = [&](const Look& look) { return 1 - look.rate / std::max(m_result.reference, tiny); };
        std::vector<Count> own(m_looksOf.size());
        for (std::size_t part = 0; part < own.size(); ++part)
            for (const Look* look : m_looksOf[part])
                own[part].credit += isShort(*look) ? (depthOf(*look) < deepDip ? -1 : 0) : 2;
        const auto counts = [&](const Look& look) {
            return depthOf(look) < deepDip && own[look.pair.first].credit > 0 && own[look.pair.second].credit > 0;
        };
        Count all;
        for (const auto& [pair, looks] : m_byPair) {
            for (const Look* look : looks) {
                for (Count* count : {&all, &own[pair.first], &own[pair.second]}) {
                    count->looks += counts(*look) ? 1 : 0;
                    count->dips += counts(*look) && depthOf(*look) > slightDip ? 1 : 0;
                }
            }
        }
        m_noise = all.dips / (all.looks + 1.0);
        const auto noisyWithout = [&](std::size_t part) {
            return (all.dips - own[part].dips) * 20 > all.looks - own[part].looks;
        };
        const auto excused = [&](const Look* look) {
            return isShort(*look) && counts(*look) && noisyWithout(look->pair.first) && noisyWithout(look->pair.second);
        };
        for (Looks& looks : m_looksOf)
            std::erase_if(looks, excused);
        for (auto& [pair, looks] : m_byPair)
            std::erase_if(looks, excused);
    }

    void findBadPaths()
    {
        const auto passesSteadily = [&](std::size_t part) {
            const std::ptrdiff_t passes = std::ssize(m_looksOf[part]) - shortsIn(m_looksOf[part]);
            return passes >= 3 && !hasChanged(part);
        };
        for (const auto& [pair, looks] : m_byPair) {
            if (looks.size() >= 3 && shortsIn(looks) == std::ssize(looks) && passesSteadily(pair.first) &&
                passesSteadily(pair.second) &&
                std::ranges::none_of(looks, [&](const Look* look) { return wavers(*look); }))
                m_badPaths.insert(pair);
        }
        m_result.badPaths.assign(m_badPaths.begin(), m_badPaths.end());
    }

    // It reached the full rate for a moment.
    [[nodiscard]] bool wavers(const Look& look) const
    {
        return look.peak >= std::max(m_result.bar, look.rate * 1.3) && isShort(look);
    }

    // Sets aside the part that falls short most often, until none does so with two partners.
    void findSoundParts()
    {
        std::vector<std::size_t> doubtful;
        for (std::size_t part = 0; part < m_looksOf.size(); ++part) {
            const std::ptrdiff_t shorts = shortsIn(m_looksOf[part]);
            m_result.parts[part].sound = shorts < std::ssize(m_looksOf[part]);
            if (shorts >= 2)
                doubtful.push_back(part);
        }
        for (;;) {
            std::pair<double, std::ptrdiff_t> worst;
            std::size_t chosen = 0;
            for (const std::size_t part : doubtful) {
                const Looks looks = isSound(part) ? looksWithSound(part) : Looks();
                const std::pair record(static_cast<double>(shortsIn(looks)) /
                                           std::max(1.0, static_cast<double>(looks.size())),
                                       shortsIn(looks));
                if (record > worst && partnersItFellShortWith(looks) >= 2)
                    std::tie(worst, chosen) = std::pair(record, part);
            }
            if (worst.second == 0)
                return;
            m_result.parts[chosen].sound = false;
        }
    }

    void measureNoise()
    {
        constexpr double sigmasInMedian = 1.48;
        m_soundRates = soundRates();
        Values deviations;
        for (const double rate : m_soundRates)
            deviations.push_back(std::abs(rate / std::max(m_result.reference, tiny) - 1));
        m_spread = sigmasInMedian * medianOf(deviations);
        std::ranges::sort(m_soundRates);
        const auto passed = m_soundRates.end() - std::ranges::lower_bound(m_soundRates, m_result.bar);
        m_chanceOfPass = std::max(0.6, static_cast<double>(passed + 1) / static_cast<double>(m_soundRates.size() + 1));
    }

    // That a healthy pair gives so poor a look: by how often sound pairs did, by their spread, and never quite zero.
    [[nodiscard]] double chanceOf(const Look& look) const
    {
        const double depth = 1 - look.rate / std::max(m_result.reference, tiny);
        const auto asPoor =
            std::ranges::upper_bound(m_soundRates, std::min(look.rate * 1.1, m_result.bar)) - m_soundRates.begin();
        // Among sound parts the look itself is one of those.
        const bool own = isSound(look.pair.first) && isSound(look.pair.second);
        const double seen = static_cast<double>(asPoor - (own ? 1 : 0)) / static_cast<double>(m_soundRates.size() + 2);
        if (look.rate <= 0)
            return std::max(seen, chanceOfFailure);
        const double tail = m_spread * m_spread / (m_spread * m_spread + depth * depth + tiny);
        return std::min(0.5,
                        std::max({seen, tail,
                                  depth >= deepDip ? chanceOfDeepDip
                                                   : std::max(m_noise, wavers(look) ? chanceOfHiccup : chanceOfDip)}));
    }

    // For a fault that spoils that share of looks, against none.
    [[nodiscard]] double oddsOfFault(const Looks& looks, double share) const
    {
        double odds = 1;
        for (const Look* look : looks)
            odds *= isShort(*look) ? share / chanceOf(*look) : (1 - share) / m_chanceOfPass;
        return odds;
    }

    void accuse(std::size_t part)
    {
        const Looks looks = looksWith(part, [&](std::size_t partner) { return m_result.parts[partner].trusted; });
        if (partnersItFellShortWith(looks) < 2 ||
            std::max({oddsOfFault(looks, 0.97), oddsOfFault(looks, 0.5), oddsOfFault(looks, 0.25)}) < oddsToAccuse)
            return;
        const Looks& all = m_looksOf[part];
        const bool hasPassed = shortsIn(all) < std::ssize(all);
        const auto wavering = std::ranges::count_if(looks, [&](const Look* look) { return wavers(*look); });
        if (hasPassed && !hasChanged(part) && wavering < 2)
            return; // it may be the paths
        const auto firstShort = std::ranges::find_if(looks, [&](const Look* look) { return isShort(*look); });
        const bool failsSince = std::all_of(firstShort, looks.end(), [](const Look* look) { return look->rate <= 0; });
        m_result.parts[part].standing = failsSince                                       ? Standing::Failing
                                        : hasPassed || wavering * 2 >= std::ssize(looks) ? Standing::Unsteady
                                                                                         : Standing::Slow;
    }

    void clear(std::size_t part, int doubts)
    {
        Assessment::Part& own = m_result.parts[part];
        const Looks looks = looksWith(part, [&](std::size_t partner) { return !isAccused(partner); });
        own.passes = static_cast<int>(std::ssize(looks) - shortsIn(looks));
        // A failure that nobody is blamed for leaves both ends in doubt.
        const bool failed = std::ranges::any_of(looks, [](const Look* look) { return look->rate <= 0; });
        if (own.passes > 0 && !hasChanged(part))
            own.repeat = pairToRepeat(looks);
        // One that keeps falling short now and then is not cleared by the passes in between.
        if (own.passes >= (m_rules.allPairs ? 3 : 2) + doubts && !failed && !own.repeat &&
            oddsOfFault(looks, 0.5) <= 1 && (own.sound || oddsOfFault(looks, 0.25) <= 1))
            own.standing = Standing::Good;
    }

    // The least tried of its pairs that fell short; once those are settled, one that passed.
    [[nodiscard]] std::optional<PartPair> pairToRepeat(const Looks& looks) const
    {
        const auto tries = [&](const Look* look) { return std::pair(m_byPair.at(look->pair).size(), !isShort(*look)); };
        const auto hasPassed = [&](std::size_t part) {
            return shortsIn(m_looksOf[part]) < std::ssize(m_looksOf[part]);
        };
        Looks useful;
        std::ranges::copy_if(looks, std::back_inserter(useful), [&](const Look* look) {
            return hasPassed(look->pair.first) && hasPassed(look->pair.second) && m_byPair.at(look->pair).size() < 3;
        });
        if (shortsIn(useful) == 0)
            return std::nullopt;
        if (partnersItFellShortWith(looks) < 2)
            std::erase_if(useful, [&](const Look* look) { return !isShort(*look); });
        else if (const auto passed = std::ranges::find_if(
                     useful, [&](const Look* look) { return tries(look) == std::pair<std::size_t, bool>(1, true); });
                 passed != useful.end() && looks.size() % 2 == 1)
            return (*passed)->pair;
        return std::ranges::min(useful, std::less(), tries)->pair;
    }

    const LookRules& m_rules;
    std::vector<Looks> m_looksOf;
    std::map<PartPair, Looks> m_byPair;
    std::set<PartPair> m_badPaths;
    Assessment m_result;
    Values m_soundRates;
    double m_spread = 0;
    double m_noise = 0; // the share of looks with a slight dip
    double m_chanceOfPass = 1;
};

} // namespace

Assessment assessLooks(const std::vector<Look>& looks, const LookRules& rules, const std::vector<bool>& excluded,
                       const std::vector<int>& doubts)
{
    return Assessor(looks, rules, excluded).run(doubts);
}

} // namespace ringside
