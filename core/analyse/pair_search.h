#pragma once

#include "core/analyse/look_evidence.h"

#include <map>

namespace ringside {

// Finds the bad ones among like parts (hosts, or the GPUs of one host) by testing disjoint pairs, round after round.
// It only plans and judges.
class PairSearch {
public:
    struct Round {
        std::vector<PartPair> pairs; // none when the search is over
        bool brief = false;          // a rematch
    };

    PairSearch(std::size_t parts, LookRules rules);

    Round nextRound();
    void report(const Look& look, bool brief);
    // A part that is known to be bad by other means.
    void exclude(std::size_t part);

    [[nodiscard]] const Assessment& assessment() const;
    // Rematches are not counted.
    [[nodiscard]] int rounds() const { return m_rounds; }

private:
    [[nodiscard]] bool isInPlay(std::size_t part) const { return assessment().parts[part].standing <= Standing::Good; }
    // Whether a rematch deserves a whole look.
    [[nodiscard]] bool isSurprise(const Look& brief) const;
    [[nodiscard]] bool hasTrustedPart() const
    {
        return std::ranges::any_of(assessment().parts, &Assessment::Part::trusted);
    }
    [[nodiscard]] int timesMet(std::size_t a, std::size_t b) const;
    [[nodiscard]] std::vector<PartPair> followUp() const;
    std::vector<PartPair> nextRematch();

    std::size_t m_parts;
    LookRules m_rules;
    int m_rounds = 0;
    std::size_t m_openingRounds = 0;
    int m_followUps = 0;
    std::size_t m_rematches = 0;
    std::vector<Look> m_looks;
    std::vector<Look> m_briefLooks;
    std::vector<PartPair> m_surprises;
    std::map<PartPair, int> m_met;
    std::vector<bool> m_excluded;
    mutable std::optional<Assessment> m_assessment;
};

} // namespace ringside
