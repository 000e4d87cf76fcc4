#include "core/config/settings.h"

#include "core/base/json_codec.h"
#include "core/base/shell_words.h"
#include "core/config/setting_codecs.h"
#include "core/config/transports.h"
#include "core/config/variations.h"

namespace ringside {
namespace {

template <class Group>
auto& groupIn(auto& profile)
{
    auto groups = std::tie(profile, profile.sweep, profile.ranks, profile.monitor, profile.limits, profile.isolation,
                           profile.rdma, profile.gpu, profile.tuning, profile.attach, profile.replay, profile.access,
                           profile.scheduler, profile.slurm, profile.kubernetes, profile.tool);
    if constexpr (std::is_const_v<std::remove_reference_t<decltype(profile)>>)
        return std::get<const Group&>(groups);
    else
        return std::get<Group&>(groups);
}

template <class Group, class Member, class T>
Setting setting(const char* key, const char* flags, const char* valueName, const char* help, const char* label,
                Member Group::*member, const Codec<T>& codec, const Strings& choices = {})
{
    Setting made{key, flags, valueName, help, label, "", choices.empty() ? codec.choices : choices, codec.runs};
    made.set = [=](Profile& profile, std::string_view text) -> Status {
        groupIn<Group>(profile).*member = RS_TRY(codec.read(trim(text)));
        return success;
    };
    made.get = [=](const Profile& profile) { return codec.write(groupIn<Group>(profile).*member); };
    if constexpr (requires { Group::heading; })
        made.heading = Group::heading;
    if constexpr (std::derived_from<Member, std::string>)
        made.text = [=](Profile& profile) -> std::string& { return groupIn<Group>(profile).*member; };
    made.identifying = std::same_as<Member, Identifying>;
    return made;
}

std::vector<Setting> testSettings()
{
    constexpr int billion = 1000000000;
    return {
        setting("name", "--name", "TEXT", "What to call the run", "Name", &Profile::name, textCodec(runsNothing)),
        setting("description", "--description", "TEXT", "A note kept with the profile", "Description",
                &Profile::description, textCodec(runsNothing)),
        setting("task", "--task", "NAME", "run, check, isolate, tune, accept, attach or ladder", "Task", &Profile::task,
                choiceCodec<TaskKind>()),
        setting("hosts", "--hosts,--host", "LIST",
                "Such as 'node[1-4],user@other:2222'; default: this machine, without SSH", "", &Profile::hosts,
                hostsCodec()),
        setting("host_list", "--host-list", "NAME", "A saved host list", "", &Profile::hostList,
                textCodec(runsNothing)),
        setting("hostfile", "--hostfile,--host-file", "FILE", "A hostfile, inventory, ssh_config or CSV", "Hostfile",
                &Profile::hostFile, textCodec(runsNothing)),
        setting("ssh_config", "--ssh-config", "FILE", "Read instead of ~/.ssh/config", "ssh_config",
                &AccessSettings::sshConfig, textCodec(runsWhatTheFileNames)),
        setting(
            "backend", "--backend", "auto|nccl|tcp|rdma|gpu",
            "auto takes NCCL where every host has a GPU and TCP where none has; rdma tests the ports, and gpu the GPUs",
            "Back end", &RankSettings::backend, choiceCodec<BackendKind>()),
        setting("collective", "--collective,--collectives", "LIST", "Such as all_reduce,sendrecv, or all", "Collective",
                &Sweep::collectives, choicesCodec<Collective>()),
        setting("ranks_per_host", "--ranks-per-host", "N", "auto is one rank for each GPU", "Ranks a host",
                &RankSettings::perHost, numberCodec(1, 256, "auto", 0), {"auto", "1", "2", "4", "8"}),
        setting("ranks_per_gpu", "--ranks-per-gpu", "N",
                "Ranks that share each GPU, with NCCL 2.30 or later; such results get no band", "Ranks a GPU",
                &RankSettings::perGpu, numberCodec(1, 32)),
        setting("interface", "--interface", "NAME",
                "The network interface to use; a leading ^ or = is NCCL's own syntax", "Interface", &Profile::interface,
                textCodec(runsNothing)),
        setting("hca", "--hca", "NAME", "The RDMA adapters to use, such as mlx5_0,mlx5_1", "RDMA adapters",
                &Profile::hca, textCodec(runsNothing)),
        setting("presets", "--preset,--presets", "NAME", "A preset to apply; later ones win", "", &Profile::presets,
                namesCodec()),
        setting("nccl_library", "--nccl-library", "PATH", "The libnccl to load on the hosts", "NCCL library",
                &Profile::ncclLibrary, textCodec(runsAlways)),
        setting("min_bytes", "-b,--min-bytes,--minbytes", "SIZE", "The smallest message", "Smallest size",
                &Sweep::minBytes, sizeCodec()),
        setting("max_bytes", "-e,--max-bytes,--maxbytes", "SIZE", "The largest message", "Largest size",
                &Sweep::maxBytes, sizeCodec()),
        setting("step_factor", "-f,--step-factor,--stepfactor", "N", "Multiplies the size at each step, when above 1",
                "Factor", &Sweep::stepFactor, numberCodec(1, 65536)),
        setting("step_bytes", "-i,--step-bytes,--stepbytes", "SIZE",
                "Added to the size at each step, when there is no factor", "Size step", &Sweep::stepBytes, sizeCodec()),
        setting("iterations", "-n,--iterations,--iters", "N", "Timed iterations for each size", "Iterations",
                &Sweep::iterations, numberCodec(1, billion)),
        setting("warmup", "-w,--warmup,--warmup_iters", "N", "Warm-up iterations", "Warm-up iterations",
                &Sweep::warmupIterations, numberCodec(0, billion)),
        setting("aggregate", "-m,--aggregate,--agg_iters", "N", "Operations grouped into one iteration",
                "Operations in a group", &Sweep::aggregated, numberCodec(1, 65536)),
        setting("cycles", "-N,--cycles,--run_cycles", "N", "Repeats of the sweep; 0 repeats until stopped", "Cycles",
                &Sweep::cycles, numberCodec(0, billion)),
        setting("datatype", "-d,--datatype", "LIST", "Such as float or half,bfloat16, or all", "Data type",
                &Sweep::types, choicesCodec<DataType>()),
        setting("op", "-o,--op", "LIST", "sum, prod, max, min, avg, mulsum or all", "Reduction", &Sweep::reductions,
                choicesCodec<Reduction>()),
        setting("root", "-r,--root", "RANK", "The root rank; all or -1 takes each in turn", "Root rank", &Sweep::root,
                numberCodec(everyRoot, billion, "all", everyRoot)),
        setting("check", "-c,--check", "N", "Validation rounds; 0 turns checking off", "Validation rounds",
                &Sweep::checks, numberCodec(0, billion)),
        setting("average", "-a,--average", "HOW", "The time over ranks: rank0 (0), mean (1), min (2) or max (3)",
                "Time over the ranks", &RankSettings::average, choiceCodec<Average>(true)),
        setting("graph_launches", "-G,--graph-launches,--cudagraph", "N",
                "Captures the loop in a CUDA graph and launches it N times", "CUDA graph launches",
                &Sweep::graphLaunches, numberCodec(0, billion)),
        setting("register", "-R,--register,--local_register", "HOW",
                "Buffer registration: none (0), local (1) or symmetric (2)", "Buffer registration",
                &Sweep::registration, choiceCodec<Registration>(true)),
        setting("per_iteration", "-I,--per-iteration,--per_iter_timing", "0|1", "Keeps percentiles over the iterations",
                "Keep percentiles of the iterations", &Sweep::perIteration, switchCodec()),
        setting("split", "--split", "none|rail|node", "Runs one group for each rail or each node, all at once",
                "Split into groups", &RankSettings::split, choiceCodec<Split>()),
        setting("preflight", "--preflight", "0|1", "Checks the hosts and the paths between them first",
                "Check the hosts first", &MonitorSettings::preflight, switchCodec()),
        setting("telemetry", "--telemetry", "0|1", "Reads the GPUs and links during the run",
                "Read GPUs and links meanwhile", &MonitorSettings::telemetry, switchCodec()),
        setting("stall_timeout", "--stall-timeout", "SECONDS",
                "How long no rank may make progress before the run is ended", "Give up after, s",
                &MonitorSettings::stallSeconds, secondsCodec()),
    };
}

std::vector<Setting> verdictSettings()
{
    return {
        setting("min_busbw", "--min-busbw", "GB/S", "Fails when the large sizes stay below this; 0 is no limit",
                "Least bus bandwidth, GB/s", &LimitSettings::minBusGBps, amountCodec(0, 100000)),
        setting("max_latency", "--max-latency", "MICROSECONDS",
                "Fails when the smallest size takes longer; 0 is no limit", "Longest latency, µs",
                &LimitSettings::maxLatencyUs, amountCodec(0, 1e9)),
        setting("fail_below_band", "--fail-below-band", "", "Fails, and does not only warn, below the expected band",
                "Fail below the expected band", &LimitSettings::failBelowBand, switchCodec()),
        setting("nic_gbps", "--nic-gbps", "GBIT/S",
                "The rate of one NIC, for the expected band; 0 reads it from the hosts", "Rate of a NIC, Gbit/s",
                &LimitSettings::nicGbps, amountCodec(0, 100000)),
        setting("all_pairs", "--all-pairs", "", "Isolate: tests every pair of hosts", "Test every pair of hosts",
                &IsolationSettings::allPairs, switchCodec()),
        setting("tolerance", "--tolerance", "PERCENT", "Isolate: how far below the best a group may be", "Tolerance, %",
                &IsolationSettings::tolerancePercent, amountCodec(1, 99)),
        setting("group_bytes", "--group-bytes", "SIZE", "Isolate: the size of a group's message", "Message size",
                &IsolationSettings::bytes, sizeCodec(true)),
        setting("group_iterations", "--group-iterations", "N", "Isolate: a group's iterations between two readings",
                "Iterations of a group", &IsolationSettings::iterations, numberCodec(1, 1000000, "auto", 0)),

        setting("vary", "--vary", "NAME=A,B", "Tune: a variable, or nccl_library, and the values to try",
                "Values to try", &TuningSettings::vary, textCodec(runsIfItVariesCode, parseVariations)),
        setting("repeats", "--repeats", "N", "Tune: the trials of each candidate", "Trials of each",
                &TuningSettings::repeats, numberCodec(2, 100)),

    };
}

std::vector<Setting> jobSettings()
{
    return {
        setting("pick", "--pick", "JOB", "Attach: one of several jobs, by its number or id in the list",
                "Which of several jobs", &AttachSettings::pick, textCodec(runsNothing)),
        setting("watch", "--watch", "", "Attach: stays on until the job hangs or ends", "Stay until it hangs or ends",
                &AttachSettings::watch, switchCodec()),
        setting("pause", "--pause", "", "Attach: lets py-spy pause a stuck job's ranks, for their native stacks",
                "Pause stuck ranks for stacks", &AttachSettings::pause, switchCodec()),
        setting("stuck_after", "--stuck-after", "SECONDS",
                "Attach: the silence that means a hang; 0 is 6 s, or 15 s for a watch, or more if the job's steps are "
                "longer",
                "A hang is silence of, s", &AttachSettings::stuckSeconds, amountCodec(0, 86400)),
        setting("replay", "--replay", "PATH", "Runs the collectives of a job's dumps, COLL log or attach run",
                "Recording", &ReplaySettings::path, textCodec(runsNothing)),
        setting("workload", "--workload", "NAME",
                "Runs the calls of fsdp, tensor-parallel or moe training, at the size of -e", "Workload",
                &ReplaySettings::workload, choiceCodec<WorkloadKind>()),
    };
}

// It becomes a word of another program's command line.
Status checkWord(std::string_view text)
{
    if (text.starts_with('-') || printable(text) != text)
        return fail("'%1' starts with a dash or has a control character", printable(excerpt(text)));
    return success;
}

Status checkJsonObject(std::string_view text)
{
    if (text.size() > 64 * kibibyte || (!text.empty() && !Json::parse(text, nullptr, false).is_object()))
        return fail("'%1' is not a JSON object of at most 64 KiB", excerpt(text));
    return success;
}

Status checkOneHost(std::string_view text)
{
    if (!text.empty() && RS_TRY(parseHostLine(text)).size() != 1)
        return fail("'%1' is not one host", excerpt(text));
    return success;
}

Status checkBuffers(std::string_view text)
{
    const Strings letters = splitWords(upper(text), " ,");
    if (letters.size() > 2 || !std::ranges::all_of(letters, [](const std::string& one) {
            return has(std::array{"H", "D", "MH", "MD"}, one);
        }))
        return fail("'%1' is not one or two of H, D, MH and MD", excerpt(text));
    return success;
}

std::vector<Setting> partSettings()
{
    return {
        setting("depth", "--depth,--tx-depth", "N", "RDMA: the writes that are in flight at once", "Writes in flight",
                &RdmaSettings::depth, numberCodec(1, 8192)),
        setting("gemm_time", "--gemm-time", "TIME", "How long each GPU multiplies matrices; 0 leaves that out",
                "GEMM time", &GpuSettings::gemmSeconds, durationCodec()),
        setting("gemm_size", "--gemm-size", "N", "The side of those square matrices", "GEMM size",
                &GpuSettings::gemmSize, numberCodec(16, 16384)),
        setting("min_tflops", "--min-tflops", "TFLOP/S", "Fails a GPU below this; 0 takes the floor of its model",
                "Least GEMM rate, TFLOP/s", &GpuSettings::minTflops, amountCodec(0, 1e6)),
        setting("burn_in", "--burn-in", "TIME", "Accept: loads GPUs and network together at the end, such as 8h",
                "Burn-in", &GpuSettings::burnInSeconds, durationCodec()),
    };
}

std::vector<Setting> transportSettings()
{
    return {
        setting("transport", "--transport", "HOW",
                "ssh, system-ssh, slurm, kubernetes, kubectl, docker, or a command with {host} in it", "Transport",
                &AccessSettings::transport, textCodec(runsIfACommand, checkTransport), transportNames()),
        setting("jump", "--jump,--proxy-jump", "HOSTS", "Jump hosts, the nearest first; overrides ProxyJump",
                "Jump hosts", &AccessSettings::jump,
                textCodec(runsNothing, [](std::string_view text) { return parseHostLine(text); })),
        setting("setup", "--setup", "COMMANDS", "Runs in a login shell on each host first, such as 'module load nccl'",
                "Set-up step", &AccessSettings::setup, textCodec(runsAlways)),
    };
}

std::vector<Setting> schedulerSettings()
{
    return {
        setting("job", "--job,--jobid,--selector", "JOB",
                "Joins a job and leaves it running: Slurm's number, or a name or label selector in Kubernetes",
                "Join job", &SchedulerSettings::job, textCodec(runsNothing, checkWord)),
        setting("nodes", "--nodes", "N", "How many nodes; auto is the hosts named or selected, or one", "Nodes",
                &SchedulerSettings::nodes, numberCodec(1, static_cast<int>(maxHosts), "auto", 0)),
        setting("gpus_per_node", "--gpus-per-node", "N", "GPUs on each node; all takes whole nodes", "GPUs a node",
                &SchedulerSettings::gpusPerNode, numberCodec(1, 256, "all", 0)),
        setting("image", "--image", "IMAGE", "The container to test in: a pod's image, or one for pyxis or Apptainer",
                "Image", &SchedulerSettings::image, textCodec(runsAlways, checkWord)),
        setting("context", "--context", "NAME", "Kubernetes: the context; default: kubectl's current one", "Context",
                &KubernetesSettings::context, textCodec(runsNothing, checkWord)),
        setting("namespace", "--namespace", "NAME", "Kubernetes: the namespace; default: the context's", "Namespace",
                &KubernetesSettings::space, textCodec(runsNothing, checkWord)),
        setting("node_selector", "--node-selector", "LABELS",
                "Kubernetes: takes the nodes with these labels, such as pool=h100", "Node labels",
                &KubernetesSettings::nodeSelector, textCodec(runsNothing, checkWord)),
        setting("like", "--like", "POD",
                "Kubernetes: copies image, devices, volumes and variables from this pod or job", "Copy from",
                &KubernetesSettings::like, textCodec(runsNothing, checkWord)),
        setting("restricted", "--restricted", "",
                "Kubernetes: pods that are not root and have no IPC_LOCK, for Pod Security",
                "Pods without root or IPC_LOCK", &KubernetesSettings::restricted, switchCodec()),
        setting("overrides", "--overrides", "JSON", "Kubernetes: a merge patch for each pod", "Pod overrides",
                &KubernetesSettings::overrides, textCodec(runsAlways, checkJsonObject)),
        setting("wait", "--wait", "TIME", "Kubernetes: how long a pod may wait for its node, such as 10m",
                "Wait for nodes", &KubernetesSettings::waitSeconds, durationCodec()),
        setting("login", "--login", "HOST", "Slurm: the login node; default: this machine", "Login node",
                &SlurmSettings::login, textCodec(runsNothing, checkOneHost)),
        setting("partition", "--partition", "NAME", "Slurm: the partition", "Partition", &SlurmSettings::partition,
                textCodec(runsNothing)),
        setting("time", "--time", "LIMIT", "Slurm: the time limit; default: 30 minutes", "Time limit",
                &SlurmSettings::timeLimit, textCodec(runsNothing)),
        setting("account", "--account", "NAME", "Slurm: the account to charge", "Account", &SlurmSettings::account,
                textCodec(runsNothing)),
        setting("slurm_options", "--slurm-options", "WORDS", "Slurm: more options for salloc", "salloc options",
                &SlurmSettings::options, textCodec(runsAlways, splitShellCommands)),
        setting("mounts", "--mounts", "SRC:DST,..", "Slurm: folders to mount in the image", "Mounts",
                &SlurmSettings::mounts, textCodec(runsAlways, checkWord)),
    };
}

std::vector<Setting> toolSettings()
{
    return {
        setting("tool", "--tool", "NAME", "What measures: builtin, nccl-tests, osu or nvshmem", "Tool",
                &ToolSettings::kind, choiceCodec<Tool>()),
        setting("tool_test", "--tool-test", "LIST",
                "The tool's programs, such as osu_bw; default: those for the collectives", "Programs",
                &ToolSettings::tests, textCodec(runsIfNoBenchmark)),
        setting("tool_path", "--tool-path", "PATH", "The tool's folder or program on the hosts; default: looks for it",
                "Tool's folder", &ToolSettings::path, textCodec(runsAlways)),
        setting("tool_args", "--tool-args", "WORDS", "More options for the tool", "Tool options",
                &ToolSettings::arguments, textCodec(runsAlways, splitShellCommands)),
        setting("buffers", "--buffers", "KINDS",
                "H for host memory, D for GPU memory. OSU also takes MH and MD, and one for each of two ranks",
                "Buffers", &ToolSettings::buffers, textCodec(runsNothing, checkBuffers),
                {"", "H", "D", "H H", "D D", "MH MH", "MD MD"}),
        setting("launcher", "--launcher", "NAME", "auto, openmpi, mpich, mvapich, srun, or the path of an mpirun",
                "Launcher", &ToolSettings::launcher, textCodec(runsIfNoKnownLauncher), knownLaunchers()),
        setting("launcher_args", "--launcher-args", "WORDS", "More options for the launcher", "Launcher options",
                &ToolSettings::launcherArguments, textCodec(runsAlways, splitShellCommands)),
        setting("beside", "--beside", "", "Also runs Ringside's own benchmark, and overlays the two",
                "Also run Ringside's benchmark", &ToolSettings::beside, switchCodec()),
        setting("profiler", "--profiler", "none|nsys|ncu", "Runs each rank under Nsight and fetches its report",
                "Profiler", &ToolSettings::profiler, choiceCodec<Profiler>()),
    };
}

std::vector<Setting> makeSettings()
{
    std::vector<Setting> settings;
    for (const auto part :
         {testSettings, verdictSettings, jobSettings, partSettings, transportSettings, schedulerSettings, toolSettings})
        std::ranges::move(part(), std::back_inserter(settings));
    return settings;
}

const Setting* findByFlag(const auto& matches)
{
    const auto found = std::ranges::find_if(
        allSettings(), [&](const Setting& setting) { return std::ranges::any_of(split(setting.flags, ','), matches); });
    return found != allSettings().end() ? &*found : nullptr;
}

} // namespace

const std::vector<Setting>& allSettings()
{
    static const std::vector<Setting> settings = makeSettings();
    return settings;
}

std::string normalizeKey(std::string_view key)
{
    return join(splitWords(lower(key), " _-\t"), "_");
}

const Setting* findSetting(std::string_view key)
{
    const std::string wanted = normalizeKey(key);
    return findByFlag([&](std::string_view flag) { return flag.starts_with("--") && normalizeKey(flag) == wanted; });
}

const Setting* findSettingByFlag(std::string_view flag)
{
    return findByFlag([&](std::string_view own) { return own == flag; });
}

} // namespace ringside
