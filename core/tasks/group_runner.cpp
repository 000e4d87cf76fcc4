#include "core/tasks/group_runner.h"

#include "core/analyse/autopsy.h"
#include "core/diagnose/causes.h"
#include "core/diagnose/ranker.h"
#include "core/engine/agent_observations.h"
#include "core/engine/benchmark_steps.h"
#include "core/engine/telemetry.h"

namespace ringside {
namespace {

// Over the whole time, so that a dip or a pause counts.
GroupOutcome outcomeOf(const std::vector<Row>& rows)
{
    if (rows.empty())
        return {};
    Row mean = rows.front();
    double timeUs = 0;
    double peak = 0;
    for (const Row& row : rows) {
        timeUs += row.timeUs.value_or(0) / static_cast<double>(rows.size());
        peak = std::max(peak, row.rate());
    }
    const double scale = mean.timeUs.value_or(0) / std::max(timeUs, 1e-3);
    mean.timeUs = std::round(timeUs * 1e3) / 1e3;
    mean.algorithmGBps = mean.algorithmGBps.value_or(0) * scale;
    mean.busGBps = mean.busGBps.value_or(0) * scale;
    mean.rankTimesUs.clear();
    return {mean, peak, {}};
}

} // namespace

GroupRunner::GroupRunner(const JobHosts& target, RunWriter& writer, const Plan& plan)
    : m_target(target), m_driver(target, writer, plan, "groups-")
{
    if (target.job.profile.monitor.telemetry)
        startTelemetry(target, plan);
}

void GroupRunner::addMeasuringFor(RankGroup& group, const Sweep& sweep, double seconds, const std::vector<Row>& rows)
{
    addMeasuring(m_driver, group, sweep, Average::Max, {}, !rows.empty());
    group.then([&, seconds] {
        if (!rows.empty() && rows.back().atSeconds.value_or(0) - rows.front().atSeconds.value_or(0) < seconds)
            addMeasuringFor(group, sweep, seconds, rows);
        else
            addLeaving(m_driver, group);
    });
}

std::vector<GroupOutcome> GroupRunner::run(const std::vector<Group>& groups, const Sweep& sweep, double seconds)
{
    std::deque<RankGroup> running;
    std::vector<std::vector<Row>> rows(groups.size());
    for (const Group& ranks : groups) {
        std::vector<Row>& own = rows[running.size()];
        RankGroup& group = running.emplace_back(ranks);
        group.onResult = [&own](const Measured& measured) {
            if (!(measured.row.inPlace && measured.row.ranks == 1))
                own.push_back(measured.row);
        };
        addStart(m_driver, group);
        addMeasuringFor(group, sweep, seconds, own);
    }
    m_driver.run(running);
    std::vector<GroupOutcome> outcomes;
    for (const RankGroup& group : running) {
        const Findings& findings = group.conclusion.value().findings;
        outcomes.push_back(hasError(findings)
                               ? GroupOutcome{.problem = phrase("%1%2", phrase(titleOf(findings.front().cause)),
                                                                onHosts(findings.front().hosts))}
                               : outcomeOf(rows[outcomes.size()]));
        takeFindings(group);
    }
    return m_target.session.cancelled() ? std::vector<GroupOutcome>() : outcomes;
}

void GroupRunner::takeFindings(const RankGroup& group)
{
    for (const Finding& finding : group.conclusion.value().findings) {
        const bool seenToEnd = finding.ranks.size() == 1 && finding.hosts.size() == 1 &&
                               has(group.ranks, finding.ranks.front()) &&
                               (finding.cause == "rank-stopped" ||
                                (finding.cause == "peer-exited" && has(group.died, finding.ranks.front())));
        if (seenToEnd)
            addRanked(m_ownFailures, {finding});
        // A light error says no more than that the group failed.
        else if ((finding.severity != Severity::Error || findCause(finding.cause).weight >= specificWeight) &&
                 finding.cause != "host-lost" && std::ranges::none_of(m_diagnosed, [&](const Finding& known) {
                     return known.cause == finding.cause && known.severity == finding.severity &&
                            known.hosts == finding.hosts;
                 }))
            m_diagnosed.push_back(finding);
    }
}

std::uint64_t GroupRunner::room(const Sweep& sweep) const
{
    return roomOnRanks(m_target.session, *m_driver.plan.backend, sweep);
}

Findings GroupRunner::witnessed() const
{
    Findings findings = concludeProbe(m_target, RunStatus::Failed).findings;
    addRanked(findings, m_ownFailures);
    if (const auto down = blameLinks(linksSoFar(m_target, m_target.included)))
        findings.push_back(*down);
    return findings;
}

} // namespace ringside
