#include "app/gui/policy/decisions.h"

#include "core/analyse/baselines.h"
#include "core/config/environment.h"
#include "core/config/trust.h"

namespace ringside {

std::vector<HostState> statesOfHosts(const Job& job, const std::map<std::string, HostState>& known)
{
    const Hosts specs = hostsOf(job);
    std::vector<HostState> hosts;
    for (const std::string& label : labelsOf(specs)) {
        HostState& host = hosts.emplace_back(known.contains(label) ? known.at(label) : HostState{label});
        host.stage = host.stage == HostStage::Finished ? HostStage::Ready : host.stage;
        if (host.facts)
            host.environment = effectiveEnvironment(job, specs[hosts.size() - 1], *host.facts);
    }
    return hosts;
}

Strings commandsToAskAbout(const Library& library, const Profile& profile, const Profile& fromFile, const Path& base)
{
    const Strings foreign = unapprovedCommands(library, fromFile, base);
    Strings commands = unapprovedCommands(library, profile, base);
    std::erase_if(commands, [&](const std::string& command) { return !has(foreign, command); });
    return commands;
}

Profile withRemedy(Profile profile, const Hosts& shown, const Variables& settings)
{
    Profile listed{.hosts = shown};
    applySettings(listed, settings);
    if (listed.hosts != shown) { // a saved list's own overrides would win, and it must not be changed
        profile.hosts = listed.hosts;
        profile.hostList.clear();
    }
    applySettings(profile, settings);
    return profile;
}

Result<std::pair<RunState, RunState>> pairToCompare(const Path& runsFolder, std::vector<RunState> chosen,
                                                    const RunState& shown)
{
    if (chosen.size() == 1) {
        if (hasBaseline(runsFolder, chosen.front())) {
            RunState baseline = RS_TRY(baselineFor(runsFolder, chosen.front()));
            return std::pair(std::move(baseline), std::move(chosen.front()));
        }
        if (shown.folder.empty() || shown.folder == chosen.front().folder)
            return fail("Select two runs in the history, or pin a baseline for this test first.");
        chosen.push_back(shown);
    }
    std::ranges::sort(chosen, std::less(),
                      [](const RunState& run) { return std::pair(run.start.placeInHistory(), run.folder); });
    return std::pair(std::move(chosen.front()), std::move(chosen.back()));
}

bool deservesNotification(RunStatus status, double seconds, bool windowActive)
{
    return status != RunStatus::Cancelled && seconds >= (windowActive ? 20 : 3);
}

} // namespace ringside
