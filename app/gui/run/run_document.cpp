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
    m_waiting = 0;
    m_news = {};
    m_selection = {};
    m_nextAnnouncement = Clock::now();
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
            m_arrived.push_back({Concluded{
                RunStatus::Interrupted, exit_status::failed, 0, {makeFinding("ringside-error", error.message, {})}}});
            ++m_waiting;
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
    m_selection = {};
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

void RunDocument::select(Selection selection)
{
    if (selection.host.empty())
        selection.host = m_state.hostOfRank(selection.rank);
    if (std::exchange(m_selection, selection) != selection)
        emit selectionChanged();
}

void RunDocument::selectPlace(const Selection& place)
{
    select({place.host, place.part, place.rank, m_selection.span});
}

void RunDocument::selectSpan(const std::optional<Selection::Span>& span)
{
    select({m_selection.host, m_selection.part, m_selection.rank, span});
}

void RunDocument::follow(RunReader& reader, const std::stop_token& stop)
{
    constexpr std::size_t batch = 256;
    while (!stop.stop_requested() && !reader.exhausted()) {
        std::vector<Event> events = reader.readMore();
        std::vector<std::vector<Event>> batches((events.size() + batch - 1) / batch);
        for (std::size_t i = 0; i < events.size(); ++i)
            batches[i / batch].push_back(std::move(events[i]));
        std::unique_lock lock(m_lock);
        std::ranges::move(batches, std::back_inserter(m_arrived));
        m_waiting += events.size();
        m_exhausted = reader.exhausted();
        if (events.empty())
            m_drained.wait_for(lock, stop, Milliseconds(20), [&] { return m_exhausted; });
        m_drained.wait(lock, stop, [&] { return m_waiting < mostWaitingEvents; });
    }
}

// A turn applies events for a few milliseconds, so that the window answers however many wait.
void RunDocument::absorb()
{
    constexpr double turnSeconds = 0.004;
    const std::size_t droppedBefore = m_state.rowCount - m_state.rows.size();
    const RunStatus statusBefore = m_state.status;
    std::unique_lock lock(m_lock);
    for (const auto start = Clock::now(); !m_arrived.empty() && secondsSince(start) < turnSeconds; lock.lock()) {
        std::vector<Event> events = std::move(m_arrived.front());
        m_arrived.pop_front();
        m_waiting -= events.size();
        lock.unlock();
        for (Event& event : std::exchange(events, {})) {
            m_state.apply(event);
            if (auto* mark = std::get_if<Logged>(&event))
                m_news.marks.push_back(std::move(*mark));
            else
                (std::holds_alternative<Measured>(event)  ? m_news.rows
                 : std::holds_alternative<Metered>(event) ? m_news.meters
                                                          : m_news.others) = true;
        }
    }
    const bool behind = !m_arrived.empty();
    const bool ended = m_exhausted && !behind;
    lock.unlock();
    m_drained.notify_all();

    if (ended && m_state.status == RunStatus::Running)
        m_state.markInterrupted();
    m_news.others = m_news.others || ended;
    m_news.thinned = m_state.rowCount - m_state.rows.size() != droppedBefore;
    if (ended || m_state.status != statusBefore || m_news.thinned ||
        Clock::now() >= m_nextAnnouncement + Milliseconds(behind ? 500 : 0))
        announce();
    if (ended)
        m_timer.stop();
    else
        m_timer.setInterval(behind ? 1 : shortestIntervalMs / 2);
}

void RunDocument::announce()
{
    const auto start = Clock::now();
    const News news = std::exchange(m_news, {});
    if (m_comparison && news.others)
        m_state.comparison = m_comparison;
    if (news.thinned)
        emit rowsThinned();
    if (news.others) {
        emit hostsChanged();
        emit analysisChanged();
    }
    if (news.rows)
        emit rowsAdded();
    if (news.meters)
        emit metersRead();
    if (!news.marks.empty())
        emit logsGrew(news.marks);
    if (news.rows || news.others)
        emit changed();
    // However big the run, redrawing gets a fifth of the window's time at most.
    m_nextAnnouncement =
        Clock::now() + std::max<Clock::duration>(Milliseconds(shortestIntervalMs), 4 * (Clock::now() - start));
}

} // namespace ringside
