#include "core/tools/adapter.h"

namespace ringside {
namespace {

Result<std::vector<ToolStep>> nvshmemSteps(const Profile& profile)
{
    const std::map<Collective, std::string> usual{
        {Collective::SendRecv, "shmem_put_bw"},         {Collective::AllReduce, "reduction_on_stream"},
        {Collective::AllGather, "fcollect_on_stream"},  {Collective::ReduceScatter, "reducescatter_on_stream"},
        {Collective::Broadcast, "broadcast_on_stream"}, {Collective::AllToAll, "alltoall_on_stream"}};
    const Sweep& sweep = profile.sweep;
    Strings programs = splitWords(profile.tool.tests, ", ");
    if (programs.empty())
        for (const auto& [collective, program] : usual)
            if (has(sweep.collectives, collective) || (sweep.collectives.empty() && collective != Collective::SendRecv))
                programs.push_back(program);
    if (programs.empty())
        return fail("NVSHMEM's perftest has nothing like %1; name a program with tool_test",
                    nameOf(sweep.collectives.front()));

    Strings arguments{"-n", std::to_string(sweep.iterations), "-w", std::to_string(sweep.warmupIterations)};
    if (sweep.minBytes != Sweep().minBytes || sweep.maxBytes != Sweep().maxBytes)
        arguments.insert(arguments.end(), {"-b", std::to_string(sweep.minBytes), "-e", std::to_string(sweep.maxBytes),
                                           "-f", std::to_string(std::max(sweep.stepFactor, 2))});
    std::vector<ToolStep> steps;
    for (const std::string& program : programs) {
        const std::string name = program.substr(program.rfind('/') + 1);
        const bool pair = name.starts_with("shmem_") || has(std::array{"bw", "latency", "stream_latency"}, name);
        steps.push_back({program, arguments, pair ? std::optional(Collective::SendRecv) : std::nullopt, pair});
    }
    return steps;
}

// With a client that does not fit the launcher, each process becomes a job of its own and says nothing.
Variables nvshmemVariables(const Profile& profile, LauncherKind launcher, int /*ranksHere*/)
{
    Variables variables{{"NVSHMEM_DEBUG", "INFO"},
                        {"NVSHMEM_BOOTSTRAP", launcher == LauncherKind::OpenMpi ? "MPI" : "PMI"}};
    if (launcher != LauncherKind::OpenMpi)
        variables["NVSHMEM_BOOTSTRAP_PMI"] = launcher != LauncherKind::Srun                     ? "PMI"
                                             : contains(profile.tool.launcherArguments, "pmix") ? "PMIX"
                                                                                                : "PMI-2";
    return variables;
}

} // namespace

const ToolAdapter& nvshmemAdapter()
{
    static const ToolAdapter adapter{
        "nvshmem",
        "$NVSHMEM_HOME/bin/perftest /usr/local/nvshmem/bin/perftest /opt/nvshmem*/bin/perftest /usr/bin/nvshmem_*",
        "nvshmem-bootstrap-mismatch",
        nvshmemSteps,
        nvshmemVariables,
        [](std::string_view line) { return line.starts_with("mype: 0 "); },
        completeRow,
    };
    return adapter;
}

} // namespace ringside
