#pragma once

#include "core/base/files.h"
#include "core/config/profile.h"
#include "core/model/events.h"

#include <set>

namespace ringside {

struct HostState {
    std::string name;
    HostStage stage = HostStage::Waiting;
    Phrase problem;
    std::optional<HostFacts> facts;
    std::vector<SourcedVariable> environment;
    std::optional<int> percent; // of its stage

    RS_FIELDS(name, stage, problem, facts, environment, percent)
};

struct RankState {
    RankPlace place;
    std::vector<PhaseEntered> phases;

    RS_FIELDS(place, phases)
};

struct LogFile {
    Keyword name;
    int rank = -1; // -1 in an imported log, where a file may hold any ranks

    RS_FIELDS(name, rank)
};

struct LoggedWarning {
    double atSeconds = 0;
    int rank = -1;
    RS_FIELDS(at_s, rank)
};

// For a run that may go on for weeks.
inline constexpr std::size_t liveRowLimit = 20000;

// What the events say so far. A live run, a reopened one and an imported log are all this.
struct RunState {
    Path folder;
    Started start;
    std::optional<Queued> queue;
    std::vector<HostState> hosts;
    Keyword backend;
    std::vector<RankState> ranks;
    std::vector<Row> rows;
    std::size_t rowCount = 0; // more than there are rows, once they have been thinned
    std::size_t rowLimit = 0; // zero keeps all rows and readings
    std::vector<LogFile> logs;
    std::set<Keyword> logNames;
    Topology topology;
    std::vector<CheckResult> checks;
    std::vector<Metered> meters;
    std::optional<Autopsied> autopsy;
    std::optional<Halted> stoppedAt;
    std::vector<Tried> experiments;
    std::vector<GroupResult> groups;
    std::optional<Judged> judged;
    std::optional<Tuned> tuning;
    std::optional<Compared> comparison;
    Findings findings;
    RunStatus status = RunStatus::Running;
    int exitStatus = exit_status::passed;
    double seconds = 0;
    std::optional<double> secondsLeft;
    std::vector<Unread> unread;
    std::vector<Gate> gates;
    std::vector<NamesUsed> namesUsed;
    std::vector<Sectioned> sections;
    std::optional<Traced> traced;
    std::optional<Attached> attached;
    std::optional<Replayed> replayed;
    std::optional<RailTest> railTest;
    std::vector<LayerResult> layers;
    Figures figures;
    std::vector<PlannedStage> plannedStages;
    std::vector<StageEnded> stages;
    std::vector<Retested> retests;
    std::vector<LoggedWarning> logWarnings; // the first thousand

    RS_FIELDS(folder, start, queue, hosts, backend, ranks, rows, row_count, row_limit, logs, log_names, topology,
              checks, meters, autopsy, stopped_at, experiments, groups, judged, tuning, comparison, findings, status,
              exit_status, seconds, seconds_left, unread, gates, names_used, sections, traced, attached, replayed,
              rail_test, layers, figures, planned_stages, stages, retests, log_warnings)

    void apply(const Event& event);
    // For a run whose writer is gone and left no conclusion.
    void markInterrupted();

    // The defaults, for an imported log.
    [[nodiscard]] Profile profile() const;
    [[nodiscard]] bool thinned() const { return rows.size() < rowCount; }
    [[nodiscard]] bool comparesNoLayers() const;
    // It passed, but with a warning or with too little to judge.
    [[nodiscard]] bool endedInDoubt() const;
    [[nodiscard]] std::string hostOfRank(int rank) const;
    // The phase of the rank that is furthest behind.
    [[nodiscard]] std::optional<Phase> slowestPhase() const;
    // The user's name for it, or what it tested.
    [[nodiscard]] std::string title() const;
    [[nodiscard]] Path logPath(const std::string& name) const { return folder / "logs" / Path(name).filename(); }
};

// With the users, ports and overrides that they had in the run.
Hosts hostsAsInRun(const RunState& run, const Strings& labels);

std::string rankLogName(int rank);

} // namespace ringside
