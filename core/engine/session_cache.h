#pragma once

#include "core/engine/single_test.h"

namespace ringside {

// Keeps the agents and ranks of a run that passed for a moment, so that running again needs no login and no start-up.
// After that moment they end, and their GPUs are free.
class SessionCache {
public:
    struct KeptSession {
        std::unique_ptr<Session> session;
        WarmRanks ranks;
    };

    static constexpr double usualSeconds = 15;

    explicit SessionCache(double seconds = usualSeconds) : m_seconds(seconds) {}
    ~SessionCache() { release(); }
    SessionCache(const SessionCache&) = delete;
    SessionCache& operator=(const SessionCache&) = delete;

    // A scheduler's nodes are paid for, and tools and profilers have processes of their own.
    static bool suits(const Job& job);
    // Has no session unless one is kept whose ranks are alive and were started as this job's would be.
    KeptSession take(const Job& job);
    void keep(const Job& job, KeptSession kept);
    void release();
    [[nodiscard]] bool holdsRanks() const { return m_holding; }

private:
    double m_seconds;
    Profile m_keptFor;
    KeptSession m_kept;
    std::atomic<bool> m_holding = false;
    std::jthread m_timer;
};

} // namespace ringside
