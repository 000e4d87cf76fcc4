#include "core/engine/pause_watch.h"

#include "core/base/threads.h"

#include <condition_variable>
#include <ctime>
#include <utility>

namespace ringside {
namespace {

// Unlike the steady clock, it runs on while the machine sleeps.
double secondsSinceBoot()
{
    timespec now{};
    clock_gettime(CLOCK_BOOTTIME, &now);
    return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) / 1e9;
}

} // namespace

PauseWatch::PauseWatch() : m_seenAt(secondsSinceBoot())
{
    m_ticker = startThread(
        [this](const std::stop_token& stop) {
            std::mutex unused;
            std::unique_lock lock(unused);
            while (!std::condition_variable_any().wait_for(lock, stop, Milliseconds(200),
                                                           [&] { return stop.stop_requested(); }))
                last();
        },
        [](const Error&) {});
}

// It looks itself, since the ticker may be the last thread to wake.
PauseWatch::Pause PauseWatch::last()
{
    constexpr double shortest = 1.2;
    const std::scoped_lock lock(m_lock);
    const double now = secondsSinceBoot();
    if (const double gap = now - std::exchange(m_seenAt, now); gap > shortest)
        m_last = {Clock::now(), gap};
    return m_last;
}

} // namespace ringside
