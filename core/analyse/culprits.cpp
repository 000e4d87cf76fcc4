#include "core/analyse/culprits.h"

#include "core/diagnose/causes.h"

namespace ringside {
namespace {

// What a finding rests on: the groups of a stage that had all these hosts in them, and that GPU if one is given.
struct Subject {
    Phrase name;
    Strings hosts;
    Stage stage = Stage::Pairs;
    int gpu = -1;
    Standing standing = Standing::Slow;
    double reference = 0;
    double floor = 0;
};

Phrase describeRates(const Subject& subject, const Values& rates, double peak, const Phrase& problem)
{
    const double best = rates.empty() ? 0 : std::ranges::max(rates);
    if (best == 0)
        return phrase("%1 fails every time: %2.", subject.name, problem);
    if (subject.standing == Standing::Failing)
        return phrase("%1 worked at first, and then failed with every partner: %2.", subject.name, problem);
    if (subject.standing == Standing::Unsteady)
        return std::ranges::min(rates) > 0
                   ? phrase("%1 reaches %2 GB/s at times, but falls to %3 over a whole test, where others hold %4.",
                            subject.name, formatMeasure(peak), formatMeasure(std::ranges::min(rates)),
                            formatMeasure(subject.reference))
                   : phrase("%1 reaches %2 GB/s at times, and fails at others: %3.", subject.name, formatMeasure(peak),
                            problem);
    return best < subject.floor && best >= subject.reference * 0.8
               ? phrase("%1 reaches %2 GB/s at best, and must reach %3.", subject.name, formatMeasure(best),
                        formatMeasure(subject.floor))
               : phrase("%1 reaches %2 GB/s at best, where others reach %3.", subject.name, formatMeasure(best),
                        formatMeasure(subject.reference));
}

Finding findingFor(std::string cause, const Subject& subject, const std::vector<GroupResult>& groups)
{
    constexpr std::size_t mostEvidence = 6;
    std::vector<const GroupResult*> own;
    for (const GroupResult& group : groups)
        if ((group.stage == subject.stage ||
             (group.stage == Stage::Rematch && subject.stage == Stage::Pairs && !group.result)) &&
            (subject.gpu < 0 || has(group.gpus, subject.gpu)) &&
            (subject.hosts.size() == 1 || group.grade != Grade::Pass) &&
            std::ranges::all_of(subject.hosts, [&](const std::string& host) { return has(group.hosts, host); }))
            own.push_back(&group);
    Values rates;
    double peak = 0;
    Phrase problem;
    for (const GroupResult* group : own) {
        rates.push_back(rateOf(*group));
        peak = std::max(peak, group->peakGBps.value_or(0));
        problem = group->result ? problem : group->problem;
    }
    if (cause == "slow-host")
        cause = subject.standing == Standing::Unsteady               ? "unsteady-host"
                : subject.standing == Standing::Failing || peak == 0 ? "failing-host"
                                                                     : cause;
    Finding finding = makeFinding(cause, describeRates(subject, rates, peak, problem), subject.hosts);
    std::stable_partition(own.begin(), own.end(), [](const GroupResult* group) { return group->grade != Grade::Pass; });
    own.resize(std::min(own.size(), mostEvidence));
    for (const GroupResult* group : own)
        finding.evidence.push_back(
            {compose("round %1", group->round), 0,
             compose("%1: %2", describeGroup(*group, subject.gpu >= 0),
                     group->result ? formatMeasure(rateOf(*group)) + " GB/s" : group->problem.text())});
    return finding;
}

void blameRails(const Culprits& culprits, const std::vector<GroupResult>& groups, Findings& findings)
{
    Strings whole;
    for (const TestedGpu& part : culprits.badRails) {
        const auto rails = static_cast<std::size_t>(std::ranges::count(culprits.badRails, part.host, &TestedGpu::host));
        const bool explained = std::ranges::any_of(
            culprits.badGpus, [&](const TestedGpu& gpu) { return gpu.host == part.host && gpu.gpu == part.gpu; });
        if (rails == part.partsOnHost && !has(culprits.badAlone, part.host) && !has(whole, part.host)) {
            whole.push_back(part.host);
            findings.push_back(findingFor("slow-host",
                                          {phrase("%1", part.host),
                                           {part.host},
                                           Stage::Pairs,
                                           -1,
                                           part.standing,
                                           part.reference,
                                           culprits.railFloor},
                                          groups));
        } else if (rails < part.partsOnHost && !explained) {
            Finding& rail = findings.emplace_back(findingFor("slow-rail",
                                                             {phrase("The rail of GPU %1 on %2", part.gpu, part.host),
                                                              {part.host},
                                                              Stage::Pairs,
                                                              part.gpu,
                                                              part.standing,
                                                              part.reference,
                                                              culprits.railFloor},
                                                             groups));
            rail.parts = {compose("%1:gpu%2", part.host, part.gpu)};
            for (const std::string& port : part.ports)
                rail.parts.push_back(partName(part.host, port.substr(0, port.find(':'))));
        }
    }
}

Finding undecidedHosts(const Strings& hosts, const std::vector<GroupResult>& groups)
{
    const auto failed = std::ranges::find_if(groups, [&](const GroupResult& group) {
        return group.grade == Grade::Fail &&
               std::ranges::all_of(group.hosts, [&](const std::string& host) { return has(hosts, host); });
    });
    const Phrase open = phrase("The tests neither clear %1 nor single out one of them.", listNames(hosts));
    Finding finding =
        makeFinding("isolation-undecided",
                    failed != groups.end() ? phrase("%1 One failure: %2.", open, failed->problem) : open, hosts);
    finding.confidence = Confidence::Low;
    return finding;
}

} // namespace

double rateOf(const GroupResult& group)
{
    return group.result ? group.result->rate() : 0;
}

double referenceOf(const Values& rates)
{
    return quantileOf(rates, 0.9);
}

double referenceFor(const std::vector<GroupResult>& groups, Stage stage)
{
    Values rates;
    for (const GroupResult& group : groups)
        if (group.stage == stage && group.result && group.grade == Grade::Pass)
            rates.push_back(rateOf(group));
    return referenceOf(rates);
}

Phrase describeGroup(const GroupResult& group, bool withGpus)
{
    std::vector<int> gpus;
    for (const int gpu : group.gpus)
        addOnce(gpus, gpu);
    return withGpus ? phrase("%1, GPU %2", join(group.hosts, " + "), listNumbers(gpus))
                    : phrase("%1", join(group.hosts, " + "));
}

Findings blameCulprits(const Culprits& culprits, const std::vector<GroupResult>& groups)
{
    Findings findings;
    for (const TestedGpu& part : culprits.badGpus)
        findings
            .emplace_back(findingFor("slow-gpu",
                                     {phrase("GPU %1 of %2", part.gpu, part.host),
                                      {part.host},
                                      Stage::Gpus,
                                      part.gpu,
                                      part.standing,
                                      part.reference},
                                     groups))
            .parts = {compose("%1:gpu%2", part.host, part.gpu)};
    const double alone = referenceFor(groups, Stage::Alone);
    for (const std::string& host : culprits.badAlone)
        if (std::ranges::find(culprits.badGpus, host, &TestedGpu::host) == culprits.badGpus.end() &&
            !has(culprits.witnessed, host))
            findings.push_back(findingFor(
                "slow-host",
                {phrase("%1, by itself,", host), {host}, Stage::Alone, -1, Standing::Slow, alone, culprits.aloneFloor},
                groups));
    blameRails(culprits, groups, findings);
    for (const Strings& ends : culprits.badPaths)
        findings.push_back(findingFor("slow-path",
                                      {phrase("The path between %1 and %2", ends.front(), ends.back()), ends,
                                       Stage::Pairs, -1, Standing::Slow, referenceFor(groups, Stage::Pairs)},
                                      groups));
    Strings undecided = culprits.undecided;
    std::erase_if(undecided, [&](const std::string& host) {
        return std::ranges::any_of(findings, [&](const Finding& finding) { return finding.hosts == Strings{host}; });
    });
    if (!undecided.empty())
        findings.push_back(undecidedHosts(undecided, groups));
    return findings;
}

std::optional<Finding> blameSharedShortfall(const Culprits& culprits)
{
    std::vector<int> gpus;
    double best = 0;
    for (const auto& [gpu, rate] : culprits.rails) {
        if (rate > 0 && rate < culprits.railFloor) {
            gpus.push_back(gpu);
            best = std::max(best, rate);
        }
    }
    if (gpus.empty())
        return std::nullopt;
    const Phrase pairs = gpus.size() == culprits.rails.size()
                             ? phrase("Even the better pairs")
                             : phrase("On the rail of GPU %1, even the better pairs", listNumbers(gpus));
    Finding finding = makeFinding(culprits.floorIsBand ? "below-expected" : "threshold-missed",
                                  phrase("%1 reach only %2 GB/s, and must reach %3.", pairs, formatMeasure(best),
                                         formatMeasure(culprits.railFloor)),
                                  {});
    finding.severity = Severity::Error;
    return finding;
}

std::vector<HostVerdict> judgeHosts(const RunState& run, const Findings& findings, const Phrase& sharedFault)
{
    std::map<std::string, double> best;
    std::set<std::string> ran;
    for (const GroupResult& group : run.groups) {
        for (const std::string& host : group.hosts) {
            ran.insert(host);
            best[host] = std::max(best[host], group.stage == Stage::Pairs ? rateOf(group) : 0);
        }
    }
    std::vector<HostVerdict> verdicts;
    for (const HostState& host : run.hosts) {
        const Finding* worst = nullptr;
        for (const Finding& finding : findings)
            if (has(finding.hosts, host.name) &&
                finding.severity < (worst != nullptr ? worst->severity : Severity::Info))
                worst = &finding;
        HostVerdict& verdict = verdicts.emplace_back(HostVerdict{host.name, Grade::Unknown, phrase("not tested")});
        if (worst != nullptr && worst->severity == Severity::Error)
            verdict = {host.name,
                       has(std::array{"isolation-undecided", "slow-path"}, worst->cause) ||
                               findCause(worst->cause).ofScheduler
                           ? Grade::Unknown
                           : Grade::Fail,
                       phrase(titleOf(worst->cause))};
        else if (ran.contains(host.name) && !sharedFault.empty())
            verdict.detail = sharedFault;
        else if (ran.contains(host.name))
            verdict = {host.name, Grade::Pass,
                       worst != nullptr      ? phrase("with a warning: %1", phrase(titleOf(worst->cause)))
                       : best[host.name] > 0 ? phrase("%1 GB/s with a partner", formatMeasure(best[host.name]))
                                             : Phrase()};
    }
    return verdicts;
}

Strings goodHosts(const RunState& run)
{
    Strings hosts;
    if (run.judged)
        for (const HostVerdict& verdict : run.judged->hosts)
            if (verdict.grade == Grade::Pass)
                hosts.push_back(verdict.host);
    return hosts;
}

} // namespace ringside
