#pragma once

// What desk and agent say to each other: one message a line. docs/architecture.md shows the order.

#include "core/protocol/flow_messages.h"
#include "core/protocol/gpu_messages.h"
#include "core/protocol/host_facts.h"
#include "core/protocol/job_messages.h"
#include "core/protocol/program_messages.h"
#include "core/protocol/readings.h"
#include "core/protocol/sweep.h"

namespace ringside {

inline constexpr int protocolVersion = 2;
// The agent's first line, followed by its protocol version. Whatever the login prints before it is passed over.
inline constexpr std::string_view agentGreeting = "RINGSIDE-AGENT ";
inline constexpr std::size_t maxMessageBytes = 8 * mebibyte;
inline constexpr std::size_t maxLogLineBytes = 64 * kibibyte;
inline constexpr Milliseconds heartbeatInterval{500};
inline constexpr Milliseconds defaultPatience{8000};
// While uploads fill the way to the hosts, a ping can take this long.
inline constexpr Milliseconds patienceOnABusyLink{45000};

enum class Phase { Starting, Cuda, Waiting, Bootstrap, Buffers, Connecting, Measuring, Teardown };
constexpr auto enumNames(Phase)
{
    return std::array{"starting", "cuda", "waiting", "bootstrap", "buffers", "connecting", "measuring", "teardown"};
}

// ---- From the desk. An order names the service that it `starts` or `goesTo`, and a Rank order may name its ranks.

struct Ping {
    static constexpr const char* tag = "ping";
    std::int64_t patienceMs = defaultPatience.count(); // the silence after which the agent gives up

    RS_FIELDS(patience_ms)
};

struct Probe {
    static constexpr const char* tag = "probe";
    static constexpr Service starts = Service::Probe;
    Variables variables;
    std::string ncclLibrary;
    bool lookAtGpus = true;
    bool thorough = false; // also loads the libraries and starts CUDA

    RS_FIELDS(variables, nccl_library, look_at_gpus, thorough)
};

// Starts one rank.
struct Spawn {
    static constexpr const char* tag = "spawn";
    static constexpr Service starts = Service::Rank;
    int rank = 0;
    BackendKind backend = BackendKind::Nccl;
    Variables variables;
    int gpu = 0;
    std::string ncclLibrary;
    std::string listenAddress;
    std::string token;
    Strings profiler;  // the command that the rank runs under
    std::string busId; // of the GPU, since NVML and CUDA may number them differently

    RS_FIELDS(rank, backend, variables, gpu, nccl_library, listen_address, token, profiler, bus_id)
};

// Starts a process for each GPU that loads CUDA and NCCL while the host is probed. It makes no context, so the probe
// finds the GPUs unused. A Spawn with the same variables and library takes one over.
struct StartSpares {
    static constexpr const char* tag = "start_spares";
    static constexpr Service starts = Service::Spare;
    Variables variables;
    std::string ncclLibrary;
    int most = 0; // 0: no limit but the GPUs

    RS_FIELDS(variables, nccl_library, most)
};

// Asks a rank for what others need to find it: an ncclUniqueId, or a TCP endpoint.
struct WantEndpoint {
    static constexpr const char* tag = "want_ticket";
    static constexpr Service goesTo = Service::Rank;
    int rank = 0;

    RS_FIELDS(rank)
};

struct Team {
    std::vector<int> ranks;
    Strings endpoints; // NCCL: one, from the first rank. TCP: one a rank, in the world team only

    RS_FIELDS(ranks, tickets)
};

// The ranks of `world` run the sweep in step; with `groups`, each runs it inside its own group.
struct Measure {
    static constexpr const char* tag = "measure";
    static constexpr Service goesTo = Service::Rank;
    Sweep sweep;
    Team world;
    std::vector<Team> groups;
    bool again = false; // the same as the last one, so its connections and buffers serve

    RS_FIELDS(sweep, world, groups, again)
};

// One call of a replay. A transfer goes from `root` to `peer`, as they are numbered in the group.
struct ReplayCall {
    std::size_t group = 0;
    Collective collective = Collective::AllReduce;
    DataType type = DataType::Float;
    std::uint64_t count = 0;
    int root = -1;
    int peer = -1;

    RS_FIELDS(group, collective, type, count, root, peer)

    [[nodiscard]] Shape shapeIn(std::size_t ranks) const
    {
        const bool whole = reduces(collective)
                               ? collective != Collective::ReduceScatter
                               : collective == Collective::Broadcast || collective == Collective::SendRecv;
        return {count, count * bytesPerElement(type) * (whole ? 1 : ranks)};
    }
    [[nodiscard]] bool involves(int place) const
    {
        return collective != Collective::SendRecv || place == root || place == peer;
    }
};

// Each rank makes those of the calls that it has a part in, in this order: once to check, then `cycles` times.
struct Replay {
    static constexpr const char* tag = "replay";
    static constexpr Service goesTo = Service::Rank;
    Sweep sweep; // for its cycles, checks and largest size
    Team world;
    std::vector<Team> groups;
    std::vector<ReplayCall> calls;

    RS_FIELDS(sweep, world, groups, calls)
};

// Sent once every rank is done: a rank that leaves early can strand its last bytes.
struct Finish {
    static constexpr const char* tag = "finish";
    static constexpr Service goesTo = Service::Rank;
};

// Has ranks close their connections and free their buffers. Each answers Done, and can then measure with others.
struct Leave {
    static constexpr const char* tag = "leave";
    static constexpr Service goesTo = Service::Rank;
    std::vector<int> ranks;

    RS_FIELDS(ranks)
};

// Ends children at once; the agent stays.
struct Kill {
    static constexpr const char* tag = "kill";
    std::optional<Service> service; // none means every child
    std::vector<int> ranks;         // none means all of that service

    bool sparesGpuLoad = false; // a burn-in outlasts the ranks beside it
    RS_FIELDS(service, ranks, spares_gpu_load)
};

// Starts a child that reads the meters until Kill.
struct Watch {
    static constexpr const char* tag = "watch";
    static constexpr Service starts = Service::Meters;
    Meters meters;
    double intervalSeconds = 1;

    RS_FIELDS(meters, interval_s)
};

// Asks that child for a reading now.
struct ReadMeters {
    static constexpr const char* tag = "read_meters";
    static constexpr Service goesTo = Service::Meters;
};

struct RankProcess {
    int rank = 0;
    int pid = 0;

    RS_FIELDS(rank, pid)
};

// Starts a child that looks at stalled ranks. The supervisor fills in the processes and the port.
struct Examine {
    static constexpr const char* tag = "examine";
    static constexpr Service starts = Service::Examiner;
    Meters meters;
    std::vector<RankProcess> processes;
    int rasPort = 0;

    RS_FIELDS(meters, processes, ras_port)
};

// Starts a child that tests the paths between hosts, beside any ranks. It listens until Kill.
struct OpenPaths {
    static constexpr const char* tag = "open_paths";
    static constexpr Service starts = Service::Paths;
    std::string address;
    std::string token;

    RS_FIELDS(address, token)
};

struct TryPaths {
    static constexpr const char* tag = "try_paths";
    static constexpr Service goesTo = Service::Paths;
    Strings endpoints;

    RS_FIELDS(tickets)
};

using DeskMessage = std::variant<Ping, Probe, Spawn, WantEndpoint, Measure, Finish, Leave, Kill, Watch, ReadMeters,
                                 Examine, OpenPaths, TryPaths, OpenScratch, Exec, OpenLooks, TakeLook, AskRas,
                                 GatherEvidence, Replay, OpenFlows, FlowStep, TestGpus, StartSpares>;

// ---- From the agent

struct Heartbeat {
    static constexpr const char* tag = "pulse";
    std::vector<int> stoppedRanks; // suspended by a signal or a debugger

    RS_FIELDS(stopped_ranks)
};

// Starting the driver takes seconds for each GPU.
struct Probing {
    static constexpr const char* tag = "probing";
    int gpusDone = 0;
    int gpus = 0;

    RS_FIELDS(gpus_done, gpus)
};

struct Ready {
    static constexpr const char* tag = "ready";
    int rank = 0;
    int pid = 0;
    GpuFacts gpu;
    int cudaDriverVersion = 0;
    int ncclVersion = 0;
    std::string ncclPath;

    RS_FIELDS(rank, pid, gpu, cuda_driver_version, nccl_version, nccl_path)
};

struct Endpoint {
    static constexpr const char* tag = "ticket";
    int rank = 0;
    std::string value;

    RS_FIELDS(rank, value)
};

// Sent only while a rank is getting somewhere, so silence means that it is not.
struct Progress {
    static constexpr const char* tag = "progress";
    int rank = 0;
    Phase phase = Phase::Starting;
    std::uint64_t operations = 0; // that this rank has seen finish

    RS_FIELDS(rank, phase, operations)
};

struct Sample {
    static constexpr const char* tag = "sample";
    int rank = 0;
    std::uint64_t point = 0; // in the Schedule
    double timeUs = 0;
    std::optional<std::uint64_t> wrong;
    std::vector<double> iterationsUs;

    RS_FIELDS(rank, point, time_us, wrong, iterations_us)
};

// For each of a rank's own calls.
struct ReplayPass {
    static constexpr const char* tag = "replay_pass";
    int rank = 0;
    std::vector<double> timesUs;      // of a timed pass
    std::vector<std::uint64_t> wrong; // of the pass that checks

    RS_FIELDS(rank, times_us, wrong)
};

struct Done {
    static constexpr const char* tag = "done";
    int rank = 0;

    RS_FIELDS(rank)
};

// Something the user should know: fatal to the rank, or only a remark.
struct Trouble {
    static constexpr const char* tag = "trouble";
    int rank = -1; // -1: not of a rank, but of the host
    bool fatal = true;
    std::string cause; // a cause id, where the rank itself can tell
    std::string text;
    int peer = -1; // the rank at the other end, where known

    RS_FIELDS(rank, fatal, cause, text, peer)
};

struct Exited {
    static constexpr const char* tag = "exited";
    int rank = 0;
    bool clean = false;
    bool ordered = false; // the desk had it killed
    std::string how;

    RS_FIELDS(rank, clean, ordered, how)
};

// A child that is no rank ended badly, and not by order.
struct Died {
    static constexpr const char* tag = "died";
    Service service = Service::Rank;
    std::string how;

    RS_FIELDS(service, how)
};

struct PathsOpen {
    static constexpr const char* tag = "paths_open";
    std::string endpoint; // empty when the host cannot listen there

    RS_FIELDS(ticket)
};

enum class PathState { Open, NoConnection, LosesLargePackets };
constexpr auto enumNames(PathState)
{
    return std::array{"open", "no-connection", "loses-large-packets"};
}

struct PathResult {
    PathState state = PathState::NoConnection;
    std::string detail;

    RS_FIELDS(state, detail)
};

struct PathsTried {
    static constexpr const char* tag = "paths_tried";
    std::vector<PathResult> results; // one for each endpoint

    RS_FIELDS(results)
};

// Whole lines of a rank's output. Each travels as "L<rank> <bytes>", not as JSON, so that no byte is altered.
struct Output {
    static constexpr const char* tag = "output";
    int rank = 0;
    std::string lines;

    RS_FIELDS(rank, lines)
};

using AgentMessage =
    std::variant<Heartbeat, Probing, HostFacts, Ready, Endpoint, Progress, Sample, Done, Trouble, Exited, PathsOpen,
                 PathsTried, Reading, Examination, Printed, Ran, RemoteShell, ReportPart, Looked, RasAsked,
                 EvidencePart, Gathered, ReplayPass, FlowsStepped, GpusTested, Died, Output>;

// Each gives whole lines, newline included.
std::string encode(const DeskMessage& message);
std::string encode(const AgentMessage& message);
void appendOutputLine(std::string& wire, int rank, std::string_view line);

Result<DeskMessage> decodeDeskMessage(std::string_view line);
Result<AgentMessage> decodeAgentMessage(std::string_view line);

} // namespace ringside
