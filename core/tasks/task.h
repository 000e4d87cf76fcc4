#pragma once

#include "core/engine/single_test.h"

namespace ringside {

// What a task works with.
struct TaskRun {
    JobHosts target;
    RunWriter& writer;
    Concluded probed;          // how the probe of the hosts ended
    WarmRanks* warm = nullptr; // where a single test may leave its ranks for the next run
};

// Which of its conclusions a task keeps when the user stops it. The others rest on tests that the stop cut short.
enum class KeptOnStop { Nothing, Cancelled, Any };

// The command line and the window make their commands from these.
struct Task {
    std::string kind; // of its runs
    std::string help;
    std::string menuText;
    std::string shortcut;
    Strings ownSettings;      // refused as options of a task that does not list them
    std::string usualProfile; // its command starts from this one, unless given another
    Variables alsoSets;       // an option on its command line sets this other setting too
    bool measures = true;
    bool needsEveryHost = true;
    bool thoroughProbe = false; // loads the libraries and starts CUDA
    KeptOnStop keptOnStop = KeptOnStop::Nothing;
    Strings (*gates)(const Profile& profile) = [](const Profile&) { return Strings(); }; // that it must pass
    std::function<Concluded(TaskRun& run)> perform;
};

#define RS_DECLARE_TASK(kind, name) Task make##kind##Task();
RINGSIDE_TASKS(RS_DECLARE_TASK)

inline Task taskOf(TaskKind kind)
{
#define RS_TASK_MAKER(kind, name) make##kind##Task,
    return std::array{RINGSIDE_TASKS(RS_TASK_MAKER)}.at(static_cast<std::size_t>(kind))();
}

struct Work {
    explicit Work(Job ofProfile) : job(std::move(ofProfile)), task(taskOf(job.profile.task)) {}
    Work(Job any, Task other) : job(std::move(any)), task(std::move(other)) {}

    Job job;
    Task task;
    Path resumes; // a run to go on with, in place of a new one
    // Gets the run as it is about to be concluded. An error fails it.
    std::function<Status(const RunState& run)> afterwards;
};

} // namespace ringside
