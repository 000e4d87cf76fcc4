#include "core/analyse/candidate_times.h"

#include "core/config/environment.h"
#include "core/config/variations.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

// A gain counts when it is this many standard errors, and worth a line in a job script.
constexpr double errorsNeeded = 3;
constexpr double smallestGain = 0.02;

std::map<std::pair<std::string, std::uint64_t>, double> logTimesOf(const std::vector<Row>& rows)
{
    std::map<std::pair<std::string, std::uint64_t>, Values> all;
    for (const Row& row : rows)
        if (row.timeUs > 0 && !(row.inPlace && row.ranks == 1))
            all[{row.collective, row.sizeBytes}].push_back(std::log(row.timeUs.value_or(1)));
    std::map<std::pair<std::string, std::uint64_t>, double> means;
    for (const auto& [test, times] : all)
        means[test] = meanOf(times);
    return means;
}

Phrase doubtEffect(const Variables& settings, const Variables& understood)
{
    Phrase doubt;
    for (const auto& [name, value] : settings) {
        const auto read = understood.find(name);
        if (read != understood.end() && (name == libraryKey || containsIgnoringCase(read->second, lower(value))))
            continue;
        doubt = read == understood.end() ? phrase("no rank logged that it read %1", name)
                                         : phrase("%1 was read as %2", name, read->second);
        if (name.starts_with("NCCL_"))
            break;
    }
    return doubt;
}

// Other libraries do not log what they read, so only NCCL's silence counts.
bool wasIgnored(const Candidate& candidate)
{
    return !candidate.tookEffect && !candidate.remark.arguments.empty() &&
           candidate.remark.arguments.front().starts_with("NCCL_");
}

} // namespace

CandidateTimes::CandidateTimes(const std::vector<Variables>& variations) : m_times(variations.size() + 1)
{
    m_tuned.candidates.emplace_back();
    for (const Variables& settings : variations)
        m_tuned.candidates.emplace_back(Candidate{settings}).tookEffect = false; // until a trial shows it
}

bool CandidateTimes::isActive(std::size_t candidate) const
{
    return m_tuned.candidates.at(candidate).standing <= CandidateState::Finished;
}

double CandidateTimes::gainOf(std::size_t candidate) const
{
    Values gains;
    for (const auto& [test, times] : m_times[candidate])
        if (const auto defaults = m_times.front().find(test); defaults != m_times.front().end())
            gains.push_back(meanOf(defaults->second) - meanOf(times));
    return meanOf(gains);
}

void CandidateTimes::add(std::size_t candidate, const std::vector<Row>& rows, const Variables& understood)
{
    for (const auto& [test, time] : logTimesOf(rows))
        m_times.at(candidate)[test].push_back(time);
    Candidate& own = m_tuned.candidates[candidate];
    ++own.trials;
    own.remark = doubtEffect(own.settings, understood);
    own.tookEffect = own.remark.empty();
    for (std::size_t i = 1; i < m_times.size(); ++i)
        if (!m_times[i].empty() && m_tuned.candidates[i].standing != CandidateState::Failed)
            m_tuned.candidates[i].gainPercent = asPercent(gainOf(i));
}

void CandidateTimes::markFailed(std::size_t candidate, const Phrase& why)
{
    Candidate& own = m_tuned.candidates.at(candidate);
    own = {own.settings, CandidateState::Failed, own.trials + 1, std::nullopt, own.tookEffect, why};
}

void CandidateTimes::dropSlowCandidates()
{
    std::map<Test, double> best;
    for (std::size_t i = 0; i < m_times.size(); ++i)
        if (isActive(i))
            for (const auto& [test, times] : m_times[i])
                best[test] = best.contains(test) ? std::min(best[test], meanOf(times)) : meanOf(times);
    for (std::size_t i = 1; i < m_times.size(); ++i) {
        const double margin = std::log(m_tuned.candidates[i].trials < 2 ? 1.5 : 1.1);
        const auto farBehind = [&](const auto& test) {
            return std::ranges::min(test.second) > best[test.first] + margin;
        };
        if (isActive(i) && std::ranges::all_of(m_times[i], farBehind))
            m_tuned.candidates[i].standing = CandidateState::Dropped;
    }
}

std::size_t CandidateTimes::leader() const
{
    std::size_t leader = 0;
    for (std::size_t i = 1; i < m_times.size(); ++i)
        if (isActive(i) && !wasIgnored(m_tuned.candidates[i]) && gainOf(i) > std::max(gainOf(leader), smallestGain))
            leader = i;
    return leader;
}

void CandidateTimes::addRetest(const std::vector<Row>& defaults, const std::vector<Row>& leader)
{
    auto before = logTimesOf(defaults);
    Values gains;
    for (const auto& [test, time] : logTimesOf(leader))
        if (before.contains(test))
            gains.push_back(before[test] - time);
    m_retestGains.push_back(meanOf(gains));
    m_tuned.retestGainPercent = asPercent(meanOf(m_retestGains));
    m_tuned.retestNoisePercent = asPercent(std::max(errorsNeeded * errorOfMean(m_retestGains), smallestGain));
}

void CandidateTimes::findRanges()
{
    bool adjacent = false;
    for (const auto& [test, defaults] : m_times.front()) {
        std::size_t best = 0;
        double bestGain = 0;
        for (std::size_t i = 1; i < m_times.size(); ++i) {
            const Values& times = m_times[i][test];
            const double gain = meanOf(defaults) - meanOf(times);
            // Stricter than for the leader, because every size is another chance of luck.
            const double noise = (errorsNeeded + 1) * std::hypot(errorOfMean(defaults), errorOfMean(times));
            if (isActive(i) && m_tuned.candidates[i].tookEffect && times.size() >= 3 &&
                gain > std::max({noise, smallestGain, bestGain}))
                std::tie(best, bestGain) = std::pair(i, gain);
        }
        std::vector<BestRange>& ranges = m_tuned.ranges;
        const Variables& settings = m_tuned.candidates[best].settings;
        if (adjacent && ranges.back().collective == test.first && ranges.back().settings == settings) {
            ranges.back().maxBytes = test.second;
            ranges.back().gainPercent = std::min(ranges.back().gainPercent, asPercent(bestGain));
        } else if (best != 0) {
            ranges.push_back({test.first, test.second, test.second, settings, asPercent(bestGain)});
        }
        adjacent = best != 0;
    }
}

void CandidateTimes::conclude()
{
    if (m_retestGains.size() > 1 && m_tuned.retestGainPercent > m_tuned.retestNoisePercent)
        m_tuned.winner = m_tuned.candidates[leader()].settings;
    findRanges();
    for (Candidate& candidate : m_tuned.candidates)
        candidate.standing = std::max(candidate.standing, CandidateState::Finished);
}

bool nothingTookEffect(const Tuned& tuned)
{
    return tuned.candidates.size() > 1 && std::all_of(tuned.candidates.begin() + 1, tuned.candidates.end(), wasIgnored);
}

Finding describeTuning(const Tuned& tuned)
{
    const std::string gain = formatFixed(tuned.retestGainPercent.value_or(0), 1);
    const std::string noise = formatFixed(tuned.retestNoisePercent.value_or(0), 1);
    if (nothingTookEffect(tuned)) {
        Finding finding =
            makeFinding("keep-defaults", phrase("Nothing was compared: %1.", tuned.candidates.back().remark), {});
        finding.severity = Severity::Warning;
        finding.fix = phrase("Check the names, and that this back end and this NCCL version read them.");
        return finding;
    }
    if (tuned.winner.empty()) {
        Phrase why =
            tuned.retestGainPercent
                ? phrase("The best candidate gained %1% in its retest, which is within the noise of %2%.", gain, noise)
                : phrase("No candidate is more than 2% faster over all sizes.");
        if (tuned.retestGainPercent.value_or(0) < 0)
            why = phrase("The best candidate was slower than the defaults in its retest.");
        for (const Candidate& candidate : tuned.candidates)
            if (wasIgnored(candidate) && candidate.gainPercent > 100 * smallestGain && !tuned.retestGainPercent)
                why = phrase("%1 seemed faster, but %2.", describeSettings(candidate.settings), candidate.remark);
        if (!tuned.ranges.empty())
            why = phrase("%1 Some sizes do gain, which a tuner plugin can use.", why);
        return makeFinding("keep-defaults", why, {});
    }
    Finding finding = makeFinding("better-settings",
                                  phrase("%1 is %2% faster than the defaults in its retest; the noise is %3%.",
                                         describeSettings(tuned.winner), gain, noise),
                                  {});
    finding.remedy = tuned.winner;
    finding.remedy.erase(libraryKey);
    return finding;
}

} // namespace ringside
