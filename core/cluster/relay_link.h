#pragma once

#include "core/cluster/stream.h"

#include <mutex>
#include <thread>

namespace ringside {

// The desk's end of a relay: starts programs on the login node, from any thread. It must outlive their streams.
class RelayLink {
public:
    // `incoming` is what came after the relay's greeting.
    RelayLink(std::unique_ptr<Stream> stream, std::string incoming, Milliseconds patience);
    ~RelayLink();

    std::unique_ptr<Stream> start(const Strings& arguments);

private:
    class Channel;
    void carry(const std::stop_token& stop);
    void send(std::string frames);

    std::unique_ptr<Stream> m_stream;
    Traffic m_traffic;
    Milliseconds m_patience;
    Waker m_waker;
    std::mutex m_lock;
    std::string m_outbox;
    std::size_t m_unread = 0;
    std::map<std::int64_t, Channel*> m_channels;
    std::int64_t m_lastChannel = 0;
    std::string m_ending; // why the relay is gone
    std::jthread m_thread;
};

} // namespace ringside
