#include "core/cluster/bastion.h"
#include "core/base/threads.h"

#include <future>

namespace ringside {

struct Bastion::Tunnel {
    std::string host;
    int port = 0;
    Fd socket;
    std::promise<Status> opening;
    bool open = false;
    bool ended = false;
    ssh_channel channel = nullptr;
    ssh_channel_callbacks_struct callbacks{};
    std::string inward;
    std::string outward;
};

Bastion::Bastion(std::unique_ptr<SshSession> session)
    : m_session(std::move(session)),
      // After an error its tunnels are closed, and each host reports that.
      m_thread(startThread([this](const std::stop_token& stop) { carry(stop); }, [](const Error&) {}))
{
}

Bastion::~Bastion()
{
    m_thread.request_stop();
    m_waker.wake();
}

Result<Fd> Bastion::tunnelTo(const std::string& host, int port, Attempt& attempt)
{
    auto [ours, theirs] = RS_TRY(socketPair());
    setNonBlocking(ours.get());
    setNonBlocking(theirs.get());
    auto tunnel = std::make_shared<Tunnel>(Tunnel{host, port, std::move(ours)});
    std::future<Status> opened = tunnel->opening.get_future();
    {
        const std::scoped_lock lock(m_lock);
        m_wanted.push_back(tunnel);
    }
    m_waker.wake();
    while (opened.wait_for(Milliseconds(50)) != std::future_status::ready)
        RS_TRY(attempt.check());
    RS_TRY(opened.get());
    return std::move(theirs);
}

bool Bastion::advance(Tunnel& tunnel)
{
    if (tunnel.channel == nullptr && (tunnel.channel = ssh_channel_new(m_session->get())) != nullptr) {
        ssh_callbacks_init(&tunnel.callbacks);
        tunnel.callbacks.userdata = &tunnel;
        tunnel.callbacks.channel_data_function = [](ssh_session, ssh_channel, void* data, std::uint32_t size, int,
                                                    void* self) {
            static_cast<Tunnel*>(self)->inward.append(static_cast<const char*>(data), size);
            return static_cast<int>(size);
        };
        tunnel.callbacks.channel_eof_function = tunnel.callbacks.channel_close_function =
            [](ssh_session, ssh_channel, void* self) { static_cast<Tunnel*>(self)->ended = true; };
        ssh_set_channel_callbacks(tunnel.channel, &tunnel.callbacks);
    }
    const bool connected = ssh_is_connected(m_session->get()) != 0;
    if (!tunnel.open) {
        const int result =
            tunnel.channel == nullptr || !connected
                ? SSH_ERROR
                : ssh_channel_open_forward(tunnel.channel, tunnel.host.c_str(), tunnel.port, "127.0.0.1", 0);
        if (result != SSH_AGAIN)
            tunnel.opening.set_value(result == SSH_OK ? Status(success)
                                                      : fail("the jump host cannot reach %1 port %2: %3", tunnel.host,
                                                             tunnel.port, m_session->lastError().message));
        tunnel.open = result == SSH_OK;
        return result != SSH_ERROR;
    }
    if (tunnel.outward.empty() && !readSome(tunnel.socket.get(), tunnel.outward))
        return false;
    const auto size = static_cast<std::uint32_t>(
        std::min<std::size_t>(tunnel.outward.size(), ssh_channel_window_size(tunnel.channel)));
    const int written = size == 0 ? 0 : ssh_channel_write(tunnel.channel, tunnel.outward.data(), size);
    tunnel.outward.erase(0, static_cast<std::size_t>(std::max(written, 0)));
    return written != SSH_ERROR && ((connected && !tunnel.ended) || !tunnel.inward.empty());
}

void Bastion::carry(const std::stop_token& stop)
{
    std::list<std::shared_ptr<Tunnel>> tunnels;
    ssh_event event = ssh_event_new();
    ssh_event_add_session(event, m_session->get());
    const auto close = [](const std::shared_ptr<Tunnel>& tunnel) {
        if (tunnel->channel != nullptr) {
            ssh_remove_channel_callbacks(tunnel->channel, &tunnel->callbacks);
            ssh_channel_free(tunnel->channel);
        }
        tunnel->socket.reset();
        return true;
    };
    while (!stop.stop_requested()) {
        m_waker.clear();
        {
            const std::scoped_lock lock(m_lock);
            tunnels.insert(tunnels.end(), m_wanted.begin(), m_wanted.end());
            m_wanted.clear();
        }
        const bool connected = ssh_is_connected(m_session->get()) != 0;
        if (connected)
            ssh_event_dopoll(event, 0);
        std::erase_if(tunnels, [&](const auto& tunnel) { return !advance(*tunnel) && close(tunnel); });
        // Any call to libssh may have taken any channel's packets off the socket, so this comes after them all.
        std::vector<pollfd> waits{{connected ? ssh_get_fd(m_session->get()) : -1, m_session->prepareToWait(), 0},
                                  {m_waker.fd(), POLLIN, 0}};
        bool waiting = false;
        for (const auto& tunnel : tunnels) {
            if (!writeSome(tunnel->socket.get(), tunnel->inward))
                tunnel->inward.clear();
            const int events =
                (tunnel->open && tunnel->outward.empty() ? POLLIN : 0) | (tunnel->inward.empty() ? 0 : POLLOUT);
            waits.push_back({events == 0 ? -1 : tunnel->socket.get(), static_cast<short>(events), 0});
            waiting = waiting || !tunnel->open || !tunnel->outward.empty() || tunnel->ended;
        }
        if (!stop.stop_requested())
            poll(waits.data(), waits.size(), waiting ? 5 : 250);
    }
    std::ranges::for_each(tunnels, close);
    ssh_event_remove_session(event, m_session->get());
    ssh_event_free(event);
}

} // namespace ringside
