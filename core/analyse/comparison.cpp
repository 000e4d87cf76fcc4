#include "core/analyse/comparison.h"

#include "core/analyse/stretch.h"
#include "core/base/statistics.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

constexpr double sigmas = 3;
constexpr std::size_t fewestNoiseRuns = 5;

// Logarithms of the times of one size: out of place, then in place.
using Placements = std::array<Values, 2>;
using SizeTimes = std::map<std::uint64_t, Placements>;
using TestTimes = std::map<std::string, SizeTimes>;

TestTimes timesOf(const RunState& run)
{
    TestTimes times;
    for (const Row& row : run.rows) {
        const double rate = row.algorithmGBps.value_or(0);
        const double time = row.timeUs.value_or(rate > 0 ? static_cast<double>(row.sizeBytes) / rate / 1e3 : 0);
        if (time > 0 && !(row.inPlace && row.ranks == 1))
            times[comparedTestOf(row)][row.sizeBytes].at(row.inPlace ? 1 : 0).push_back(std::log(time));
    }
    return times;
}

// Noise only adds time, so the faster placement is the steadier figure.
double levelOf(const Placements& times)
{
    return std::min(times[0].empty() ? INFINITY : medianOf(times[0]), times[1].empty() ? INFINITY : medianOf(times[1]));
}

// What two runs differ by for reasons that nothing within either can show, such as where a process was scheduled.
// docs/routines.md lists these.
double unseenNoise(const RunState& run, double timeUs)
{
    if (run.backend == "tcp")
        return std::log(timeUs < 200 ? 2.5 : timeUs < 2000 ? 1.5 : timeUs < 20000 ? 1.08 : 1.04);
    return std::log(timeUs < 100 ? 1.12 : timeUs < 1000 ? 1.06 : 1.04);
}

// From the steps between successive runs, so that a lasting change among them does not count as noise.
std::optional<double> noiseInHistory(const std::vector<TestTimes>& history, const std::string& test, std::uint64_t size)
{
    constexpr double medianStepInSigmas = 0.675;
    Values steps;
    std::optional<double> last;
    for (const TestTimes& run : history) {
        const auto sizes = run.find(test);
        if (sizes == run.end() || !sizes->second.contains(size))
            continue;
        const double level = levelOf(sizes->second.at(size));
        if (last)
            steps.push_back(std::abs(level - *last));
        last = level;
    }
    return steps.size() + 1 >= fewestNoiseRuns ? std::optional(medianOf(steps) / medianStepInSigmas) : std::nullopt;
}

double noiseWithin(const Placements& before, const Placements& after)
{
    const std::size_t own = before[0].empty() || after[0].empty() ? 1 : 0;
    return std::hypot(errorOfMean(before.at(own)), errorOfMean(after.at(own)));
}

// How far the two placements disagree about the change.
double disagreement(const Placements& before, const Placements& after)
{
    if (std::ranges::any_of(std::array{&before[0], &before[1], &after[0], &after[1]}, &Values::empty))
        return 0;
    return std::abs(medianOf(after[0]) - medianOf(before[0]) - medianOf(after[1]) + medianOf(before[1])) / 2;
}

// One size out of line between neighbours that are not is more often a hiccup than a change.
void doubtLoneSizes(std::span<SizeChange> sizes)
{
    std::vector<Shift> shifts;
    std::ranges::transform(sizes, std::back_inserter(shifts), &SizeChange::shift);
    for (std::size_t i = 0; i + 1 < sizes.size(); ++i)
        if (shifts[i] != Shift::Same && shifts[i + 1] != shifts[i] && (i == 0 || shifts[i - 1] != shifts[i]) &&
            sizes[i + 1].sizeBytes <= sizes[i].sizeBytes * 16)
            sizes[i].shift = Shift::Unsure;
}

void compareTest(const std::string& test, const SizeTimes& before, const SizeTimes& after, const RunState& run,
                 const std::vector<TestTimes>& history, std::vector<SizeChange>& changes)
{
    std::vector<std::uint64_t> sizes;
    Values disagreements;
    for (const auto& [size, times] : after) {
        if (before.contains(size)) {
            sizes.push_back(size);
            disagreements.push_back(disagreement(before.at(size), times));
        }
    }
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        const double was = levelOf(before.at(sizes[i]));
        const double is = levelOf(after.at(sizes[i]));
        const auto nearby = std::span(disagreements).subspan(i - std::min<std::size_t>(i, 1));
        const double scatter = quantileOf(
            {nearby.begin(), nearby.begin() + std::min<std::ptrdiff_t>(std::ssize(nearby), i == 0 ? 2 : 3)}, 0);
        const auto seen = noiseInHistory(history, test, sizes[i]);
        const double unseen = unseenNoise(run, std::exp(was));
        const double noise = std::max({sigmas * noiseWithin(before.at(sizes[i]), after.at(sizes[i])), sigmas * scatter,
                                       seen ? std::max({sigmas * *seen, unseen / 2, std::log(1.03)}) : unseen});
        changes.push_back({test, sizes[i], std::exp(was), std::exp(is), asPercent(is - was), asPercent(noise),
                           is - was > noise   ? Shift::Slower
                           : was - is > noise ? Shift::Faster
                                              : Shift::Same});
    }
    doubtLoneSizes(std::span(changes).last(sizes.size()));
}

using TestCycles = std::map<std::pair<std::string, std::uint64_t>, std::vector<CycleRate>>;

TestCycles cyclesOf(const RunState& run)
{
    std::map<std::pair<std::string, std::uint64_t>, std::vector<const Row*>> rows;
    for (const Row& row : run.rows)
        if (row.timeUs > 0 && !(row.inPlace && row.ranks == 1))
            rows[{comparedTestOf(row), row.sizeBytes}].push_back(&row);
    TestCycles cycles;
    for (const auto& [test, own] : rows)
        cycles[test] = ratesByCycle(own, [](const Row& row) { return 1 / row.timeUs.value_or(1); });
    return cycles;
}

// A part of the run that is far slower than the baseline ever was for as long.
void findSlowStretches(const RunState& before, const RunState& after, std::vector<SizeChange>& sizes)
{
    TestCycles earlier = cyclesOf(before);
    TestCycles later = cyclesOf(after);
    for (SizeChange& size : sizes) {
        const double margin = std::max(2 * unseenNoise(after, size.beforeUs), std::log(1.25));
        const double least = 1 / size.beforeUs / std::exp(margin);
        const auto own = stretchBelow(earlier[{size.test, size.sizeBytes}], least);
        const auto stretch =
            stretchBelow(later[{size.test, size.sizeBytes}], own ? own->rate / std::exp(margin) : least);
        if (stretch && !stretch->when.empty())
            size = {size.test,
                    size.sizeBytes,
                    size.beforeUs,
                    1 / stretch->rate,
                    asPercent(-std::log(stretch->rate * size.beforeUs)),
                    asPercent(margin),
                    Shift::Slower,
                    stretch->when};
    }
}

std::vector<TrendPoint> trendOf(const std::vector<RunState>& history, const std::vector<SizeChange>& sizes)
{
    const std::string& test = sizes.front().test;
    std::uint64_t largest = 0;
    for (const SizeChange& size : sizes)
        largest = size.test == test ? size.sizeBytes : largest;
    std::vector<TrendPoint> trend;
    for (const RunState& run : history)
        if (SizeTimes times = timesOf(run)[test]; times.contains(sizes.front().sizeBytes) && times.contains(largest))
            trend.push_back({run.start.unixSeconds, run.title(), std::exp(levelOf(times[sizes.front().sizeBytes])),
                             std::exp(levelOf(times[largest]))});
    return trend;
}

// "all_reduce float sum at 8 B to 4 KiB", for the first test with that shift.
Phrase describeSizes(const Compared& comparison, Shift shift)
{
    const SizeChange* first = nullptr;
    const SizeChange* last = nullptr;
    double most = 0;
    for (const SizeChange& size : comparison.sizes) {
        if (size.shift != shift || (first != nullptr && size.test != first->test))
            continue;
        first = first != nullptr ? first : &size;
        last = &size;
        most = std::max(most, std::abs(size.changePercent));
    }
    if (first == nullptr)
        return {};
    Phrase where = first == last ? phrase("%1", formatBytes(first->sizeBytes))
                                 : phrase("%1 to %2", formatBytes(first->sizeBytes), formatBytes(last->sizeBytes));
    if (!last->when.empty())
        where = phrase("%1 %2", where, last->when);
    if (shift == Shift::Slower && most >= 900)
        return phrase("%1 takes up to %2 times as long at %3.", first->test, formatFixed(1 + most / 100, 0), where);
    return shift == Shift::Slower
               ? phrase("%1 takes up to %2% longer at %3.", first->test, formatFixed(most, 1), where)
               : phrase("%1 takes up to %2% less time at %3.", first->test, formatFixed(most, 1), where);
}

} // namespace

Result<Compared> compareRuns(const RunState& before, const RunState& after, const std::vector<RunState>& history)
{
    std::vector<TestTimes> alike;
    for (const RunState& run : history)
        if (run.folder != after.folder && differencesBetween(before, run).empty())
            alike.push_back(timesOf(run));
    Compared comparison{before.title(), before.start.unixSeconds,
                        alike.size() >= fewestNoiseRuns ? static_cast<int>(alike.size()) : 0};
    const TestTimes earlier = timesOf(before);
    for (const auto& [test, sizes] : timesOf(after))
        if (earlier.contains(test))
            compareTest(test, earlier.at(test), sizes, after, alike, comparison.sizes);
    if (comparison.sizes.empty())
        return fail("'%1' and '%2' have no test and size in common", before.title(), after.title());
    if (!after.rows.empty() && after.rows.back().cycle > 0)
        findSlowStretches(before, after, comparison.sizes);
    for (SizeChange& size : comparison.sizes)
        if (const Values& times = earlier.at(size.test).at(size.sizeBytes).front(); !times.empty())
            size.beforeOutOfPlaceUs = std::exp(medianOf(times));
    comparison.differences = differencesBetween(before, after);
    comparison.trend = trendOf(history, comparison.sizes);
    return comparison;
}

Phrase summaryOf(const Compared& comparison)
{
    for (const Shift shift : {Shift::Slower, Shift::Faster})
        if (Phrase sizes = describeSizes(comparison, shift); !sizes.empty())
            return sizes;
    return phrase("No change beyond the noise.");
}

Findings judgeComparison(const Compared& comparison)
{
    const Phrase slower = describeSizes(comparison, Shift::Slower);
    if (slower.empty())
        return {};
    Finding finding =
        makeFinding("regression",
                    comparison.differences.empty()
                        ? phrase("%1 Nothing that Ringside records has changed since the baseline.", slower)
                        : phrase("%1 The set-up has changed too.", slower),
                    {});
    if (std::ranges::find(comparison.differences, phrase("Ranks"), &Difference::what) != comparison.differences.end()) {
        finding.summary = phrase("%1 The number of ranks differs, which by itself changes the times.", slower);
        finding.confidence = Confidence::Low;
    }
    for (const Difference& difference : comparison.differences)
        if (finding.evidence.size() < 8)
            finding.evidence.push_back({difference.hosts.empty() ? "set-up" : listNames(difference.hosts), 0,
                                        compose("%1: %2 -> %3", difference.what, difference.before, difference.after)});
    return {finding};
}

std::string comparedTestOf(const Row& row)
{
    Strings name{row.collective, row.type, row.reduction, row.root ? compose("root %1", *row.root) : "", row.variant};
    std::erase(name, "");
    return join(name, " ");
}

} // namespace ringside
