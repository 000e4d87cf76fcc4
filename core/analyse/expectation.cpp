#include "core/analyse/expectation.h"

#include "core/analyse/assumed_band.h"
#include "core/analyse/platform.h"
#include "core/analyse/stretch.h"
#include "core/base/statistics.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/gates.h"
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
            run.start.kind != run_kind::confirm && run.start.kind != run_kind::ladder)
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

double busRate(const Row& row)
{
    return row.busGBps.value_or(0);
}

double copyRate(const Row& row)
{
    return row.algorithmGBps.value_or(0);
}

double perMicrosecond(const Row& row)
{
    return 1 / std::max(row.timeUs.value_or(INFINITY), 1e-3);
}

// The rows' rate where it is below `least`: for a lasting stretch, or else by its median.
std::optional<Stretch> shortfallOf(const std::vector<const Row*>& rows, double (*rateOf)(const Row&), double least)
{
    if (auto stretch = stretchBelow(ratesByCycle(rows, rateOf), least))
        return stretch;
    Values rates;
    for (const Row* row : rows)
        rates.push_back(rateOf(*row));
    return medianOf(rates) < least ? std::optional(Stretch{medianOf(rates), {}}) : std::nullopt;
}

Phrase withWhen(const Phrase& what, const Phrase& when)
{
    return when.empty() ? what : phrase("%1 %2", what, when);
}

void judgeFloor(const std::string& collective, const RowsBySize& sizes, bool bus, double floor, Concluded& result)
{
    const auto [size, plateau] = plateauOf(sizes, bus ? &Row::busGBps : &Row::algorithmGBps);
    const auto missed = shortfallOf(sizes.at(size), bus ? busRate : copyRate, floor);
    const Phrase said =
        phrase("%1 reached %2 GB/s at %3, and the profile asks for %4.", collective,
               formatMeasure(missed ? missed->rate : plateau),
               withWhen(phrase("%1", formatBytes(size)), missed ? missed->when : Phrase()), formatShortest(floor));
    missed ? failGate(result, gate::floor, makeFinding("threshold-missed", said, {}))
           : passGate(result, gate::floor, said);
}

void judgeLatency(const std::string& collective, const RowsBySize& sizes, double mostUs, Concluded& result)
{
    const auto& [size, rows] = *sizes.begin();
    const auto missed = shortfallOf(rows, perMicrosecond, 1 / mostUs);
    const Phrase said =
        phrase("%1 took %2 µs at %3, and the profile allows %4.", collective,
               formatMeasure(missed ? 1 / missed->rate : medianIn(rows, &Row::timeUs)),
               withWhen(phrase("%1", formatBytes(size)), missed ? missed->when : Phrase()), formatShortest(mostUs));
    missed ? failGate(result, gate::latency, makeFinding("threshold-missed", said, {}))
           : passGate(result, gate::latency, said);
}

// Short operations vary by as much for no reason.
void noteCollapse(const std::string& collective, const RowsBySize& sizes, Concluded& result)
{
    constexpr double shortestUs = 2000;
    const auto& [size, rows] = *sizes.rbegin();
    const std::vector<CycleRate> cycles = ratesByCycle(rows, perMicrosecond);
    Values rates;
    std::ranges::transform(cycles, std::back_inserter(rates), &CycleRate::rate);
    const double usual = quantileOf(rates, 0.75);
    if (const auto fallen = 1 / usual > shortestUs ? stretchBelow(cycles, usual * 0.4) : std::nullopt)
        result.findings.push_back(
            makeFinding("rate-fell",
                        phrase("%1 at %2 ran at %3% of its usual rate %4.", collective, formatBytes(size),
                               formatFixed(100 * fallen->rate / usual, 0), fallen->when),
                        {}));
}

void judgeBand(const Expectation& expected, bool enforced, Concluded& result)
{
    const Phrase said =
        phrase("%1 levels off at %2. %3 should give %4 to %5 GB/s.", expected.collective,
               withWhen(phrase("%1 GB/s", formatMeasure(expected.plateauGBps)), expected.when), expected.band.limit,
               formatMeasure(expected.band.low), formatMeasure(expected.band.high));
    Finding below = makeFinding("below-expected", said, {});
    below.confidence = Confidence::Medium;
    if (expected.fit == Fit::Below)
        enforced ? failGate(result, gate::band, below) : result.findings.push_back(below);
    else if (enforced && expected.fit == Fit::TooSmall)
        leaveGateUnjudged(result, gate::band,
                          phrase("The sizes are too small for the curve to level off; use -e %1.",
                                 sizeAsOption(expected.sizeNeeded)));
    else if (enforced)
        passGate(result, gate::band, said);
}

std::string algorithmOf(const RowsBySize& sizes)
{
    return sizes.at(plateauOf(sizes, &Row::busGBps).first).back()->algorithm;
}

void addExpectation(const std::string& collective, const RowsBySize& sizes, const std::optional<Band>& band, int ranks,
                    std::vector<Expectation>& expectations)
{
    constexpr double measuringError = 1.03;
    constexpr double levelAfterUs = 8000; // whatever the hardware, start-up costs are small beside this
    const auto [size, plateau] = plateauOf(sizes, &Row::busGBps);
    if (!band || plateau <= 0)
        return;
    Expectation& expected =
        expectations.emplace_back(Expectation{collective, size, plateau, sizeNeededFor(*band, ranks), *band});
    const auto& [largest, rows] = *sizes.rbegin();
    const bool level = largest >= expected.sizeNeeded || (band->assumed && largest >= sizeNeededFor({}, ranks) &&
                                                          medianIn(rows, &Row::timeUs) > levelAfterUs);
    const auto missed = shortfallOf(sizes.at(size), busRate, band->low);
    if (missed && level)
        std::tie(expected.fit, expected.plateauGBps, expected.when) =
            std::tuple(Fit::Below, missed->rate, missed->when);
    else if (missed)
        expected.fit = Fit::TooSmall;
    else if (plateau > band->high * measuringError)
        expected.fit = Fit::Above;
}

std::vector<Expectation> expectationsOfSections(const RunState& run)
{
    std::map<int, RowsBySize> tables;
    for (const Row& row : run.rows)
        if (!row.inPlace)
            tables[row.section][row.sizeBytes].push_back(&row);
    std::vector<Expectation> expectations;
    for (const Sectioned& section : run.sections) {
        const RowsBySize& sizes = tables[section.section];
        if (sizes.empty())
            continue;
        const std::string& collective = sizes.begin()->second.front()->collective;
        const std::size_t before = expectations.size();
        addExpectation(collective, sizes, bandFor(section, collective, algorithmOf(sizes)), section.ranks,
                       expectations);
        if (expectations.size() > before)
            expectations.back().section = &section;
    }
    return expectations;
}

} // namespace

double plateauOfFirstTest(const RunState& run)
{
    const auto tests = judgedRows(run);
    return tests.empty()
               ? 0
               : plateauOf(tests.begin()->second, busBandwidthApplies(run.rows) ? &Row::busGBps : &Row::algorithmGBps)
                     .second;
}

std::vector<Expectation> expectationsOf(const RunState& run)
{
    std::vector<Expectation> expectations;
    const BandModel model = bandModelOf(run);
    if (run.rows.empty() || model == BandModel::None || run.replayed)
        return expectations;
    if (!run.sections.empty())
        return expectationsOfSections(run);
    const Platform platform = platformOf(run, run.profile());
    for (const auto& [collective, sizes] : judgedRows(run)) {
        const std::string algorithm = model == BandModel::Sockets ? "RING" : algorithmOf(sizes);
        addExpectation(collective, sizes, bandFor(platform, collective, algorithm), platform.ranks(), expectations);
    }
    return expectations;
}

std::uint64_t sizeNeededFor(const Band& band, int ranks)
{
    // Below these, start-up costs still hold the curve down.
    constexpr double secondsNeeded = 2e-3;
    constexpr double bytesPerRank = 4 * mebibyte;
    const double needed = std::min(0x1p62, std::max(band.high * 1e9 * secondsNeeded, bytesPerRank * ranks));
    return static_cast<std::uint64_t>(std::exp2(std::ceil(std::log2(needed))));
}

bool passedWithBandwidthUnjudged(const RunState& run)
{
    return run.start.kind == run_kind::test && run.status == RunStatus::Passed && !run.rows.empty() && !run.judged &&
           !run.railTest && !run.comparison && run.profile().limits.minBusGBps <= 0 &&
           std::ranges::all_of(expectationsOf(run), [](const Expectation& one) { return one.fit == Fit::TooSmall; });
}

Strings gatesAskedBy(const Profile& profile)
{
    const LimitSettings& limits = profile.limits;
    Strings gates;
    for (const auto& [name, asked] : {std::pair(gate::floor, limits.minBusGBps > 0),
                                      {gate::latency, limits.maxLatencyUs > 0},
                                      {gate::band, limits.failBelowBand}})
        if (asked)
            gates.emplace_back(name);
    return gates;
}

void judgeBandwidth(const RunState& run, Concluded& result)
{
    const LimitSettings limits = run.profile().limits;
    const auto rows = judgedRows(run);
    for (const auto& [collective, sizes] : rows) {
        if (limits.minBusGBps > 0 && collective != rdma_test::latency)
            judgeFloor(collective, sizes, busBandwidthApplies(run.rows), limits.minBusGBps, result);
        if (limits.maxLatencyUs > 0 && (collective == rdma_test::latency || !rows.contains(rdma_test::latency)))
            judgeLatency(collective, sizes, limits.maxLatencyUs, result);
    }
    const std::vector<Expectation> expectations = expectationsOf(run);
    for (const Expectation& expected : expectations)
        if (expected.section == nullptr)
            judgeBand(expected, limits.failBelowBand, result);
    if (limits.failBelowBand && expectations.empty() && run.backend != "rdma") // which judges its rails itself

        leaveGateUnjudged(result, gate::band,
                          phrase("There is no band for this test, or the rates of the hardware are unknown. Give the "
                                 "NIC's rate with --nic-gbps, or a floor with --min-busbw."));
    for (const auto& [collective, sizes] : rows)
        if (!hasError(result.findings))
            noteCollapse(collective, sizes, result);
}

} // namespace ringside
