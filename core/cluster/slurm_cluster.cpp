

#include "core/base/shell_words.h"

#include "core/cluster/cluster.h"
#include "core/cluster/deployment.h"
#include "core/cluster/relay_link.h"
#include "core/cluster/slurm_containers.h"
#include "core/cluster/slurm_resources.h"
#include "core/cluster/slurm_step.h"
#include "core/cluster/ssh_connector.h"
#include "core/protocol/messages.h"
#include <cmath>

namespace ringside {
namespace {

constexpr double controllerSeconds = 60;

// The user's options may say it already.
bool choosesCpus(const Profile& profile)
{
    return std::ranges::any_of(splitWords(profile.slurm.options), [](const std::string& word) {
        return word.starts_with("-c") || word.starts_with("--cpus-per") || word.starts_with("--mincpus") ||
               word.starts_with("--exclusive");
    });
}

Result<Strings> sallocCommand(const Profile& profile, int cpusPerGpu)
{
    Strings words{"salloc", "--job-name=ringside", "--no-bell"};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty())
            words.push_back(compose("--%1=%2", option, value));
    };
    Strings names;
    std::ranges::transform(profile.hosts, std::back_inserter(names), &HostSpec::name);
    add("nodes",
        std::to_string(std::max<std::size_t>({static_cast<std::size_t>(profile.scheduler.nodes), names.size(), 1})));
    add("nodelist", join(names, ","));
    add("partition", profile.slurm.partition);
    add("time", profile.slurm.timeLimit.empty() ? "30" : profile.slurm.timeLimit);
    add("account", profile.slurm.account);
    if (profile.scheduler.gpusPerNode == 0)
        words.emplace_back("--exclusive");
    else
        words.insert(words.end(), {compose("--gres=gpu:%1", profile.scheduler.gpusPerNode),
                                   compose("--ntasks-per-node=%1", profile.scheduler.gpusPerNode)});
    add("cpus-per-task", cpusPerGpu > 1 ? std::to_string(cpusPerGpu) : "");
    for (const Strings& more : RS_TRY(splitShellCommands(profile.slurm.options)))
        words.insert(words.end(), more.begin(), more.end());
    // The job lasts as long as this command, which lasts as long as its input.
    words.insert(words.end(),
                 {"sh", "-c", "echo Granted job allocation $SLURM_JOB_ID; while read -r line; do :; done"});
    return words;
}

std::string lastWordsOf(const Traffic& traffic)
{
    return printable(excerpt(join(splitWords(traffic.errors, "\n"), "; "), 400));
}

// The nodes of a Slurm job. One that it asked for is given back when this is destroyed, or the relay is lost.
class SlurmCluster final : public Cluster {
public:
    SlurmCluster(const Profile& profile, PromptBroker& prompts) : Cluster(profile), m_ssh(profile.access, prompts) {}
    ~SlurmCluster() override;

    Result<Hosts> acquire(const QueueObserver& onQueue, Attempt& attempt) override
    {
        const std::string& login = profile().slurm.login;
        auto hosts = acquireVia(login, onQueue, attempt);
        return hosts ? hosts : at(login.empty() ? "localhost" : login, {attempt.describe(hosts.error())});
    }

    Result<AgentConnection> startAgent(const HostSpec& host, const std::string& label, Attempt& attempt) override;
    ClusterListing list(Attempt& attempt) override;

    // A container has no srun.
    [[nodiscard]] std::string schedulerJob() const override { return profile().scheduler.image.empty() ? m_job : ""; }
    [[nodiscard]] std::string resourcesOn(const HostSpec& host) const override { return grantedOn(host).gres; }
    [[nodiscard]] int gpusGranted(const HostSpec& host) const override { return grantedOn(host).count; }

private:
    Result<std::unique_ptr<Stream>> openShell(const HostSpec& host, const std::string&, Attempt& attempt) override;
    Result<Hosts> acquireVia(const std::string& loginLine, const QueueObserver& onQueue, Attempt& attempt);
    // Waits in the queue, and gives the job's nodes in Slurm's order.
    Result<Strings> awaitNodes(const QueueObserver& onQueue, const std::stop_token& stop);
    [[nodiscard]] GrantedGpus grantedOn(const HostSpec& host) const
    {
        return m_granted.contains(host.name) ? m_granted.at(host.name) : GrantedGpus();
    }
    Status submit(const std::stop_token& stop);
    Status logIn(const std::string& loginLine, Attempt& attempt);
    [[nodiscard]] Strings srunFor(const Strings& nodes, bool shared) const;
    Status startSteps(const Hosts& hosts, Attempt& attempt);
    Status watchHolder(Milliseconds timeout);

    SshConnector m_ssh;
    ConcurrencyLimit m_starts{32}; // each start is a request to the controller
    std::unique_ptr<RelayLink> m_login;
    std::unique_ptr<Stream> m_holder; // salloc
    Traffic m_holderSaid;
    Waker m_waker;
    std::string m_job;
    std::map<std::string, GrantedGpus> m_granted;
    bool m_hasPyxis = false;
    std::map<std::string, std::unique_ptr<SlurmStep>> m_steps; // by the GPUs that each of their nodes has
};

SlurmCluster::~SlurmCluster()
{
    m_steps.clear();
    if (!m_holder)
        return;
    // So that the queue is empty by the time the run has ended. One that still waits there must be told.
    m_holder->closeInput();
    const bool granted = contains(m_holderSaid.incoming, "Granted");
    for (const auto start = Clock::now(); granted && secondsSince(start) < 5 && watchHolder(Milliseconds(50));) {
    }
    if (!granted && !m_job.empty())
        std::ignore = outputOf(*m_login->start({"scancel", m_job}), 5, {});
}

Status SlurmCluster::watchHolder(Milliseconds timeout)
{
    if (!m_holder->pump(m_holderSaid, true, m_waker, timeout))
        return fail("%1", lastWordsOf(m_holderSaid));
    constexpr std::string_view mark = "job allocation ";
    for (const std::string& said : {m_holderSaid.incoming, m_holderSaid.errors})
        if (const std::size_t at = said.find(mark); at != std::string::npos && contains(said.substr(at), "\n"))
            if (const std::string job = splitWords(said.substr(at + mark.size()) + " -").front(); parseInteger(job))
                m_job = job;
    return success;
}

Status SlurmCluster::submit(const std::stop_token& stop)
{
    // A task gets one CPU unless it asks, and a rank would share that with NCCL's proxy thread.
    Strings sinfo{"sinfo", "--noheader", "--Node", "--format=%c %G"};
    if (!profile().slurm.partition.empty())
        sinfo.push_back("--partition=" + profile().slurm.partition);
    const bool ask = profile().scheduler.gpusPerNode != 0 && !choosesCpus(profile());
    const auto nodes = ask ? outputOf(*m_login->start(sinfo), controllerSeconds, stop) : Error();
    m_holder = m_login->start(RS_TRY(sallocCommand(profile(), nodes ? cpusForEachGpu(*nodes) : 1)));
    for (const auto start = Clock::now(); m_job.empty();) {
        RS_TRY(watchHolder(Milliseconds(50)));
        if (stop.stop_requested() || secondsSince(start) > controllerSeconds)
            return fail("salloc gave no job: %1", lastWordsOf(m_holderSaid));
    }
    return success;
}

Result<Strings> SlurmCluster::awaitNodes(const QueueObserver& onQueue, const std::stop_token& stop)
{
    m_job = profile().scheduler.job;
    if (m_job.empty())
        RS_TRY(submit(stop));
    Strings last;
    for (double pause = 0.25;; pause = std::min(pause * 2, 15.0)) {
        const std::string printed = RS_TRY(outputOf(
            *m_login->start({"squeue", "--noheader", "--states=all", "--jobs=" + m_job, "--format=%T|%r|%S|%N|."}),
            controllerSeconds, stop));
        const std::vector<std::string_view> cells = split(trim(printed), '|');
        if (cells.size() < 5)
            return fail("Slurm knows no job %1", m_job);
        const Strings now(cells.begin(), cells.end());
        if (std::exchange(last, now) != now)
            onQueue({m_job, now[0], now[1] == "None" ? "" : now[1], now[2] == "N/A" ? "" : now[2]});
        const auto granted = [&] { return m_holder && contains(m_holderSaid.incoming, "Granted"); };
        if (now[0] == "RUNNING" && (!m_holder || granted())) {
            Strings nodes;
            std::ranges::transform(RS_TRY(parseHostLine(now[3])), std::back_inserter(nodes), &HostSpec::name);
            return nodes;
        }
        if (!has(std::array{"RUNNING", "PENDING", "CONFIGURING"}, now[0]))
            return fail("job %1 is %2", m_job, now[0]);
        const bool wasGranted = granted();
        for (const auto start = Clock::now(); secondsSince(start) < pause && granted() == wasGranted;) {
            if (stop.stop_requested())
                return fail("cancelled");
            if (m_holder)
                RS_TRY(watchHolder(Milliseconds(50)));
            else
                std::this_thread::sleep_for(Milliseconds(50));
        }
    }
}

Status SlurmCluster::logIn(const std::string& loginLine, Attempt& attempt)
{
    const HostSpec login = loginLine.empty() ? HostSpec{"localhost"} : RS_TRY(parseHostLine(loginLine)).front();
    auto shell = RS_TRY(loginLine.empty() ? startLocalProgram({"sh"}) : m_ssh.openShell(login, login.name, attempt));
    // Slurm's commands are often on the PATH of a login shell alone.
    AgentConnection relay =
        RS_TRY(deployAgent(std::move(shell), {"relay", login.name, "", !loginLine.empty()}, attempt));
    const Milliseconds patience(std::llround(profile().monitor.stallSeconds * 1000));
    m_login = std::make_unique<RelayLink>(std::move(relay.stream), std::move(relay.traffic.incoming),
                                          std::max(defaultPatience, patience));

    return success;
}

ClusterListing SlurmCluster::list(Attempt& attempt)
{
    if (const Status reached = logIn(profile().slurm.login, attempt); !reached)
        return {.problem = attempt.describe(reached.error())};
    const auto printed = outputOf(*m_login->start({"sinfo", "--noheader", "--Node", "--format=%N %P %T %G"}),
                                  controllerSeconds, attempt.stop());
    return printed ? listingOfNodes(*printed, profile().slurm.partition)
                   : ClusterListing{.problem = printed.error().message};
}

Result<Hosts> SlurmCluster::acquireVia(const std::string& loginLine, const QueueObserver& onQueue, Attempt& attempt)
{
    RS_TRY(logIn(loginLine, attempt));
    const auto nodes = awaitNodes(onQueue, attempt.stop());
    if (!nodes)
        return attempt.blame("slurm-refused", nodes.error());
    const auto details =
        outputOf(*m_login->start({"scontrol", "--details", "show", "job", m_job}), controllerSeconds, attempt.stop());
    if (!details)
        return attempt.blame("slurm-refused",
                             fail("scontrol does not tell the job's GPUs: %1", details.error().message));
    m_granted = gpusOfJob(*details);
    const Hosts& named = profile().hosts;
    for (const HostSpec& host : named)
        if (!has(*nodes, host.name))
            return attempt.blame("slurm-refused", fail("job %1 has %2, and %3 is not among them", m_job,
                                                       compressNames(*nodes), host.name));
    Hosts hosts;
    for (const std::string& node : *nodes)
        if (const auto host = std::ranges::find(named, node, &HostSpec::name);
            host != named.end() || named.empty() || profile().scheduler.job.empty())
            hosts.push_back(host != named.end() ? *host : HostSpec{node});
    // A site with no topology prints nothing, or an error.
    auto leaves = leavesOfNodes(
        outputOf(*m_login->start({"scontrol", "show", "topology"}), controllerSeconds, attempt.stop()).valueOr(""));
    for (HostSpec& host : hosts)
        host.leaf = host.leaf.empty() ? leaves[host.name] : host.leaf;
    RS_TRY(startSteps(hosts, attempt));
    return hosts;
}

// A step has the job's GPUs only if it asks. It would inherit a request for the job's own shape, which is not its own.
Strings SlurmCluster::srunFor(const Strings& nodes, bool shared) const
{
    Strings words{"env"};
    const auto add = [&](const Strings& more) { words.insert(words.end(), more.begin(), more.end()); };
    for (const char* name :
         {"GPUS", "GPUS_PER_NODE", "GPUS_PER_TASK", "GPUS_PER_SOCKET", "GPU_BIND", "GRES", "TRES_PER_TASK", "TRES_BIND",
          "CPUS_PER_GPU", "NTASKS_PER_GPU", "MEM_PER_GPU", "CPUS_PER_TASK"})
        add({"-u", compose("SLURM_%1", name)});
    add({"srun", "--jobid=" + m_job, "--job-name=ringside-agent", "--nodelist=" + compressNames(nodes),
         compose("--nodes=%1", nodes.size()), compose("--ntasks=%1", nodes.size()), "--ntasks-per-node=1", "--overlap",
         "--whole", "--cpu-bind=none", "--mpi=none", "--export=ALL", "--chdir=/tmp", "--quiet"});
    const std::string gres = resourcesOn({nodes.front()});
    if (!gres.empty())
        add({"--gres=" + gres});
    const ContainerWords container = containerWords(profile(), m_hasPyxis, !gres.empty());
    add(container.srunOptions);
    if (shared) {
        // The site's own settings might end every agent when one exits.
        add({"--label", "--input=all", "--kill-on-bad-exit=0", "--wait=0", "--no-kill"});
        add(stepWrapper());
    }
    add(container.program);
    return words;
}

Status SlurmCluster::startSteps(const Hosts& hosts, Attempt& attempt)
{
    const bool contained = !profile().scheduler.image.empty();
    m_hasPyxis = contained &&
                 contains(outputOf(*m_login->start({"srun", "--help"}), controllerSeconds, attempt.stop()).valueOr(""),
                          "--container-image");
    std::map<std::string, Strings> alike;
    for (const HostSpec& host : hosts)
        alike[resourcesOn(host)].push_back(host.name);
    for (const auto& [gres, nodes] : alike) {
        auto step =
            SlurmStep::start(m_login->start(srunFor(nodes, true)), static_cast<int>(nodes.size()), profile(), attempt);
        if (step)
            m_steps[gres] = std::move(*step);
        else if (contained)
            return attempt.blame("container-start-failure",
                                 fail("the container did not start: %1", step.error().message));
    }
    return success;
}

Result<AgentConnection> SlurmCluster::startAgent(const HostSpec& host, const std::string& label, Attempt& attempt)
{
    attempt.enter(HostStage::Starting);
    if (const auto step = m_steps.find(resourcesOn(host)); step != m_steps.end()) {
        if (auto agent = step->second->openAgent(host.name))
            return awaitGreeting({std::move(agent), {}}, attempt);
        if (!profile().scheduler.image.empty())
            return attempt.blame("container-start-failure",
                                 fail("no agent ran in the container: %1", step->second->lastWordsOn(host.name)));
    }
    // A node that cannot launch holds up a whole step. With a step for each, it alone fails, and says why.
    const ConcurrencyLimit::Pass pass = RS_TRY(m_starts.enter(attempt));
    return Cluster::startAgent(host, label, attempt);
}

Result<std::unique_ptr<Stream>> SlurmCluster::openShell(const HostSpec& host, const std::string&, Attempt&)
{
    return m_login->start(srunFor({host.name}, false));
}

} // namespace

std::shared_ptr<Cluster> makeSlurmCluster(const Profile& profile, PromptBroker& prompts)
{
    return std::make_shared<SlurmCluster>(profile, prompts);
}

} // namespace ringside
