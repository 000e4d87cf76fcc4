#pragma once

#include "core/config/profile.h"
#include "core/engine/agent_links.h"
#include "core/model/events.h"

namespace ringside {

struct LiveHost {
    HostSpec spec;
    std::string label;
    bool greeted = false;
    bool excluded = false; // left out of what follows, so its loss fails nothing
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
    bool foreign = false;           // started by another cluster
    std::optional<Trouble> trouble; // a fatal one
    std::optional<Exited> exit;
    int failedAs = 0; // 1 for the first rank to fail
    Clock::time_point lastProgress = Clock::now();

    [[nodiscard]] bool died() const { return exit && !exit->ordered && !(exit->clean && phase == Phase::Teardown); }
};

enum class Outcome { Reached, Failed, Stalled, Cancelled };

using HostIndexes = std::vector<std::size_t>;

// The agents of one job and the state of their ranks. Whatever it hears it also tells the sink. The agents outlive
// their ranks, so one session can run many tests.
class Session {
public:
    struct Sink {
        std::function<void(const Event&)> record;
        // After each batch of messages. False ends the wait as a failure.
        std::function<bool()> flush;
    };
    struct Listener {
        std::function<void(const Output&)> output;
        std::function<void(const Sample&)> sample;
        std::function<void(std::size_t host, const AgentMessage&)> other; // what names no rank
    };

    Session(Job job, std::shared_ptr<Cluster> cluster, Sink sink, std::stop_token stop);

    // Returns when every host has given its facts or failed.
    Outcome probe(bool lookAtGpus, bool thorough);
    // Forgets the last test's ranks and failures. The job's hosts must be the session's, in the same order.
    void beginTest(Job job, Listener listener, bool keepRanks = false);
    // For another run, whose sink is told what is known of the hosts.
    void rebind(Sink sink, std::stop_token stop);
    // No host is lost and no rank has ended, by the latest news.
    bool isWhole();
    void exclude(std::size_t host) { m_hosts.at(host).excluded = true; }

    // Until that holds, something fails, or nothing has made progress for the stall timeout.
    Outcome await(const std::function<bool()>& reached, bool failFast = true);
    // These wait for all ranks.
    Outcome spawn(const std::vector<RankPlace>& places, const std::vector<Spawn>& orders);
    Outcome collectEndpoints(const std::vector<int>& ranks);
    Outcome measure(const Measure& plan);
    Outcome finish();
    // Gives other ranks a moment to fail too, since the first to report is often only a victim.
    void awaitOtherFailures();
    // Kills the ranks and takes their last lines.
    void abort();

    // These do not wait.
    void startRank(const RankPlace& place, const Spawn& order);
    void expectRank(const RankPlace& place, int rank);
    // What the ranks themselves cannot report. A phase is taken for all that are behind it.
    void noteProgress(Phase reached = Phase::Starting);
    void askForEndpoint(int rank);
    void startMeasuring(const Measure& plan);
    void startLeaving(const std::vector<int>& ranks);
    void send(std::size_t host, const DeskMessage& message) { m_links.send(host, encode(message)); }
    void record(const Event& event) const { m_sink.record(event); }
    // Handles what has arrived, after a short wait for it. False when the run cannot be saved.
    bool turn(const std::stop_token& stop = {});

    template <class Reply>
    void ask(std::size_t host, const DeskMessage& order)
    {
        m_hosts.at(host).replies.erase(AgentMessage(Reply()).index());
        send(host, order);
    }
    template <class Reply>
    [[nodiscard]] const Reply* replyOf(std::size_t host) const
    {
        const auto found = m_hosts.at(host).replies.find(AgentMessage(Reply()).index());
        return found != m_hosts[host].replies.end() ? std::get_if<Reply>(&found->second) : nullptr;
    }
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

    [[nodiscard]] bool cancelled() const { return m_stop.stop_requested(); }
    [[nodiscard]] double elapsed() const { return secondsSince(m_start); }
    [[nodiscard]] std::string slurmJob() const { return m_links.cluster().schedulerJob(); }
    [[nodiscard]] const Job& job() const { return m_job; }
    [[nodiscard]] const std::vector<LiveHost>& hosts() const { return m_hosts; }
    // The hosts that are not excluded.
    [[nodiscard]] HostIndexes included() const;
    [[nodiscard]] const std::vector<LiveRank>& ranks() const { return m_ranks; }
    [[nodiscard]] const LiveRank& rank(int number) const { return m_ranks.at(static_cast<std::size_t>(number)); }
    [[nodiscard]] const LiveHost& hostOf(int number) const { return m_hosts[rank(number).place.host]; }
    [[nodiscard]] const std::vector<Trouble>& remarks() const { return m_remarks; }
    // The variables that a host's ranks get, over those of its login and its nccl.conf.
    [[nodiscard]] Variables variablesOn(std::size_t host) const;

private:
    void linger(double seconds, const std::function<bool()>& reached);
    void handle(std::size_t host, const Delivery& delivery);
    void hear(std::size_t host, const AgentMessage& message);
    void hearFromRank(LiveRank& rank, const AgentMessage& message);
    void recordFacts(std::size_t host) const;
    void lose(std::size_t host, const LinkLost& lost);
    void broadcast(const DeskMessage& message);
    void assign(const std::vector<int>& ranks, const DeskMessage& work);
    [[nodiscard]] bool allRanksGone() const;

    Job m_job;
    Sink m_sink;
    Listener m_listener;
    std::stop_token m_stop;
    std::vector<LiveHost> m_hosts;
    std::vector<LiveRank> m_ranks;
    std::vector<Trouble> m_remarks;
    Probe m_probe;
    int m_failures = 0;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_lastProgress = Clock::now();
    AgentLinks m_links;
};

} // namespace ringside
