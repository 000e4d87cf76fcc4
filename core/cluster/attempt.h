#pragma once

#include "core/base/named_enum.h"
#include "core/base/posix.h"
#include "core/base/units.h"
#include "core/model/events.h"

#include <functional>
#include <stop_token>

namespace ringside {

using StageObserver = std::function<void(HostStage, std::optional<int> percent)>;

// Whether an upload has moved in the last seconds. They may fill this machine's link, and delay everything else on it.
bool uploadsAreMoving();

// One host's way to a running agent: the step it is at, that step's deadline, and the means to call it off.
class Attempt {
public:
    Attempt(std::stop_token stop, const Waker& waker, double stepSeconds, StageObserver onStage)
        : m_stop(std::move(stop)), m_waker(waker), m_stepSeconds(stepSeconds), m_onStage(std::move(onStage))
    {
    }

    void enter(HostStage stage);
    void noteUploaded(int percent);
    void noteNames(const Strings& hosts, const std::string& user);
    // After progress, or after waiting for the user.
    void renewDeadline() { m_since = Clock::now(); }
    // Fails when the attempt is called off or the step is overdue.
    Status check();
    // The same, after a short wait for the descriptor.
    Status await(int fd, short events);

    // Gives the failure a more exact cause id than its step implies.
    Error blame(std::string cause, Error error);
    [[nodiscard]] std::string cause() const;
    // "connecting: Connection refused".
    [[nodiscard]] Phrase describe(const Error& error) const;

    [[nodiscard]] const std::stop_token& stop() const { return m_stop; }
    [[nodiscard]] const Waker& waker() const { return m_waker; }
    [[nodiscard]] double stepSeconds() const { return m_stepSeconds; }

    NamesUsed namesUsed;

private:
    std::stop_token m_stop;
    const Waker& m_waker;
    double m_stepSeconds;
    StageObserver m_onStage;
    HostStage m_stage = HostStage::Waiting;
    Clock::time_point m_since = Clock::now();
    Clock::time_point m_checked = m_since;
    std::string m_cause;
};

// Resolves the name and tries each address. libssh would block on the first and give up after the second.
Result<Fd> dialTcp(const std::string& host, int port, Attempt& attempt);

} // namespace ringside
