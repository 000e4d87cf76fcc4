#pragma once

#include "core/cluster/ssh_session.h"

#include <list>
#include <thread>

namespace ringside {

// One login to a jump host, which carries connections to any number of others. Any thread may ask for one.
class Bastion {
public:
    explicit Bastion(std::unique_ptr<SshSession> session);
    ~Bastion();

    // A socket whose bytes go to that host and port.
    Result<Fd> tunnelTo(const std::string& host, int port, Attempt& attempt);

private:
    struct Tunnel;
    void carry(const std::stop_token& stop);
    // False when it is over.
    bool advance(Tunnel& tunnel);

    std::unique_ptr<SshSession> m_session;
    Waker m_waker;
    std::mutex m_lock;
    std::vector<std::shared_ptr<Tunnel>> m_wanted;
    std::jthread m_thread;
};

} // namespace ringside
