

#include "core/analyse/candidate_times.h"
#include "core/config/environment.h"
#include "core/config/variations.h"
#include "core/diagnose/causes.h"
#include "core/engine/planner.h"
#include "core/engine/preflight.h"
#include "core/tasks/task.h"

namespace ringside {
namespace {

class Tuner {
public:
    Tuner(const TaskRun& run, const std::vector<Variables>& variations)
        : m_target(run.target),
          m_writer(run.writer),
          m_job(run.target.job),
          m_candidates(variations),
          m_runs(variations.size() + 1)
    {
    }

    Concluded run()
    {
        for (int repeat = 0; repeat < m_job.profile.tuning.repeats; ++repeat) {
            for (std::size_t turn = 0; turn < m_runs.size(); ++turn) {
                // Back and forth, so that a drift favours no one.
                const std::size_t candidate = repeat % 2 == 0 ? turn : m_runs.size() - 1 - turn;
                if (!m_candidates.isActive(candidate))
                    continue;
                const TestResult result = attempt(candidate);
                if (m_ended)
                    return *m_ended;
                if (m_candidates.isActive(candidate))
                    m_candidates.add(candidate, result.rows, result.understood);
                m_writer.record(m_candidates.standings());
            }
            m_candidates.dropSlowCandidates();
        }
        const std::size_t leader = m_candidates.leader();
        for (int repeat = 0;
             leader != 0 && m_candidates.isActive(leader) && repeat < std::max(m_job.profile.tuning.repeats, 5);
             ++repeat) {
            std::array<std::vector<Row>, 2> rows;
            for (const int side : {repeat % 2, 1 - repeat % 2})
                if (!m_ended)
                    rows.at(static_cast<std::size_t>(side)) = attempt(side == 0 ? 0 : leader).rows;
            if (m_ended)
                return *m_ended;
            m_candidates.addRetest(rows[0], rows[1]);
            m_writer.record(m_candidates.standings());
        }
        if (!m_candidates.isActive(leader))
            m_candidates.forgetRetest();
        m_candidates.conclude();
        m_writer.record(m_candidates.standings());
        return {RunStatus::Passed, exit_status::passed, 0, {describeTuning(m_candidates.standings())}};
    }

private:
    TestResult attempt(std::size_t candidate)
    {
        Variables settings = m_candidates.standings().candidates[candidate].settings;
        const std::uint64_t earlier = m_runs[candidate]++;
        const TestLabel label{compose("try%1-%2-", candidate, earlier),
                              candidate == 0 ? "defaults" : describeSettings(settings), static_cast<int>(candidate),
                              earlier * static_cast<std::uint64_t>(m_job.profile.sweep.cycles)};
        Job job = m_job;
        if (const auto library = settings.extract(libraryKey))
            job.profile.ncclLibrary = library.mapped();
        applySettings(job.profile, settings);
        job.profile.monitor.preflight = job.profile.monitor.preflight && earlier == 0;
        job.profile.monitor.telemetry = false;
        TestResult result = runSingleTest(m_target.with(job), m_writer, label);
        const Concluded& end = result.conclusion;
        if (end.status == RunStatus::Cancelled || (end.status != RunStatus::Passed && candidate == 0))
            m_ended = end;
        else if (end.status != RunStatus::Passed)
            m_candidates.markFailed(candidate, end.findings.empty() ? Phrase() : end.findings.front().summary);
        return result;
    }

    const JobHosts& m_target;
    RunWriter& m_writer;
    const Job& m_job;
    CandidateTimes m_candidates;
    std::vector<std::uint64_t> m_runs;
    std::optional<Concluded> m_ended; // stopped, or the defaults themselves fail
};

// Runs the test with the defaults and with each variation in turn, round after round, then retests the leader.
Concluded tune(TaskRun& run)
{
    const std::string& vary = run.target.job.profile.tuning.vary;
    if (vary.empty() && !backendFor(run.target).usesGpus)
        return refuseSettings(phrase("TCP has no algorithms to choose from. Name what to vary, such as "
                                     "NCCL_SOCKET_IFNAME=eth0,eth1."))
            .conclusion();
    return Tuner(run, parseVariations(vary.empty() ? usualVariations : vary).valueOr({})).run();
}

} // namespace

Task makeTuneTask()
{
    return {.kind = run_kind::tune,
            .help = "Searches for faster settings",
            .menuText = translatable("&Tune…"),
            .shortcut = "Ctrl+T",
            .ownSettings = {"vary"},
            .perform = tune};
}

} // namespace ringside
