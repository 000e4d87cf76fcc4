#pragma once

#include "core/config/hosts.h"
#include "core/protocol/sweep.h"

namespace ringside {

// How the ranks are divided into groups that run at the same time.
enum class Split { None, Rail, Node };
constexpr auto enumNames(Split)
{
    return std::array{"none", "rail", "node"};
}

// How the ranks' times become one, in the order of nccl-tests' -a.
enum class Average { Rank0, Mean, Min, Max };
constexpr auto enumNames(Average)
{
    return std::array{"rank0", "mean", "min", "max"};
}

// What to do with the hosts. Each has a file in core/tasks/.
#define RINGSIDE_TASKS(X)                                                                                              \
    X(Run, "run")                                                                                                      \
    X(Check, "check")                                                                                                  \
    X(Isolate, "isolate")                                                                                              \
    X(Tune, "tune")                                                                                                    \
    X(Accept, "accept")                                                                                                \
    X(Attach, "attach")                                                                                                \
    X(Ladder, "ladde"                                                                                                  \
              "r")

enum class TaskKind { RINGSIDE_TASKS(RS_ENUMERATOR) };
constexpr auto enumNames(TaskKind)
{
    return std::array{RINGSIDE_TASKS(RS_ENUM_NAME)};
}

// The program that measures.
enum class Tool { Builtin, NcclTests, Osu, Nvshmem };
constexpr auto enumNames(Tool)
{
    return std::array{"builtin", "nccl-tests", "osu", "nvshmem"};
}

enum class Profiler { None, Nsys, Ncu };
constexpr auto enumNames(Profiler)
{
    return std::array{"none", "nsys", "ncu"};
}

struct RankSettings {
    BackendKind backend = BackendKind::Auto;
    int perHost = 0; // 0: one for each GPU
    Split split = Split::None;
    Average average = Average::Mean;
    int perGpu = 1;

    bool operator==(const RankSettings&) const = default;
};

struct MonitorSettings {
    double stallSeconds = 15;
    bool preflight = true;
    bool telemetry = true;

    bool operator==(const MonitorSettings&) const = default;
};

// Zero means none.
struct LimitSettings {
    static constexpr const char* heading = translatable("Verdicts");
    double minBusGBps = 0;
    double maxLatencyUs = 0;
    bool failBelowBand = false;
    double nicGbps = 0;

    bool operator==(const LimitSettings&) const = default;
};

struct IsolationSettings {
    static constexpr const char* heading = translatable("Isolate");
    bool allPairs = false;
    double tolerancePercent = 20;
    std::uint64_t bytes = 0; // 0: what takes about 60 ms
    int iterations = 0;      // 0: what takes about 200 ms

    bool operator==(const IsolationSettings&) const = default;
};

struct RdmaSettings {
    static constexpr const char* heading = translatable("RDMA");
    int depth = 128;
    bool operator==(const RdmaSettings&) const = default;
};

struct GpuSettings {
    static constexpr const char* heading = translatable("GPU tests and burn-in");
    double gemmSeconds = 20;
    int gemmSize = 8192;
    double minTflops = 0; // 0: that of the GPU's model
    double burnInSeconds = 0;
    bool operator==(const GpuSettings&) const = default;
};

struct TuningSettings {
    static constexpr const char* heading = translatable("Tune");
    std::string vary;
    int repeats = 5;

    bool operator==(const TuningSettings&) const = default;
};

struct AttachSettings {
    static constexpr const char* heading = translatable("Attach");
    std::string pick;
    bool watch = false;
    bool pause = false;
    double stuckSeconds = 0; // 0: from the task, and the job's own pauses

    bool operator==(const AttachSettings&) const = default;
};

enum class WorkloadKind { None, Fsdp, TensorParallel, Moe };
constexpr auto enumNames(WorkloadKind)
{
    return std::array{"none", "fsdp", "tensor-parallel", "moe"};
}

// A job's calls, recorded or typical, in place of a sweep.
struct ReplaySettings {
    static constexpr const char* heading = translatable("Replay");
    Identifying path;
    WorkloadKind workload = WorkloadKind::None;

    bool operator==(const ReplaySettings&) const = default;
};

struct AccessSettings {
    static constexpr const char* heading = translatable("Reaching the hosts");
    std::string transport = "ssh";
    Identifying sshConfig;
    std::string jump;
    std::string setup;

    bool operator==(const AccessSettings&) const = default;
};

// With a job, that one is joined. Otherwise these and the scheduler's own settings describe what to ask for.
struct SchedulerSettings {
    static constexpr const char* heading = translatable("Slurm and Kubernetes");
    std::string job;
    int nodes = 0;
    int gpusPerNode = 0;
    std::string image;

    bool operator==(const SchedulerSettings&) const = default;
};

struct SlurmSettings {
    static constexpr const char* heading = translatable("Slurm");
    std::string login;
    std::string partition;
    std::string timeLimit;
    Identifying account;
    std::string options;
    Identifying mounts;

    bool operator==(const SlurmSettings&) const = default;
};

struct KubernetesSettings {
    static constexpr const char* heading = translatable("Kubernetes");
    Identifying context;
    Identifying space;
    std::string nodeSelector;
    Identifying like;
    std::string overrides;
    bool restricted = false;
    double waitSeconds = 30;

    bool operator==(const KubernetesSettings&) const = default;
};

struct ToolSettings {
    static constexpr const char* heading = translatable("Other tools");
    Tool kind = Tool::Builtin;
    std::string tests;
    std::string path;
    std::string arguments;
    std::string buffers;
    std::string launcher = "auto";
    std::string launcherArguments;
    bool beside = false;
    Profiler profiler = Profiler::None;

    bool operator==(const ToolSettings&) const = default;
};

// Everything about a test that a user can set. core/config/settings.cpp declares each setting.
struct Profile {
    std::string name;
    std::string description;
    TaskKind task = TaskKind::Run;

    // At most one of these three says where to run; with none it is this machine.
    Hosts hosts;
    std::string hostList;
    std::string hostFile;

    // The ranks' environment.
    std::string interface;
    std::string hca;
    Strings presets; // later ones win
    Variables variables;
    std::string ncclLibrary;

    Sweep sweep; // an empty list of collectives, types or reductions means all that the back end has
    RankSettings ranks;
    MonitorSettings monitor;
    LimitSettings limits;
    IsolationSettings isolation;
    RdmaSettings rdma;
    GpuSettings gpu;
    TuningSettings tuning;
    AttachSettings attach;
    ReplaySettings replay;
    AccessSettings access;
    SchedulerSettings scheduler;
    SlurmSettings slurm;
    KubernetesSettings kubernetes;
    ToolSettings tool;

    [[nodiscard]] bool replays() const { return replay != ReplaySettings(); }
    [[nodiscard]] bool wantsGpuBuffers() const { return containsIgnoringCase(tool.buffers, "d"); }
    [[nodiscard]] bool usesSlurm() const { return access.transport == "slurm"; }
    [[nodiscard]] bool usesKubernetes() const { return access.transport == "kubernetes"; }

    bool operator==(const Profile&) const = default;
};

enum class PresetKind { General, Interface };
constexpr auto enumNames(PresetKind)
{
    return std::array{"variables", "interface"};
}

struct Preset {
    std::string name;
    PresetKind kind = PresetKind::General;
    std::string description;
    Variables variables;

    bool operator==(const Preset&) const = default;
};

// A profile with its host list and presets read in.
struct Job {
    Profile profile;
    std::vector<Preset> presets;
    std::vector<Phrase> notes; // from reading its hostfile
};

Sweep sweepToRun(const Profile& profile);
// Raises the smallest size until the steps end exactly at the largest.
void startSoAsToEndAtLargest(Sweep& sweep);
// The faults that only show when the settings are seen together.
Status checkProfile(const Profile& profile);
// The same test, needing no saved host list or preset.
Profile selfContained(const Job& job);

// A job with no hosts runs on this machine.
Hosts hostsOf(const Job& job);

} // namespace ringside
