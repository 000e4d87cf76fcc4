#include "core/engine/agent_links.h"

#include "core/base/line_splitter.h"
#include "core/base/threads.h"
#include "core/config/profile.h"

namespace ringside {
namespace {

constexpr std::size_t maxInboxBytes = 32 * mebibyte;
// Logging in to many hosts at once is slow even when nothing is wrong.
constexpr double shortestConnectSeconds = 5;

// Lines of one rank that arrive together are delivered together.
void appendMessage(std::vector<Delivery>& deliveries, std::size_t host, AgentMessage message)
{
    const auto* output = std::get_if<Output>(&message);
    auto* last =
        deliveries.empty() ? nullptr : std::get_if<Output>(std::get_if<AgentMessage>(&deliveries.back().content));
    if (output != nullptr && last != nullptr && last->rank == output->rank)
        last->lines += output->lines;
    else
        deliveries.push_back({host, std::move(message)});
}

// Waits for the agent to close its output, which it does once its ranks are gone.
void hangUp(AgentConnection& connection, const Waker& waker)
{
    connection.traffic.outgoing.clear();
    connection.stream->closeInput();
    waker.clear();
    for (const auto start = Clock::now(); secondsSince(start) < 2; connection.traffic.incoming.clear())
        if (!connection.stream->pump(connection.traffic, true, waker, Milliseconds(50)))
            break;
}

} // namespace

AgentLinks::AgentLinks(const Hosts& hosts, std::shared_ptr<Cluster> cluster, double stallSeconds)
    : m_cluster(std::move(cluster)), m_stallSeconds(stallSeconds), m_links(hosts.size())
{
    const Strings labels = labelsOf(hosts);
    for (std::size_t i = 0; i < hosts.size(); ++i) {
        try {
            m_links[i].thread = startThread(
                [this, i, host = hosts[i], label = labels[i]](const std::stop_token&) { serve(i, host, label); },
                [this, i](const Error& error) {
                    deliver({{i, LinkLost{"ringside-error", error.message}}});
                });
        } catch (const std::system_error& error) {
            deliver({{i, LinkLost{"agent-not-started",
                                  phrase("this machine cannot start another thread: %1", error.what())}}});
        }
    }
}

AgentLinks::~AgentLinks()
{
    m_stop.request_stop();
    for (const Link& link : m_links)
        link.waker.wake();
    for (Link& link : m_links)
        if (link.thread.joinable())
            link.thread.join();
}

void AgentLinks::send(std::size_t host, const std::string& encoded)
{
    const std::scoped_lock lock(m_lock);
    m_links.at(host).outbox += encoded;
    m_links[host].waker.wake();
}

std::vector<Delivery> AgentLinks::collect(Milliseconds timeout, const std::stop_token& stop)
{
    std::unique_lock lock(m_lock);
    m_arrived.wait_for(lock, stop, timeout, [&] { return !m_inbox.empty(); });
    m_inboxBytes = 0;
    return std::exchange(m_inbox, {});
}

void AgentLinks::deliver(std::vector<Delivery> deliveries, std::size_t bytes)
{
    if (deliveries.empty())
        return;
    const std::scoped_lock lock(m_lock);
    std::ranges::move(deliveries, std::back_inserter(m_inbox));
    m_inboxBytes += bytes;
    m_arrived.notify_one();
}

void AgentLinks::serve(std::size_t index, const HostSpec& host, const std::string& label)
{
    const Waker& waker = m_links[index].waker;
    Attempt attempt(m_stop.get_token(), waker, std::max(m_stallSeconds, shortestConnectSeconds),
                    [&](HostStage stage, std::optional<int> percent) {
                        deliver({{index, StageReached{stage, percent}}});
                    });
    ++m_connecting;
    auto connection = m_cluster->startAgent(host, label, attempt);
    --m_connecting;
    if (!attempt.namesUsed.hosts.empty())
        deliver({{index, attempt.namesUsed}});
    if (!connection)
        return deliver({{index, LinkLost{attempt.cause(), attempt.describe(connection.error())}}});
    deliver({{index, Greeted{connection->refusedPeer}}});
    const Status ended = converse(index, *connection);
    if (ended)
        return hangUp(*connection, waker);
    const double patience = std::chrono::duration<double>(usualPatience()).count();
    if (const PauseWatch::Pause pause = lastPause(); pause.seconds > patience && secondsSince(pause.end) < patience + 2)
        deliver({{index,
                  LinkLost{"desk-paused", phrase("Ringside was suspended for %1, and the agents ended by themselves.",
                                                 formatDuration(pause.seconds))}}});
    else
        deliver({{index, LinkLost{"host-lost", ended.error().message}}});
}

// Someone who changes the stall timeout knows their network, and wants the heartbeat to follow.
Milliseconds AgentLinks::usualPatience() const
{
    const Milliseconds wanted(std::llround(m_stallSeconds * 1000));
    return m_stallSeconds > Profile().monitor.stallSeconds ? wanted
                                                           : std::clamp(wanted, Milliseconds(4000), defaultPatience);
}

Status AgentLinks::converse(std::size_t index, AgentConnection& connection)
{
    Link& link = m_links[index];
    Traffic& traffic = connection.traffic;
    LineSplitter lines(maxMessageBytes);
    auto lastHeard = Clock::now();
    bool busy = false;
    for (auto nextPing = Clock::now(); !m_stop.stop_requested();) {
        link.waker.clear();
        const bool wasBusy = std::exchange(busy, m_connecting > 0 && uploadsAreMoving());
        const Milliseconds patience = busy ? std::max(usualPatience(), patienceOnABusyLink) : usualPatience();
        std::unique_lock lock(m_lock);
        traffic.outgoing += std::exchange(link.outbox, {});
        const bool reading = m_inboxBytes < maxInboxBytes;
        lock.unlock();
        if (Clock::now() >= nextPing || busy != wasBusy) {
            // The agent holds on for longer, or its ranks' end would be seen before the loss that caused it.
            traffic.outgoing += encode(DeskMessage(Ping{(patience + 3 * heartbeatInterval).count()}));
            nextPing = Clock::now() + heartbeatInterval;
        }

        const bool open =
            m_stop.stop_requested() ||
            connection.stream->pump(traffic, reading, link.waker, reading ? heartbeatInterval / 2 : Milliseconds(10));
        lastHeard = !traffic.incoming.empty() || !reading || busy ? Clock::now() : std::max(lastHeard, lastPause().end);
        std::vector<Delivery> deliveries;
        lines.feed(traffic.incoming, [&](std::string_view line, bool) {
            // Anything else is the chatter of something that the login left running.
            if (auto message = decodeAgentMessage(line))
                appendMessage(deliveries, index, std::move(*message));
        });
        deliver(std::move(deliveries), std::exchange(traffic.incoming, {}).size());
        if (!open && trim(traffic.errors).empty())
            return fail("the agent ended or its connection was closed");
        if (!open)
            return fail("the agent ended: %1", printable(excerpt(trim(traffic.errors), 300)));
        if (Clock::now() - lastHeard > patience)
            return fail("the agent has not answered for %1", formatDuration(secondsSince(lastHeard)));
    }
    return success;
}

} // namespace ringside
