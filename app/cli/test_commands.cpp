#include "app/cli/commands.h"
#include "app/cli/run_printer.h"
#include "core/cluster/cluster.h"
#include "core/config/catalogue.h"
#include "core/config/commands.h"
#include "core/config/environment.h"
#include "core/config/settings.h"
#include "core/config/test_flags.h"
#include "core/config/transports.h"
#include "core/config/trust.h"
#include "core/report/curves.h"
#include "core/report/exports.h"
#include "core/report/redact.h"
#include "core/run/history.h"
#include "core/tasks/accept_again.h"
#include "core/tasks/confirm.h"
#include "core/tasks/runner.h"
#include "core/tools/mpirun_command.h"

namespace ringside {
namespace {

Result<LoadedProfile> startingProfile(const TestOptions& options, const Library& library)
{
    const std::string& named = options.profile;
    if (!options.command.empty()) {
        if (!named.empty())
            return fail("give a profile or --from-command, not both");
        const ImportedCommand imported = RS_TRY(importCommand(options.command == "-" || pathExists(options.command)
                                                                  ? RS_TRY(readInput(options.command))
                                                                  : options.command));
        printNotes(imported.notes);
        return LoadedProfile{imported.profile, {}};
    }
    if (named.empty())
        return LoadedProfile{};
    if (named == "-")
        return LoadedProfile{RS_TRY(parseProfile(RS_TRY(readInput(named)), "stdin")), {}};
    if (isRunFolder(named) && !pathExists(Path(named) / profileFileName))
        return fail("%1 has no profile to run again; an imported log never has one", named);
    if (isRunFolder(named))
        return LoadedProfile{RS_TRY(loadProfile(Path(named) / profileFileName)), {}};
    if (pathExists(named) || named.find_first_of("/.") != std::string::npos)
        return LoadedProfile{RS_TRY(loadProfile(named)), absolutePath(named).parent_path()};
    return LoadedProfile{RS_TRY(library.profile(named)), library.folderOf(DocumentKind::Profiles)};
}

Status applyOption(Profile& profile, const Setting& setting, const Strings& values)
{
    std::string value = values.back();
    if (setting.key == "presets")
        value = join({setting.get(profile), join(values, ",")}, ","); // they stack on the profile's
    else if (setting.key == "hosts" || setting.key == "collective" || setting.key == "vary")
        value = join(values, ";");
    if (setting.key.starts_with("host") && splitWords(value, " \t\n,;").empty())
        return fail("no host is named");
    if (setting.key == "hostfile" || setting.key == "ssh_config" || setting.key == "replay")
        value = absolutePath(expandHome(value)); // from here, not from the profile's folder
    return setting.set(profile, value);
}

Status askAbout(const Strings& commands, const TestOptions& options)
{
    if (commands.empty() || options.trustProfile)
        return success;
    std::string listed;
    for (const std::string& command : commands)
        listed += "\n    " + printable(command);
    const auto answer =
        TerminalPrompter(false).ask({"This profile runs commands:" + listed + "\nRun them (yes/no)?", true}, {});
    if (!answer || !has(std::array{"y", "yes"}, lower(trim(*answer))))
        return fail("the profile runs commands that you have not approved (%1). Read them, then add --trust-profile",
                    join(commands, "; "));
    return success;
}

Result<Job> approvedJob(const LoadedProfile& loaded, const TestOptions& options, const Library& library)
{
    Job job = RS_TRY(library.resolve(loaded.profile, loaded.base));
    printNotes(job.notes);
    Strings commands = loaded.foreignCommands;
    Profile listed;
    listed.hosts = loaded.profile.hostFile.empty() ? Hosts() : job.profile.hosts;
    if (options.settings.at("hostfile").empty())
        std::ranges::copy(unapprovedCommands(library, listed, {}), std::back_inserter(commands));
    RS_TRY(askAbout(commands, options));
    approveCommands(library, selfContained(job), {}); // as the run saves it, so that a rerun asks nothing
    return job;
}

// Runs it with a live table, and prints how it ended.
Result<RunState> watch(const Work& work, const TestOptions& options, const Library& library)
{
    const std::stop_token stop = stopOnSignals();
    RunWriter writer = RS_TRY(beginRun(work, options.out, library.runsFolder()));
    TerminalPrompter prompter(options.acceptNewKeys);
    PromptBroker prompts(prompter);
    std::FILE* const stream = options.json ? stderr : stdout;
    LivePrinter printer(stream, prompter);
    writer.observe([&](const Event& event, const RunState& run) { printer.onEvent(event, run); });
    executeRun(work, writer, prompts, stop);

    const RunState run = Redactor().clean(writer.state());
    printConclusion(run, stream);
    if (options.json)
        writeSummaryJson(run, [](std::string_view text) { print(text); });
    return run;
}

Status checkPresetIsNew(const Library& library, const std::string& preset)
{
    if (has(library.names(DocumentKind::Presets), preset))
        return fail("there is a preset '%1' already; choose another name", preset);
    return success;
}

Status keepRemedy(const RunState& run, const std::string& preset)
{
    if (preset.empty())
        return success;
    const auto cure =
        std::ranges::find_if(run.findings, [](const Finding& finding) { return !finding.remedy.empty(); });
    if (cure == run.findings.end()) {
        print("There are no variables to keep, so no preset was saved.\n", stderr);
        return success;
    }
    const Fd lock = Library().lock();
    RS_TRY(checkPresetIsNew(Library(), preset));
    RS_TRY(Library().savePreset({preset, PresetKind::General, cure->summary.text(), cure->remedy}));
    print(printable(compose("Saved as the preset '%1'.", preset)) + "\n", stderr);
    return success;
}

// nccl-tests' flags that are no settings. Its -x is a number, and Ringside's a variable.
Status applyTestFlags(Profile& profile, const TestOptions& options)
{
    TestFlags flags;
    std::map<std::string, std::string> given = options.testFlags;
    for (const std::string& text : options.variables)
        if (parseInteger(text))
            given["-x"] = text;
    for (const auto& [flag, value] : given)
        if (!value.empty())
            RS_TRY(flags.apply(profile, flag, value));
    if (!flags.refusals.empty())
        return Error{flags.refusals.front()};
    if (flags.gpusPerProcess != 0)
        profile.ranks.perHost = flags.gpusPerProcess;
    printNotes(flags.notes);
    return success;
}

} // namespace

void printNotes(const std::vector<Phrase>& notes)
{
    for (const Phrase& note : notes)
        print(printable("note: " + note.text()) + "\n", stderr);
}

Result<std::string> readInput(const std::string& path)
{
    std::string text;
    if (path != "-")
        return readTextFile(path);
    while (readSome(0, text))
        if (text.size() > maxTextFileBytes)
            return fail("the input is over the limit of %1", formatBytes(maxTextFileBytes));
    return normalizeText(text);
}

Result<LoadedProfile> profileFrom(const TestOptions& options, const Library& library)
{
    LoadedProfile loaded = RS_TRY(startingProfile(options, library));
    Profile& profile = loaded.profile;
    const bool own = options.profile.empty() || loaded.base == library.folderOf(DocumentKind::Profiles);
    const Strings fromFile = own ? Strings() : unapprovedCommands(library, profile, loaded.base);
    const auto given = [&](const std::string& key) {
        return options.settings.contains(key) && !options.settings.at(key).empty();
    };
    const auto places = std::ranges::count_if(std::array{"hosts", "host_list", "hostfile"}, given);
    if (places > 1)
        return fail("give only one of --hosts, --host-list and --hostfile");
    if (places == 1)
        std::tie(profile.hosts, profile.hostList, profile.hostFile) = std::tuple(Hosts(), "", "");
    if (given("step_bytes"))
        profile.sweep.stepFactor = 1; // or the profile's factor would win over the option

    RS_TRY(applyTestFlags(profile, options));
    for (const std::string& text : options.variables) {
        if (parseInteger(text))
            continue;
        const bool passedOn = !contains(text, "=") && std::getenv(text.c_str()) != nullptr; // as mpirun does
        if (const Status status = assignVariable(
                profile.variables, passedOn ? compose("%1=%2", text, environmentValue(text.c_str())) : text);
            !status)
            return at("-x", status.error());
        if (text.starts_with("NCCL_SOCKET_IFNAME"))
            profile.interface.clear();
        if (text.starts_with("NCCL_IB_HCA"))
            profile.hca.clear();
    }
    for (const Setting& setting : allSettings())
        if (const Status status =
                given(setting.key) ? applyOption(profile, setting, options.settings.at(setting.key)) : success;
            !status)
            return at(setting.flag(), status.error());
    loaded.foreignCommands = unapprovedCommands(library, profile, loaded.base);
    std::erase_if(loaded.foreignCommands, [&](const std::string& command) { return !has(fromFile, command); });
    return loaded;
}

Result<Job> jobFrom(const TestOptions& options, const Library& library)
{
    return approvedJob(RS_TRY(profileFrom(options, library)), options, library);
}

static Result<int> printManifest(const Profile& profile)
{
    RS_TRY(checkProfile(profile));
    TerminalPrompter prompter(false);
    PromptBroker prompts(prompter);
    print(RS_TRY(manifestOf(profile, prompts, stopOnSignals())));
    return exit_status::passed;
}

Result<int> runTask(TestOptions options, TaskKind command, const TuningOutputs& outputs)
{
    const Library library;
    RS_TRY(checkPresetIsNew(library, outputs.preset));
    if (options.profile.empty() && options.command.empty())
        options.profile = taskOf(command).usualProfile;
    LoadedProfile loaded = RS_TRY(profileFrom(options, library));
    loaded.profile.task = command == TaskKind::Run ? loaded.profile.task : command;
    if (command == TaskKind::Attach && !loaded.profile.scheduler.job.empty() &&
        options.settings.at("transport").empty() && !usesScheduler(loaded.profile))
        loaded.profile.access.transport = parseInteger(loaded.profile.scheduler.job) ? "slurm" : "kubernetes";
    for (const TaskKind other : allOf<TaskKind>())
        for (const std::string& key : taskOf(other).ownSettings)
            if (!options.settings.at(key).empty() && !has(taskOf(loaded.profile.task).ownSettings, key))
                return fail("%1 is for `ringside %2`", findSetting(key)->flag(), nameOf(other));
    for (const auto& [given, other] : taskOf(loaded.profile.task).alsoSets)
        if (const Strings& values = options.settings.at(given); !values.empty() && options.settings.at(other).empty())
            RS_TRY(findSetting(other)->set(loaded.profile, values.back()));
    if (options.printManifest)
        return printManifest(selfContained(RS_TRY(approvedJob(loaded, options, library))));
    const RunState run = RS_TRY(watch(Work(RS_TRY(approvedJob(loaded, options, library))), options, library));
    if (run.status == RunStatus::Passed)
        RS_TRY(exportTuning(run, outputs));
    return run.exitStatus;
}

Status exportTuning(const RunState& run, const TuningOutputs& outputs)
{
    if (!outputs.ncclConf.empty())
        RS_TRY(writeFileAtomically(outputs.ncclConf, RS_TRY(ncclConf(run))));
    if (!outputs.tunerCsv.empty())
        RS_TRY(writeFileAtomically(outputs.tunerCsv, RS_TRY(tunerCsv(run))));
    return keepRemedy(run, outputs.preset);
}

Result<int> acceptAgain(const std::string& resume, const std::string& retest, const TestOptions& options)
{
    const Library library;
    if (!resume.empty() && !retest.empty())
        return fail("give --resume or --retest, not both");
    const bool changed = std::ranges::any_of(options.settings, [&](const auto& setting) {
        return !setting.second.empty() && (setting.first != "hosts" || retest.empty());
    });
    if (changed || options.printManifest || !options.profile.empty() || !options.command.empty() ||
        !options.variables.empty() || (!resume.empty() && !options.out.empty()))
        return fail(
            "a run goes on with its own settings and folder; only --retest takes --hosts, to name the repaired ones");
    const RunState first = RS_TRY(loadRun(RS_TRY(findRun(library.runsFolder(), resume + retest))));
    RS_TRY(askAbout(unapprovedCommands(library, first.profile(), {}), options));
    const Strings repaired = labelsOf(RS_TRY(parseHostLine(join(options.settings.at("hosts"), ";"))));
    const RunState run =
        RS_TRY(watch(RS_TRY(resume.empty() ? planRetest(first, repaired, library.runsFolder()) : planResumption(first)),
                     options, library));
    if (!retest.empty() && run.judged)
        print(printable(compose("The record %1 now says: %2", first.folder, verdictOf(RS_TRY(loadRun(first.folder))))) +
                  "\n",
              options.json ? stderr : stdout);
    return run.exitStatus;
}

Result<int> confirmRun(const std::string& reference, const Strings& experiments, const std::string& preset,
                       const TestOptions& options)
{
    const Library library;
    const RunState failed = RS_TRY(loadRun(RS_TRY(findRun(library.runsFolder(), reference))));
    RS_TRY(checkPresetIsNew(library, preset));
    RS_TRY(askAbout(unapprovedCommands(library, failed.profile(), {}), options));
    const RunState run =
        RS_TRY(watch(RS_TRY(planConfirmation(failed, splitWords(join(experiments, ","), ", "))), options, library));
    RS_TRY(keepRemedy(run, preset));
    return run.exitStatus;
}

Result<int> probeCommand(const TestOptions& options)
{
    const Job job = RS_TRY(jobFrom(options, Library()));
    if (options.printManifest)
        return printManifest(selfContained(job));
    TerminalPrompter prompter(options.acceptNewKeys);
    PromptBroker prompts(prompter);
    const RunState run = Redactor().clean(probeHosts(job, prompts, stopOnSignals()));
    if (options.json)
        print(summaryJson(run));
    else
        printHosts(run);
    if (!run.findings.empty())
        printConclusion(run, options.json ? stderr : stdout);
    return run.exitStatus;
}

Result<int> showEnvironment(const TestOptions& options)
{
    const Job job = RS_TRY(jobFrom(options, Library()));
    TerminalPrompter prompter(options.acceptNewKeys);
    PromptBroker prompts(prompter);
    const RunState run = Redactor().clean(probeHosts(job, prompts, stopOnSignals()));
    if (options.json) {
        print(summaryJson(run));
        return run.exitStatus;
    }
    std::vector<std::pair<std::string, Strings>> groups; // hosts with the same environment
    for (const HostState& host : run.hosts) {
        if (!host.facts)
            continue;
        std::vector<Strings> rows;
        for (const SourcedVariable& variable : host.environment) {
            const auto doubt = doubtAbout(variable.name, variable.value, host.facts->ncclVersion);
            rows.push_back({"", compose("%1=%2", variable.name, variable.value), variable.source,
                            doubt ? "! " + doubt->text() : ""});
        }
        auto group = std::ranges::find(groups, alignedTable(rows), &decltype(groups)::value_type::first);
        (group != groups.end() ? *group : groups.emplace_back(alignedTable(rows), Strings()))
            .second.push_back(host.name);
    }
    for (const auto& [table, hosts] : groups)
        print(styled(compressNames(hosts), "1") + "\n" + table);
    if (!run.findings.empty())
        printConclusion(run);
    return run.exitStatus;
}

Result<int> printProfile(const TestOptions& options, const std::string& form, const std::string& saveAs)
{
    const Library library;
    const LoadedProfile loaded = RS_TRY(profileFrom(options, library));
    RS_TRY(checkProfile(loaded.profile));
    if (!saveAs.empty()) {
        RS_TRY(saveProfile(loaded.profile, saveAs));
    } else if (form == "yaml") {
        print(profileAsYaml(loaded.profile));
    } else {
        const Job job = RS_TRY(library.resolve(loaded.profile, loaded.base));
        printNotes(job.notes);
        print((form == "mpirun" ? RS_TRY(mpirunCommand(job, 1)) : ringsideCommand(selfContained(job))) + "\n");
    }
    return exit_status::passed;
}

} // namespace ringside
