#include "core/config/settings.h"

#include "core/base/shell_words.h"
#include "core/config/transports.h"
#include "core/config/variations.h"

namespace ringside {
namespace {

// A value's way to and from text.
template <class T>
struct Codec {
    std::function<Result<T>(std::string_view)> read;
    std::function<std::string(const T&)> write;
};

Codec<std::string> textCodec()
{
    return {[](std::string_view text) -> Result<std::string> { return std::string(text); },
            [](const std::string& text) { return text; }};
}

Codec<int> numberCodec(int low, int high, const std::string& word = {}, int wordValue = 0)
{
    return {[=](std::string_view text) -> Result<int> {
                if (!word.empty() && lower(text) == word)
                    return wordValue;
                const auto number = parseInteger(text);
                if (!number || *number < low || *number > high)
                    return fail("'%1' is not a whole number from %2 to %3", excerpt(text), low, high);
                return static_cast<int>(*number);
            },
            [=](const int& value) { return !word.empty() && value == wordValue ? word : std::to_string(value); }};
}

Codec<std::uint64_t> sizeCodec()
{
    return {[](std::string_view text) -> Result<std::uint64_t> {
                const std::uint64_t bytes = RS_TRY(parseSize(text));
                if (bytes == 0)
                    return fail("a size must be at least 1 byte");
                return bytes;
            },
            sizeAsOption};
}

Codec<double> secondsCodec()
{
    return {[](std::string_view text) -> Result<double> {
                const auto seconds = parseReal(trim(text.ends_with('s') ? text.substr(0, text.size() - 1) : text));
                if (!seconds || !(*seconds >= 0.5 && *seconds <= 86400))
                    return fail("'%1' is not a number of seconds from 0.5 to 86400", excerpt(text));
                return *seconds;
            },
            formatShortest};
}

Codec<double> amountCodec(double low, double high)
{
    return {[=](std::string_view text) -> Result<double> {
                const auto amount = parseReal(text);
                if (!amount || !(*amount >= low && *amount <= high))
                    return fail("'%1' is not a number from %2 to %3", excerpt(text), formatShortest(low),
                                formatShortest(high));
                return *amount;
            },
            formatShortest};
}

// Text that is kept as typed once `check` has read it.
Codec<std::string> checkedCodec(const auto& check)
{
    return {[=](std::string_view text) -> Result<std::string> {
                RS_TRY(check(text));
                return std::string(text);
            },
            textCodec().write};
}

Codec<bool> switchCodec()
{
    return {[](std::string_view text) -> Result<bool> {
                if (has(std::array{"1", "true", "yes", "on"}, lower(text)))
                    return true;
                if (has(std::array{"0", "false", "no", "off"}, lower(text)))
                    return false;
                return fail("'%1' is neither true nor false", excerpt(text));
            },
            [](const bool& on) { return std::string(on ? "true" : "false"); }};
}

// Takes allreduce, All-Reduce and all_reduce_perf for all_reduce.
template <NamedEnum Enum>
Result<Enum> readName(std::string_view text)
{
    const auto bare = [](std::string_view word) {
        return replaceAll(replaceAll(normalizeKey(word), "_perf", ""), "_", "");
    };
    for (const Enum value : allOf<Enum>())
        if (bare(nameOf(value)) == bare(text))
            return value;
    const Strings names = namesOf(allOf<Enum>());
    return fail("'%1' is unknown; did you mean '%2'? The choices are %3", excerpt(text), nearest(text, names),
                join(names, ", "));
}

// With `numbered`, nccl-tests' numbers stand for the names.
template <NamedEnum Enum>
Codec<Enum> choiceCodec(bool numbered = false)
{
    return {[=](std::string_view text) -> Result<Enum> {
                const auto number = parseInteger(text);
                if (numbered && number && *number >= 0 && *number < std::ssize(allOf<Enum>()))
                    return static_cast<Enum>(*number);
                return readName<Enum>(text);
            },
            [](const Enum& value) { return nameOf(value); }};
}

template <NamedEnum Enum>
Codec<std::vector<Enum>> choicesCodec()
{
    return {[](std::string_view text) -> Result<std::vector<Enum>> {
                std::vector<Enum> values;
                if (lower(text) == "all")
                    return values;
                for (const std::string& word : splitWords(text, ",; "))
                    addOnce(values, RS_TRY(readName<Enum>(word)));
                if (values.empty())
                    return fail("name at least one of %1, or all", join(namesOf(allOf<Enum>()), ", "));
                return values;
            },
            [](const std::vector<Enum>& values) { return values.empty() ? "all" : join(namesOf(values), ","); }};
}

Codec<Strings> namesCodec()
{
    return {[](std::string_view text) -> Result<Strings> { return splitWords(text, ",;"); },
            [](const Strings& names) { return join(names, ","); }};
}

Codec<Hosts> hostsCodec()
{
    return {[](std::string_view text) { return parseHostLine(text); }, hostsAsLine};
}

template <class Owner, class T>
Setting setting(const char* key, const char* flags, const char* valueName, const char* help, T Owner::*member,
                const Codec<T>& codec)
{
    const auto owner = [](auto& profile) -> auto&
    {
        if constexpr (std::same_as<Owner, Sweep>)
            return profile.sweep;
        else
            return profile;
    };
    return {key,
            flags,
            valueName,
            help,
            [=](Profile& profile, std::string_view text) -> Status {
                owner(profile).*member = RS_TRY(codec.read(trim(text)));
                return success;
            },
            [=](const Profile& profile) { return codec.write(owner(profile).*member); }};
}

std::vector<Setting> testSettings()
{
    constexpr int billion = 1000000000;
    return {
        setting("name", "--name", "TEXT", "What to call the run", &Profile::name, textCodec()),
        setting("description", "--description", "TEXT", "A note kept with the profile", &Profile::description,
                textCodec()),
        setting("task", "--task", "NAME", "run, check, isolate, tune or accept", &Profile::task, choiceCodec<Task>()),
        setting("hosts", "--hosts,--host", "LIST",
                "Such as 'node[1-4],user@other:2222'; default: this machine, without SSH", &Profile::hosts,
                hostsCodec()),
        setting("host_list", "--host-list", "NAME", "A saved host list", &Profile::hostList, textCodec()),
        setting("hostfile", "--hostfile,--host-file", "FILE", "A hostfile, inventory, ssh_config or CSV",
                &Profile::hostFile, textCodec()),
        setting("ssh_config", "--ssh-config", "FILE", "Read instead of ~/.ssh/config", &Profile::sshConfig,
                textCodec()),
        setting("backend", "--backend", "auto|nccl|tcp",
                "auto takes NCCL where every host has a GPU and TCP where none has", &Profile::backend,
                choiceCodec<Backend>()),
        setting("collective", "--collective,--collectives", "LIST", "Such as all_reduce,sendrecv, or all",
                &Sweep::collectives, choicesCodec<Collective>()),
        setting("ranks_per_host", "--ranks-per-host", "N", "auto is one rank for each GPU", &Profile::ranksPerHost,
                numberCodec(1, 256, "auto", 0)),
        setting("interface", "--interface", "NAME",
                "The network interface to use; a leading ^ or = is NCCL's own syntax", &Profile::interface,
                textCodec()),
        setting("hca", "--hca", "NAME", "The RDMA adapters to use, such as mlx5_0,mlx5_1", &Profile::hca, textCodec()),
        setting("presets", "--preset,--presets", "NAME", "A preset to apply; later ones win", &Profile::presets,
                namesCodec()),
        setting("nccl_library", "--nccl-library", "PATH", "The libnccl to load on the hosts", &Profile::ncclLibrary,
                textCodec()),
        setting("min_bytes", "-b,--min-bytes,--minbytes", "SIZE", "The smallest message", &Sweep::minBytes,
                sizeCodec()),
        setting("max_bytes", "-e,--max-bytes,--maxbytes", "SIZE", "The largest message", &Sweep::maxBytes, sizeCodec()),
        setting("step_factor", "-f,--step-factor,--stepfactor", "N", "Multiplies the size at each step, when above 1",
                &Sweep::stepFactor, numberCodec(1, 65536)),
        setting("step_bytes", "-i,--step-bytes,--stepbytes", "SIZE",
                "Added to the size at each step, when there is no factor", &Sweep::stepBytes, sizeCodec()),
        setting("iterations", "-n,--iterations,--iters", "N", "Timed iterations for each size", &Sweep::iterations,
                numberCodec(1, billion)),
        setting("warmup", "-w,--warmup,--warmup_iters", "N", "Warm-up iterations", &Sweep::warmupIterations,
                numberCodec(0, billion)),
        setting("aggregate", "-m,--aggregate,--agg_iters", "N", "Operations grouped into one iteration",
                &Sweep::aggregated, numberCodec(1, 65536)),
        setting("cycles", "-N,--cycles,--run_cycles", "N", "Repeats of the sweep; 0 repeats until stopped",
                &Sweep::cycles, numberCodec(0, billion)),
        setting("datatype", "-d,--datatype", "LIST", "Such as float or half,bfloat16, or all", &Sweep::types,
                choicesCodec<DataType>()),
        setting("op", "-o,--op", "LIST", "sum, prod, max, min, avg, mulsum or all", &Sweep::reductions,
                choicesCodec<Reduction>()),
        setting("root", "-r,--root", "RANK", "The root rank; all or -1 takes each in turn", &Sweep::root,
                numberCodec(everyRoot, billion, "all", everyRoot)),
        setting("check", "-c,--check", "N", "Validation rounds; 0 turns checking off", &Sweep::checks,
                numberCodec(0, billion)),
        setting("average", "-a,--average", "HOW", "The time over ranks: rank0 (0), mean (1), min (2) or max (3)",
                &Profile::average, choiceCodec<Average>(true)),
        setting("graph_launches", "-G,--graph-launches,--cudagraph", "N",
                "Captures the loop in a CUDA graph and launches it N times", &Sweep::graphLaunches,
                numberCodec(0, billion)),
        setting("register", "-R,--register,--local_register", "HOW",
                "Buffer registration: none (0), local (1) or symmetric (2)", &Sweep::registration,
                choiceCodec<Registration>(true)),
        setting("per_iteration", "-I,--per-iteration,--per_iter_timing", "0|1", "Keeps percentiles over the iterations",
                &Sweep::perIteration, switchCodec()),
        setting("split", "--split", "none|rail|node", "Runs one group for each rail or each node, all at once",
                &Profile::split, choiceCodec<Split>()),
        setting("preflight", "--preflight", "0|1", "Checks the hosts and the paths between them first",
                &Profile::preflight, switchCodec()),
        setting("telemetry", "--telemetry", "0|1", "Reads the GPUs and links during the run", &Profile::telemetry,
                switchCodec()),
        setting("stall_timeout", "--stall-timeout", "SECONDS",
                "How long no rank may make progress before the run is ended", &Profile::stallSeconds, secondsCodec()),
    };
}

std::vector<Setting> verdictSettings()
{
    return {
        setting("min_busbw", "--min-busbw", "GB/S", "Fails when the large sizes stay below this; 0 is no limit",
                &Profile::minBusGBps, amountCodec(0, 100000)),
        setting("max_latency", "--max-latency", "MICROSECONDS",
                "Fails when the smallest size takes longer; 0 is no limit", &Profile::maxLatencyUs,
                amountCodec(0, 1e9)),
        setting("fail_below_band", "--fail-below-band", "", "Fails, and does not only warn, below the expected band",
                &Profile::failBelowBand, switchCodec()),
        setting("nic_gbps", "--nic-gbps", "GBIT/S",
                "The rate of one NIC, for the expected band; 0 reads it from the hosts", &Profile::nicGbps,
                amountCodec(0, 100000)),
        setting("all_pairs", "--all-pairs", "", "Isolate: tests every pair of hosts", &Profile::allPairs,
                switchCodec()),
        setting("tolerance", "--tolerance", "PERCENT", "Isolate: how far below the best a group may be",
                &Profile::tolerancePercent, amountCodec(1, 99)),
        setting("vary", "--vary", "NAME=A,B", "Tune: a variable, or nccl_library, and the values to try",
                &Profile::vary, checkedCodec(parseVariations)),
        setting("repeats", "--repeats", "N", "Tune: the trials of each candidate", &Profile::repeats,
                numberCodec(2, 100)),

    };
}

Status checkJobNumber(std::string_view text)
{
    if (!text.empty() && parseInteger(text).value_or(0) <= 0)
        return fail("'%1' is not a job's number", excerpt(text));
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

std::vector<Setting> transportSettings()
{
    return {
        setting("transport", "--transport", "HOW",
                "ssh, system-ssh, slurm, kubectl, docker, or a command with {host} in it", &Profile::transport,
                checkedCodec(checkTransport)),
        setting("jump", "--jump,--proxy-jump", "HOSTS", "Jump hosts, the nearest first; overrides ProxyJump",
                &Profile::jump, checkedCodec([](std::string_view text) { return parseHostLine(text); })),
        setting("setup", "--setup", "COMMANDS", "Runs in a login shell on each host first, such as 'module load nccl'",
                &Profile::setup, textCodec()),
        setting("login", "--login", "HOST", "Slurm: the login node; default: this machine", &Profile::login,
                checkedCodec(checkOneHost)),
        setting("job", "--job,--jobid", "ID", "Slurm: joins this job, and leaves it running", &Profile::slurmJob,
                checkedCodec(checkJobNumber)),
        setting("partition", "--partition", "NAME", "Slurm: the partition", &Profile::partition, textCodec()),
        setting("nodes", "--nodes", "N", "Slurm: how many nodes; auto is the hosts named, or one", &Profile::nodes,
                numberCodec(1, static_cast<int>(maxHosts), "auto", 0)),
        setting("gpus_per_node", "--gpus-per-node", "N", "Slurm: GPUs on each node; all takes whole nodes",
                &Profile::gpusPerNode, numberCodec(1, 256, "all", 0)),
        setting("time", "--time", "LIMIT", "Slurm: the time limit; default: 30 minutes", &Profile::timeLimit,
                textCodec()),
        setting("account", "--account", "NAME", "Slurm: the account to charge", &Profile::account, textCodec()),
        setting("slurm_options", "--slurm-options", "WORDS", "Slurm: more options for salloc", &Profile::slurmOptions,
                checkedCodec(splitShellCommands)),
    };
}

std::vector<Setting> toolSettings()
{
    return {
        setting("tool", "--tool", "NAME", "What measures: builtin, nccl-tests, osu or nvshmem", &Profile::tool,
                choiceCodec<Tool>()),
        setting("tool_test", "--tool-test", "LIST",
                "The tool's programs, such as osu_bw; default: those for the collectives", &Profile::toolTests,
                textCodec()),
        setting("tool_path", "--tool-path", "PATH", "The tool's folder or program on the hosts; default: looks for it",
                &Profile::toolPath, textCodec()),
        setting("tool_args", "--tool-args", "WORDS", "More options for the tool", &Profile::toolArguments,
                checkedCodec(splitShellCommands)),
        setting("buffers", "--buffers", "KINDS", "OSU: H, D, MH or MD, or one for each of two ranks; default: H",
                &Profile::buffers, checkedCodec(checkBuffers)),
        setting("launcher", "--launcher", "NAME", "auto, openmpi, mpich, mvapich, srun, or the path of an mpirun",
                &Profile::launcher, textCodec()),
        setting("launcher_args", "--launcher-args", "WORDS", "More options for the launcher",
                &Profile::launcherArguments, checkedCodec(splitShellCommands)),
        setting("beside", "--beside", "", "Also runs Ringside's own benchmark, and overlays the two", &Profile::beside,
                switchCodec()),
        setting("profiler", "--profiler", "none|nsys|ncu", "Runs each rank under Nsight and fetches its report",
                &Profile::profiler, choiceCodec<Profiler>()),
    };
}

std::vector<Setting> makeSettings()
{
    std::vector<Setting> settings;
    for (const auto part : {testSettings, verdictSettings, transportSettings, toolSettings})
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
