#include "core/engine/tool_steps.h"

#include "core/base/shell_words.h"
#include "core/config/environment.h"
#include "core/diagnose/causes.h"

namespace ringside {

ToolSteps::ToolSteps(RankDriver& driver, RankGroup& group, RemotePrograms& programs)
    : m_driver(driver),
      m_group(group),
      m_programs(programs),
      m_target(driver.target),
      m_plan(driver.plan),
      m_adapter(*adapterFor(m_target.job.profile.tool.kind))
{
    group.listeners.emplace_back([this](std::size_t host, const AgentMessage& message) {
        if (const auto* output = std::get_if<Output>(&message))
            see(*output);
        else if (const auto* reading = std::get_if<Reading>(&message))
            see(host, *reading);
    });
    group.logs.parser().watchRows([this](const Row& row) { take(row); });
    const std::vector<ToolStep> steps = stepsOf(m_target.job.profile).valueOr({});
    Strings names;
    std::ranges::transform(steps, std::back_inserter(names), &ToolStep::program);
    programs.addSurvey(names, m_adapter.folders);
    group.then([this, steps] { planLaunches(steps); });
}

std::optional<Refusal> ToolSteps::checkSurveys(const std::vector<ToolStep>& steps) const
{
    Finding missing = makeFinding("tool-not-found", {}, {});
    Finding unlinked = makeFinding("mpi-not-linked", {}, {});
    const Profile& profile = m_target.job.profile;
    for (const std::size_t host : m_target.included) {
        Survey survey = m_programs.surveyOf(host);
        const auto lacking = std::ranges::find_if(
            steps, [&](const ToolStep& step) { return survey["program:" + step.program].empty(); });
        if (lacking != steps.end()) {
            missing.hosts.push_back(m_target[host].label);
            missing.summary = profile.tool.path.empty() ? phrase("%1 is not on the PATH or in the usual folders of %2.",
                                                                 lacking->program, listNames(missing.hosts))
                                                        : phrase("%1 is not at %2 on %3.", lacking->program,
                                                                 profile.tool.path, listNames(missing.hosts));
        } else if (survey.contains("without_mpi") && profile.tool.kind == Tool::NcclTests && m_plan.ranks.size() > 1) {
            unlinked.hosts.push_back(m_target[host].label);
            unlinked.summary = phrase("%1 on %2 was built without MPI, so each process would test only itself.",
                                      survey["program:" + steps.back().program], listNames(unlinked.hosts));
        }
    }
    if (!missing.hosts.empty())
        return Refusal{{missing}, exit_status::unreachable};
    return unlinked.hosts.empty() ? std::nullopt : std::optional(Refusal{{unlinked}, exit_status::failed});
}

LaunchRequest ToolSteps::request() const
{
    const HostIndexes hosts = m_target.included;
    LaunchRequest request{{},
                          m_programs.interfaceOf(hosts.front()).network(),
                          scratch::hostFolder(m_programs.prefix(), hosts.front()) + "/" + scratch::remoteShell,
                          compose("%1-{rank}/%2", m_programs.prefix(), scratch::rankScript),
                          m_driver.session.cluster().schedulerJob()};
    for (const std::size_t host : hosts) {
        // Addresses, because the hosts need not know each other's names.
        const ChosenInterface interface = m_programs.interfaceOf(host);
        request.sites.push_back(
            {contains(interface.address, ":") ? m_target[host].facts.value().hostName : interface.bareAddress(),
             static_cast<int>(std::ranges::count(m_plan.ranks, host, &RankPlace::host)), m_target.specOf(host).name,
             m_driver.session.cluster().resourcesOn(m_target.specOf(host))});
        if (interface.network() != request.subnet || hosts.size() == 1)
            request.subnet.clear();
    }
    return request;
}

RankCommand ToolSteps::commandOf(int rank) const
{
    const LauncherKind launcher = m_line.kind;
    Strings words = m_prefixes.at(static_cast<std::size_t>(rank));
    const std::size_t host = m_plan.ranks[static_cast<std::size_t>(rank)].host;
    const HostSpec spec = m_target.specOf(host);
    words.push_back(m_programs.surveyOf(host)["program:" + m_step.program]);
    words.insert(words.end(), m_step.arguments.begin(), m_step.arguments.end());
    RankCommand command{rank, words, m_target.variablesToSet(host)};
    Variables usual = m_adapter.variables(m_target.job.profile, launcher,
                                          static_cast<int>(std::ranges::count(m_plan.ranks, host, &RankPlace::host)));
    if (launcher == LauncherKind::Hydra && m_target.included.size() > 1)
        usual["MPIR_CVAR_NEMESIS_TCP_NETWORK_IFACE"] = m_programs.interfaceOf(host).name;
    // The tools take their GPU by local rank, so the host's choice becomes the visible ones.
    const Strings visible = splitWords(m_target.variablesOn(host)["CUDA_VISIBLE_DEVICES"], ",");
    Strings chosen;
    for (const int gpu : spec.gpus)
        chosen.push_back(gpu < std::ssize(visible) ? visible[static_cast<std::size_t>(gpu)] : std::to_string(gpu));
    if (!chosen.empty())
        command.variables["CUDA_VISIBLE_DEVICES"] = join(chosen, ",");
    if (visible.empty()) // the GPUs were then numbered by NVML
        usual["CUDA_DEVICE_ORDER"] = "PCI_BUS_ID";
    command.variables.merge(usual);
    return command;
}

int ToolSteps::execOn(std::size_t host, const Strings& arguments)
{
    Exec order{0, {}, arguments, m_target.variablesToSet(host), m_line.unset};
    order.variables.insert(m_line.variables.begin(), m_line.variables.end());
    return m_programs.start(host, order);
}

void ToolSteps::launch()
{
    for (const int rank : m_group.ranks)
        m_driver.session.expectRank(rank);
    m_programs.onPrinted(compose("RINGSIDE INFO launching: %1\nRINGSIDE INFO rank 0 runs: %2\n",
                                 shellJoin(m_line.arguments), shellJoin(commandOf(0).arguments)));
    m_rows = 0;
    m_launchId = execOn(m_target.included.front(), m_line.arguments);
}

void ToolSteps::checkEnd()
{
    if (const Ran& ran = *m_programs.endOf(m_launchId); !ran.clean)
        m_group.fail(makeFinding("rank-failed", phrase("%1 ended with %2.", m_line.arguments.front(), ran.how), {}));
    else if (m_rows == 0)
        m_group.fail(makeFinding("rank-failed",
                                 phrase("%1 ended without a result. Its output is in the log.", m_step.program), {}));
}

void ToolSteps::planLaunches(const std::vector<ToolStep>& steps)
{
    if (const auto refusal = checkSurveys(steps))
        return m_group.refuse(*refusal);
    const std::size_t first = m_target.included.front();
    const auto line = launchLineFor(m_target.job.profile, m_programs.surveyOf(first), request());
    if (!line)
        return m_group.refuse(
            {{makeFinding("tool-not-found", phrase("On %1, %2.", m_target[first].label, line.error().message), {})},
             exit_status::unreachable});
    m_line = *line;
    m_prefixes = m_programs.profilerPrefixes();
    m_programs.onPrinted = [this](const std::string& lines) { m_driver.log(&m_group, RankDriver::launcher, lines); };
    m_programs.onRemoteShell = [this, sites = request().sites](const RemoteShell& shell) {
        if (const auto site = std::ranges::find(sites, shell.target, &LaunchSite::name); site != sites.end())
            execOn(m_target.included[static_cast<std::size_t>(site - sites.begin())], {"sh", "-c", shell.command});
    };
    const auto ended = [this] {
        const Ran* ran = m_programs.endOf(m_launchId);
        return ran != nullptr &&
               (!ran->clean || std::ranges::all_of(m_driver.session.ranks(),
                                                   [](const LiveRank& rank) { return rank.exit.has_value(); }));
    };
    for (const ToolStep& step : steps) {
        m_group.then([this, step] { m_step = step; });
        m_programs.addOnEachHost([this](std::size_t host) {
            Exec order;
            for (const int rank : m_group.ranks)
                if (m_driver.session.rank(rank).place.host == host)
                    order.prepare.push_back(commandOf(rank));
            return order;
        });
        m_group.then([this] { launch(); }, ended);
        m_group.then([this] { checkEnd(); });
    }
    if (m_target.job.profile.tool.profiler != Profiler::None)
        m_programs.addFetchingReports();
}

void ToolSteps::see(const Output& output)
{
    m_speaker = output.rank;
    for (const std::string_view line : split(output.lines, '\n')) {
        if (output.rank != 0 && m_adapter.speaksAsFirstRank(line)) {
            addOnce(m_falseFirstRanks, output.rank);
            m_group.observations = {observed(
                makeFinding(m_adapter.notOneJobCause,
                            phrase("%1 of %2 took itself for the first rank, so the processes did not form one job.",
                                   describeRanks(m_falseFirstRanks), m_step.program),
                            {}))};
        }
        Phrase refusal;
        if (m_rows == 0 && lower(line.substr(0, 6)) == "usage:")
            refusal = phrase("%1 refuses its options: %2. Its usage is in the log.", m_step.program,
                             shellJoin(m_step.arguments));
        if (m_adapter.ignoresBuffers != nullptr && m_adapter.ignoresBuffers(line, m_target.job.profile))
            refusal = phrase("%1 was built without GPU support, so it would measure host memory.", m_step.program);
        if (!refusal.empty())
            m_group.refuse({refuseSettings(refusal).findings, exit_status::failed});
        // The table's heading comes when all ranks have met.
        if (output.rank == 0 && line.starts_with('#') && containsIgnoringCase(line, " size "))
            noteMeasuring();
    }
}

// One large message on a slow link prints no row for a long time, but its bytes move.
void ToolSteps::see(std::size_t host, const Reading& reading)
{
    constexpr std::uint64_t moreThanChatter = 128 * kibibyte;
    std::uint64_t received = 0;
    for (const NicReading& nic : reading.nics)
        received += nic.receivedBytes.value_or(0);
    if (const auto [last, first] = m_traffic.try_emplace(host, received);
        !first && received > std::exchange(last->second, received) + moreThanChatter)
        m_group.noteProgress();
}

void ToolSteps::noteMeasuring()
{
    m_group.noteProgress();
    for (const int rank : m_group.ranks)
        m_driver.session.enterPhase(rank, Phase::Measuring);
}

void ToolSteps::take(Row row)
{
    if (m_speaker != 0 || !m_group.observations.empty())
        return;
    if (!std::exchange(m_echoing, true)) // from now on, its complaints are only echoes of a rank's end
        m_programs.onPrinted(compose("%1\n", echoesLine));
    ++m_rows;
    noteMeasuring();
    m_adapter.normalise(row, m_step, m_plan.groupSize());
    row.atSeconds = std::round(m_driver.writer.elapsed() * 1e4) / 1e4;
    m_group.onResult({std::move(row), std::nullopt});
}

} // namespace ringside
