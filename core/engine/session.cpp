#include "core/engine/session.h"

#include "core/config/environment.h"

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

// Every other host while there are few; then those at distances 1, 2, 4.. both ways round the list.
std::vector<std::size_t> peersToTest(std::size_t host, std::size_t hosts)
{
    constexpr std::size_t mostForAllPairs = 16;
    std::vector<std::size_t> peers;
    for (std::size_t distance = 1; distance < hosts; distance += hosts <= mostForAllPairs ? 1 : distance) {
        addOnce(peers, (host + distance) % hosts);
        addOnce(peers, (host + hosts - distance) % hosts);
    }
    return peers;
}

// The run folder needs no secret that the profile did not bring itself.
HostProbed withoutSecrets(HostProbed probed)
{
    const auto hide = [](const std::string& name, std::string& value) {
        value = looksSecret(name, value) ? hiddenValue : value;
    };
    for (auto* variables : {&probed.environment, &probed.facts.confFiles})
        for (SourcedVariable& variable : *variables)
            hide(variable.name, variable.value);
    for (auto& [name, value] : probed.facts.inherited)
        hide(name, value);
    return probed;
}

} // namespace

Hosts hostsOf(const Job& job)
{
    return job.profile.hosts.empty() ? Hosts{{"localhost"}} : job.profile.hosts;
}

Session::Session(const Job& job, PromptBroker& prompts, Sink sink, std::stop_token stop)
    : m_job(job),
      m_sink(std::move(sink)),
      m_stop(std::move(stop)),
      m_fleet(hostsOf(job), job.profile.hosts.empty() ? "" : job.profile.sshConfig, prompts, job.profile.stallSeconds)
{
    const Hosts hosts = hostsOf(job);
    const Strings labels = labelsOf(hosts);
    for (std::size_t i = 0; i < hosts.size(); ++i)
        m_hosts.push_back({hosts[i], labels[i]});
}

Outcome Session::probe(bool lookAtGpus, bool loadNccl)
{
    m_probe = {{}, m_job.profile.ncclLibrary, lookAtGpus, loadNccl};
    const auto answered = [](const LiveHost& host) { return host.facts || host.lost; };
    const Outcome outcome = await([&] { return std::ranges::all_of(m_hosts, answered); }, false);
    return outcome == Outcome::Reached && m_failures != 0 ? Outcome::Failed : outcome;
}

Outcome Session::spawn(const std::vector<RankPlace>& places, const std::vector<Spawn>& orders)
{
    m_ranks.clear();
    for (std::size_t i = 0; i < places.size(); ++i) {
        m_ranks.push_back({places[i]});
        m_sink.record(PhaseEntered{static_cast<int>(i), Phase::Starting, secondsSince(m_start)});
        m_fleet.send(places[i].host, encode(DeskMessage(orders.at(i))));
    }
    return await(
        [&] { return std::ranges::all_of(m_ranks, [](const LiveRank& rank) { return rank.ready.has_value(); }); });
}

Outcome Session::collectTickets(const std::vector<int>& ranks)
{
    const auto at = [&](int rank) -> LiveRank& { return m_ranks.at(static_cast<std::size_t>(rank)); };
    for (const int rank : ranks) {
        at(rank).ticket.clear();
        m_fleet.send(at(rank).place.host, encode(DeskMessage(WantTicket{rank})));
    }
    return await([&] { return std::ranges::none_of(ranks, [&](int rank) { return at(rank).ticket.empty(); }); });
}

Outcome Session::measure(const Measure& plan, std::function<void(const Sample&)> onSample)
{
    m_onSample = std::move(onSample);
    broadcast(plan);
    return await([&] { return std::ranges::all_of(m_ranks, &LiveRank::done); });
}

Outcome Session::finish()
{
    broadcast(Finish{});
    return await([&] { return allRanksGone(); });
}

std::vector<TestedPath> Session::testPaths(const Strings& addresses)
{
    constexpr double patienceSeconds = 10;
    const auto allHave = [&](auto LiveHost::*answer) {
        const auto answered = [&](const LiveHost& host) { return (host.*answer).has_value(); };
        linger(patienceSeconds, [&] {
            return m_stop.stop_requested() ||
                   std::ranges::all_of(m_hosts, [&](const LiveHost& host) { return host.lost || answered(host); });
        });
        return std::ranges::all_of(m_hosts, answered);
    };
    const std::string token = randomHex(16);
    for (std::size_t host = 0; host < m_hosts.size(); ++host) {
        m_hosts[host].pathsOpen.reset();
        m_hosts[host].pathsTried.reset();
        m_fleet.send(host, encode(DeskMessage(OpenPaths{addresses.at(host), token})));
    }
    const bool listening = allHave(&LiveHost::pathsOpen) && std::ranges::none_of(m_hosts, [](const LiveHost& host) {
                               return host.pathsOpen.value().ticket.empty();
                           });
    for (std::size_t from = 0; listening && from < m_hosts.size(); ++from) {
        TryPaths order;
        for (const std::size_t to : peersToTest(from, m_hosts.size()))
            order.tickets.push_back(m_hosts[to].pathsOpen.value().ticket);
        m_fleet.send(from, encode(DeskMessage(order)));
    }
    const bool tried = listening && allHave(&LiveHost::pathsTried);
    broadcast(ClosePaths{});

    std::vector<TestedPath> paths;
    for (std::size_t from = 0; tried && from < m_hosts.size(); ++from) {
        const std::vector<std::size_t> peers = peersToTest(from, m_hosts.size());
        const std::vector<PathResult>& results = m_hosts[from].pathsTried.value().results;
        for (std::size_t i = 0; i < std::min(peers.size(), results.size()); ++i)
            paths.push_back({from, peers[i], results[i]});
    }
    return paths;
}

void Session::awaitOtherFailures()
{
    linger(0.5, [&] { return allRanksGone(); });
}

void Session::abort()
{
    broadcast(Kill{});
    linger(2, [&] { return allRanksGone(); });
    m_onSample = nullptr;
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
        m_fleet.send(host, encoded);
}

bool Session::turn(const std::stop_token& stop)
{
    for (const Delivery& delivery : m_fleet.collect(Milliseconds(50), stop))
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
        if (quietSeconds > m_job.profile.stallSeconds && m_lastProgress == progressBefore &&
            (m_failures == 0 || !failFast))
            return Outcome::Stalled;
    }
}

void Session::linger(double seconds, const std::function<bool()>& reached)
{
    for (const auto start = Clock::now(); !reached() && secondsSince(start) < seconds;)
        turn({});
}

void Session::lose(std::size_t host, const LinkLost& lost)
{
    if (m_hosts[host].lost)
        return;
    m_hosts[host].lost = lost;
    ++m_failures;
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
                       m_fleet.send(host, encode(DeskMessage(m_probe)));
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
        m_sink.record(withoutSecrets({host, *facts, effectiveEnvironment(m_job, m_hosts[host].spec, *facts)}));
    } else if (const auto* trouble = std::get_if<Trouble>(&message)) {
        lose(host, {"agent-not-started", phrase("probing: %1", trouble->text)});
    } else if (const auto* open = std::get_if<PathsOpen>(&message)) {
        m_hosts[host].pathsOpen = *open;
    } else if (const auto* tried = std::get_if<PathsTried>(&message)) {
        m_hosts[host].pathsTried = *tried;
    } else if (const auto* pulse = std::get_if<Pulse>(&message)) {
        for (const int stopped : pulse->stoppedRanks)
            if (LiveRank* suspended = rankHere(stopped))
                suspended->stopped = true;
    }
}

void Session::hearFromRank(LiveRank& rank, const AgentMessage& message)
{
    if (const auto* output = std::get_if<Output>(&message))
        return m_sink.log(*output); // not progress: a rank that retries for ever logs for ever
    m_lastProgress = Clock::now();
    rank.stopped = rank.stopped && std::holds_alternative<Exited>(message);
    std::visit(
        Overloaded{
            [&](const Progress& progress) {
                // Waiting for the desk after the sweep is no step back.
                if (progress.phase != rank.phase && !(rank.done && progress.phase == Phase::Waiting))
                    m_sink.record(PhaseEntered{progress.rank, rank.phase = progress.phase, secondsSince(m_start)});
            },
            [&](const Ready& ready) { m_sink.record(rank.ready.emplace(ready)); },
            [&](const Ticket& ticket) { rank.ticket = ticket.value; },
            [&](const Sample& sample) {
                ++rank.samples;
                if (m_onSample)
                    m_onSample(sample);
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
