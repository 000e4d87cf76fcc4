#include "core/cluster/relay_link.h"

#include "core/base/threads.h"
#include "core/protocol/messages.h"
#include "core/protocol/relay_frames.h"

#include <poll.h>

namespace ringside {

class RelayLink::Channel final : public Stream {
public:
    Channel(RelayLink& link, std::int64_t number) : m_link(link), m_number(number) {}

    ~Channel() override
    {
        send(FrameKind::Kill, {});
        const std::scoped_lock lock(m_link.m_lock);
        m_link.m_unread -= m_arrived.incoming.size();
        m_link.m_channels.erase(m_number);
    }

    bool pump(Traffic& traffic, bool reading, const Waker& waker, Milliseconds timeout) override
    {
        if (!traffic.outgoing.empty())
            send(FrameKind::Data, std::exchange(traffic.outgoing, {}));
        std::array<pollfd, 2> waits{{{reading ? m_waker.fd() : -1, POLLIN, 0}, {waker.fd(), POLLIN, 0}}};
        poll(waits.data(), waits.size(), static_cast<int>(timeout.count()));
        if (!reading)
            return true;
        const std::scoped_lock lock(m_link.m_lock);
        m_link.m_unread -= m_arrived.incoming.size();
        traffic.incoming += std::exchange(m_arrived.incoming, {});
        traffic.errors += std::exchange(m_arrived.errors, {}) + (m_ended ? "" : m_link.m_ending);
        keepTail(traffic.errors);
        const bool open = !m_ended && m_link.m_ending.empty();
        if (open)
            m_waker.clear();
        return open;
    }

    void closeInput() override { send(FrameKind::EndInput, {}); }

    void send(FrameKind kind, std::string_view bytes)
    {
        std::string frame;
        appendFrame(frame, {kind, m_number, bytes});
        m_link.send(std::move(frame));
    }

    // With the link locked.
    void receive(const Frame& frame)
    {
        (frame.kind == FrameKind::Errors ? m_arrived.errors : m_arrived.incoming) += frame.bytes;
        keepTail(m_arrived.errors);
        m_link.m_unread += frame.kind == FrameKind::Errors ? 0 : frame.bytes.size();
        m_ended = m_ended || frame.kind == FrameKind::Ended;
        m_waker.wake();
    }

private:
    RelayLink& m_link;
    std::int64_t m_number;
    Waker m_waker;
    Traffic m_arrived;
    bool m_ended = false;
};

RelayLink::RelayLink(std::unique_ptr<Stream> stream, std::string incoming, Milliseconds patience)
    : m_stream(std::move(stream)),
      m_traffic{{}, std::move(incoming), {}},
      m_patience(patience),
      m_thread(startThread([this](const std::stop_token& stop) { carry(stop); },
                           [this](const Error& error) {
                               const std::scoped_lock lock(m_lock);
                               m_ending = error.text();
                           }))
{
}

RelayLink::~RelayLink()
{
    m_thread.request_stop();
    m_waker.wake();
}

void RelayLink::send(std::string frames)
{
    const std::scoped_lock lock(m_lock);
    m_outbox = m_outbox.empty() ? std::move(frames) : std::move(m_outbox) + frames;
    m_waker.wake();
}

std::unique_ptr<Stream> RelayLink::start(const Strings& arguments)
{
    std::unique_lock lock(m_lock);
    auto channel = std::make_unique<Channel>(*this, ++m_lastChannel);
    m_channels[m_lastChannel] = channel.get();
    lock.unlock();
    channel->send(FrameKind::Start, join(arguments, {"\0", 1}) + '\0');
    return channel;
}

void RelayLink::carry(const std::stop_token& stop)
{
    constexpr std::size_t mostUnread = 32 * mebibyte;
    auto lastHeard = Clock::now();
    for (auto nextPing = Clock::now(); !stop.stop_requested();) {
        m_waker.clear();
        std::unique_lock lock(m_lock);
        m_traffic.outgoing += std::exchange(m_outbox, {});
        const bool reading = m_unread < mostUnread;
        lock.unlock();
        if (Clock::now() >= nextPing) {
            appendFrame(m_traffic.outgoing, {FrameKind::Ping, 0, std::to_string(m_patience.count())});
            nextPing = Clock::now() + heartbeatInterval;
        }
        const std::size_t before = m_traffic.incoming.size() - m_traffic.outgoing.size();
        const bool open = stop.stop_requested() || m_stream->pump(m_traffic, reading, m_waker,
                                                                  reading ? heartbeatInterval / 2 : Milliseconds(10));
        const bool uploading =
            !m_traffic.outgoing.empty() && m_traffic.incoming.size() - m_traffic.outgoing.size() != before;
        lastHeard = !m_traffic.incoming.empty() || !reading || uploading ? Clock::now() : lastHeard;

        lock.lock();
        const Status understood = takeFrames(m_traffic.incoming, [&](const Frame& frame) {
            if (const auto channel = m_channels.find(frame.channel); channel != m_channels.end())
                channel->second->receive(frame);
        });
        if (open && understood && Clock::now() - lastHeard < m_patience)
            continue;
        m_ending = understood ? phrase("the connection to the login node was lost").text() : understood.error().text();
        for (const auto& [number, channel] : m_channels)
            channel->receive({FrameKind::Data, number, {}});
        return;
    }
}

} // namespace ringside
