#include "core/analyse/stage_figures.h"
#include "core/analyse/culprits.h"
#include "core/analyse/expectation.h"
#include "core/run/history.h"

namespace ringside {

namespace {

std::optional<double> unlessZero(double value)
{
    return value > 0 ? std::optional(value) : std::nullopt;
}

} // namespace

Figures figuresOfRails(const RailTest& test, const Profile& profile)
{
    Figures figures;
    for (std::size_t i = 0; test.judged && i < test.map.ports.size(); ++i) {
        const RailPort& port = test.map.ports[i];
        const PortVerdict& verdict = test.judged->ports[i];
        const double limit = test.judged->referenceGBps[port.rail] * (1 - profile.isolation.tolerancePercent / 100);
        for (const auto& [name, rate] :
             {std::pair("rdma_sends", verdict.sendsGBps), {"rdma_receives", verdict.receivesGBps}}) {
            const bool cleared = verdict.grade == Grade::Fail && rate >= limit;
            figures.push_back({port.host, port.name, name, rate, unlessZero(limit),
                               cleared ? Grade::Pass : verdict.grade, cleared ? Phrase() : verdict.detail});
        }
    }
    return figures;
}

Figures figuresOfGroups(const RunState& run, double aloneLimit, double pairLimit, const Findings& findings)
{
    std::map<std::pair<std::string, Stage>, std::map<int, double>> best; // by GPU
    for (const GroupResult& group : run.groups) {
        const bool linked = group.stage == Stage::Pairs ||
                            (group.stage == Stage::Alone && run.backend == "nccl" && group.gpus.size() > 1);
        for (std::size_t i = 0; linked && i < std::min(group.hosts.size(), group.gpus.size()); ++i) {
            double& rate = best[{group.hosts[i], group.stage}][group.gpus[i]];
            rate = std::max(rate, rateOf(group));
        }
    }
    Figures figures;
    for (const auto& [place, rates] : best) {
        const std::string& host = place.first;
        const double slowest =
            std::ranges::min_element(rates, std::less(), [](const auto& rail) { return rail.second; })->second;
        const double limit = place.second == Stage::Alone ? aloneLimit : pairLimit;
        const bool blamed = std::ranges::any_of(findings, [&](const Finding& finding) {
            return finding.severity == Severity::Error && has(finding.hosts, host);
        });
        figures.push_back({host, "", place.second == Stage::Alone ? "alone" : "pairs", slowest, unlessZero(limit),
                           slowest > 0 && slowest >= limit ? Grade::Pass
                           : blamed                        ? Grade::Fail
                                                           : Grade::Warn});
    }
    return figures;
}

Figures figuresOfCluster(const RunState& run, const Strings& hosts)
{
    Figure figure{.test = "cluster", .value = unlessZero(plateauOfFirstTest(run))};
    double limit = run.profile().limits.minBusGBps;
    if (const std::vector<Expectation> expected = expectationsOf(run); !expected.empty())
        std::tie(figure.value, limit) =
            std::pair(expected.front().plateauGBps, std::max(limit, expected.front().band.low));
    figure.limit = unlessZero(limit);
    figure.grade = !figure.value ? Grade::Unknown : *figure.value < limit ? Grade::Warn : Grade::Pass;
    figure.detail = figure.value ? Phrase() : phrase("the test of all hosts together did not finish");
    Figures figures;
    for (const std::string& host : hosts)
        figures.emplace_back(figure).host = host;
    return figures;
}

} // namespace ringside
