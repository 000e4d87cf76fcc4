#include "core/config/profile.h"

namespace ringside {

namespace {

Status checkSlurmSettings(const Profile& profile)
{
    const std::string& job = profile.scheduler.job;
    if (!job.empty() && parseInteger(job).value_or(0) <= 0)
        return fail("'%1' is not a job's number", excerpt(job));
    if (profile.task == TaskKind::Attach && job.empty())
        return fail("under Slurm, attach needs the number of a running job; add --job");
    if (profile.task == TaskKind::Attach && !profile.scheduler.image.empty())
        return fail("attach looks at a job's containers from their hosts, so it takes no image");
    if (!profile.slurm.mounts.empty() && profile.scheduler.image.empty())
        return fail("mounts are for a container; add --image");
    if (profile.variables.contains("CUDA_VISIBLE_DEVICES"))
        return fail("under Slurm, CUDA_VISIBLE_DEVICES would reach GPUs that belong to other jobs; use ranks_per_host "
                    "or a host's gpus");
    return success;
}

Status checkKubernetesSettings(const Profile& profile)
{
    const SchedulerSettings& asked = profile.scheduler;
    const KubernetesSettings& own = profile.kubernetes;
    if (asked.job.empty() && profile.task == TaskKind::Attach)
        return fail("under Kubernetes, attach needs a job's name or a selector; add --job");
    if (asked.job.empty() && asked.image.empty() && own.like.empty())
        return fail("Kubernetes needs an image for the pods: add --image, or --like with a pod or job to copy");
    if (!asked.job.empty() && (asked != SchedulerSettings{asked.job} || own.restricted ||
                               !(own.nodeSelector + own.like + own.overrides).empty()))
        return fail("--job uses that job's pods as they are; to make pods like them, use --like");
    return success;
}

Status checkSchedulerSettings(const Profile& profile)
{
    const KubernetesSettings& kubernetes = profile.kubernetes;
    if (profile.slurm != SlurmSettings() && !profile.usesSlurm())
        return fail("login, partition, account and the like are for Slurm; add --transport slurm");
    if (!profile.usesKubernetes() &&
        kubernetes != (profile.access.transport == "kubectl" ? KubernetesSettings{kubernetes.context, kubernetes.space}
                                                             : KubernetesSettings()))
        return fail("context, namespace, node selector and the like are for Kubernetes; add --transport kubernetes");
    if (profile.usesSlurm())
        return checkSlurmSettings(profile);
    if (profile.usesKubernetes())
        return checkKubernetesSettings(profile);
    if (profile.scheduler != SchedulerSettings())
        return fail("job, nodes, image and the like need a scheduler; add --transport slurm or --transport kubernetes");
    return success;
}

Status checkRdmaProfile(const Profile& profile)
{
    if (profile.replays() || profile.tool.kind != Tool::Builtin || profile.tool.profiler != Profiler::None)
        return fail("the RDMA back end goes with no tool, profiler or replay");
    if (profile.ranks.split != Split::None || profile.ranks.perHost != 0 || profile.ranks.perGpu != 1)
        return fail("the RDMA back end tests ports, so it has no ranks to count or split; choose ports with --hca");
    if (!has(std::array{"", "H", "D", "H H", "D D"}, join(splitWords(upper(profile.tool.buffers), " ,"), " ")))
        return fail("the RDMA back end takes --buffers H or --buffers D, not '%1'", profile.tool.buffers);
    return success;
}

} // namespace

Sweep sweepToRun(const Profile& profile)
{
    Sweep sweep = profile.sweep;
    if (profile.task == TaskKind::Isolate || profile.task == TaskKind::Ladder ||
        profile.replays()) // it has one size, so -e needs no -b beside it
        sweep.minBytes = std::min(sweep.minBytes, sweep.maxBytes);
    return sweep;
}

Status checkProfile(const Profile& profile)
{
    const Sweep sweep = sweepToRun(profile);
    if (sweep.minBytes > sweep.maxBytes)
        return fail("the smallest size (-b %1) is above the largest (-e %2); both default to 32M",
                    sizeAsOption(sweep.minBytes), sizeAsOption(sweep.maxBytes));
    if (sweepSizes(sweep).size() > maxSweepSizes)
        return fail("the sweep has more than %1 sizes; use a factor (-f 2) or a larger step (-i)", maxSweepSizes);
    if (sweep.perIteration && sweep.iterations > 100000)
        return fail("per-iteration times are kept for at most 100000 iterations (-n)");
    if (sweep.perIteration && sweep.graphLaunches > 0)
        return fail("per-iteration times cannot be taken inside a CUDA graph (-G)");
    if (sweep.cycles == 0 && (profile.task == TaskKind::Tune || profile.task == TaskKind::Accept))
        return fail("%1 needs a test that ends, and -N 0 repeats until stopped", nameOf(profile.task));
    const bool rdma = profile.ranks.backend == BackendKind::Rdma;
    if (profile.ranks.backend == BackendKind::Gpu &&
        (profile.task == TaskKind::Tune || profile.replays() || profile.tool != ToolSettings()))
        return fail("the GPU back end goes with no tuning, tool, profiler or replay");
    if (rdma)
        RS_TRY(checkRdmaProfile(profile));

    RS_TRY(checkSchedulerSettings(profile));
    if (profile.replays() && profile.task != TaskKind::Attach && profile.task != TaskKind::Check &&
        (profile.task != TaskKind::Run || profile.tool != ToolSettings() || profile.ranks.split != Split::None ||
         sweep.cycles == 0))
        return fail("a replay or a workload is a plain run that ends, with no other task, tool, profiler or split");
    if (!profile.replay.path.empty() && profile.replay.workload != WorkloadKind::None)
        return fail("give --replay or --workload, not both");
    if (profile.tool.kind == Tool::Builtin &&
        (profile.tool.beside ||
         !(profile.tool.tests + profile.tool.path + profile.tool.arguments + (rdma ? "" : profile.tool.buffers))
              .empty()))
        return fail("beside, buffers and the tool's test, path and arguments need a tool; add --tool nccl-tests, osu "
                    "or nvshmem");
    if ((profile.tool.kind != Tool::Builtin || profile.tool.profiler != Profiler::None) &&
        (profile.task == TaskKind::Isolate || profile.task == TaskKind::Accept))
        return fail("%1 runs Ringside's own benchmark, with no other tool and no profiler", nameOf(profile.task));
    if (profile.ranks.perGpu > 1 && profile.tool.kind != Tool::Builtin)
        return fail("only Ringside's own benchmark can put several ranks on a GPU");
    return success;
}

Profile selfContained(const Job& job)
{
    Profile profile = job.profile;
    for (auto preset = job.presets.rbegin(); preset != job.presets.rend(); ++preset)
        profile.variables.insert(preset->variables.begin(), preset->variables.end());
    profile.presets.clear();
    profile.hostList.clear();
    profile.hostFile.clear();
    return profile;
}

Hosts hostsOf(const Job& job)
{
    return job.profile.hosts.empty() ? Hosts{{"localhost"}} : job.profile.hosts;
}

void startSoAsToEndAtLargest(Sweep& sweep)
{
    const auto factor = static_cast<std::uint64_t>(sweep.stepFactor);
    std::uint64_t first = sweep.maxBytes;
    while (factor > 1 && first % factor == 0 && first / factor >= std::max<std::uint64_t>(sweep.minBytes, 1))
        first /= factor;
    sweep.minBytes =
        factor > 1 ? first
                   : sweep.minBytes + (sweep.maxBytes - sweep.minBytes) % std::max<std::uint64_t>(sweep.stepBytes, 1);
}

} // namespace ringside
