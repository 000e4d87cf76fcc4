#pragma once

#include "core/report/selection.h"
#include "core/run/run_folder.h"

#include <QObject>
#include <QTimer>
#include <condition_variable>
#include <deque>
#include <thread>

namespace ringside {

// The run that the window shows. A thread follows its folder, so a live run and an old one are opened alike.
class RunDocument final : public QObject {
    Q_OBJECT

public:
    RunDocument();

    Status open(const Path& path);
    void close();
    [[nodiscard]] bool isOpen() const { return !m_state.folder.empty(); }
    [[nodiscard]] const RunState& state() const { return m_state; }
    void rename(const std::string& name);
    // Shown with the run, and not saved.
    void setComparison(const Compared& comparison);

    [[nodiscard]] const Selection& selection() const { return m_selection; }
    void select(Selection selection);
    // Each keeps the other half of the selection.
    void selectPlace(const Selection& place);
    void selectSpan(const std::optional<Selection::Span>& span);

signals:
    // Another run, or none; what was shown is void.
    void replaced();
    void hostsChanged();
    void rowsAdded();
    void rowsThinned();
    void metersRead();
    void logsGrew(const std::vector<Logged>& marks);
    // The findings, the topology or the ranks' phases.
    void analysisChanged();
    void changed();
    void selectionChanged();

private:
    void follow(RunReader& reader, const std::stop_token& stop);
    void absorb();
    void announce();

    RunState m_state;
    Selection m_selection;
    // Applied, and not yet announced.
    struct News {
        std::vector<Logged> marks;
        bool rows = false;
        bool thinned = false;
        bool meters = false;
        bool others = false;
    } m_news;
    Clock::time_point m_nextAnnouncement;
    std::optional<Compared> m_comparison;
    QTimer m_timer;
    std::mutex m_lock;
    std::condition_variable_any m_drained;
    std::deque<std::vector<Event>> m_arrived;
    std::size_t m_waiting = 0; // events among those
    bool m_exhausted = false;
    std::jthread m_follower;
};

} // namespace ringside
