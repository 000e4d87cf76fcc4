#pragma once

#include "core/run/run_folder.h"

#include <QObject>
#include <QTimer>
#include <condition_variable>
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

private:
    void follow(RunReader& reader, const std::stop_token& stop);
    void absorb();

    RunState m_state;
    std::optional<Compared> m_comparison;
    QTimer m_timer;
    std::mutex m_lock;
    std::condition_variable_any m_drained;
    std::vector<Event> m_arrived;
    bool m_exhausted = false;
    std::jthread m_follower;
};

} // namespace ringside
