#include "app/cli/commands.h"
#include "app/cli/run_printer.h"
#include "core/diagnose/sign_matcher.h"
#include "core/report/exports.h"
#include "core/report/html_report.h"
#include "core/report/language.h"
#include "core/report/redact.h"
#include "core/run/run_folder.h"
#include "core/tasks/importer.h"

namespace ringside {
namespace {

Result<Path> locate(const std::string& reference)
{
    return findRun(Library().runsFolder(), reference);
}

Status writeOutput(const std::string& path, const auto& make)
{
    if (path == "-")
        print(make());
    return path.empty() || path == "-" ? success : writeFileAtomically(path, make());
}

} // namespace

Result<int> explainLogs(const Strings& paths, const std::string& out, const std::string& name, bool json,
                        NetworkHint network)
{
    const ImportTarget target{out, Library().runsFolder()};
    const RunState run =
        Redactor().clean(RS_TRY(importLogs(paths, name, out.empty() ? nullptr : &target, {}, network)));
    if (json)
        print(summaryJson(run));
    else
        printRun(run);
    return run.exitStatus;
}

Result<int> classifyLines()
{
    const std::string text = RS_TRY(readInput("-"));
    for (const std::string_view line :
         split(std::string_view(text).substr(0, text.size() - (text.ends_with('\n') ? 1 : 0)), '\n'))
        print(classOfLine(line) + "\n");
    return exit_status::passed;
}

Result<int> showRun(const std::string& reference, bool json)
{
    const RunState run = Redactor().clean(RS_TRY(loadRun(RS_TRY(locate(reference)))));
    if (json)
        print(summaryJson(run));
    else
        printRun(run);
    return run.exitStatus;
}

Result<int> writeReport(const ReportOptions& options)
{
    const TuningOutputs& tuning = options.tuning;
    if ((options.html + options.csv + options.jsonFile + options.partsCsv + options.junit + options.prometheus +
         tuning.ncclConf + tuning.tunerCsv + tuning.preset)
            .empty() &&
        !options.json)
        return fail("say what to write: --html FILE, --csv FILE, --json-file FILE or --json");
    std::vector<Path> outputs;
    for (const std::string& path : {options.html, options.csv, options.jsonFile, options.partsCsv, options.junit,
                                    options.prometheus, tuning.ncclConf, tuning.tunerCsv}) {
        if (!path.empty() && path != "-" && has(outputs, absolutePath(path)))
            return fail("%1 is named for two formats, and one would overwrite the other", path);
        outputs.push_back(absolutePath(path));
    }
    if (!options.prometheus.empty() && options.runs.size() > 1)
        return fail("a Prometheus file holds one run");
    RS_TRY(chooseLanguage(options.language));
    std::vector<RunState> runs;
    for (const std::string& reference : options.runs)
        runs.push_back(RS_TRY(loadRun(RS_TRY(locate(reference)))));
    const Report report = prepareReport(runs, options.anonymous);
    RS_TRY(writeOutput(options.html, [&] { return reportHtml(report); }));
    RS_TRY(writeOutput(options.csv, [&] { return resultsCsv(report.runs); }));
    RS_TRY(writeOutput(options.jsonFile, [&] { return summaryJson(report.runs); }));
    RS_TRY(writeOutput(options.partsCsv, [&] { return partsCsv(report.runs); }));
    RS_TRY(writeOutput(options.junit, [&] { return junitXml(report.runs); }));
    RS_TRY(writeOutput(options.prometheus, [&] { return prometheusText(report.runs.front()); }));
    RS_TRY(exportTuning(report.runs.front(), tuning));
    if (options.json)
        print(summaryJson(report.runs));
    return exit_status::passed;
}

Result<int> listHistory(const Strings& search, bool json)
{
    std::vector<RunDigest> runs = listRuns(Library().runsFolder());
    std::erase_if(runs, [&](const RunDigest& run) { return !run.matches(join(search, " ")); });
    std::vector<Strings> rows{{"RUN", "STATUS", "PEAK GB/S", "BACK END", "NAME", "CAUSE"}};
    for (const RunDigest& run : runs)
        rows.push_back({run.folder.filename(), nameOf(run.status), run.peakGBps ? formatMeasure(*run.peakGBps) : "-",
                        upper(run.backend), excerpt(run.title, 60), run.cause});
    print(json ? historyJson(runs) : runs.empty() ? "No runs.\n" : alignedTable(rows));
    return exit_status::passed;
}

Result<int> showPartHistory(const std::string& wanted, bool json)
{
    const PartHistory history = historyOfPart(Library().runsFolder(), wanted);
    if (json)
        print(partHistoryJson(history));
    else if (history.sightings.empty())
        print(printable(compose("No saved run has a host, part or serial number '%1'.", wanted)) + "\n");
    else
        for (const Sheet& sheet : historySheets(history))
            printSheet(sheet, stdout);
    return exit_status::passed;
}

Result<int> renameSavedRun(const std::string& reference, const std::string& name)
{
    RS_TRY(renameRun(RS_TRY(locate(reference)), name));
    return exit_status::passed;
}

Result<int> deleteSavedRuns(const Strings& references)
{
    std::vector<Path> folders;
    for (const std::string& reference : references) {
        // Only what is in the history: a path could name any folder of the user's.
        const Path folder = RS_TRY(locate(reference));
        if (absolutePath(folder.parent_path()) != absolutePath(Library().runsFolder()))
            return fail("%1 is not an entry of the history; give the name that 'ringside history' shows", reference);
        folders.push_back(folder);
    }
    for (const Path& folder : folders)
        RS_TRY(deleteRun(folder));
    return exit_status::passed;
}

} // namespace ringside
