#include "core/engine/tool_run.h"

#include "core/base/shell_words.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"

namespace ringside {

ToolRun::ToolRun(Session& session, RemotePrograms& programs, const Plan& plan,
                 std::function<void(std::size_t, const std::string&)> log)
    : m_session(session),
      m_programs(programs),
      m_plan(plan),
      m_adapter(*adapterFor(session.job().profile.tool.kind)),
      m_log(std::move(log))
{
}

std::optional<Refusal> ToolRun::checkSurveys(const std::vector<ToolStep>& steps) const
{
    Finding missing = makeFinding("tool-not-found", {}, {});
    Finding unlinked = makeFinding("mpi-not-linked", {}, {});
    const Profile& profile = m_session.job().profile;
    for (const std::size_t host : m_session.included()) {
        Survey survey = m_programs.surveyOf(host);
        const auto lacking = std::ranges::find_if(
            steps, [&](const ToolStep& step) { return survey["program:" + step.program].empty(); });
        if (lacking != steps.end()) {
            missing.hosts.push_back(m_session.hosts()[host].label);
            missing.summary = profile.tool.path.empty() ? phrase("%1 is not on the PATH or in the usual folders of %2.",
                                                                 lacking->program, listNames(missing.hosts))
                                                        : phrase("%1 is not at %2 on %3.", lacking->program,
                                                                 profile.tool.path, listNames(missing.hosts));
        } else if (survey.contains("without_mpi") && profile.tool.kind == Tool::NcclTests && m_plan.ranks.size() > 1) {
            unlinked.hosts.push_back(m_session.hosts()[host].label);
            unlinked.summary = phrase("%1 on %2 was built without MPI, so each process would test only itself.",
                                      survey["program:" + steps.back().program], listNames(unlinked.hosts));
        }
    }
    if (!missing.hosts.empty())
        return Refusal{{missing}, exit_status::unreachable};
    return unlinked.hosts.empty() ? std::nullopt : std::optional(Refusal{{unlinked}, exit_status::failed});
}

LaunchRequest ToolRun::request() const
{
    const HostIndexes hosts = m_session.included();
    const bool srun = !m_session.slurmJob().empty() && m_programs.surveyOf(hosts.front())["launcher"].empty();
    LaunchRequest request{{},
                          m_programs.interfaceOf(hosts.front()).network(),
                          scratch::hostFolder(m_programs.prefix(), hosts.front()) + "/" + scratch::remoteShell,
                          compose("%1-{rank}/%2", m_programs.prefix(), scratch::rankScript),
                          m_session.slurmJob()};
    for (const std::size_t host : hosts) {
        // Addresses, because the hosts need not know each other's names.
        const ChosenInterface interface = m_programs.interfaceOf(host);
        request.sites.push_back({srun                               ? m_session.hosts()[host].spec.name
                                 : contains(interface.address, ":") ? m_session.hosts()[host].facts.value().hostName
                                                                    : interface.bareAddress(),
                                 static_cast<int>(std::ranges::count(m_plan.ranks, host, &RankPlace::host))});
        if (interface.network() != request.subnet || hosts.size() == 1)
            request.subnet.clear();
    }
    return request;
}

RankCommand ToolRun::commandOf(int rank, LauncherKind launcher, Strings words) const
{
    const std::size_t host = m_plan.ranks[static_cast<std::size_t>(rank)].host;
    const LiveHost& live = m_session.hosts()[host];
    words.push_back(m_programs.surveyOf(host)["program:" + m_step.program]);
    words.insert(words.end(), m_step.arguments.begin(), m_step.arguments.end());
    RankCommand command{rank, words, valuesOf(environmentToSet(m_session.job(), live.spec))};
    Variables usual = m_adapter.variables(m_session.job().profile, launcher,
                                          static_cast<int>(std::ranges::count(m_plan.ranks, host, &RankPlace::host)));
    if (launcher == LauncherKind::Hydra && m_session.included().size() > 1)
        usual["MPIR_CVAR_NEMESIS_TCP_NETWORK_IFACE"] = m_programs.interfaceOf(host).name;
    // The tools take their GPU by local rank, so the host's choice becomes the visible ones.
    const Strings visible = splitWords(m_session.variablesOn(host)["CUDA_VISIBLE_DEVICES"], ",");
    Strings chosen;
    for (const int gpu : live.spec.gpus)
        chosen.push_back(gpu < std::ssize(visible) ? visible[static_cast<std::size_t>(gpu)] : std::to_string(gpu));
    if (!chosen.empty())
        command.variables["CUDA_VISIBLE_DEVICES"] = join(chosen, ",");
    command.variables.merge(usual);
    return command;
}

Outcome ToolRun::launch(const LaunchLine& line, const std::vector<Strings>& prefixes)
{
    const HostIndexes hosts = m_session.included();
    std::map<std::size_t, Exec> preparations;
    for (int rank = 0; rank < std::ssize(m_plan.ranks); ++rank) {
        const RankPlace& place = m_plan.ranks[static_cast<std::size_t>(rank)];
        preparations[place.host].prepare.push_back(
            commandOf(rank, line.kind, prefixes[static_cast<std::size_t>(rank)]));
        m_session.expectRank(place, rank);
    }
    std::vector<int> ids;
    for (const auto& [host, order] : preparations)
        ids.push_back(m_programs.start(host, order));
    if (const Outcome outcome = m_programs.await(ids); outcome != Outcome::Reached)
        return outcome;

    // Inside a step of the agent's own, a launcher would take that step for its whole allocation.
    const auto execOn = [&, variables = line.variables](std::size_t host, const Strings& arguments) {
        Exec order{0,
                   {},
                   arguments,
                   valuesOf(environmentToSet(m_session.job(), m_session.hosts()[host].spec)),
                   {"SLURM_", "SRUN_", "PMI"}};
        order.variables.insert(variables.begin(), variables.end());
        return m_programs.start(host, order);
    };
    m_programs.onRemoteShell = [sites = request().sites, hosts, execOn](const RemoteShell& shell) {
        if (const auto site = std::ranges::find(sites, shell.target, &LaunchSite::name); site != sites.end())
            execOn(hosts[static_cast<std::size_t>(site - sites.begin())], {"sh", "-c", shell.command});
    };
    m_log(hosts.front(),
          compose("RINGSIDE INFO launching: %1\nRINGSIDE INFO rank 0 runs: %2\n", shellJoin(line.arguments),
                  shellJoin(preparations[hosts.front()].prepare.front().arguments)));
    m_rows = 0;
    const int id = execOn(hosts.front(), line.arguments);
    const auto ended = [&] {
        const Ran* ran = m_programs.endOf(id);
        return !m_falseFirstRanks.empty() || m_failure ||
               (ran != nullptr && (!ran->clean || std::ranges::all_of(m_session.ranks(), [](const LiveRank& rank) {
                    return rank.exit.has_value();
                })));
    };
    const Outcome outcome = m_session.await(ended);
    if (outcome != Outcome::Reached || !m_falseFirstRanks.empty() || m_failure)
        return outcome == Outcome::Reached ? Outcome::Failed : outcome;
    if (!m_programs.endOf(id)->clean)
        m_failure = makeFinding("rank-failed",
                                phrase("%1 ended with %2.", line.arguments.front(), m_programs.endOf(id)->how), {});
    else if (m_rows == 0)
        m_failure = makeFinding("rank-failed",
                                phrase("%1 ended without a result. Its output is in the log.", m_step.program), {});
    return m_failure ? Outcome::Failed : Outcome::Reached;
}

std::variant<Outcome, Refusal> ToolRun::run()
{
    const Profile& profile = m_session.job().profile;
    const std::vector<ToolStep> steps = stepsOf(profile).valueOr({});
    Strings programs;
    std::ranges::transform(steps, std::back_inserter(programs), &ToolStep::program);
    if (const Outcome outcome = m_programs.survey(programs, m_adapter.folders); outcome != Outcome::Reached)
        return outcome;
    if (const auto refusal = checkSurveys(steps))
        return *refusal;
    const auto line = launchLineFor(profile, m_programs.surveyOf(m_session.included().front()), request());
    if (!line)
        return Refusal{
            {makeFinding(
                "tool-not-found",
                phrase("On %1, %2.", m_session.hosts()[m_session.included().front()].label, line.error().message), {})},
            exit_status::unreachable};
    const auto prefixes = m_programs.profilerPrefixes();
    if (const auto* refusal = std::get_if<Refusal>(&prefixes))
        return *refusal;
    m_programs.onPrinted = m_log;
    for (const ToolStep& step : steps) {
        m_step = step;
        if (const Outcome outcome = launch(*line, std::get<std::vector<Strings>>(prefixes));
            outcome != Outcome::Reached)
            return outcome;
    }
    return Outcome::Reached;
}

void ToolRun::see(const Output& output)
{
    m_speaker = output.rank;
    for (const std::string_view line : split(output.lines, '\n')) {
        if (output.rank != 0 && m_adapter.speaksAsFirstRank(line))
            addOnce(m_falseFirstRanks, output.rank);
        if (m_rows == 0 && !m_failure && lower(line.substr(0, 6)) == "usage:")
            m_failure = makeFinding("settings-not-possible",
                                    phrase("%1 refuses its options: %2. Its usage is in the log.", m_step.program,
                                           shellJoin(m_step.arguments)),
                                    {});
        if (m_adapter.ignoresBuffers != nullptr && m_adapter.ignoresBuffers(line, m_session.job().profile))
            m_failure = makeFinding(
                "settings-not-possible",
                phrase("%1 was built without GPU support, so it would measure host memory.", m_step.program), {});
        // The table's heading comes when all ranks have met.
        if (output.rank == 0 && line.starts_with('#') && containsIgnoringCase(line, " size "))
            m_session.noteProgress(Phase::Measuring);
    }
}

// One large message on a slow link prints no row for a long time, but its bytes move.
void ToolRun::see(std::size_t host, const Reading& reading)
{
    constexpr std::uint64_t moreThanChatter = 128 * kibibyte;
    std::uint64_t received = 0;
    for (const NicReading& nic : reading.nics)
        received += nic.receivedBytes.value_or(0);
    if (const auto [last, first] = m_traffic.try_emplace(host, received);
        !first && received > std::exchange(last->second, received) + moreThanChatter)
        m_session.noteProgress();
}

std::optional<Row> ToolRun::normalised(Row row)
{
    if (m_speaker != 0 || !m_falseFirstRanks.empty() || m_failure)
        return std::nullopt;
    ++m_rows;
    m_session.noteProgress(Phase::Measuring);
    m_adapter.normalise(row, m_step, m_plan.groupSize());
    return row;
}

Findings ToolRun::findings() const
{
    if (m_falseFirstRanks.empty())
        return m_failure ? Findings{*m_failure} : Findings();
    Finding finding =
        makeFinding(m_adapter.notOneJobCause,
                    phrase("%1 of %2 took itself for the first rank, so the processes did not form one job.",
                           describeRanks(m_falseFirstRanks), m_step.program),
                    {});
    return {finding};
}

} // namespace ringside
