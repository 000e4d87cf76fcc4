#include "core/engine/session.h"

#include "core/config/environment.h"
#include "core/diagnose/causes.h"
#include <set>

namespace ringside {
namespace {

int rankNamedIn(const AgentMessage& message)
{
    return std::visit(
        [](const auto& content) {
            if constexpr (requires { content.rank; })
                return content.rank;
            else
                return -1;
        },
        message);
}

// The run folder needs no secret that the profile did not bring itself.
HostProbed withoutSecrets(HostProbed probed)
{
    for (auto* variables : {&probed.environment, &probed.facts.confFiles})
        for (SourcedVariable& variable : *variables)
            hideIfSecret(variable.name, variable.value);
    for (auto& [name, value] : probed.facts.inherited)
        hideIfSecret(name, value);
    return probed;
}

} // namespace

Session::Session(Job job, std::shared_ptr<Cluster> cluster, Sink sink, std::stop_token stop)
    : m_job(std::move(job)),
      m_specs(hostsOf(m_job)),
      m_sink(std::move(sink)),
      m_stop(std::move(stop)),
      m_links(m_specs, std::move(cluster), m_job.profile.monitor.stallSeconds)
{
    for (const std::string& label : labelsOf(m_specs))
        m_hosts.push_back({label});
}

RunStatus Session::probe(bool lookAtGpus, bool thorough, bool ncclFollows)
{
    m_ncclFollows = ncclFollows;
    m_probe = {{}, m_job.profile.ncclLibrary, lookAtGpus, thorough};
    const auto count = [&](const auto& condition) { return std::ranges::count_if(m_hosts, condition); };
    const auto unanswered = [&] { return count([](const LiveHost& host) { return !host.facts && !host.lost; }); };
    for (auto lastProgress = Clock::now(); !cancelled();) {
        const auto before = unanswered();
        if (before == 0)
            return count([](const LiveHost& host) { return host.lost.has_value(); }) == 0 ? RunStatus::Passed
                                                                                          : RunStatus::Failed;
        // Until a host greets, its link keeps the deadline, and pauses it while the user is being asked.
        const bool connecting = count([](const LiveHost& host) { return !host.greeted && !host.lost; }) != 0;
        const double quietSeconds = secondsSince(std::max(lastProgress, resumedAt()));
        turn();
        if (connecting || unanswered() != before)
            lastProgress = Clock::now();
        else if (const int gpus = std::ranges::max_element(m_hosts, std::less(), &LiveHost::gpusToProbe)->gpusToProbe;
                 quietSeconds >
                 m_job.profile.monitor.stallSeconds + 2 * driverSecondsPerGpu * gpus) // for NVML, then CUDA
            return RunStatus::Stalled;
    }
    return RunStatus::Cancelled;
}

void Session::rebind(Sink sink, std::stop_token stop)
{
    m_sink = std::move(sink);
    m_stop = std::move(stop);
    m_start = Clock::now();
    for (std::size_t host = 0; host < m_hosts.size(); ++host)
        recordFacts(host);
}

void Session::recordFacts(std::size_t host) const
{
    if (const auto& facts = m_hosts[host].facts)
        m_sink.record(withoutSecrets({host, *facts, effectiveEnvironment(m_job, m_specs[host], *facts)}));
}

bool Session::isWhole()
{
    for (const Delivery& delivery : m_links.collect({}, {}))
        handle(delivery.host, delivery);
    return std::ranges::none_of(m_hosts, [](const LiveHost& host) { return host.lost.has_value(); }) &&
           std::ranges::none_of(m_ranks,
                                [](const LiveRank& rank) { return rank.exit || rank.stopped || rank.trouble; });
}

void Session::listen(Listener listener)
{
    m_listener = std::move(listener);
    for (LiveHost& host : m_hosts)
        host.firstReading.reset();
}

void Session::placeRanks(const std::vector<RankPlace>& places)
{
    m_ranks.clear();
    for (const RankPlace& place : places)
        m_ranks.push_back({.place = place, .discarded = true, .exit = Exited{0, true, true}});
}

void Session::expectRank(int number)
{
    rankAt(number) = {.place = rank(number).place, .foreign = true};
    m_sink.record(PhaseEntered{number, Phase::Starting, elapsed()});
}

void Session::startRank(const Spawn& order)
{
    expectRank(order.rank);
    rankAt(order.rank).foreign = false;
    send(rank(order.rank).place.host, order);
}

void Session::enterPhase(int number, Phase phase)
{
    if (rank(number).phase < phase)
        m_sink.record(PhaseEntered{number, rankAt(number).phase = phase, elapsed()});
}

void Session::askForEndpoint(int number)
{
    rankAt(number).endpoint.clear();
    send(rank(number).place.host, WantEndpoint{number});
}

std::optional<std::string> Session::deathOf(std::size_t host, Service service) const
{
    const auto* died = replyOf<Died>(host);
    return died != nullptr && died->service == service ? std::optional(died->how) : std::nullopt;
}

void Session::assign(const std::vector<int>& ranks, const DeskMessage& work)
{
    std::set<std::size_t> hosts;
    for (const int number : ranks) {
        rankAt(number).done = false;
        hosts.insert(rank(number).place.host);
    }
    const std::string encoded = encode(work);
    for (const std::size_t host : hosts)
        m_links.send(host, encoded);
}

void Session::discard(const std::vector<int>& ranks)
{
    for (const int number : ranks)
        if (!std::exchange(rankAt(number).discarded, true))
            send(rank(number).place.host, Kill{Service::Rank, {number}});
}

void Session::abort()
{
    for (std::size_t host = 0; host < m_hosts.size(); ++host)
        send(host, Kill{.sparesGpuLoad = true});
    linger(2, [&] { return std::ranges::all_of(m_ranks, [&](const LiveRank& one) { return isGone(one); }); });
}

void Session::turn()
{
    for (const Delivery& delivery :
         m_links.collect(Milliseconds(50), m_stop.stop_requested() ? std::stop_token() : m_stop))
        handle(delivery.host, delivery);
    m_unsaved = !m_sink.flush();
}

void Session::linger(double seconds, const std::function<bool()>& reached)
{
    for (const auto start = Clock::now(); !reached() && secondsSince(std::max(start, resumedAt())) < seconds;)
        turn();
}

void Session::askSchedulerAbout(const std::vector<int>& ranks)
{
    if (!cluster().knowsTroubles())
        return;
    const auto failed = Clock::now() + heartbeatInterval;
    const auto heard = [&](int number) { return hostOf(number).lost || hostOf(number).lastHeard > failed; };
    linger(3, [&] { return cancelled() || std::ranges::all_of(ranks, heard); });
    for (const int number : ranks)
        if (const std::size_t host = rank(number).place.host; !m_hosts[host].lost && !cancelled())
            if (const auto trouble = m_links.cluster().troubleOn(m_specs[host], !heard(number)))
                lose(host, *trouble);
}

void Session::lose(std::size_t host, LinkLost lost)
{
    if (m_hosts[host].lost)
        return;
    if (lost.cause == "host-lost" && !m_deskFault)
        lost = m_links.cluster().troubleOn(m_specs[host], true).value_or(lost);
    m_hosts[host].lost = lost;
    if (lost.cause == "desk-paused")
        m_deskFault = makeFinding(lost.cause, lost.problem, {});
    else if (lost.cause == "host-lost" && !m_deskFault)
        noticeLossOfAll();
    if (!m_deskFault)
        m_sink.record(HostChanged{host, HostStage::Failed, lost.problem});
}

// Hosts do not all fail in the same moment.
void Session::noticeLossOfAll()
{
    constexpr double momentSeconds = 2;
    HostIndexes gone;
    for (std::size_t index = 0; index < m_hosts.size(); ++index) {
        const LiveHost& host = m_hosts[index];
        if (host.greeted && !host.lost && Clock::now() - std::max(host.lastHeard, resumedAt()) < 4 * heartbeatInterval)
            return;
        if (host.greeted && (!host.lost || secondsSince(host.lastHeard) < momentSeconds))
            gone.push_back(index);
    }
    if (gone.size() < 2)
        return;
    m_deskFault = makeFinding("desk-cut-off", phrase("All %1 hosts were lost at the same moment.", gone.size()), {});
    for (const std::size_t host : gone)
        m_sink.record(HostChanged{host, HostStage::Ready, {}});
}

void Session::handle(std::size_t host, const Delivery& delivery)
{
    m_hosts[host].lastHeard = Clock::now();
    std::visit(Overloaded{
                   [&](const StageReached& reached) {
                       m_sink.record(HostChanged{host, reached.stage, {}, reached.percent});
                   },
                   [&](const NamesUsed& names) { m_sink.record(names); },
                   [&](const Greeted& greeted) {
                       m_hosts[host].greeted = true;
                       m_hosts[host].refusedPeer = greeted.refusedPeer;

                       m_probe.variables = valuesOf(environmentToSet(m_job, m_specs[host]));
                       m_links.send(host, encode(DeskMessage(m_probe)));
                       if (m_ncclFollows)
                           send(host, StartSpares{m_probe.variables, m_probe.ncclLibrary, m_job.profile.ranks.perHost});
                       m_sink.record(HostChanged{host, HostStage::Probing, {}});
                   },
                   [&](const AgentMessage& message) { hear(host, message); },
                   [&](const LinkLost& lost) { lose(host, lost); },
               },
               delivery.content);
}

void Session::hear(std::size_t host, const AgentMessage& message)
{
    const auto rankHere = [&](int rank) {
        const auto index = static_cast<std::size_t>(rank);
        return index < m_ranks.size() && m_ranks[index].place.host == host ? &m_ranks[index] : nullptr;
    };
    const int number = rankNamedIn(message);
    if (number >= 0 && rankHere(number) == nullptr)
        return;
    if (LiveRank* rank = rankHere(number)) {
        hearFromRank(*rank, message);
    } else if (const auto* facts = std::get_if<HostFacts>(&message)) {
        HostFacts& own = m_hosts[host].facts.emplace(*facts);
        if (const int granted = cluster().gpusGranted(m_specs[host]);
            granted > 0 && m_probe.lookAtGpus && own.gpus.empty() && own.gpuProblem.empty())
            own.gpuProblem = compose("it sees no GPU, though the job was given %1", granted);
        recordFacts(host);
    } else if (const auto* probing = std::get_if<Probing>(&message)) {
        const int gpus = m_hosts[host].gpusToProbe = std::clamp(probing->gpus, 1, 64);
        m_sink.record(HostChanged{host, HostStage::Probing, {}, 100 * std::clamp(probing->gpusDone, 0, gpus) / gpus});
    } else if (const auto* trouble = std::get_if<Trouble>(&message); trouble != nullptr && trouble->rank == -1) {
        lose(host, {"agent-not-started",
                    m_hosts[host].facts ? phrase("%1", trouble->text) : phrase("probing: %1", trouble->text)});
    } else if (const auto* reading = std::get_if<Reading>(&message)) {
        if (!m_hosts[host].firstReading)
            m_hosts[host].firstReading = *reading;
        m_sink.record(Metered{host, std::round(elapsed() * 100) / 100, *reading});
    } else if (const auto* heartbeat = std::get_if<Heartbeat>(&message)) {
        for (const int stopped : heartbeat->stoppedRanks)
            if (LiveRank* suspended = rankHere(stopped))
                suspended->stopped = true;
    }
    if (number < 0)
        m_hosts[host].replies[message.index()] = message;
    if (m_listener)
        m_listener(host, number, message);
}

void Session::hearFromRank(LiveRank& rank, const AgentMessage& message)
{
    if (std::holds_alternative<Output>(message))
        return;

    rank.stopped = rank.stopped && std::holds_alternative<Exited>(message);
    std::visit(Overloaded{
                   [&](const Progress& progress) {
                       rank.operations = progress.operations;
                       // Waiting for the desk after the sweep is no step back. Nothing follows the teardown, or the
                       // rank's exit would read as a death.
                       if (rank.foreign || rank.phase == Phase::Teardown
                               ? progress.phase > rank.phase
                               : progress.phase != rank.phase && !(rank.done && progress.phase == Phase::Waiting))
                           m_sink.record(PhaseEntered{progress.rank, rank.phase = progress.phase, elapsed()});
                   },
                   [&](const Ready& ready) {
                       m_sink.record(rank.ready.emplace(ready));
                       if (auto& facts = m_hosts[rank.place.host].facts; facts && !rank.foreign)
                           facts->ncclVersion = ready.ncclVersion;
                   },
                   [&](const Endpoint& endpoint) { rank.endpoint = endpoint.value; },

                   [&](const Done&) { rank.done = true; },
                   [&](const Trouble& trouble) { rank.trouble = trouble.fatal ? trouble : rank.trouble; },
                   [&](const Exited& exited) { rank.exit = exited; },
                   [](const auto&) {},
               },
               message);
    if (rank.failedAs == 0 && (rank.trouble || rank.died()))
        rank.failedAs = ++m_failedRanks;
}

} // namespace ringside
