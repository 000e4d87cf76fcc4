#pragma once

#include "core/config/profile.h"
#include "core/engine/fleet.h"
#include "core/run/run_folder.h"

namespace ringside {

struct LiveHost {
    HostSpec spec;
    std::string label;
    bool greeted = false;
    std::optional<HostFacts> facts;
    std::optional<LinkLost> lost;
    Clock::time_point lastHeard = Clock::now();
    std::optional<PathsOpen> pathsOpen;
    std::optional<PathsTried> pathsTried;
};

struct LiveRank {
    RankPlace place;
    Phase phase = Phase::Starting;
    std::optional<Ready> ready;
    std::string ticket;
    std::uint64_t samples = 0;
    bool done = false;
    bool stopped = false;
    std::optional<Trouble> trouble; // a fatal one
    std::optional<Exited> exit;
    int failedAs = 0; // 1 for the first rank to fail

    [[nodiscard]] bool died() const { return exit && !exit->ordered && !(exit->clean && phase == Phase::Teardown); }
};

struct TestedPath {
    std::size_t from = 0;
    std::size_t to = 0;
    PathResult result;
};

enum class Outcome { Reached, Failed, Stalled, Cancelled };

// The agents of one job and the state of their ranks. Whatever it hears it also tells the sink.
class Session {
public:
    struct Sink {
        std::function<void(const Event&)> record;
        std::function<void(const Output&)> log;
        // After each batch of messages. False ends the wait as a failure.
        std::function<bool()> flush;
    };

    Session(const Job& job, PromptBroker& prompts, Sink sink, std::stop_token stop);

    // Returns when every host has given its facts or failed.
    Outcome probe(bool lookAtGpus, bool loadNccl);
    Outcome spawn(const std::vector<RankPlace>& places, const std::vector<Spawn>& orders);
    Outcome collectTickets(const std::vector<int>& ranks);
    Outcome measure(const Measure& plan, std::function<void(const Sample&)> onSample);
    Outcome finish();
    // Has the hosts send each other small and then full-size packets between these addresses, all at once. Empty when
    // a host could not take part.
    std::vector<TestedPath> testPaths(const Strings& addresses);
    // Gives other ranks a moment to fail too, since the first to report is often only a victim.
    void awaitOtherFailures();
    // Kills the ranks and takes their last lines.
    void abort();

    [[nodiscard]] const Job& job() const { return m_job; }
    [[nodiscard]] const std::vector<LiveHost>& hosts() const { return m_hosts; }
    [[nodiscard]] const std::vector<LiveRank>& ranks() const { return m_ranks; }
    [[nodiscard]] const std::vector<Trouble>& remarks() const { return m_remarks; }
    [[nodiscard]] const LiveHost& hostOf(int rank) const
    {
        return m_hosts[m_ranks.at(static_cast<std::size_t>(rank)).place.host];
    }

private:
    Outcome await(const std::function<bool()>& reached, bool failFast = true);
    void linger(double seconds, const std::function<bool()>& reached);
    bool turn(const std::stop_token& stop);
    void handle(std::size_t host, const Delivery& delivery);
    void hear(std::size_t host, const AgentMessage& message);
    void hearFromRank(LiveRank& rank, const AgentMessage& message);
    void lose(std::size_t host, const LinkLost& lost);
    void broadcast(const DeskMessage& message);
    [[nodiscard]] bool allRanksGone() const;

    const Job& m_job;
    Sink m_sink;
    std::stop_token m_stop;
    std::vector<LiveHost> m_hosts;
    std::vector<LiveRank> m_ranks;
    std::vector<Trouble> m_remarks;
    Probe m_probe;
    std::function<void(const Sample&)> m_onSample;
    int m_failures = 0;
    Clock::time_point m_start = Clock::now();
    Clock::time_point m_lastProgress = Clock::now();
    Fleet m_fleet;
};

// A job with no hosts runs on this machine.
Hosts hostsOf(const Job& job);

} // namespace ringside
