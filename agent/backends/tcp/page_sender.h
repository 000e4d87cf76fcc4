#pragma once

#include "core/base/posix.h"

namespace ringside {

// Sends on one socket by lending the kernel the memory's pages, which saves a copy. Whatever is written to that memory
// before the peer has read it is what the peer gets.
class PageSender {
public:
    // As send(2). The next call must go on from where this one's count leaves off.
    ssize_t send(int socket, const char* data, std::size_t bytes);

private:
    Fd m_outlet;
    Fd m_inlet;
    std::size_t m_lent = 0; // in the pipe
    bool m_refused = false;
};

} // namespace ringside
