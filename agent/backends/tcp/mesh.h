#pragma once

#include "agent/backends/tcp/page_sender.h"
#include "agent/bench/driver.h"

#include <set>

namespace ringside {

// One rank's TCP connections to its peers. Peers are named by their rank in the run.
class Mesh {
public:
    explicit Mesh(Reporter& reporter) : m_reporter(reporter) {}

    // Returns the endpoint that others connect with.
    Result<std::string> listen(const std::string& address);
    // Ends when every peer is connected, and closes the listener. Whoever lacks the token is turned away.
    Status connect(const Team& world, const std::set<int>& peers, const std::string& token);
    void close()
    {
        m_sockets.clear();
        m_lenders.clear();
    }

    // Runs all transfers at once. A peer gets at most one in each direction.
    // With `lend`, the memory that was sent must stay as it is until the peers have read it.
    Status exchange(std::vector<Transfer> transfers, bool lend = false);

private:
    struct Handshake;

    Result<Handshake> dial(int peer, const std::string& endpoint, const std::string& hello);
    Status advance(Handshake& handshake, const std::set<int>& peers, const std::string& token);
    Result<bool> move(Transfer& transfer, bool lend);

    Reporter& m_reporter;
    std::string m_address;
    Fd m_listener;
    std::map<int, PageSender> m_lenders;
    std::map<int, Fd> m_sockets;
};

} // namespace ringside
