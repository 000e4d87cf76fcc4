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
      m_sink(std::move(sink)),
      m_stop(std::move(stop)),
      m_links(hostsOf(m_job), std::move(cluster), m_job.profile.monitor.stallSeconds)
{
    const Hosts hosts = hostsOf(m_job);
    const Strings labels = labelsOf(hosts);
    for (std::size_t i = 0; i < hosts.size(); ++i)
        m_hosts.push_back({hosts[i], labels[i]});
}

Outcome Session::probe(bool lookAtGpus, bool thorough)
{
    m_probe = {{}, m_job.profile.ncclLibrary, lookAtGpus, thorough};
    const auto answered = [](const LiveHost& host) { return host.facts || host.lost; };
    const Outcome outcome = await([&] { return std::ranges::all_of(m_hosts, answered); }, false);
    return outcome == Outcome::Reached && m_failures != 0 ? Outcome::Failed : outcome;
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
        m_sink.record(withoutSecrets({host, *facts, effectiveEnvironment(m_job, m_hosts[host].spec, *facts)}));
}

bool Session::isWhole()
{
    for (const Delivery& delivery : m_links.collect({}, {}))
        handle(delivery.host, delivery);
    return m_failures == 0 &&
           std::ranges::none_of(m_ranks, [](const LiveRank& rank) { return rank.exit || rank.stopped; });
}

void Session::beginTest(Job job, Listener listener, bool keepRanks)
{
    m_job = std::move(job);
    m_listener = std::move(listener);
    const Hosts specs = hostsOf(m_job);
    for (std::size_t host = 0; host < m_hosts.size(); ++host) {
        m_hosts[host].spec = specs.at(host);
        m_hosts[host].firstReading.reset();
    }
    if (keepRanks)
        return;
    m_ranks.clear();
    m_remarks.clear();
    m_failures = 0;
}

HostIndexes Session::included() const
{
    HostIndexes included;
    for (std::size_t host = 0; host < m_hosts.size(); ++host)
        if (!m_hosts[host].excluded)
            included.push_back(host);
    return included;
}

Variables Session::variablesOn(std::size_t host) const
{
    return valuesOf(effectiveEnvironment(m_job, m_hosts.at(host).spec, m_hosts[host].facts.value()));
}

void Session::expectRank(const RankPlace& place, int rank)
{
    const auto index = static_cast<std::size_t>(rank);
    LiveRank unstarted;
    unstarted.exit = Exited{0, true, true};
    m_ranks.resize(std::max(m_ranks.size(), index + 1), unstarted);
    m_ranks[index] = {place};
    m_ranks[index].foreign = true;
    m_sink.record(PhaseEntered{rank, Phase::Starting, elapsed()});
}

void Session::startRank(const RankPlace& place, const Spawn& order)
{
    expectRank(place, order.rank);
    m_ranks[static_cast<std::size_t>(order.rank)].foreign = false;
    send(place.host, order);
}

void Session::noteProgress(Phase reached)
{
    m_lastProgress = Clock::now();
    for (std::size_t number = 0; number < m_ranks.size(); ++number)
        if (m_ranks[number].phase < reached)
            m_sink.record(PhaseEntered{static_cast<int>(number), m_ranks[number].phase = reached, elapsed()});
}

void Session::askForEndpoint(int rank)
{
    LiveRank& asked = m_ranks.at(static_cast<std::size_t>(rank));
    asked.endpoint.clear();
    asked.lastProgress = Clock::now();
    send(asked.place.host, WantEndpoint{rank});
}

void Session::startMeasuring(const Measure& plan)
{
    assign(plan.world.ranks, plan);
}

void Session::startLeaving(const std::vector<int>& ranks)
{
    assign(ranks, Leave{ranks});
}

// For work that the ranks answer with Done.
void Session::assign(const std::vector<int>& ranks, const DeskMessage& work)
{
    std::set<std::size_t> hosts;
    for (const int number : ranks) {
        LiveRank& rank = m_ranks.at(static_cast<std::size_t>(number));
        std::tie(rank.done, rank.lastProgress) = std::pair(false, Clock::now());
        hosts.insert(rank.place.host);
    }
    const std::string encoded = encode(work);
    for (const std::size_t host : hosts)
        m_links.send(host, encoded);
}

Outcome Session::spawn(const std::vector<RankPlace>& places, const std::vector<Spawn>& orders)
{
    for (std::size_t i = 0; i < places.size(); ++i)
        startRank(places[i], orders.at(i));
    return await(
        [&] { return std::ranges::all_of(m_ranks, [](const LiveRank& rank) { return rank.ready.has_value(); }); });
}

Outcome Session::collectEndpoints(const std::vector<int>& ranks)
{
    for (const int number : ranks)
        askForEndpoint(number);
    return await(
        [&] { return std::ranges::none_of(ranks, [&](int number) { return rank(number).endpoint.empty(); }); });
}

Outcome Session::measure(const Measure& plan)
{
    startMeasuring(plan);
    return await([&] { return std::ranges::all_of(m_ranks, &LiveRank::done); });
}

Outcome Session::finish()
{
    broadcast(Finish{});
    return await([&] { return allRanksGone(); });
}

void Session::awaitOtherFailures()
{
    linger(0.5, [&] { return allRanksGone(); });
}

void Session::abort()
{
    broadcast(Kill{});
    linger(2, [&] { return allRanksGone(); });
}

bool Session::allRanksGone() const
{
    return std::ranges::all_of(m_ranks,
                               [&](const LiveRank& rank) { return rank.exit || m_hosts[rank.place.host].lost; });
}

void Session::broadcast(const DeskMessage& message)
{
    const std::string encoded = encode(message);
    for (std::size_t host = 0; host < m_hosts.size(); ++host)
        m_links.send(host, encoded);
}

bool Session::turn(const std::stop_token& stop)
{
    for (const Delivery& delivery : m_links.collect(Milliseconds(50), stop))
        handle(delivery.host, delivery);
    return m_sink.flush();
}

Outcome Session::await(const std::function<bool()>& reached, bool failFast)
{
    for (m_lastProgress = Clock::now();;) {
        if (m_stop.stop_requested())
            return Outcome::Cancelled;
        if (failFast && m_failures != 0)
            return Outcome::Failed;
        if (reached())
            return Outcome::Reached;
        // Until a host greets, its link keeps the deadline, and pauses it while the user is being asked.
        if (std::ranges::any_of(m_hosts, [](const LiveHost& host) { return !host.greeted && !host.lost; }))
            m_lastProgress = Clock::now();
        const double quietSeconds = secondsSince(m_lastProgress);
        const auto progressBefore = m_lastProgress;
        if (!turn(m_stop))
            return Outcome::Failed;
        // Judged after reading the inbox, so that a desk that was held up does not blame the ranks.
        if (quietSeconds > m_job.profile.monitor.stallSeconds && m_lastProgress == progressBefore &&
            (m_failures == 0 || !failFast))
            return Outcome::Stalled;
    }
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
    m_failures += m_hosts[host].excluded ? 0 : 1;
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
                       m_lastProgress = Clock::now();
                       m_probe.variables = valuesOf(environmentToSet(m_job, m_hosts[host].spec));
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
    if (LiveRank* rank = rankHere(rankNamedIn(message))) {
        hearFromRank(*rank, message);
    } else if (const auto* facts = std::get_if<HostFacts>(&message)) {
        m_hosts[host].facts = *facts;
        m_lastProgress = Clock::now();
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
    if (rankNamedIn(message) >= 0)
        return;
    m_hosts[host].replies[message.index()] = message;
    if (m_listener.other)
        m_listener.other(host, message);
}

void Session::hearFromRank(LiveRank& rank, const AgentMessage& message)
{
    if (const auto* output = std::get_if<Output>(&message)) // not progress: a rank that retries for ever logs for ever
        return m_listener.output ? m_listener.output(*output) : void();
    m_lastProgress = rank.lastProgress = Clock::now();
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
                   [&](const Sample& sample) {
                       if (m_listener.sample)
                           m_listener.sample(sample);
                   },
                   [&](const Done&) { rank.done = true; },
                   [&](const Trouble& trouble) {
                       (trouble.fatal ? rank.trouble.emplace() : m_remarks.emplace_back()) = trouble;
                   },
                   [&](const Exited& exited) { rank.exit = exited; },
                   [](const auto&) {},
               },
               message);
    if (rank.failedAs == 0 && (rank.trouble || rank.died()))
        rank.failedAs = ++m_failures;
}

} // namespace ringside
