#pragma once

#include "core/base/statistics.h"

#include <map>
#include <optional>

namespace ringside {

// The rate that the better groups reach, which the others are held to.
double referenceOf(const Values& rates);

// Finds the bad ones among like parts (hosts, or the GPUs of one host) by testing disjoint pairs, round after round.
// It only plans and judges. A part is bad when it has passed with no one and failed with two partners that are good.
class PairSearch {
public:
    using Pair = std::pair<std::size_t, std::size_t>; // the lower number first

    struct Rules {
        bool allPairs = false;
        double tolerance = 0.2; // the share below the reference that still passes
        double floor = 0;       // a rate that no pair may fall below
    };

    struct Verdict {
        std::vector<std::size_t> bad;
        std::vector<std::size_t> undecided;
        std::vector<Pair> badPaths; // between parts that are good with others
    };

    PairSearch(std::size_t parts, Rules rules);

    // Empty when the search is over.
    std::vector<Pair> nextRound();
    // Zero for a pair that failed. A second look has less competition, so it does not raise the reference.
    void report(Pair pair, double rate, bool secondLook = false);
    // The bad paths, or as many as share no part.
    [[nodiscard]] std::vector<Pair> pathsToRecheck() const;
    [[nodiscard]] double bar() const;
    [[nodiscard]] Verdict verdict() const;
    [[nodiscard]] int rounds() const { return m_round; }

private:
    struct Record {
        bool good = false;
        std::size_t failuresWithGood = 0;
    };

    [[nodiscard]] std::vector<Record> records() const;
    [[nodiscard]] std::vector<Pair> roundRobin(std::size_t round) const;
    [[nodiscard]] std::vector<Pair> followUp() const;
    [[nodiscard]] bool met(std::size_t a, std::size_t b) const { return m_rates.contains(std::minmax(a, b)); }

    std::size_t m_parts;
    Rules m_rules;
    int m_round = 0;
    std::map<Pair, double> m_rates; // the best of each pair
    Values m_firstLooks;
};

} // namespace ringside
