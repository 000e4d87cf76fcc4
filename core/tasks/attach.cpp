#include "core/analyse/job_motion.h"
#include "core/engine/job_access.h"
#include "core/tasks/attach_evidence.h"
#include "core/tasks/task.h"

namespace ringside {
namespace {

constexpr double silenceOfALook = 6; // of silence; with the gathering, a verdict comes within 10 s
constexpr double silenceOfAWatch = 15;
constexpr double decisiveSeconds = 2; // are enough where the kernel shows the fault
constexpr double longestWorkSeconds = 300;

// That the job is stuck, and not only in a long step.
enum class Proof { None, Silence, Kernel };

class Attachment {
public:
    explicit Attachment(TaskRun& run) : m_run(run), m_settings(run.target.job.profile.attach), m_access(run.target) {}

    Concluded run()
    {
        if (const auto refusal = choose())
            return *refusal;
        std::optional<Concluded> ending;
        while (!ending && !m_run.target.session.cancelled()) {
            m_access.wait(m_moving && m_settings.watch
                              ? std::max(2.0, static_cast<double>(m_quiet.last.hosts.size()) / 32)
                              : 0.5);
            ending = lookAgain();
        }
        Concluded result = ending ? *ending : concludeStopped();
        m_run.writer.record(m_shown);
        noteUnseen(result);
        return result;
    }

private:
    [[nodiscard]] Concluded refuse(const char* cause, const Phrase& summary) const
    {
        if (m_run.probed.status != RunStatus::Passed && m_shown.jobs.empty())
            return m_run.probed;
        return {RunStatus::Failed, exit_status::badInput, 0, {makeFinding(cause, summary, {})}};
    }

    std::optional<Concluded> choose()
    {
        const std::vector<HostLook> hosts = m_access.look(true);
        std::vector<JobLook> jobs = jobsOn(hosts);
        const Profile& profile = m_run.target.job.profile;
        const std::string slurmJob = profile.usesSlurm() ? profile.scheduler.job : "";
        std::erase_if(jobs, [&](const JobLook& job) { return !slurmJob.empty() && job.listed.slurmJob != slurmJob; });
        std::ranges::transform(jobs, std::back_inserter(m_shown.jobs), &JobLook::listed);
        int unreadable = 0;
        for (const HostLook& host : hosts)
            unreadable += host.looked ? host.looked->unreadable : 0;
        const auto picked = std::ranges::find_if(jobs, [&](const JobLook& job) {
            return m_settings.pick.empty()
                       ? jobs.size() == 1
                       : m_settings.pick == job.listed.id || parseInteger(m_settings.pick) == &job - jobs.data() + 1;
        });
        m_shown.chosen = picked != jobs.end() ? picked->listed.id : "";
        m_run.writer.record(m_shown);
        if (jobs.empty())
            return refuse("no-job",
                          phrase("No rank of a job runs on %1.%2", listNames(m_run.writer.state().start.hosts),
                                 unreadable == 0
                                     ? Phrase()
                                     : phrase(" %1 processes of other users could not be read.", unreadable)));
        if (picked == jobs.end())
            return m_settings.pick.empty()
                       ? refuse("several-jobs", phrase("%1 jobs run there.", jobs.size()))
                       : refuse("no-job", phrase("None of the jobs in the list is '%1'.", excerpt(m_settings.pick)));
        take(std::move(*picked));
        m_quiet.first = m_quiet.last;
        m_limit = m_settings.stuckSeconds != 0 ? m_settings.stuckSeconds
                  : m_settings.watch           ? silenceOfAWatch
                                               : silenceOfALook;
        m_quietSince = m_idleSince = Clock::now();
        return std::nullopt;
    }

    void take(JobLook job)
    {
        m_quiet.last = std::move(job);
        for (const auto& [rank, seen] : m_quiet.last.ranks)
            m_quiet.hostsOfRanks[rank] = m_quiet.last.hostOf(rank);
    }

    // Its ranks are not missing just because it is late.
    bool awaitsBusyHost(const std::vector<HostLook>& hosts)
    {
        constexpr double patienceSeconds = 20;
        const bool late = std::ranges::any_of(m_quiet.last.ranks, [&](const auto& entry) {
            return !hosts[entry.second.host].looked && !m_run.target[entry.second.host].lost;
        });
        m_allAnswered = late ? m_allAnswered : Clock::now();
        return late && secondsSince(m_allAnswered) < patienceSeconds;
    }

    // Nothing when the job is gone.
    std::optional<Motion> sample(bool search, bool askedRas)
    {
        const bool gathering = m_access.isGathering();
        const bool dumping =
            (std::exchange(m_wasGathering, gathering) || gathering) && m_quiet.last.any(&JobProcess::dumpPipe);
        const std::vector<HostLook> hosts = m_access.look(search);
        if (m_awaitingHost = awaitsBusyHost(hosts); m_awaitingHost)
            return Motion{.starting = true, .working = phrase("a host is slow to answer")};
        std::vector<JobLook> jobs = jobsOn(hosts);
        const auto own =
            std::ranges::find_if(jobs, [&](const JobLook& job) { return job.listed.id == m_shown.chosen; });
        if (own == jobs.end())
            return std::nullopt;
        Motion motion = motionBetween(m_quiet.last, *own, {askedRas, dumping});
        take(std::move(*own));
        return motion;
    }

    // RAS costs the job more than the kernel's counters do, so it is asked only when those show nothing.
    Phrase movedByRas()
    {
        const std::optional<RasFacts> ras = m_access.askRas(m_quiet.last);
        Phrase moved = m_quiet.last.hasRas() ? sample(false, true).value_or(Motion()).moved : Phrase();
        if (!ras)
            return moved;
        const RasFacts before = std::exchange(m_quiet.ras, *ras);
        const bool comparable = before.complete && before.missing.size() == ras->missing.size();
        return comparable && ras->launched > before.launched ? phrase("its ranks launch collectives") : moved;
    }

    // Ports and GPUs may be busy with other programs, so they count only while the job itself shows no sign of a hang.
    bool isContradicted()
    {
        constexpr double rasIntervalSeconds = 10;
        if (blameSuspended(m_quiet) || blameMissing(m_quiet))
            return true;
        if (m_moving && secondsSince(m_rasAsked) < rasIntervalSeconds)
            return false;
        m_rasAsked = Clock::now();
        const std::uint64_t launched = m_quiet.ras.complete ? m_quiet.ras.launched : UINT64_MAX;
        m_quiet.ras = m_access.askRas(m_quiet.last).value_or(RasFacts());
        m_rasSinceLook = true;
        return m_quiet.ras.launched <= launched && !(m_quiet.ras.lags.empty() && m_quiet.ras.missing.empty());
    }

    void show(const Phrase& activity)
    {
        // A watch may last for weeks, so only a change of its kind is recorded.
        const bool changed = std::exchange(m_shown.activity, activity).pattern != activity.pattern;
        m_shown.sources = sourcesOfLook(m_quiet.last, false);
        if (changed)
            m_run.writer.record(m_shown);
    }

    std::optional<Concluded> lookAgain()
    {
        std::optional<Motion> motion = sample(!m_moving, std::exchange(m_rasSinceLook, false));
        if (m_run.target.session.cancelled()) // the look was cut short
            return std::nullopt;
        if (!motion)
            return concludeEnded();
        m_shown.ranks = motion->ranks.empty() ? m_shown.ranks : motion->ranks;
        if (motion->moved.empty())
            motion->moved = movedByRas();
        else if (!motion->ownTraffic && isContradicted())
            motion->moved = {};
        m_moving = !motion->moved.empty();
        if (m_moving)
            return noteProgress(motion->moved);
        const double quiet = m_quiet.seconds = secondsSince(m_quietSince);
        const bool decisive = kernelShowsFault();
        if (!motion->working.empty() && quiet < longestWorkSeconds &&
            (!decisive || (motion->starting && !blameSuspended(m_quiet))))
            return noteWork(motion->working);
        if (quiet > 2 * decisiveSeconds || !m_settings.watch)
            show(phrase("Nothing moves between the ranks. Looking again."));
        const double left =
            (decisive && !m_settings.watch ? std::min(m_limit, decisiveSeconds) : m_limit) - secondsSince(m_idleSince);
        // A rank is paused only once the job is known to be stuck.
        if (left < (m_quiet.last.any(&JobProcess::dumpPipe) ? 4.6 : 1.2) && !m_settings.pause &&
            !std::exchange(m_gathering, true))
            m_access.startGathering(m_quiet.last, false);
        return left <= 0 ? concludeStuck(decisive ? Proof::Kernel : Proof::Silence) : std::nullopt;
    }

    std::optional<Concluded> noteProgress(const Phrase& how)
    {
        if (m_settings.watch && m_settings.stuckSeconds == 0)
            m_limit = std::max(m_limit, std::min(2 * secondsSince(m_quietSince), longestWorkSeconds));
        // A suspended rank's peers may still be filling its buffers.
        const bool doubtful = (blameSuspended(m_quiet) || blameMissing(m_quiet)) && ++m_doubtfulLooks < 6;
        m_quiet.first = m_quiet.last;
        m_quietSince = m_idleSince = Clock::now();
        m_gathering = false;
        show(phrase("The job is making progress: %1.", how));
        return m_settings.watch || doubtful ? std::nullopt : std::optional(Concluded());
    }

    std::optional<Concluded> noteWork(const Phrase& work)
    {
        m_idleSince = Clock::now();
        m_gathering = false;
        show(phrase("Nothing moves between the ranks, but %1.", work));
        // A host that does not answer is no sign that the job is at work.
        if (m_settings.watch || m_awaitingHost || m_quiet.seconds < 5 * m_limit)
            return std::nullopt;
        return Concluded{.findings = {makeFinding("job-busy",
                                                  phrase("Nothing moved between the ranks for %1, while %2.",
                                                         formatDuration(m_quiet.seconds), work),
                                                  {})}};
    }

    std::optional<Concluded> concludeEnded()
    {
        const Session& session = m_run.target.session;
        const auto answers = [&](const auto& entry) {
            return !session.hosts()[entry.second.host].lost && session.replyOf<Looked>(entry.second.host) != nullptr;
        };
        if (!std::ranges::all_of(m_quiet.last.ranks, answers))
            return Concluded{RunStatus::Failed,
                             exit_status::unreachable,
                             0,
                             {makeFinding("host-lost", phrase("The hosts of the job no longer answer."), {})}};
        m_shown.ranks.clear();
        m_shown.activity = phrase("The job has ended. No hang was seen; its own output says how it ended.");
        return Concluded();
    }

    [[nodiscard]] bool kernelShowsFault() const
    {
        return blameSuspended(m_quiet) || blameMissing(m_quiet) || blameUnanswered(m_quiet);
    }

    // Stop during a silence still says what the ranks wait for.
    Concluded concludeStopped()
    {
        Concluded result{RunStatus::Cancelled, exit_status::cancelled};
        Session& session = m_run.target.session;
        if (m_moving || session.deskFault() || secondsSince(m_idleSince) < decisiveSeconds || m_quiet.seconds == 0)
            return result;
        session.deferStop(true);
        result.findings = concludeStuck(kernelShowsFault() ? Proof::Kernel : Proof::None).value_or(result).findings;
        session.deferStop(false);
        return result;
    }

    std::optional<Concluded> concludeStuck(Proof proof)
    {
        if (m_settings.pause && proof != Proof::None)
            m_access.startGathering(m_quiet.last, true);
        else if (!m_gathering)
            m_access.startGathering(m_quiet.last, false);
        const auto unanswered = firstUnanswered(m_quiet.last);
        const auto path =
            unanswered ? m_access.probePaths(m_quiet.last, unanswered->first, unanswered->second) : std::nullopt;
        const std::vector<Gathered> replies = m_access.finishGathering();
        Observations seen = observeQuietJob(m_quiet, path);
        if (proof == Proof::None)
            for (Observation& one : seen)
                one.finding.severity = std::max(one.finding.severity, Severity::Warning);
        const JobEvidenceFiles files(m_quiet, m_access.files, seen,
                                     proof == Proof::None ? RunStatus::Cancelled : RunStatus::Stalled);
        Diagnosis diagnosis = files.diagnose();
        if (const double more = replies.empty() || proof != Proof::Silence || m_settings.stuckSeconds != 0
                                    ? 0
                                    : secondsOfUsualPauseLeft(diagnosis.job, replies.front().unixSeconds);
            more > 0 && m_limit < longestWorkSeconds) {
            m_limit += more + 1;
            m_gathering = false;
            return std::nullopt;
        }
        files.save(m_run.writer);
        m_shown.sources = files.sources(m_quiet.last, replies);
        m_shown.activity = phrase("Nothing moved between the ranks for %1.", formatDuration(m_quiet.seconds));
        if (proof == Proof::None)
            m_shown.activity = phrase("%1 That is too short to prove a hang.", m_shown.activity);
        if (!diagnosis.traced.rows.empty())
            m_run.writer.record(diagnosis.traced);
        return Concluded{RunStatus::Stalled, exit_status::failed, 0, std::move(diagnosis.findings)};
    }

    void noteUnseen(Concluded& result) const
    {
        const JobLook& job = m_quiet.last;
        if (!job.whole && !m_shown.ranks.empty() && (result.status == RunStatus::Passed || !blameMissing(m_quiet)))
            result.findings.push_back(makeFinding(
                "job-partly-seen",
                phrase("%1 of the job's %2 ranks were found on these hosts.", job.ranks.size(), job.listed.ranks), {}));
        for (Finding finding : m_run.probed.findings) {
            finding.severity = std::max(finding.severity, Severity::Warning);
            result.findings.push_back(std::move(finding));
        }
    }

    TaskRun& m_run;
    const AttachSettings& m_settings;
    JobAccess m_access;
    QuietJob m_quiet;
    Attached m_shown;
    Clock::time_point m_quietSince; // the last progress
    Clock::time_point m_idleSince;  // the last progress or work
    Clock::time_point m_rasAsked;
    Clock::time_point m_allAnswered = Clock::now();
    double m_limit = 0;
    bool m_rasSinceLook = false;
    bool m_moving = false;
    bool m_awaitingHost = false;
    bool m_gathering = false;    // in this silence
    bool m_wasGathering = false; // at the last look
    int m_doubtfulLooks = 0;
};

Concluded attachToJob(TaskRun& run)
{
    run.target.excludeAbsent();
    return run.target.included.empty() ? run.probed : Attachment(run).run();
}

} // namespace

Task makeAttachTask()
{
    return {.kind = run_kind::attach,
            .help = "Looks at a job that is already running, and names the rank that it waits for",
            .menuText = translatable("Attach to a running &job"),
            .shortcut = "Ctrl+J",
            .ownSettings = {"watch", "pick", "pause", "stuck_after"},
            .alsoSets = {{"stall_timeout", "stuck_after"}},
            .measures = false,
            .needsEveryHost = false,
            .keptOnStop = KeptOnStop::Cancelled,
            .perform = attachToJob};
}

} // namespace ringside
