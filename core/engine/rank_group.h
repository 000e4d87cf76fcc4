#pragma once

#include "core/diagnose/log_diagnoser.h"
#include "core/engine/collector.h"

#include <deque>

namespace ringside {

// Ranks that work together, the steps that they are to take, and what comes of it. A RankDriver takes them through.
struct RankGroup {
    struct Step {
        std::function<void()> act;   // may add steps
        std::function<bool()> until; // the next step waits for this
        // For a step that waits for commands and not for ranks: the hosts where one still runs.
        std::function<Strings()> busyHosts{};
    };

    explicit RankGroup(std::vector<int> numbers) : ranks(std::move(numbers)) {}

    void then(std::function<void()> act, std::function<bool()> until = {})
    {
        steps.push_back({std::move(act), std::move(until)});
    }
    // Unlike a failure, it needs no more explaining from how the ranks end.
    void refuse(const Refusal& refusal)
    {
        observations = eachAlone(refusal.findings);
        std::tie(failureExit, refused) = std::pair(refusal.exitStatus, true);
    }
    void fail(Finding finding) { observations.push_back(observed(std::move(finding))); }
    void noteProgress() { lastProgress = Clock::now(); }

    const std::vector<int> ranks; // of the plan
    // It is all of a test: a stall gets an autopsy, and its logs are closed with what the agents saw.
    bool wholeTest = false;
    int failureExit = exit_status::failed; // should the present step fail
    std::vector<std::function<void(std::size_t host, const AgentMessage&)>> listeners;
    std::function<void(Measured)> onResult;
    std::optional<Collector> collector;
    LogDiagnoser logs;
    std::optional<Concluded> conclusion;
    JobFacts logged;       // with the conclusion
    std::vector<int> died; // by then, without reporting an error

    // The driver's.
    std::deque<Step> steps;
    Step current;
    Observations observations;
    bool refused = false;
    std::vector<Trouble> remarks;
    std::map<int, std::size_t> sources; // of `logs`, by rank
    Clock::time_point began = Clock::now();
    Clock::time_point lastProgress = began;
    std::optional<Clock::time_point> failedAt;
    bool shownQuiet = false; // the run has a picture of where its ranks wait
};

} // namespace ringside
