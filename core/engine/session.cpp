#include "core/engine/session.h"

#include "core/config/environment.h"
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

RunStatus Session::probe(bool lookAtGpus, bool thorough)
{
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
        const double quietSeconds = secondsSince(lastProgress);
        turn();
        if (connecting || unanswered() != before)
            lastProgress = Clock::now();
        else if (quietSeconds > m_job.profile.monitor.stallSeconds)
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
        send(host, Kill{});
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
    for (const auto start = Clock::now(); !reached() && secondsSince(start) < seconds;)
        turn();
}

void Session::lose(std::size_t host, const LinkLost& lost)
{
    if (m_hosts[host].lost)
        return;
    m_hosts[host].lost = lost;

    m_sink.record(HostChanged{host, HostStage::Failed, lost.problem});
}

void Session::handle(std::size_t host, const Delivery& delivery)
{
    m_hosts[host].lastHeard = Clock::now();
    std::visit(Overloaded{
                   [&](HostStage stage) {
                       m_sink.record(HostChanged{host, stage, {}});
                   },
                   [&](const Greeted&) {
                       m_hosts[host].greeted = true;

                       m_probe.variables = valuesOf(environmentToSet(m_job, m_specs[host]));
                       m_links.send(host, encode(DeskMessage(m_probe)));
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
        m_hosts[host].facts = *facts;

        recordFacts(host);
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
                       // Waiting for the desk after the sweep is no step back.
                       if (rank.foreign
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
