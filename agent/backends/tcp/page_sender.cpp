#include "agent/backends/tcp/page_sender.h"

#include <array>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/uio.h>
#include <unistd.h>

namespace ringside {

ssize_t PageSender::send(int socket, const char* data, std::size_t bytes)
{
    constexpr int pipeBytes = 256 << 10;
    if (std::array<int, 2> ends{}; !m_inlet && !m_refused && pipe2(ends.data(), O_CLOEXEC | O_NONBLOCK) == 0) {
        m_outlet.reset(ends[0]);
        m_inlet.reset(ends[1]);
        fcntl(m_inlet.get(), F_SETPIPE_SZ, pipeBytes);
    }
    if (m_lent == 0 && !m_refused) {
        const iovec memory{const_cast<char*>(data), bytes};
        const ssize_t lent = vmsplice(m_inlet.get(), &memory, 1, SPLICE_F_NONBLOCK);
        m_refused = lent <= 0; // as some containers do
        m_lent = m_refused ? 0 : static_cast<std::size_t>(lent);
    }
    if (m_refused)
        return ::send(socket, data, bytes, MSG_NOSIGNAL);
    const ssize_t sent = splice(m_outlet.get(), nullptr, socket, nullptr, m_lent, SPLICE_F_NONBLOCK);
    m_lent -= static_cast<std::size_t>(std::max<ssize_t>(sent, 0));
    return sent;
}

} // namespace ringside
