#pragma once

#include "core/cluster/prompts.h"
#include "core/config/profile.h"
#include "core/engine/session_cache.h"
#include "core/run/run_folder.h"
#include "core/tasks/task.h"

namespace ringside {

// Refuses what no host could run, then makes the run folder. See RunWriter::create for the two paths.
Result<RunWriter> beginRun(const Work& work, const Path& folder, const Path& runsFolder);
// Runs the job to its end, whatever that is, and leaves no process behind. The conclusion is in the writer's state.
// A cache may keep the processes a moment longer.
void executeRun(const Work& work, RunWriter& writer, PromptBroker& prompts, const std::stop_token& stop,
                SessionCache* cache = nullptr);

// Reaches the hosts and gathers their facts, NCCL's version too. Nothing is saved.
RunState probeHosts(const Job& job, PromptBroker& prompts, const std::stop_token& stop,
                    const EventObserver& observer = {});

} // namespace ringside
