#include "app/gui/run/run_document.h"
#include "core/base/threads.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

constexpr int shortestIntervalMs = 40;
constexpr std::size_t mostWaitingEvents = 20000;

} // namespace

RunDocument::RunDocument()
{
    connect(&m_timer, &QTimer::timeout, this, &RunDocument::absorb);
}

Status RunDocument::open(const Path& path)
{
    auto reader = std::make_shared<RunReader>(RS_TRY(RunReader::open(path)));
    m_follower = {};
    m_arrived.clear();
    m_comparison.reset();
    m_exhausted = false;
    m_state = {};
    m_state.folder = reader->folder();
    m_state.rowLimit = liveRowLimit;
    emit replaced();
    m_follower = startThread(
        [this, reader](const std::stop_token& stop) { follow(*reader, stop); },
        [this](const Error& error) {
            const std::scoped_lock lock(m_lock);
            m_arrived.emplace_back(Concluded{
                RunStatus::Interrupted, exit_status::failed, 0, {makeFinding("ringside-error", error.message, {})}});
            m_exhausted = true;
        });
    m_timer.start(shortestIntervalMs);
    return success;
}

void RunDocument::close()
{
    m_follower = {};
    m_timer.stop();
    m_state = {};
    emit replaced();
    emit changed();
}

void RunDocument::rename(const std::string& name)
{
    m_state.apply(Renamed{name});
    emit changed();
}

void RunDocument::setComparison(const Compared& comparison)
{
    m_comparison = m_state.comparison = comparison;
    emit analysisChanged();
}

void RunDocument::follow(RunReader& reader, const std::stop_token& stop)
{
    while (!stop.stop_requested() && !reader.exhausted()) {
        std::vector<Event> events = reader.readMore();
        std::unique_lock lock(m_lock);
        std::ranges::move(events, std::back_inserter(m_arrived));
        m_exhausted = reader.exhausted();
        if (events.empty())
            m_drained.wait_for(lock, stop, Milliseconds(20), [&] { return m_exhausted; });
        m_drained.wait(lock, stop, [&] { return m_arrived.size() < mostWaitingEvents; });
    }
}

void RunDocument::absorb()
{
    const auto start = Clock::now();
    std::unique_lock lock(m_lock);
    const std::vector<Event> events = std::exchange(m_arrived, {});
    const bool exhausted = m_exhausted;
    lock.unlock();
    m_drained.notify_all();

    std::vector<Logged> marks;
    const std::size_t droppedBefore = m_state.rowCount - m_state.rows.size();
    bool rows = false;
    bool meters = false;
    bool others = exhausted;
    for (const Event& event : events) {
        m_state.apply(event);
        if (const auto* mark = std::get_if<Logged>(&event))
            marks.push_back(*mark);
        else
            (std::holds_alternative<Measured>(event)  ? rows
             : std::holds_alternative<Metered>(event) ? meters
                                                      : others) = true;
    }
    if (m_comparison && others)
        m_state.comparison = m_comparison;
    if (exhausted && m_state.status == RunStatus::Running)
        m_state.markInterrupted();
    if (m_state.rowCount - m_state.rows.size() != droppedBefore)
        emit rowsThinned();
    if (others) {
        emit hostsChanged();
        emit analysisChanged();
    }
    if (rows)
        emit rowsAdded();
    if (meters)
        emit metersRead();
    if (!marks.empty())
        emit logsGrew(marks);
    if (rows || others)
        emit changed();
    // However big the run, redrawing gets a fifth of the window's time at most.
    if (exhausted)
        m_timer.stop();
    else
        m_timer.setInterval(std::max(shortestIntervalMs, static_cast<int>(secondsSince(start) * 4000)));
}

} // namespace ringside
