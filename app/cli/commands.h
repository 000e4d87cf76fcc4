#pragma once

// What each command does. main.cpp alone knows how options are parsed. An Error means bad input, exit status 2.

#include "core/config/library.h"
#include "core/run/run_state.h"
#include "core/tasks/importer.h"

namespace ringside {

// The options that describe a test.
struct TestOptions {
    std::string profile;                     // a file, a saved profile's name, or - for stdin
    std::string command;                     // an mpirun or srun line
    std::map<std::string, Strings> settings; // by key
    Strings variables;
    std::map<std::string, std::string> testFlags; // those of nccl-tests that are no settings
    std::string out;
    bool acceptNewKeys = false;
    bool trustProfile = false;
    bool printManifest = false;
    bool json = false;
};

// Where to put the outcome of a tuning run.
struct TuningOutputs {
    std::string preset;
    std::string ncclConf;
    std::string tunerCsv;
};

struct LoadedProfile {
    Profile profile;
    Path base;               // for its relative paths
    Strings foreignCommands; // that came from a file, and that the user has not approved
};

// The profile with the options laid over it.
Result<LoadedProfile> profileFrom(const TestOptions& options, const Library& library);
Result<Job> jobFrom(const TestOptions& options, const Library& library);
void printNotes(const std::vector<Phrase>& notes);
// All of stdin for "-".
Result<std::string> readInput(const std::string& path);

// `run` does the profile's own task, and the others override it.
Result<int> runTask(TestOptions options, TaskKind command, const TuningOutputs& outputs);
// With a run to resume or retest, only the hosts of a retest may be among the settings.
Result<int> acceptAgain(const std::string& resume, const std::string& retest, const TestOptions& options);
// `preset` names the preset that keeps the settings that worked.
Result<int> confirmRun(const std::string& reference, const Strings& experiments, const std::string& preset,
                       const TestOptions& options);
Result<int> probeCommand(const TestOptions& options);
Result<int> showEnvironment(const TestOptions& options);
// `form` is yaml, ringside or mpirun.
Result<int> printProfile(const TestOptions& options, const std::string& form, const std::string& saveAs);

struct ReportOptions {
    Strings runs;
    std::string html;
    std::string csv;
    std::string jsonFile;
    std::string partsCsv;
    std::string junit;
    std::string prometheus;
    TuningOutputs tuning;
    std::string language = "system"; // of the HTML
    bool json = false;
    bool anonymous = false;
};

Result<int> explainLogs(const Strings& paths, const std::string& out, const std::string& name, bool json,
                        NetworkHint network);
// For each line of stdin, prints its class and its cause.
Result<int> classifyLines();
Result<int> showRun(const std::string& reference, bool json);
Result<int> writeReport(const ReportOptions& options);
Status exportTuning(const RunState& run, const TuningOutputs& outputs);
Result<int> compareCommand(const ReportOptions& options);
Result<int> pinCommand(const std::string& reference, bool remove);
Result<int> listHistory(const Strings& search, bool json);
Result<int> showPartHistory(const std::string& wanted, bool json);
Result<int> renameSavedRun(const std::string& reference, const std::string& name);
Result<int> deleteSavedRuns(const Strings& references);

// `words` is what follows "ringside hosts" or "ringside presets".
Result<int> editHostLists(const Strings& words, const std::string& file, bool replace);
Result<int> editPresets(const Strings& words, const std::string& description, bool interface);

} // namespace ringside
