#pragma once

#include "core/tools/adapter.h"

namespace ringside {

// What resources/survey.sh found on a host, by key.
using Survey = std::map<std::string, std::string>;

struct LaunchSite {
    std::string name; // as the launcher is to call it
    int ranks = 0;
    std::string node; // as a scheduler calls it
    std::string gres; // what its job has there
};

struct LaunchRequest {
    std::vector<LaunchSite> sites; // the launcher runs on the first
    std::string subnet;            // that all share, if one is known
    std::string remoteShell;
    std::string rankScript; // with {rank} in it
    std::string schedulerJob;
};

struct LaunchLine {
    LauncherKind kind = LauncherKind::None;
    Strings arguments;
    Variables variables;
    // Inside a step of the agent's own, a launcher would take that step for its whole allocation.
    Strings unset{"SLURM_", "SRUN_", "PMI"};
};

// The launcher that the profile names, or the one of the MPI that the tool is linked with.
Result<LaunchLine> launchLineFor(const Profile& profile, const Survey& survey, const LaunchRequest& request);
// What goes before a rank's command. `leader` is the address of the first rank's host.
Result<Strings> profilerPrefix(Profiler profiler, const Survey& survey, std::size_t ranks, const std::string& leader,
                               const std::string& report);

} // namespace ringside
