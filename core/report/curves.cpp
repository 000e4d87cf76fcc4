#include "core/report/curves.h"

#include "core/analyse/candidate_times.h"
#include "core/analyse/comparison.h"
#include "core/analyse/culprits.h"
#include "core/analyse/expectation.h"
#include "core/analyse/ladder_steps.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include "core/report/sheets.h"
#include "core/run/history.h"

namespace ringside {
namespace {

Strings traitsOf(const Row& row)
{
    return {row.collective, row.type, row.reduction, row.root ? compose("root %1", *row.root) : "",
            row.variant.empty() ? compose("#%1", std::int64_t{row.section} + 1) : row.variant};
}

Phrase describeFastestRow(const RunState& run)
{
    const Row* fastest = fastestRow(run.rows);
    if (fastest == nullptr && !run.groups.empty())
        return phrase("Groups that ran before the end: %1.", run.groups.size());
    if (fastest == nullptr)
        return run.rows.empty() ? phrase("Nothing was measured.") : phrase("%1 results.", run.rows.size());
    if (run.backend == "rdma")
        return phrase("Peak RDMA bandwidth: %1 GB/s a port, at %2.", formatMeasure(fastest->busGBps.value_or(0)),
                      formatBytes(fastest->sizeBytes));
    if (busBandwidthApplies(run.rows))
        return phrase(
            "Peak %1 bus bandwidth: %2 GB/s, %3 at %4.", fastest->variant.empty() ? backendName(run) : fastest->variant,
            formatMeasure(fastest->busGBps.value_or(0)), fastest->collective, formatBytes(fastest->sizeBytes));
    return phrase("Peak %1 algorithm bandwidth: %2 GB/s, %3 at %4.", backendName(run),
                  formatMeasure(fastest->algorithmGBps.value_or(0)), fastest->collective,
                  formatBytes(fastest->sizeBytes));
}

Phrase describePeak(const RunState& run)
{
    const bool repeated = fastestRow(run.rows) != nullptr && run.rows.back().cycle > 0;
    return repeated ? phrase("%1 That is the best cycle.", describeFastestRow(run)) : describeFastestRow(run);
}

Phrase describeChecks(const RunState& run)
{
    std::map<std::string, Grade> worst;
    for (const CheckResult& result : run.checks)
        worst[result.check] = std::max(worst[result.check], result.grade);
    const auto count = [&](Grade grade) {
        return std::ranges::count(worst, grade, &decltype(worst)::value_type::second);
    };
    return phrase("Checks passed: %1; with a warning: %2; unknown: %3.", count(Grade::Pass), count(Grade::Warn),
                  count(Grade::Unknown));
}

Strings failedHostsOf(const RunState& run)
{
    Strings hosts;
    for (const HostVerdict& verdict : run.judged ? run.judged->hosts : std::vector<HostVerdict>())
        if (verdict.grade == Grade::Fail)
            hosts.push_back(verdict.host);
    return hosts;
}

Phrase describeLadder(const RunState& run)
{
    const LayerResult* worst = nullptr;
    for (const LayerResult& layer : run.layers)
        if (!layer.implies.empty() && (worst == nullptr || layer.keptPercent < worst->keptPercent))
            worst = &layer;
    if (worst != nullptr)
        return phrase("%1% of the bandwidth is lost at this layer: %2.",
                      formatFixed(100 - worst->keptPercent.value_or(0), 0), titleOfLayer(worst->layer));
    return run.comparesNoLayers()
               ? phrase("Too few layers could run to compare them.")
               : phrase("No layer loses bandwidth; %1 of %2 ran.",
                        std::ranges::count_if(run.layers,
                                              [](const LayerResult& layer) { return layer.rateGBps.has_value(); }),
                        run.layers.size());
}

Phrase describeOutcome(const RunState& run)
{
    if (run.start.kind == run_kind::check)
        return describeChecks(run);
    if (run.start.kind == run_kind::ladder)
        return describeLadder(run);
    if (run.attached)
        return run.attached->activity;
    if (run.replayed && !run.replayed->groups.empty()) {
        const ReplayedGroup& slowest =
            *std::ranges::max_element(run.replayed->groups, std::less(), &ReplayedGroup::timeUs);
        return phrase("The slowest group is %1, with %2 ms for its %3 calls.", slowest.name,
                      formatMeasure(slowest.timeUs / 1e3), slowest.calls);
    }
    if (run.judged && run.start.kind == run_kind::accept && run.backend == "tcp")
        return phrase("%1 of %2 hosts are good. This tested TCP, not NCCL.", goodHosts(run).size(), run.hosts.size());
    if (run.judged && (run.start.kind == run_kind::accept || run.backend == "gpu"))
        return phrase("%1 of %2 hosts are good.", goodHosts(run).size(), run.hosts.size());
    if (run.judged)
        return phrase("%1 of %2 hosts are good; rounds: %3.", goodHosts(run).size(), run.hosts.size(),
                      run.judged->rounds);
    if (run.tuning && !run.tuning->winner.empty())
        return phrase("Use %1.", describeSettings(run.tuning->winner));
    if (run.tuning && run.status == RunStatus::Passed && nothingTookEffect(*run.tuning))
        return phrase("Not judged. No rank read the settings that were tried.");
    if (run.tuning && run.status == RunStatus::Passed)
        return phrase("Keep the defaults.");
    if (run.start.kind == run_kind::confirm && !run.findings.empty())
        return phrase("%1.", phrase(titleOf(run.findings.front().cause)));
    const std::vector<Expectation> expected =
        run.status == RunStatus::Passed ? expectationsOf(run) : std::vector<Expectation>();
    const auto count = [&](Fit fit) { return std::ranges::count(expected, fit, &Expectation::fit); };
    if (count(Fit::Below) > 0)
        return phrase("%1 The large sizes are below the expected band.", describePeak(run));
    if (std::ranges::any_of(expected, [](const Expectation& one) { return one.band.networkAssumed; }))
        return phrase("%1 The log does not say what its network should carry.", describePeak(run));
    if (count(Fit::Within) > 0 && count(Fit::Within) == std::ssize(expected))
        return phrase("%1 The large sizes are in the expected band.", describePeak(run));
    return passedWithBandwidthUnjudged(run) ? phrase("%1 The bandwidth was not judged.", describePeak(run))
                                            : describePeak(run);
}

// Green needs a finished test and no warning.
Phrase doubtAboutImport(const RunState& run)
{
    if (run.start.kind != run_kind::imported || run.status != RunStatus::Passed || run.findings.empty())
        return {};
    const Finding& first = run.findings.front();
    const Phrase title = phrase(titleOf(first.cause));
    if (first.severity == Severity::Warning)
        return first.hosts.empty() ? phrase("Warning. %1.", title)
                                   : phrase("Warning. %1 (%2).", title, listNames(first.hosts));
    return first.cause == "none" && first.confidence == Confidence::Low
               ? phrase("Not judged. The log shows neither a failure nor a finished job.")
               : Phrase();
}

} // namespace

std::optional<double> valueOf(const Row& row, Metric metric)
{
    return metric == Metric::Bus ? row.busGBps : metric == Metric::Algorithm ? row.algorithmGBps : row.timeUs;
}

std::optional<double> CurvePoint::value(Metric metric) const
{
    double sum = 0;
    double count = 0;
    for (const Row* row : rows) {
        if (const auto measured = valueOf(*row, metric)) {
            sum += *measured;
            ++count;
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

std::vector<double> CurvePoint::byRank(Metric metric) const
{
    std::vector<double> values(rows.front()->rankTimesUs.size());
    for (const Row* row : rows) {
        const double work =
            valueOf(*row, metric).value_or(0) * row->timeUs.value_or(0); // bandwidth times time is the same for all
        for (std::size_t rank = 0; rank < std::min(values.size(), row->rankTimesUs.size()); ++rank) {
            const double time = row->rankTimesUs[rank];
            values[rank] +=
                (metric == Metric::Latency || time <= 0 ? time : work / time) / static_cast<double>(rows.size());
        }
    }
    return values;
}

std::vector<Curve> curvesOf(const std::vector<Row>& rows)
{
    using Key = std::tuple<std::string_view, std::string_view, std::string_view, std::optional<int>, int, bool>;
    std::map<Key, std::size_t> places;
    std::vector<Curve> curves;
    std::vector<Strings> traits;
    for (const Row& row : rows) {
        const auto [place, added] = places.try_emplace(
            {row.collective, row.type, row.reduction, row.root, row.section, row.inPlace}, curves.size());
        if (added) {
            curves.push_back({"", row.inPlace, {}});
            traits.push_back(traitsOf(row));
        }
        std::vector<CurvePoint>& points = curves[place->second].points;
        auto point = std::ranges::lower_bound(points, row.sizeBytes, std::less(), &CurvePoint::sizeBytes);
        if (point == points.end() || point->sizeBytes != row.sizeBytes)
            point = points.insert(point, {row.sizeBytes, {}});
        point->rows.push_back(&row);
    }
    std::map<std::pair<std::string, std::size_t>, Strings> variants; // of each trait, within a collective
    for (const Strings& own : traits)
        for (std::size_t trait = 1; trait < own.size(); ++trait)
            if (Strings& seen = variants[{own[0], trait}]; seen.size() < 2)
                addOnce(seen, own[trait]);
    for (std::size_t i = 0; i < curves.size(); ++i) {
        curves[i].name = traits[i][0];
        const std::string& variant = curves[i].points.front().rows.front()->variant;
        for (std::size_t trait = 1; trait < traits[i].size(); ++trait)
            if ((variants[{traits[i][0], trait}].size() > 1 || traits[i][trait] == variant) &&
                !traits[i][trait].empty())
                curves[i].name += " " + traits[i][trait];
    }
    return curves;
}

std::vector<Row> baselineRowsOf(const RunState& run)
{
    std::map<std::pair<std::string, std::uint64_t>, double> before;
    for (const SizeChange& size : run.comparison.value_or(Compared()).sizes)
        before[{size.test, size.sizeBytes}] = size.beforeOutOfPlaceUs.value_or(size.beforeUs);
    std::vector<Row> rows;
    for (const Row& row : run.rows) {
        const auto found =
            row.inPlace || before.empty() ? before.end() : before.find({comparedTestOf(row), row.sizeBytes});
        if (found == before.end() || found->second <= 0)
            continue;
        Row& old = rows.emplace_back(row);
        for (std::optional<double>* rate : {&old.algorithmGBps, &old.busGBps})
            *rate = *rate ? std::optional(**rate * row.timeUs.value_or(0) / found->second) : std::nullopt;
        old.timeUs = found->second;
        old.rankTimesUs.clear();
        old.algorithm.clear();
        before.erase(found);
    }
    return rows;
}

std::string seriesName(const Row& row)
{
    Strings traits = traitsOf(row);
    if (row.section == 0 && row.variant.empty())
        traits.pop_back();
    std::erase(traits, "");
    return join(traits, " ");
}

bool inOneSeries(const Row& a, const Row& b)
{
    const auto traits = [](const Row& row) {
        return std::tie(row.collective, row.type, row.reduction, row.root, row.variant);
    };
    return traits(a) == traits(b) && (a.section == b.section || !a.variant.empty());
}

std::string backendName(const RunState& run)
{
    return upper(run.backend);
}

Phrase verdictOf(const RunState& run)
{
    const Phrase cause = hasError(run.findings) ? phrase(titleOf(run.findings.front().cause)) : Phrase();
    const Finding root = hasError(run.findings) ? run.findings.front() : Finding();
    const std::string culprits = (run.railTest || !run.figures.empty()) && !root.parts.empty() && root.parts.size() <= 4
                                     ? join(root.parts, ", ")
                                 : root.hosts.empty() ? ""
                                                      : listNames(root.hosts);
    Phrase why = cause.empty()      ? describeOutcome(run)
                 : culprits.empty() ? phrase("%1.", cause)
                                    : phrase("%1 (%2).", cause, culprits);
    // A record has many faults, and the first would pass for all.
    if (const Strings failed = failedHostsOf(run);
        run.start.kind == run_kind::accept && failed.size() > root.hosts.size() && !root.hosts.empty())
        why = phrase("%1 hosts have faults: %2.", failed.size(), listNames(failed));
    if (!cause.empty() && run.judged)
        why = phrase("%1 %2", why, describeOutcome(run));
    switch (run.status) {
    case RunStatus::Running:
        return phrase("Running.");
    case RunStatus::Passed:
        if (run.start.kind == run_kind::confirm || run.start.kind == run_kind::tune ||
            run.start.kind == run_kind::ladder || run.attached)
            return why;
        if (const auto warning = std::ranges::find(run.findings, Severity::Warning, &Finding::severity);
            run.start.kind != run_kind::imported && warning != run.findings.end())
            return phrase("Passed, with a warning. %1", why);
        if (run.start.kind != run_kind::imported)
            return phrase("Passed. %1", why);
        if (const Phrase doubt = doubtAboutImport(run); !doubt.empty())
            return run.rows.empty() ? doubt : phrase("%1 %2", doubt, describePeak(run));
        return run.rows.empty() ? phrase("No fault found.") : phrase("No fault found. %1", why);
    case RunStatus::Failed:
        if (!cause.empty() && run.findings.front().cause == "not-judged")
            return phrase("Not judged. %1", run.findings.front().summary);
        if (run.attached && run.attached->chosen.empty()) // nothing failed
            return why;
        return phrase("Failed. %1", why);
    case RunStatus::Stalled:
        return phrase("Stalled. %1", why);
    case RunStatus::Cancelled:
        return phrase("Cancelled. %1", why);
    default:
        return phrase("Interrupted before its end. %1", why);
    }
}

bool passedInDoubt(const RunState& run)
{
    return run.endedInDoubt() ||
           (run.status == RunStatus::Passed &&
            std::ranges::any_of(expectationsOf(run), [](const Expectation& one) { return one.fit == Fit::Below; }));
}

Phrase describeActivity(const RunState& run)
{
    if (run.queue && run.hosts.empty())
        return phrase("Slurm job %1 is %2%3%4", run.queue->job, lower(run.queue->state),
                      run.queue->reason.empty() ? "" : " (" + run.queue->reason + ")",
                      run.queue->expectedStart.empty() || run.queue->state == "RUNNING"
                          ? Phrase()
                          : phrase(", expected to start %1", run.queue->expectedStart));
    if (run.hosts.empty() && !run.start.profileYaml.empty())
        return phrase("Asking the scheduler for nodes");
    if (run.attached)
        return run.attached->activity.empty() ? phrase("Looking at the job") : run.attached->activity;
    if (run.traced && run.start.kind != run_kind::imported)
        return phrase("No rank has made progress for some seconds. Stop now to get a diagnosis.");
    if (Phrase stages = describePlannedStages(run); !stages.empty())
        return stages;
    if (run.backend == "gpu")
        return phrase("Testing %1 GPUs", run.ranks.size());
    if (run.start.kind == run_kind::ladder && run.layers.size() < allOf<Layer>().size() &&
        (!run.ranks.empty() || !run.layers.empty()))
        return phrase("Measuring: %1", titleOfLayer(static_cast<Layer>(run.layers.size())));
    if (run.railTest && !run.railTest->judged)
        return phrase("Testing %1 RDMA ports: %2 flows done", run.railTest->map.ports.size(),
                      run.railTest->flows.size());
    if (run.tuning) {
        int trials = 0;
        for (const Candidate& candidate : run.tuning->candidates)
            trials += candidate.trials;
        return run.tuning->retestGainPercent ? phrase("Retesting the best candidate")
                                             : phrase("Tuning: %1 trials done", trials);
    }
    if ((run.start.kind != run_kind::isolate && run.start.kind != run_kind::accept) || run.ranks.empty() ||
        !run.rows.empty())
        return {};
    return phrase(
        "Isolating: %1 groups tested, %2 fell short", run.groups.size(),
        std::ranges::count_if(run.groups, [](const GroupResult& group) { return group.grade >= Grade::Warn; }));
}

Phrase describeSetup(const RunState& run)
{
    Strings gpus;
    Strings versions;
    for (const HostState& host : run.hosts) {
        if (host.facts)
            for (const GpuFacts& gpu : host.facts->gpus)
                addOnce(gpus, gpu.name);
        if (host.facts && host.facts->ncclVersion != 0)
            addOnce(versions, ncclVersionText(host.facts->ncclVersion));
    }
    std::erase(gpus, "");
    const Phrase ranks = run.ranks.size() == 1            ? phrase("1 rank")
                         : run.profile().ranks.perGpu > 1 ? phrase("%1 ranks sharing GPUs", run.ranks.size())
                                                          : phrase("%1 ranks", run.ranks.size());
    Strings taking;
    if (run.start.kind == run_kind::accept)
        for (const RankState& rank : run.ranks)
            addOnce(taking, run.hosts.at(rank.place.host).name);
    const std::string hosts = listNames(taking.empty() ? run.start.hosts : taking);
    if (run.sections.size() > 1)
        return phrase("%1 runs%2", run.sections.size(), onHosts(run.start.hosts));
    if (!run.plannedStages.empty())
        return phrase(run.hosts.size() == 1 ? "%2%3" : translatable("%1 hosts: %2%3"), run.hosts.size(),
                      listNames(run.start.hosts), gpus.empty() ? "" : ", " + join(gpus, " / "));
    if (run.ranks.empty() || run.start.kind == run_kind::ladder)
        return phrase("%1", hosts);
    if (run.backend == "gpu")
        return phrase("%1 GPUs on %2, %3", run.ranks.size(), hosts, join(gpus, " / "));
    if (run.backend == "rdma")
        return phrase("RDMA, not NCCL: %1 ports on %2, %3", run.ranks.size(), hosts,
                      run.profile().wantsGpuBuffers() ? phrase("GPU memory") : phrase("host memory"));
    if (run.backend == "tcp" && run.hosts.size() == 1)
        return phrase("TCP over loopback, not NCCL: %1 on %2, host memory", ranks, hosts);
    if (run.backend == "tcp")
        return phrase("TCP, not NCCL: %1 on %2, host memory", ranks, hosts);
    const std::string tool =
        std::string(trim((run.profile().tool.kind == Tool::NcclTests ? "nccl-tests, " : "") + backendName(run) + " " +
                         (run.backend == "nccl" ? join(versions, "/") : "")));
    const Phrase setup = hosts.empty()  ? ranks
                         : gpus.empty() ? phrase("%1 on %2", ranks, hosts)
                                        : phrase("%1 on %2, %3", ranks, hosts, join(gpus, " / "));
    return tool.empty() ? setup : phrase("%1: %2", tool, setup);
}

} // namespace ringside
