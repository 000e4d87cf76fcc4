#pragma once

#include "core/base/statistics.h"
#include "core/model/verdicts.h"

namespace ringside {

// Keeps the times of the candidates of a tuning run and judges them. Candidate 0 is the defaults.
class CandidateTimes {
public:
    explicit CandidateTimes(const std::vector<Variables>& variations);

    [[nodiscard]] const Tuned& standings() const { return m_tuned; }
    [[nodiscard]] bool isActive(std::size_t candidate) const;
    // `understood` is what NCCL logged as read.
    void add(std::size_t candidate, const std::vector<Row>& rows, const Variables& understood);
    void markFailed(std::size_t candidate, const Phrase& why);
    // Those that are far behind at every size, even in their best trial.
    void dropSlowCandidates();
    // The fastest over all sizes, which may be the defaults.
    [[nodiscard]] std::size_t leader() const;
    // Fresh trials, since the leader of many was also picked for its luck.
    void addRetest(const std::vector<Row>& defaults, const std::vector<Row>& leader);
    // When the leader has failed in it.
    void forgetRetest() { m_retestGains.clear(); }
    void conclude();

private:
    using Test = std::pair<std::string, std::uint64_t>; // collective and size
    using LogTimes = std::map<Test, Values>;            // one for each trial

    [[nodiscard]] double gainOf(std::size_t candidate) const;
    void findRanges();

    Tuned m_tuned;
    std::vector<LogTimes> m_times;
    Values m_retestGains;
};

bool nothingTookEffect(const Tuned& tuned);
Finding describeTuning(const Tuned& tuned);

} // namespace ringside
