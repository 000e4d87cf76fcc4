#include "core/tools/mpirun_command.h"

#include "core/base/shell_words.h"
#include "core/config/environment.h"
#include "core/tools/adapter.h"

namespace ringside {
namespace {

// Hosts that share their variables. Open MPI takes several such parts with colons between them.
struct LaunchPart {
    Variables variables;
    Strings hosts;
    int ranks = 0;
};

std::vector<LaunchPart> launchParts(const Job& job, int ranksPerHost)
{
    const Profile& profile = job.profile;
    std::vector<LaunchPart> parts;
    for (const HostSpec& host : hostsOf(job)) {
        Variables variables = valuesOf(environmentToSet(job, host));
        const int own = host.gpus.empty() ? host.slotCount : static_cast<int>(host.gpus.size());
        const int ranks = profile.ranks.perHost != 0 ? profile.ranks.perHost : own != 0 ? own : ranksPerHost;
        if (!host.gpus.empty())
            variables.emplace("CUDA_VISIBLE_DEVICES", joinNumbers(host.gpus, ","));
        variables.merge(adapterFor(profile.tool.kind)->variables(profile, LauncherKind::OpenMpi, ranks));
        if (parts.empty() || parts.back().variables != variables)
            parts.push_back({variables, {}, 0});
        parts.back().hosts.push_back(compose("%1%2:%3", host.user.empty() ? "" : host.user + "@",
                                             host.address.empty() ? host.name : host.address, ranks));
        parts.back().ranks += ranks;
    }
    return parts;
}

} // namespace

Result<std::string> mpirunCommand(const Job& job, int ranksPerHost)
{
    if (job.profile.ranks.perGpu > 1)
        return fail("only Ringside's own benchmark can put several ranks on a GPU");
    Job placed = job;
    placed.profile.tool.kind = job.profile.tool.kind == Tool::Builtin ? Tool::NcclTests : job.profile.tool.kind;
    placed.profile = RS_TRY(fitToTool(placed.profile, job.profile.hosts.size()));
    Strings lines;
    for (const ToolStep& step : RS_TRY(stepsOf(placed.profile))) {
        Strings words{"mpirun", "--bind-to", "none"};
        for (const LaunchPart& part : launchParts(placed, ranksPerHost)) {
            if (words.size() > 3)
                words.emplace_back(":");
            words.insert(words.end(), {"-np", std::to_string(part.ranks), "--host", join(part.hosts, ",")});
            for (const auto& [name, value] : part.variables)
                words.insert(words.end(), {"-x", compose("%1=%2", name, value)});
            words.push_back(step.program);
            words.insert(words.end(), step.arguments.begin(), step.arguments.end());
        }
        lines.push_back(shellJoin(words));
    }
    return join(lines, "\n");
}

} // namespace ringside
