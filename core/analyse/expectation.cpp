#include "core/analyse/expectation.h"

#include "core/analyse/platform.h"
#include "core/base/statistics.h"
#include "core/diagnose/causes.h"
#include "core/run/history.h"

namespace ringside {
namespace {

// The rows of one collective, by size.
using RowsBySize = std::map<std::uint64_t, std::vector<const Row*>>;

// Out of place where there are both, and only the last test of a log that holds several, as its hardware is.
std::map<std::string, RowsBySize> judgedRows(const RunState& run)
{
    std::map<std::string, RowsBySize> rows;
    const bool anyOutOfPlace = !std::ranges::all_of(run.rows, &Row::inPlace);
    for (const Row& row : run.rows) {
        const bool otherJob =
            run.start.kind == run_kind::imported &&
            (row.section != run.rows.back().section || (row.ranks && row.ranks != std::ssize(run.ranks)));
        if (row.inPlace != anyOutOfPlace && !otherJob && run.start.kind != run_kind::tune &&
            run.start.kind != run_kind::confirm)
            rows[row.collective][row.sizeBytes].push_back(&row);
    }
    return rows;
}

double medianIn(const std::vector<const Row*>& rows, std::optional<double> Row::*which)
{
    Values values;
    for (const Row* row : rows)
        values.push_back((row->*which).value_or(0));
    return medianOf(values);
}

// The better of the two largest sizes, so that one hiccup is no verdict.
std::pair<std::uint64_t, double> plateauOf(const RowsBySize& sizes, std::optional<double> Row::*rate)
{
    const auto largest = sizes.rbegin();
    const auto next =
        sizes.size() > 1 && std::next(largest)->first * 8 >= largest->first ? std::next(largest) : largest;
    const auto better = medianIn(next->second, rate) > medianIn(largest->second, rate) ? next : largest;
    return {better->first, medianIn(better->second, rate)};
}

Findings missedThresholds(const RunState& run, const Profile& profile)
{
    Findings findings;
    const auto miss = [&](const Phrase& summary) { findings.push_back(makeFinding("threshold-missed", summary, {})); };
    for (const auto& [collective, sizes] : judgedRows(run)) {
        const auto [size, plateau] =
            plateauOf(sizes, busBandwidthApplies(run.rows) ? &Row::busGBps : &Row::algorithmGBps);
        if (plateau < profile.limits.minBusGBps)
            miss(phrase("%1 reached %2 GB/s at %3, and the profile asks for %4.", collective, formatMeasure(plateau),
                        formatBytes(size), formatShortest(profile.limits.minBusGBps)));
        if (const double time = medianIn(sizes.begin()->second, &Row::timeUs);
            profile.limits.maxLatencyUs > 0 && time > profile.limits.maxLatencyUs)
            miss(phrase("%1 took %2 µs at %3, and the profile allows %4.", collective, formatMeasure(time),
                        formatBytes(sizes.begin()->first), formatShortest(profile.limits.maxLatencyUs)));
    }
    return findings;
}

} // namespace

std::vector<Expectation> expectationsOf(const RunState& run)
{
    // Below these, start-up costs still hold the curve down.
    constexpr double secondsNeeded = 2e-3;
    constexpr double bytesPerRank = 4 * mebibyte;
    constexpr double measuringError = 1.03;
    std::vector<Expectation> expectations;
    const BandModel model = bandModelOf(run);
    if (run.rows.empty() || model == BandModel::None)
        return expectations;
    const Platform platform = platformOf(run, run.profile());
    for (const auto& [collective, sizes] : judgedRows(run)) {
        const auto [size, plateau] = plateauOf(sizes, &Row::busGBps);
        const auto band =
            bandFor(platform, collective, model == BandModel::Sockets ? "RING" : sizes.at(size).back()->algorithm);
        if (!band || plateau <= 0)
            continue;
        const double needed =
            std::min(0x1p62, std::max(band->high * 1e9 * secondsNeeded, bytesPerRank * platform.ranks()));
        Expectation& expected = expectations.emplace_back(Expectation{
            collective, size, plateau, static_cast<std::uint64_t>(std::exp2(std::ceil(std::log2(needed)))), *band});
        if (plateau < band->low)
            expected.fit = sizes.rbegin()->first < expected.sizeNeeded ? Fit::TooSmall : Fit::Below;
        else if (plateau > band->high * measuringError)
            expected.fit = Fit::Above;
    }
    return expectations;
}

Findings judgeBandwidth(const RunState& run)
{
    const Profile profile = run.profile();
    Findings findings = missedThresholds(run, profile);
    const std::vector<Expectation> expectations = expectationsOf(run);
    if (profile.limits.failBelowBand && !run.rows.empty() &&
        std::ranges::count(expectations, Fit::TooSmall, &Expectation::fit) == std::ssize(expectations)) {
        findings.push_back(makeFinding(
            "test-skipped",
            expectations.empty() ? phrase("The band was not enforced, because the rates of the hardware are unknown.")
                                 : phrase("The band was not enforced, because the sizes are too small; use -e %1.",
                                          sizeAsOption(expectations.front().sizeNeeded)),
            {}));
        findings.back().severity = Severity::Warning;
    }
    for (const Expectation& expected : expectations) {
        if (expected.fit != Fit::Below)
            continue;
        Finding& finding = findings.emplace_back(
            makeFinding("below-expected",
                        phrase("%1 levels off at %2 GB/s. %3 should give %4 to %5 GB/s.", expected.collective,
                               formatMeasure(expected.plateauGBps), expected.band.limit,
                               formatMeasure(expected.band.low), formatMeasure(expected.band.high)),
                        {}));
        finding.confidence = Confidence::Medium;
        finding.severity = profile.limits.failBelowBand ? Severity::Error : Severity::Warning;
    }
    return findings;
}

} // namespace ringside
