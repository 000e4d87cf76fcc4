#include "core/analyse/culprits.h"

#include "core/analyse/pair_search.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

class GroupEvidence {
public:
    explicit GroupEvidence(const std::vector<GroupResult>& groups) : m_groups(groups) {}

    // The evidence is every group of the stage that had all these hosts in it, and that GPU if one is given.
    Finding findingFor(const char* cause, const Strings& hosts, const Phrase& subject, Stage stage, int gpu = -1) const
    {
        Finding finding = makeFinding(cause, {}, hosts);
        double best = 0;
        Phrase problem;
        for (const GroupResult& group : m_groups) {
            const bool involved =
                std::ranges::all_of(hosts, [&](const std::string& host) { return has(group.hosts, host); });
            if (group.stage != stage || !involved || (gpu >= 0 && !has(group.gpus, gpu)) ||
                (hosts.size() > 1 && group.grade == Grade::Pass))
                continue;
            best = std::max(best, rateOf(group));
            problem = group.result ? problem : group.problem;
            if (finding.evidence.size() < 6)
                finding.evidence.push_back(
                    {compose("round %1", group.round), 0,
                     compose("%1: %2", describeGroup(group, gpu >= 0),
                             group.result ? formatMeasure(rateOf(group)) + " GB/s" : group.problem.text())});
        }
        if (best == 0 && finding.cause == "slow-host")
            finding = retitled(finding, "failing-host");
        if (gpu >= 0)
            finding.parts = {compose("%1:gpu%2", hosts.front(), gpu)};
        finding.summary = best > 0 ? phrase("%1 reaches %2 GB/s at best, where others reach %3.", subject,
                                            formatMeasure(best), formatMeasure(referenceFor(m_groups, stage)))
                                   : phrase("%1 fails every time: %2.", subject, problem);
        return finding;
    }

private:
    static Finding retitled(const Finding& finding, const char* cause)
    {
        Finding other = makeFinding(cause, {}, finding.hosts);
        other.evidence = finding.evidence;
        return other;
    }

    const std::vector<GroupResult>& m_groups;
};

Finding undecidedHosts(const Strings& hosts, const std::vector<GroupResult>& groups)
{
    const auto failed = std::ranges::find(groups, Grade::Fail, &GroupResult::grade);
    Finding finding = makeFinding(
        "isolation-undecided",
        failed != groups.end()
            ? phrase("%1 passed with no partner, and too few hosts work to tell which is at fault. One failure: %2.",
                     listNames(hosts), failed->problem)
            : phrase("%1 passed with no partner, and too few hosts are good to tell which is slow.", listNames(hosts)),
        hosts);
    finding.confidence = Confidence::Low;
    return finding;
}

} // namespace

double rateOf(const GroupResult& group)
{
    return group.result ? group.result->rate() : 0;
}

double referenceFor(const std::vector<GroupResult>& groups, Stage stage)
{
    Values rates;
    for (const GroupResult& group : groups)
        if (group.stage == stage && group.result)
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
    const GroupEvidence evidence(groups);
    Findings findings;
    for (const TestedGpu& part : culprits.badGpus)
        findings.push_back(evidence.findingFor("slow-gpu", {part.host}, phrase("GPU %1 of %2", part.gpu, part.host),
                                               Stage::Gpus, part.gpu));
    for (const std::string& host : culprits.badAlone)
        if (std::ranges::find(culprits.badGpus, host, &TestedGpu::host) == culprits.badGpus.end())
            findings.push_back(evidence.findingFor("slow-host", {host}, phrase("%1, by itself,", host), Stage::Alone));
    Strings whole;
    for (const TestedGpu& part : culprits.badRails) {
        const auto rails = static_cast<std::size_t>(std::ranges::count(culprits.badRails, part.host, &TestedGpu::host));
        const bool explained = std::ranges::any_of(
            culprits.badGpus, [&](const TestedGpu& gpu) { return gpu.host == part.host && gpu.gpu == part.gpu; });
        if (rails == part.partsOnHost && !has(culprits.badAlone, part.host))
            addOnce(whole, part.host);
        else if (rails < part.partsOnHost && !explained)
            findings.push_back(evidence.findingFor("slow-rail", {part.host},
                                                   phrase("The rail of GPU %1 on %2", part.gpu, part.host),
                                                   Stage::Pairs, part.gpu));
    }
    for (const std::string& host : whole)
        findings.push_back(evidence.findingFor("slow-host", {host}, phrase("%1", host), Stage::Pairs));
    for (const Strings& ends : culprits.badPaths)
        findings.push_back(evidence.findingFor(
            "slow-path", ends, phrase("The path between %1 and %2", ends.front(), ends.back()), Stage::Pairs));
    if (!culprits.undecided.empty())
        findings.push_back(undecidedHosts(culprits.undecided, groups));
    return findings;
}

std::vector<HostVerdict> judgeHosts(const RunState& run, const Findings& findings)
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
            verdict = {host.name, worst->cause == "isolation-undecided" ? Grade::Unknown : Grade::Fail,
                       phrase(titleOf(worst->cause))};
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
