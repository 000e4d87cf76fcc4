#pragma once

#include "core/config/library.h"
#include "core/config/settings.h"
#include "core/run/run_state.h"

namespace ringside {

// What the window does, apart from how it shows it.

// The job's hosts, with whatever a probe or a run has told about them.
std::vector<HostState> statesOfHosts(const Job& job, const std::map<std::string, HostState>& known);
// Those that came with a file. What was typed into the form is the user's own.
Strings commandsToAskAbout(const Library& library, const Profile& profile, const Profile& fromFile, const Path& base);
// `shown` are the form's hosts, which may be those of a saved list.
Profile withRemedy(Profile profile, const Hosts& shown, const Variables& settings);
// Before and after. One run is compared with its baseline, or else with the run that is shown.
Result<std::pair<RunState, RunState>> pairToCompare(const Path& runsFolder, std::vector<RunState> chosen,
                                                    const RunState& shown);
bool deservesNotification(RunStatus status, double seconds, bool windowActive);
// Stop during a hang still gives its diagnosis, and such a run reads as failed.
RunStatus statusToShow(RunStatus status, bool hasCause);

// The one thing to do after a verdict.
enum class NextStep { None, UseRemedy, TestWithout, Resume, Isolate, Export };
NextStep nextStepAfter(const RunState& run);
// Those that no error names and no verdict fails.
Strings hostsWithoutFault(const RunState& run);
// Whether the form should show it for this task, back end and cluster.
bool settingApplies(const Setting& setting, const Profile& profile);

} // namespace ringside
