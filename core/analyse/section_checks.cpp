#include "core/analyse/section_checks.h"

#include "core/analyse/expectation.h"
#include "core/base/statistics.h"
#include "core/base/units.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"

#include <algorithm>

namespace ringside {
namespace {

struct Table {
    const Sectioned* section = nullptr;
    const Row* last = nullptr;
    std::map<std::uint64_t, double> rates; // by size, the best of its placements and cycles, so that a hiccup is no dip
};

std::vector<Table> tablesOf(const RunState& run)
{
    std::map<int, Table> bySection;
    for (const Sectioned& section : run.sections)
        bySection[section.section].section = &section;
    for (const Row& row : run.rows) {
        Table& table = bySection[row.section];
        table.last = &row;
        table.rates[row.sizeBytes] = std::max(table.rates[row.sizeBytes], row.busGBps.value_or(0));
    }
    std::vector<Table> tables;
    for (auto& [number, table] : bySection)
        if (table.section != nullptr && table.last != nullptr && table.rates.rbegin()->second > 0)
            tables.push_back(std::move(table));
    return tables;
}

// One finding stands for all the tables that have its fault.
void addOrExtend(Findings& findings, Finding finding, const Sectioned& section)
{
    constexpr std::size_t mostEvidence = 50;
    const Quote quote{section.source, 0, finding.summary.text()};
    auto same = std::ranges::find(findings, finding.cause, &Finding::cause);
    if (same == findings.end()) {
        findings.push_back(std::move(finding));
        return;
    }
    for (const std::string& host : finding.hosts)
        addOnce(same->hosts, host);
    same->severity = std::min(same->severity, finding.severity);
    if (same->evidence.size() < mostEvidence)
        same->evidence.push_back(quote);
}

Phrase nameOfTable(const RunState& run, const Sectioned& section, const std::string& collective)
{
    const Phrase test = collective == "unknown" ? phrase("The test") : phrase("%1", collective);
    return run.sections.size() == 1 ? test : phrase("%1%2 (%3)", test, onHosts(section.hosts), section.source);
}

// NCCL changes its protocol with the size, which costs up to about half.
void checkShape(const RunState& run, const Table& table, Findings& findings)
{
    constexpr double deep = 0.4;
    const Phrase name = nameOfTable(run, *table.section, table.last->collective);
    auto peak = table.rates.begin();
    for (auto point = peak; point != table.rates.end(); ++point) {
        peak = point->second > peak->second ? point : peak;
        if (point->first < 4 * mebibyte || peak->second < 1 || point->second >= deep * peak->second)
            continue;
        const bool recovers = std::any_of(point, table.rates.end(),
                                          [&](const auto& later) { return later.second >= 2 * deep * peak->second; });
        const bool lasting =
            std::next(point) != table.rates.end() &&
            std::all_of(point, table.rates.end(), [&](const auto& later) { return later.second < 0.3 * peak->second; });
        Finding finding = makeFinding(
            "curve-anomaly",
            phrase(recovers
                       ? translatable("%1 dips to %2 GB/s at %3, from %4 GB/s at %5, and recovers at larger sizes.")
                       : translatable("%1 collapses to %2 GB/s at %3, from %4 GB/s at %5, and does not recover."),
                   name, formatMeasure(point->second), formatBytes(point->first), formatMeasure(peak->second),
                   formatBytes(peak->first)),
            {});
        finding.severity = lasting ? Severity::Error : Severity::Warning;
        finding.confidence = Confidence::Medium;
        return addOrExtend(findings, std::move(finding), *table.section);
    }
}

void checkBands(const RunState& run, Findings& findings)
{
    for (const Expectation& expected : expectationsOf(run)) {
        if (expected.fit != Fit::Below || expected.section == nullptr)
            continue;
        const Sectioned& section = *expected.section;
        Phrase said =
            phrase("%1 levels off at %2. %3 should give %4 to %5 GB/s.", nameOfTable(run, section, expected.collective),
                   phrase("%1 GB/s", formatMeasure(expected.plateauGBps)), expected.band.limit,
                   formatMeasure(expected.band.low), formatMeasure(expected.band.high));
        if (expected.band.assumed)
            said = phrase("%1 %2", said, expected.band.notes.front());
        Finding finding = makeFinding("below-expected", said, section.hosts.size() == 1 ? section.hosts : Strings());
        finding.confidence = expected.band.networkAssumed ? Confidence::Low : Confidence::Medium;
        addOrExtend(findings, std::move(finding), section);
    }
}

// A host is slow when it is so in every run, and each of its partners is fast in another.
void compareAlike(const std::vector<const Table*>& alike, Findings& findings)
{
    constexpr double tolerated = 0.75;
    Values rates;
    for (const Table* table : alike)
        rates.push_back(table->rates.rbegin()->second);
    const double usual = quantileOf(rates, 0.75);
    std::map<std::string, std::vector<const Table*>> slowRuns;
    std::set<std::string> everFast;
    for (const Table* table : alike) {
        for (const std::string& host : table->section->hosts) {
            if (table->rates.rbegin()->second < tolerated * usual)
                slowRuns[host].push_back(table);
            else
                everFast.insert(host);
        }
    }
    for (const auto& [host, runs] : slowRuns) {
        std::set<std::string> partners;
        for (const Table* table : runs)
            partners.insert(table->section->hosts.begin(), table->section->hosts.end());
        partners.erase(host);
        if (everFast.size() < 2 || everFast.contains(host) || !std::ranges::includes(everFast, partners))
            continue;
        const Table& first = *runs.front();
        Finding finding = makeFinding("slow-host",
                                      phrase("%1 reaches %2 GB/s with %3, and %4 GB/s in the same test on other hosts.",
                                             first.last->collective, formatMeasure(first.rates.rbegin()->second), host,
                                             formatMeasure(usual)),
                                      {host});
        finding.severity = Severity::Warning;
        finding.confidence = runs.size() > 1 ? Confidence::High : Confidence::Medium;
        addOrExtend(findings, std::move(finding), *first.section);
    }
}

} // namespace

void judgeSections(const RunState& run, Findings& findings)
{
    const std::vector<Table> tables = tablesOf(run);
    std::map<std::string, std::vector<const Table*>> alike;
    for (const Table& table : tables) {
        const Sectioned& section = *table.section;
        if (const std::uint64_t largest = table.rates.rbegin()->first; largest >= 32 * mebibyte)
            alike[compose("%1 %2 %3 %4 %5 %6 %7", table.last->collective, table.last->type, largest, section.gpu,
                          section.ranks, section.hosts.size(), describeSettings(section.settings))]
                .push_back(&table);
    }
    for (const auto& [test, runs] : alike)
        compareAlike(runs, findings);
    for (const Table& table : tables)
        checkShape(run, table, findings);
    checkBands(run, findings);
}

} // namespace ringside
