#include "app/gui/window/task_runner.h"

#include "app/gui/widgets/post_to.h"
#include "core/base/threads.h"
#include "core/report/curves.h"
#include "core/tasks/importer.h"
#include "core/tasks/runner.h"

namespace ringside {

TaskRunner::TaskRunner(const Library& library, QWidget* window) : m_library(library), m_prompter(window) {}

void TaskRunner::post(const std::function<void()>& action)
{
    postTo(this, action);
}

void TaskRunner::start(std::function<void(const std::stop_token&)> task)
{
    m_busy = true;
    const auto end = [this] {
        post([this] {
            m_busy = false;
            emit busyChanged();
            if (const auto action = std::exchange(m_afterwards, {}))
                action();
        });
    };
    m_thread = startThread(
        [task = std::move(task), end](const std::stop_token& stop) {
            task(stop);
            end();
        },
        [this, end](const Error& error) {
            post([this, error] { emit failed(error); });
            end();
        });

    emit busyChanged();
}

Result<Path> TaskRunner::run(const Work& work)
{
    if (m_busy)
        return fail("Wait for the current task to end, or stop it.");
    auto writer = std::make_shared<RunWriter>(RS_TRY(beginRun(work, {}, m_library.runsFolder())));
    const Path folder = writer->state().folder;
    start([this, work, writer = std::move(writer)](const std::stop_token& stop) {
        executeRun(work, *writer, m_prompts, stop, &m_sessionCache);
        const RunState& run = writer->state();
        post([this, status = run.status, verdict = verdictOf(run), seconds = run.seconds] {
            emit runEnded(status, verdict, seconds);
        });
        if (run.attached && run.attached->chosen.empty() && run.attached->jobs.size() > 1)
            m_afterwards = [this, run] { emit jobsListed(run); };
        if (!writer->health())
            post([this, error = writer->health().error()] { emit failed(error); });
    });
    return folder;
}

void TaskRunner::probe(const Job& job)
{
    start([this, job](const std::stop_token& stop) {
        auto lastPosted = Clock::time_point();
        probeHosts(job, m_prompts, stop, [&](const Event&, const RunState& state) {
            // With many hosts, copying them all for every step would swamp the window.
            if (state.status == RunStatus::Running && state.hosts.size() > 16 && secondsSince(lastPosted) < 0.1)
                return;
            lastPosted = Clock::now();
            post([this, hosts = state.hosts] { emit probed(hosts); });
        });
    });
}

void TaskRunner::import(const Strings& paths, const std::string& name, std::shared_ptr<void> keepAlive)
{
    start([this, paths, name, keepAlive = std::move(keepAlive)](const std::stop_token& stop) {
        const ImportTarget target{{}, m_library.runsFolder()};
        if (const auto run = importLogs(paths, name, &target, stop))
            post([this, folder = run->folder] { emit imported(folder); });
        else if (!stop.stop_requested())
            post([this, error = run.error()] { emit failed(error); });
    });
}

} // namespace ringside
