#pragma once

#include "core/cluster/cluster.h"
#include "core/engine/pause_watch.h"
#include "core/protocol/messages.h"

#include <atomic>
#include <thread>

namespace ringside {

struct Greeted {
    std::string refusedPeer;
};

using LinkLost = HostTrouble;

struct StageReached {
    HostStage stage = HostStage::Waiting;
    std::optional<int> percent;
};

struct Delivery {
    std::size_t host = 0;
    std::variant<StageReached, NamesUsed, Greeted, AgentMessage, LinkLost> content;
};

// The agents of all hosts, each reached by a thread of its own, behind one inbox. The threads keep up the heartbeat,
// so a busy owner does not lose its agents. Destroying it ends them all.
class AgentLinks {
public:
    AgentLinks(const Hosts& hosts, std::shared_ptr<Cluster> cluster, double stallSeconds);
    ~AgentLinks();

    [[nodiscard]] Cluster& cluster() const { return *m_cluster; }
    [[nodiscard]] PauseWatch::Pause lastPause() const { return m_pauses.last(); }
    void send(std::size_t host, const std::string& encoded);
    // Everything that has arrived, after waiting up to `timeout` for the first.
    std::vector<Delivery> collect(Milliseconds timeout, const std::stop_token& stop);

private:
    struct Link {
        Waker waker;
        std::string outbox;
        std::jthread thread;
    };

    void serve(std::size_t index, const HostSpec& host, const std::string& label);
    [[nodiscard]] Milliseconds usualPatience() const;
    Status converse(std::size_t index, AgentConnection& connection);
    void deliver(std::vector<Delivery> deliveries, std::size_t bytes = 0);

    std::shared_ptr<Cluster> m_cluster;
    double m_stallSeconds;
    mutable PauseWatch m_pauses;
    std::atomic<int> m_connecting = 0;
    std::stop_source m_stop;
    std::mutex m_lock;
    std::condition_variable_any m_arrived;
    std::vector<Delivery> m_inbox;
    std::size_t m_inboxBytes = 0;
    std::vector<Link> m_links;
};

} // namespace ringside
