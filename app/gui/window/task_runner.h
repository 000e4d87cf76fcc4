#pragma once

#include "app/gui/window/dialog_prompter.h"
#include "core/config/library.h"
#include "core/engine/session_cache.h"
#include "core/run/run_state.h"
#include "core/tasks/task.h"

#include <thread>

namespace ringside {

// Does the long work, one task at a time, on a thread of its own. Its signals arrive on the window's thread.
class TaskRunner final : public QObject {
    Q_OBJECT

public:
    TaskRunner(const Library& library, QWidget* window);

    [[nodiscard]] bool busy() const { return m_busy; }
    // The run folder exists when this returns, and can be followed.
    Result<Path> run(const Work& work);
    void probe(const Job& job);
    void import(const Strings& paths, const std::string& name, std::shared_ptr<void> keepAlive = {});
    [[nodiscard]] bool holdsRanks() const { return m_sessionCache.holdsRanks(); }
    void stop() { m_thread.request_stop(); }

signals:
    // An attach found several jobs, and has ended.
    void jobsListed(const RunState& listing);
    void busyChanged();
    void probed(const std::vector<HostState>& hosts);
    void imported(const Path& folder);
    void runEnded(RunStatus status, const Phrase& verdict, double seconds);
    void failed(const Error& error);

private:
    void start(std::function<void(const std::stop_token&)> task);
    void post(const std::function<void()>& action);

    const Library& m_library;
    DialogPrompter m_prompter;
    PromptBroker m_prompts{m_prompter};
    SessionCache m_sessionCache;
    std::function<void()> m_afterwards; // set by a task, and run once it has ended
    bool m_busy = false;
    std::jthread m_thread;
};

} // namespace ringside
