#pragma once

#include "core/base/posix.h"

namespace ringside {

struct Listener {
    Fd socket;
    std::string endpoint; // "10.0.0.1<40000>"
};

// Both give non-blocking sockets.
Result<Listener> listenAt(const std::string& address, int port = 0);
Result<Fd> startConnecting(const std::string& fromAddress, const std::string& endpoint);

// Takes the same time wherever the difference is.
bool sameSecret(std::string_view a, std::string_view b);

} // namespace ringside
