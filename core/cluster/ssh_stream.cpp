#include "core/cluster/ssh_session.h"

namespace ringside {
namespace {

class SshStream final : public Stream {
public:
    explicit SshStream(std::unique_ptr<SshSession> session)
        : m_session(std::move(session)), m_channel(ssh_channel_new(m_session->get()))
    {
    }

    Status start(const std::string& command, Attempt& attempt)
    {
        if (m_channel == nullptr ||
            RS_TRY(m_session->finish(attempt, SSH_AGAIN, [&] { return ssh_channel_open_session(m_channel); })) !=
                SSH_OK ||
            RS_TRY(m_session->finish(attempt, SSH_AGAIN,
                                     [&] { return ssh_channel_request_exec(m_channel, command.c_str()); })) != SSH_OK)
            return m_session->lastError();
        return success;
    }

    bool pump(Traffic& traffic, bool reading, const Waker& waker, Milliseconds timeout) override
    {
        // Writing also takes packets off the socket, so the read comes last: what it misses, poll will see.
        if (!exchange(traffic, reading) && !ended()) {
            const auto events = static_cast<short>(m_session->prepareToWait() & (reading ? ~0 : ~POLLIN));
            std::array<pollfd, 2> waits{
                {{events == 0 ? -1 : ssh_get_fd(m_session->get()), events, 0}, {waker.fd(), POLLIN, 0}}};
            poll(waits.data(), waits.size(), static_cast<int>(timeout.count()));
        }
        return exchange(traffic, reading) || !reading || !ended();
    }

    void closeInput() override { ssh_channel_send_eof(m_channel); }

private:
    [[nodiscard]] bool ended() const
    {
        return m_broken || ssh_channel_is_eof(m_channel) != 0 || ssh_channel_is_closed(m_channel) != 0 ||
               ssh_is_connected(m_session->get()) == 0;
    }

    // These three say whether any byte moved.
    bool exchange(Traffic& traffic, bool reading)
    {
        const bool wrote = write(traffic.outgoing);
        const bool complained = reading && read(traffic.errors, true);
        keepTail(traffic.errors);
        return (reading && read(traffic.incoming, false)) || wrote || complained;
    }

    bool write(std::string& bytes)
    {
        const auto size = static_cast<std::uint32_t>(
            std::min<std::size_t>({bytes.size(), m_chunk.size(), ssh_channel_window_size(m_channel)}));
        const int count = size == 0 ? 0 : ssh_channel_write(m_channel, bytes.data(), size);
        bytes.erase(0, count == SSH_ERROR ? bytes.size() : static_cast<std::size_t>(std::max(count, 0)));
        return count > 0;
    }

    bool read(std::string& bytes, bool fromStderr)
    {
        const int count = ssh_channel_read_nonblocking(m_channel, m_chunk.data(),
                                                       static_cast<std::uint32_t>(m_chunk.size()), fromStderr ? 1 : 0);
        m_broken = m_broken || count == SSH_ERROR;
        bytes.append(m_chunk.data(), static_cast<std::size_t>(std::max(count, 0)));
        return count > 0;
    }

    std::unique_ptr<SshSession> m_session;
    ssh_channel m_channel; // freed with the session
    std::array<char, 128 * kibibyte> m_chunk{};
    bool m_broken = false;
};

} // namespace

Result<std::unique_ptr<Stream>> execute(std::unique_ptr<SshSession> session, const std::string& command,
                                        Attempt& attempt)
{
    attempt.enter(HostStage::Starting);
    auto stream = std::make_unique<SshStream>(std::move(session));
    RS_TRY(stream->start(command, attempt));
    return std::unique_ptr<Stream>(std::move(stream));
}

} // namespace ringside
