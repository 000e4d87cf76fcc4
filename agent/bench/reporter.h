#pragma once

#include "core/protocol/messages.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace ringside {

// A rank's voice. Its thread sends Progress while the rank gets somewhere, so the timed loop only bumps a counter.
class Reporter {
public:
    Reporter(int fd, int rank);

    [[nodiscard]] int rank() const { return m_rank; }
    void send(const AgentMessage& message);
    void enter(Phase phase);
    void noteActivity() { m_activity.fetch_add(1, std::memory_order_relaxed); }
    void countOperations(std::uint64_t finished)
    {
        m_operations += finished;
        noteActivity();
    }
    void remark(const std::string& cause, const std::string& text);

    // Names the cause of an error that is about to be returned, where the back end can tell.
    Error blame(const std::string& cause, Error error, int peer = -1);
    void reportFailure(const Error& error);

private:
    void sendProgress();
    void watch(const std::stop_token& stop);

    int m_fd;
    int m_rank;
    Trouble m_failure;
    std::recursive_mutex m_sending;
    std::atomic<Phase> m_phase = Phase::Starting;
    std::atomic<std::uint64_t> m_activity = 0;
    std::atomic<std::uint64_t> m_operations = 0;
    std::jthread m_watcher;
};

} // namespace ringside
