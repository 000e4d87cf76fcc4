#pragma once

#include "core/config/profile.h"
#include "core/engine/agent_links.h"
#include "core/model/events.h"

namespace ringside {

// Without persistence mode, the driver starts each GPU for every first client.
inline constexpr double driverSecondsPerGpu = 4;

struct LiveHost {

    std::string label;
    bool greeted = false;
    std::string refusedPeer;
    int gpusToProbe = 0;

    std::optional<HostFacts> facts;
    std::optional<LinkLost> lost;
    Clock::time_point lastHeard = Clock::now();
    std::optional<Reading> firstReading;
    std::map<std::size_t, AgentMessage> replies; // the last of each kind
};

struct LiveRank {
    RankPlace place;
    Phase phase = Phase::Starting;
    std::optional<Ready> ready;
    std::string endpoint;
    std::uint64_t operations = 0;
    bool done = false;
    bool stopped = false;
    bool discarded = false;         // never started, or killed by the desk, so its end is no failure
    bool foreign = false;           // started by another cluster
    std::optional<Trouble> trouble; // a fatal one
    std::optional<Exited> exit;
    int failedAs = 0; // 1 for the first rank to fail

    [[nodiscard]] bool died() const { return exit && !exit->ordered && !(exit->clean && phase == Phase::Teardown); }
};

using HostIndexes = std::vector<std::size_t>;

// The agents of one job and the state of their ranks. Whatever it hears it also tells the sink. The agents outlive
// their ranks, so one session can run many tests.
class Session {
public:
    struct Sink {
        std::function<void(const Event&)> record;
        // After each batch of messages. False cancels the run.
        std::function<bool()> flush;
    };
    // `rank` is -1 for a message that names none.
    using Listener = std::function<void(std::size_t host, int rank, const AgentMessage&)>;

    Session(Job job, std::shared_ptr<Cluster> cluster, Sink sink, std::stop_token stop);

    // Returns when every host has given its facts or failed.
    RunStatus probe(bool lookAtGpus, bool thorough, bool ncclFollows = false);
    // For another run, whose sink is told what is known of the hosts.
    void rebind(Sink sink, std::stop_token stop);
    // No host is lost and no rank has ended, by the latest news.
    bool isWhole();
    // For one test, whose readings start afresh.
    void listen(Listener listener);

    // Forgets the last test's ranks. The new ones are not started.
    void placeRanks(const std::vector<RankPlace>& places);
    void startRank(const Spawn& order);
    // One that another launcher starts.
    void expectRank(int number);
    // Moves on a rank that cannot report it itself.
    void enterPhase(int number, Phase phase);
    void askForEndpoint(int number);
    // Sends the order to the ranks' hosts, and forgets their last Done.
    void assign(const std::vector<int>& ranks, const DeskMessage& work);
    void discard(const std::vector<int>& ranks);
    // After a failure. A pod's peers often notice its end before the desk does, and would be taken for the cause.
    void askSchedulerAbout(const std::vector<int>& ranks);
    // Kills every child of the agents but a load on the GPUs, and takes the ranks' last lines.
    void abort();

    void send(std::size_t host, const DeskMessage& message) { m_links.send(host, encode(message)); }
    void record(const Event& event) const { m_sink.record(event); }
    // Handles what has arrived, after a short wait for it.
    void turn();

    template <class... Replies>
    void ask(std::size_t host, const DeskMessage& order)
    {
        (m_hosts.at(host).replies.erase(AgentMessage(Replies()).index()), ...);
        send(host, order);
    }
    template <class Reply>
    [[nodiscard]] const Reply* replyOf(std::size_t host) const
    {
        const auto found = m_hosts.at(host).replies.find(AgentMessage(Reply()).index());
        return found != m_hosts[host].replies.end() ? std::get_if<Reply>(&found->second) : nullptr;
    }
    // How the service's process ended, if it has died since `ask<Died>`.
    [[nodiscard]] std::optional<std::string> deathOf(std::size_t host, Service service) const;
    // True when all have replied. A lost host is not waited for.
    template <class Reply>
    bool awaitReplies(const HostIndexes& hosts, double seconds)
    {
        const auto replied = [&](std::size_t host) { return replyOf<Reply>(host) != nullptr; };
        linger(seconds, [&] {
            return cancelled() ||
                   std::ranges::all_of(hosts, [&](std::size_t host) { return m_hosts[host].lost || replied(host); });
        });
        return std::ranges::all_of(hosts, replied);
    }

    [[nodiscard]] bool cancelled() const
    {
        return (m_stop.stop_requested() && !m_stopDeferred) || m_unsaved || m_deskFault;
    }
    // Lets a few seconds of work go on although the user has asked to stop.
    void deferStop(bool deferred) { m_stopDeferred = deferred; }
    // Why hosts were lost through no fault of their own. It cancels the run.
    [[nodiscard]] const std::optional<Finding>& deskFault() const { return m_deskFault; }
    // Silence counts only from the end of this process's last pause.
    [[nodiscard]] Clock::time_point resumedAt() const { return m_links.lastPause().end; }
    [[nodiscard]] double elapsed() const { return secondsSince(m_start); }
    [[nodiscard]] const Cluster& cluster() const { return m_links.cluster(); }
    [[nodiscard]] const std::vector<LiveHost>& hosts() const { return m_hosts; }
    [[nodiscard]] const std::vector<LiveRank>& ranks() const { return m_ranks; }
    [[nodiscard]] const LiveRank& rank(int number) const { return m_ranks.at(static_cast<std::size_t>(number)); }
    [[nodiscard]] const LiveHost& hostOf(int number) const { return m_hosts[rank(number).place.host]; }
    [[nodiscard]] bool isGone(const LiveRank& one) const { return one.exit || m_hosts[one.place.host].lost; }

private:
    LiveRank& rankAt(int number) { return m_ranks.at(static_cast<std::size_t>(number)); }
    void linger(double seconds, const std::function<bool()>& reached);
    void handle(std::size_t host, const Delivery& delivery);
    void hear(std::size_t host, const AgentMessage& message);
    void hearFromRank(LiveRank& rank, const AgentMessage& message);
    void recordFacts(std::size_t host) const;
    void noticeLossOfAll();
    void lose(std::size_t host, LinkLost lost);

    const Job m_job;
    const Hosts m_specs;
    Sink m_sink;
    Listener m_listener;
    std::stop_token m_stop;
    bool m_unsaved = false;
    bool m_stopDeferred = false;
    std::optional<Finding> m_deskFault;

    std::vector<LiveHost> m_hosts;
    std::vector<LiveRank> m_ranks;
    Probe m_probe;
    bool m_ncclFollows = false;
    int m_failedRanks = 0;
    Clock::time_point m_start = Clock::now();
    AgentLinks m_links;
};

} // namespace ringside
