#include "core/engine/rank_driver.h"

#include "core/engine/agent_observations.h"
#include "core/engine/rail_test.h"
#include "core/engine/telemetry.h"

namespace ringside {

RankDriver::RankDriver(const JobHosts& hosts, RunWriter& runWriter, const Plan& rankPlan, std::string prefix,
                       bool resume)
    : target(hosts), session(hosts.session), writer(runWriter), plan(rankPlan), logPrefix(std::move(prefix))
{
    if (!resume)
        session.placeRanks(plan.ranks);
    session.listen([this](std::size_t host, int rank, const AgentMessage& message) { hear(host, rank, message); });
}

RankDriver::~RankDriver()
{
    m_open.clear();
    if (m_staying)
        for (const std::size_t host : target.included)
            session.send(host, Kill{Service::Meters});
    else
        session.abort();
    session.listen({});
}

void RankDriver::log(RankGroup* group, int rank, const std::string& lines)
{
    const LogFile file{logPrefix + (rank == launcher ? "launcher.log" : rankLogName(rank)), rank};
    const std::string& host = rank == launcher ? logPrefix : session.hostOf(rank).label;
    if (writer.linesIn(file.name) == 0 && rank != launcher)
        writer.appendLog(file, headingLine({host, rank}));
    const std::uint64_t logged = writer.linesIn(file.name);
    writer.appendLog(file, lines);
    if (group != nullptr) {
        LogParser& parser = group->logs.parser();
        if (!group->sources.contains(rank))
            group->sources[rank] = parser.addSource(file.name, host, rank, logged + 1);
        parser.feed(group->sources[rank], lines);
    }
}

void RankDriver::hear(std::size_t host, int rank, const AgentMessage& message)
{
    const auto found = rank < 0 ? m_open.begin() : m_open.find(rank);
    RankGroup* group = found != m_open.end() ? found->second : nullptr;
    if (group != nullptr)
        for (const auto& listener : group->listeners)
            listener(host, message);
    if (const auto* output = std::get_if<Output>(&message)) // not progress: a rank that retries for ever logs for ever
        return log(group, rank, output->lines);
    if (group == nullptr || rank < 0)
        return;
    group->noteProgress();
    if (const auto* trouble = std::get_if<Trouble>(&message); trouble != nullptr && !trouble->fatal)
        group->remarks.push_back(*trouble);
    if (const auto* sample = std::get_if<Sample>(&message); sample != nullptr && group->collector)
        if (auto measured = group->collector->add(*sample, writer.elapsed())) {
            measured->row.sharedGpu = plan.sharesGpus;
            group->onResult(std::move(*measured));
        }
}

bool RankDriver::hasFailed(const RankGroup& group) const
{
    return !group.observations.empty() || std::ranges::any_of(group.ranks, [&](int number) {
        return session.hostOf(number).lost || (session.rank(number).failedAs != 0 && !session.rank(number).discarded);
    });
}

double RankDriver::secondsAlwaysAllowed(const RankGroup& group) const
{
    std::size_t starting = 0;
    for (const int number : group.ranks) {
        const LiveRank& rank = session.rank(number);
        if (rank.stopped)
            return 0;
        if (plan.backend->usesGpus && rank.phase <= Phase::Cuda && !rank.exit)
            starting = std::max(starting, session.hostOf(number).facts.value().gpus.size());
    }
    if (starting != 0)
        return target.job.profile.monitor.stallSeconds + driverSecondsPerGpu * static_cast<double>(starting);
    return group.wholeTest ? secondsToWaitForRdma(target, plan) : 0;
}

void RankDriver::showSilence(RankGroup& group, double quietSeconds)
{
    constexpr double noticedSeconds = 3;
    const bool quiet =
        group.wholeTest && quietSeconds > noticedSeconds && std::ranges::all_of(group.ranks, [&](int rank) {
            return session.rank(rank).phase > Phase::Cuda || session.rank(rank).stopped;
        });
    if (std::exchange(group.shownQuiet, quiet) != quiet)
        writer.record(quiet ? traceQuietRanks(session, group) : Traced());
}

std::optional<Finding> RankDriver::diagnoseSilence(RankGroup& group)
{
    const Clock::time_point lastProgress = group.lastProgress;
    Finding stall = describeStall(session, group, secondsSince(lastProgress));
    session.deferStop(true);
    performAutopsy(target, plan, stall);
    session.deferStop(false);
    // It may only have been a long operation.
    if (stall.hosts.empty())
        stall.severity = Severity::Warning;
    return group.lastProgress == lastProgress ? std::optional(stall) : std::nullopt;
}

void RankDriver::advance(RankGroup& group, Clock::time_point looked, double patienceSeconds)
{
    while (!session.cancelled() && !hasFailed(group)) {
        if (group.current.until && !group.current.until()) {
            const double quiet =
                std::chrono::duration<double>(looked - std::max(group.lastProgress, session.resumedAt())).count();
            showSilence(group, quiet);
            if (quiet > patienceSeconds && quiet > secondsAlwaysAllowed(group))
                conclude(group, RunStatus::Stalled, std::max(patienceSeconds, secondsAlwaysAllowed(group)));
            return;
        }
        if (group.steps.empty())
            return conclude(group, RunStatus::Passed, patienceSeconds);
        group.current = std::move(group.steps.front());
        group.steps.pop_front();
        group.failureExit = exit_status::failed;
        group.noteProgress();
        group.current.act();
    }
    // The others get a moment to fail too, since the first to report is often only a victim.
    group.failedAt = group.failedAt.value_or(Clock::now());
    if (session.cancelled() || secondsSince(*group.failedAt) > 0.5 ||
        std::ranges::all_of(group.ranks, [&](int number) { return session.isGone(session.rank(number)); }))
        conclude(group, hasFailed(group) ? RunStatus::Failed : RunStatus::Cancelled, patienceSeconds);
}

void RankDriver::conclude(RankGroup& group, RunStatus status, double patienceSeconds)
{
    if ((status == RunStatus::Failed || status == RunStatus::Stalled) && !group.refused)
        session.askSchedulerAbout(group.ranks);
    Observations seen = std::move(group.observations);
    if (const auto stall = status == RunStatus::Cancelled && group.shownQuiet && !session.deskFault()
                               ? diagnoseSilence(group)
                               : std::nullopt)
        seen.push_back(observed(*stall));
    else if (status != RunStatus::Stalled)
        showSilence(group, 0);
    if (status == RunStatus::Stalled) {
        Finding stall = describeStall(session, group, patienceSeconds);
        if (group.wholeTest)
            performAutopsy(target, plan, stall);
        seen.push_back(observed(std::move(stall)));
    }
    if (session.deskFault())
        seen = {observed(*session.deskFault())};
    else if (status != RunStatus::Cancelled && !group.refused)
        observeFailures(session, group, seen);
    std::optional<Finding> located;
    // NCCL's error for an RDMA timeout names the peer, which may be the good end.
    if (status == RunStatus::Failed && group.wholeTest && !group.refused && !session.cancelled() &&
        std::ranges::any_of(group.ranks, [&](int rank) {
            return session.rank(rank).trouble && session.rank(rank).phase >= Phase::Bootstrap;
        }))
        if ((located = locateRdmaFault(target)))
            seen.push_back({*located, findCause("rdma-blocked").weight});
    observeResults(session, group, seen);
    for (Observation& observation : seen) {
        if (group.wholeTest)
            log(nullptr, group.ranks.front(), observationLine(observation));
        group.logs.take(std::move(observation));
    }
    for (const int rank : group.ranks) {
        if (group.wholeTest)
            log(nullptr, rank, endingLine(status));
        if (const LiveRank& live = session.rank(rank); live.died() && !live.trouble && !session.hostOf(rank).lost)
            group.died.push_back(rank);
        m_open.erase(rank);
    }
    if (status == RunStatus::Passed)
        m_longestSeconds = std::max(m_longestSeconds, secondsSince(group.began));
    else
        session.discard(group.ranks);

    group.logs.take(status);
    Diagnosis diagnosis = group.logs.finish();
    std::erase_if(diagnosis.findings, [](const Finding& finding) { return finding.cause == "none"; });
    if (located)
        foldRdmaErrors(diagnosis.findings, located->cause);
    group.logged = std::move(diagnosis.job);
    const int exit = status == RunStatus::Passed      ? exit_status::passed
                     : status == RunStatus::Cancelled ? exit_status::cancelled
                     : status == RunStatus::Stalled   ? exit_status::failed
                                                      : group.failureExit;
    settle(group.conclusion.emplace(Concluded{status, exit, 0, std::move(diagnosis.findings)}));
}

void RankDriver::run(std::deque<RankGroup>& groups)
{
    for (RankGroup& group : groups) {
        for (const int rank : group.ranks) {
            m_open[rank] = &group;
            if (session.rank(rank).failedAs != 0) // while it had no work
                session.discard({rank});
        }
    }
    const double most = target.job.profile.monitor.stallSeconds;
    for (auto looked = Clock::now();; session.turn()) {
        // Once others have shown how long the steps take, a silent group need not get the whole stall timeout.
        const auto over =
            std::ranges::count_if(groups, [](const RankGroup& group) { return group.conclusion.has_value(); });
        const double patience = m_longestSeconds == 0 || over < std::ssize(groups) / 4
                                    ? most
                                    : std::min(most, std::max(2.0, 2 * m_longestSeconds));
        for (RankGroup& group : groups)
            if (!group.conclusion)
                advance(group, looked, patience);
        if (m_open.empty())
            return;
        looked = Clock::now();
    }
}

} // namespace ringside
