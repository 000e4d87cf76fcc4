#include "app/cli/commands.h"
#include "app/cli/run_printer.h"
#include "core/analyse/baselines.h"
#include "core/analyse/comparison.h"
#include "core/diagnose/gates.h"
#include "core/diagnose/ranker.h"
#include "core/report/exports.h"
#include "core/report/html_report.h"
#include "core/report/language.h"
#include "core/run/run_folder.h"

namespace ringside {

Result<int> compareCommand(const ReportOptions& options)
{
    const Path runsFolder = Library().runsFolder();
    RS_TRY(chooseLanguage(options.language));
    if (options.runs.size() > 2)
        return fail("compare takes one run, which is held against its baseline, or two");
    RunState after = RS_TRY(loadRun(RS_TRY(findRun(runsFolder, options.runs.empty() ? "last" : options.runs.back()))));
    const RunState before = RS_TRY(options.runs.size() == 2 ? loadRun(RS_TRY(findRun(runsFolder, options.runs.front())))
                                                            : baselineFor(runsFolder, after));
    after.comparison = RS_TRY(compareWithHistory(runsFolder, before, after));

    // A run that broke off has lost its largest sizes, which must not pass as no change.
    const bool whole = after.status == RunStatus::Passed || after.status == RunStatus::Failed;
    std::erase_if(after.findings, [](const Finding& finding) { return finding.cause == "regression"; });
    Concluded result{whole ? RunStatus::Passed : after.status, whole ? exit_status::passed : exit_status::failed,
                     after.seconds, judgeComparison(*after.comparison)};
    append(result.findings, after.findings);
    result.gates = after.gates;
    std::erase_if(result.gates, [](const Gate& one) { return one.gate == gate::baseline; });
    settle(result);
    after.apply(result);

    const Report report = prepareReport({before, after}, options.anonymous);
    if (!options.html.empty())
        RS_TRY(writeFileAtomically(options.html, reportHtml(report)));
    printComparison(report.runs.back(), options.json ? stderr : stdout);
    if (options.json)
        print(summaryJson(report.runs.back()));
    return after.exitStatus;
}

Result<int> pinCommand(const std::string& reference, bool remove)
{
    const Path runsFolder = Library().runsFolder();
    const RunState run = RS_TRY(loadRun(RS_TRY(findRun(runsFolder, reference))));
    RS_TRY(remove ? unpinBaseline(runsFolder, run) : pinBaseline(runsFolder, run));
    print(remove
              ? "That test has no baseline now.\n"
              : printable(compose("Later runs with the hosts and sweep of '%1' are compared with it.", run.title())) +
                    "\n");
    return exit_status::passed;
}

} // namespace ringside
