#pragma once

// A run is the list of these, one a line in events.jsonl. Fields and events may be added; none may change meaning.

#include "core/model/acceptance_events.h"
#include "core/model/finding.h"
#include "core/model/host_stage.h"
#include "core/model/job_events.h"
#include "core/model/rail_events.h"
#include "core/model/row.h"
#include "core/model/topology.h"
#include "core/model/verdicts.h"
#include "core/protocol/messages.h"

namespace ringside {

inline constexpr int runFormat = 1;

enum class RunStatus { Running, Passed, Failed, Stalled, Cancelled, Interrupted };
constexpr auto enumNames(RunStatus)
{
    return std::array{"running", "passed", "failed", "stalled", "cancelled", "interrupted"};
}

// A newer release may have others, so this is no enum.
namespace run_kind {
inline constexpr const char* test = "test";
inline constexpr const char* imported = "imported";
inline constexpr const char* check = "check";
inline constexpr const char* confirm = "confirm";
inline constexpr const char* isolate = "isolate";
inline constexpr const char* tune = "tune";
inline constexpr const char* accept = "accept";
inline constexpr const char* attach = "attach";
inline constexpr const char* ladder = "ladder";
} // namespace run_kind

namespace exit_status {
inline constexpr int passed = 0;
inline constexpr int failed = 1;
inline constexpr int badInput = 2;
inline constexpr int unreachable = 3;
inline constexpr int cancelled = 130;
} // namespace exit_status

struct Started {
    static constexpr const char* tag = "started";
    int format = runFormat;
    Keyword kind = run_kind::test;
    std::string name;
    std::int64_t unixSeconds = 0;
    Strings hosts;
    ProfileText profileYaml; // self-contained; empty for an imported log
    std::int64_t order = 0;  // milliseconds that never step back within one history; 0 in older runs

    [[nodiscard]] std::int64_t placeInHistory() const
    {
        return order != 0 ? order : std::clamp<std::int64_t>(unixSeconds, 0, 1LL << 40) * 1000;
    }

    RS_FIELDS(format, kind, name, unix_seconds, hosts, profile, order)
};

struct Renamed {
    static constexpr const char* tag = "renamed";
    std::string name;

    RS_FIELDS(name)
};

struct HostChanged {
    static constexpr const char* tag = "host";
    std::size_t host = 0;
    HostStage stage = HostStage::Waiting;
    Phrase problem;
    std::optional<int> percent; // of a long stage

    RS_FIELDS(host, stage, problem, percent)
};

// What the SSH settings made of the hosts' names, so that an anonymous report can replace those too.
struct NamesUsed {
    static constexpr const char* tag = "names_used";
    std::vector<Identifying> hosts;
    std::vector<Identifying> users;

    RS_FIELDS(hosts, users)
};

struct HostProbed {
    static constexpr const char* tag = "probed";
    std::size_t host = 0;
    HostFacts facts;
    std::vector<SourcedVariable> environment;

    RS_FIELDS(host, facts, environment)
};

struct RankPlace {
    std::size_t host = 0;
    int gpu = 0;

    RS_FIELDS(host, gpu)

    bool operator==(const RankPlace&) const = default;
};

struct Planned {
    static constexpr const char* tag = "planned";
    Keyword backend; // nccl, tcp, or the tool whose log was imported
    std::vector<RankPlace> ranks;

    RS_FIELDS(backend, ranks)
};

struct PhaseEntered {
    static constexpr const char* tag = "phase";
    int rank = 0;
    Phase phase = Phase::Starting;
    double atSeconds = 0;

    RS_FIELDS(rank, phase, at_s)
};

struct Measured {
    static constexpr const char* tag = "measured";
    Row row;
    std::optional<double> secondsLeft;

    RS_FIELDS(row, seconds_left)
};

// A log file has grown. The order of these marks interleaves the ranks' lines.
struct Logged {
    static constexpr const char* tag = "logged";
    std::string file; // in logs/
    int rank = -1;
    std::uint64_t endOffset = 0;
    std::optional<double> atSeconds; // when the lines reached the desk
    std::optional<bool> warns;
    RS_FIELDS(file, rank, end, at_s, warns)
};

// What the logs say of the ranks and their connections.
struct Mapped {
    static constexpr const char* tag = "topology";
    Topology topology;

    RS_FIELDS(topology)
};

// One table of an imported log, and what the log says of the hardware behind it.
struct Sectioned {
    static constexpr const char* tag = "section";
    int section = 0;
    std::string source;
    Strings hosts;
    int ranks = 0;      // of one group
    int groupHosts = 0; // 0 where they hold unequal numbers of its ranks
    std::string gpu;    // empty unless all are alike
    std::vector<Keyword> transports;
    bool gpuDirect = false;
    int adapters = 0; // that one host's connections use
    std::string drawing;
    std::map<std::string, std::string> settings; // that change the way or the speed
    double nicGbps = 0;                          // as the user gave them
    int nics = 0;
    RS_FIELDS(section, source, hosts, ranks, group_hosts, gpu, transports, gpu_direct, adapters, drawing, settings,
              nic_gbps, nics)
};

// The point that was being measured when the test ended early.
struct Halted {
    static constexpr const char* tag = "halted";
    Keyword collective;
    std::uint64_t sizeBytes = 0;

    RS_FIELDS(collective, size_bytes)
};

struct Concluded {
    static constexpr const char* tag = "concluded";
    RunStatus status = RunStatus::Passed;
    int exitStatus = exit_status::passed;
    double seconds = 0;
    Findings findings;
    std::vector<Gate> gates;

    RS_FIELDS(status, exit_status, seconds, findings, gates)
};

// Stands for a line of events.jsonl that this release cannot read. It is never saved.
struct Unread {
    static constexpr const char* tag = "";
    bool newer = false; // well formed, with a name that only a later release knows
    Quote place;

    RS_FIELDS(newer, place)
};

using Event =
    std::variant<Started, Renamed, Queued, HostChanged, NamesUsed, HostProbed, Planned, Ready, PhaseEntered, Measured,
                 Logged, Mapped, Sectioned, Checked, Metered, Autopsied, Tried, GroupResult, Regraded, Judged, Tuned,
                 Compared, Traced, Attached, Replayed, RailsMapped, FlowsMeasured, RailsJudged, LayersMeasured,
                 FiguresMeasured, StagesPlanned, StageEnded, Retested, Halted, Concluded, Unread>;

std::string encodeEvent(const Event& event);
Event decodeEvent(std::string_view line, std::uint64_t lineNumber);

} // namespace ringside
