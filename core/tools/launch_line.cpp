#include "core/tools/launch_line.h"

#include "core/base/shell_words.h"

namespace ringside {
namespace {

std::string surveyed(const Survey& survey, const std::string& key)
{
    return survey.contains(key) ? survey.at(key) : "";
}

std::string slotList(const LaunchRequest& request)
{
    Strings entries;
    for (const LaunchSite& site : request.sites)
        entries.push_back(compose("%1:%2", site.name, site.ranks));
    return join(entries, ",");
}

LaunchLine openMpiLine(const std::string& program, const Profile& profile, const LaunchRequest& request, int ranks)
{
    LaunchLine line{
        LauncherKind::OpenMpi,
        {program, "-np", std::to_string(ranks), "-H", slotList(request), "--map-by", "slot", "--bind-to", "none"},
        {{"OMPI_ALLOW_RUN_AS_ROOT", "1"}, {"OMPI_ALLOW_RUN_AS_ROOT_CONFIRM", "1"}}};
    // As variables, since versions 4 and 5 spell the options differently and refuse each other's.
    Variables& set = line.variables;
    set["OMPI_MCA_plm_rsh_agent"] = set["PRTE_MCA_plm_ssh_agent"] = request.remoteShell;
    set["OMPI_MCA_plm_rsh_no_tree_spawn"] = set["PRTE_MCA_plm_ssh_no_tree_spawn"] = "1";
    set["OMPI_MCA_orte_leave_session_attached"] = "1";
    if (!request.subnet.empty())
        set["OMPI_MCA_oob_tcp_if_include"] = set["OMPI_MCA_btl_tcp_if_include"] = set["PRTE_MCA_oob_tcp_if_include"] =
            request.subnet;
    if (profile.tool.kind == Tool::NcclTests) // it needs MPI only to start, and TCP is the way that always works
        std::tie(set["OMPI_MCA_pml"], set["OMPI_MCA_btl"], set["OMPI_MCA_coll_hcoll_enable"]) =
            std::tuple("ob1", "tcp,self", "0");
    return line;
}

Result<LaunchLine> srunLine(const Profile& profile, const LaunchRequest& request, int ranks, bool openMpi)
{
    Strings nodes;
    for (const LaunchSite& site : request.sites) {
        if (site.ranks != request.sites.front().ranks)
            return fail("srun needs the same number of ranks on every node");
        if (site.gres != request.sites.front().gres)
            return fail("srun needs the same GPUs on every node");
        nodes.push_back(site.node);
    }
    if (request.schedulerJob.empty())
        return fail("the srun launcher needs the slurm transport");
    LaunchLine line{LauncherKind::Srun,
                    {"srun", "--jobid=" + request.schedulerJob, "--overlap", "--whole", "--cpu-bind=none",
                     "--kill-on-bad-exit", "--nodelist=" + join(nodes, ","), compose("--nodes=%1", nodes.size()),
                     compose("--ntasks=%1", ranks), compose("--ntasks-per-node=%1", request.sites.front().ranks),
                     "--distribution=block"},
                    {}};
    if (!request.sites.front().gres.empty())
        line.arguments.push_back("--gres=" + request.sites.front().gres);
    if (!contains(profile.tool.launcherArguments, "--mpi"))
        line.arguments.emplace_back(openMpi && profile.tool.kind != Tool::Nvshmem ? "--mpi=pmix" : "--mpi=pmi2");
    return line;
}

} // namespace

Result<LaunchLine> launchLineFor(const Profile& profile, const Survey& survey, const LaunchRequest& request)
{
    int ranks = 0;
    for (const LaunchSite& site : request.sites)
        ranks += site.ranks;
    const std::string program = surveyed(survey, "launcher");
    const std::string version = surveyed(survey, "launcher_version");
    const bool automatic = profile.tool.launcher == "auto";
    LaunchLine line;
    if (profile.tool.launcher == "srun" || (automatic && program.empty() && !request.schedulerJob.empty()))
        line = RS_TRY(srunLine(profile, request, ranks, surveyed(survey, "mpi") == "openmpi"));
    else if (automatic && ranks == 1 && (program.empty() || surveyed(survey, "mpi").empty()))
        line = {};
    else if (program.empty())
        return fail(
            "no mpirun or mpiexec was found for the launcher '%1'; load its module with setup, or give its path",
            profile.tool.launcher);
    else if (contains(version, "HYDRA"))
        line = {LauncherKind::Hydra,
                {program, "-n", std::to_string(ranks), "-hosts", slotList(request), "-localhost",
                 request.sites.front().name, "-launcher", "rsh", "-launcher-exec", request.remoteShell, "-genvnone"},
                {}};
    else if (contains(version, "Open MPI") || contains(version, "OpenRTE"))
        line = openMpiLine(program, profile, request, ranks);
    else
        return fail("%1 is neither Open MPI's launcher nor Hydra: %2", program, excerpt(version));

    if (line.kind != LauncherKind::None)
        for (const Strings& more : RS_TRY(splitShellCommands(profile.tool.launcherArguments)))
            line.arguments.insert(line.arguments.end(), more.begin(), more.end());
    const std::array rankVariables{"0", "${OMPI_COMM_WORLD_RANK}", "${PMI_RANK}", "${SLURM_PROCID}"};
    line.arguments.insert(
        line.arguments.end(),
        {"sh", "-c",
         "exec sh " + replaceAll(request.rankScript, "{rank}", rankVariables.at(static_cast<std::size_t>(line.kind)))});
    return line;
}

Result<Strings> profilerPrefix(Profiler profiler, const Survey& survey, std::size_t ranks, const std::string& leader,
                               const std::string& report)
{
    constexpr const char* deadlineSeconds = "600";
    const std::string program = surveyed(survey, "profiler");
    if (profiler == Profiler::None)
        return Strings();
    if (program.empty())
        return fail("%1 was not found on the PATH or in the CUDA Toolkit", nameOf(profiler));
    if (profiler == Profiler::Nsys)
        return Strings{
            program, "profile", "--trace=cuda,nvtx", "--sample=none", "--cpuctxsw=none", "--force-overwrite=true",
            "-o",    report};

    Strings words{"timeout",
                  "--foreground",
                  "-s",
                  "KILL",
                  deadlineSeconds,
                  program,
                  "--nvtx",
                  "--clock-control",
                  "none",
                  "--cache-control",
                  "none",
                  "--launch-count",
                  "8",
                  "-f",
                  "-o",
                  report};
    if (ranks == 1)
        return words;
    const std::string peers = surveyed(survey, "profiler_peers_option");
    if (peers.empty())
        return fail("this Nsight Compute cannot profile several ranks: it runs one kernel at a time, while an NCCL "
                    "kernel waits "
                    "for its peers', so the test would hang. That takes a version whose help lists --communicator. Use "
                    "Nsight Systems (--profiler "
                    "nsys), or one rank");
    words.insert(words.end(), {"--communicator", "tcp", peers, std::to_string(ranks), "--communicator-tcp-hostname",
                               leader, "--lockstep-kernel-launch", "-k", "regex:nccl"});
    return words;
}

} // namespace ringside
