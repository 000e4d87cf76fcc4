#pragma once

#include "core/engine/trial.h"

namespace ringside {

// Keeps the agents and ranks of a run that passed for a moment, so that running again needs no login and no start-up.
// After that moment they end, and their GPUs are free.
class Standby {
public:
    struct Crew {
        std::unique_ptr<Session> session;
        WarmRanks ranks;
    };

    static constexpr double usualSeconds = 15;

    explicit Standby(double seconds = usualSeconds) : m_seconds(seconds) {}
    ~Standby() { release(); }
    Standby(const Standby&) = delete;
    Standby& operator=(const Standby&) = delete;

    // Slurm's nodes are paid for, and tools and profilers have processes of their own.
    static bool suits(const Job& job);
    // Has no session unless one is kept whose ranks are alive and were started as this job's would be.
    Crew take(const Job& job);
    void keep(const Job& job, Crew crew);
    void release();
    [[nodiscard]] bool holdsRanks() const { return m_holding; }

private:
    double m_seconds;
    Profile m_keptFor;
    Crew m_crew;
    std::atomic<bool> m_holding = false;
    std::jthread m_timer;
};

} // namespace ringside
