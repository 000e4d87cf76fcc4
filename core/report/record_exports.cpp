#include "core/base/csv.h"
#include "core/diagnose/gates.h"
#include "core/report/curves.h"
#include "core/report/exports.h"
#include "core/report/tickets.h"
#include <pugixml.hpp>
#include <sstream>

namespace ringside {

// The record for spreadsheets, CI and monitoring.
namespace {

std::string resultWord(Grade grade)
{
    return grade == Grade::Unknown ? "not-judged" : nameOf(grade);
}

Strings partCells(const RunState& run, const PartRecord& part)
{
    Strings notes;
    std::ranges::transform(part.notTested, std::back_inserter(notes), &Phrase::text);
    const auto counters = [](const std::optional<ErrorCounters>& read) {
        return !read ? "" : read->empty() ? "none" : describeCounters(read);
    };
    Strings cells{run.title(),
                  formatUtcTime(run.start.unixSeconds),
                  part.host,
                  part.part,
                  nameOf(part.kind),
                  resultWord(part.grade),
                  part.cause,
                  part.detail.text(),
                  part.description,
                  part.identity.serial,
                  part.identity.id,
                  part.identity.model,
                  part.identity.firmware,
                  part.busId,
                  counters(part.countersBefore),
                  counters(part.countersAfter),
                  join(notes, "; "),
                  part.retest.text()};
    std::ranges::transform(cells, cells.begin(), csvText);
    for (const FigureKind& kind : figureKinds()) {
        const Figure* figure = part.figure(kind.test);
        cells.insert(cells.end(), {figure != nullptr ? exportNumber(figure->value) : "",
                                   figure != nullptr ? exportNumber(figure->limit) : ""});
    }
    return cells;
}

void addTestCase(pugi::xml_node suite, const std::string& group, const std::string& name, Grade grade,
                 const std::string& type, const std::string& detail)
{
    pugi::xml_node test = suite.append_child("testcase");
    test.append_attribute("classname") = printable(group).c_str();
    test.append_attribute("name") = printable(name).c_str();
    const auto count = [&](const char* attribute) {
        suite.attribute(attribute) = suite.attribute(attribute).as_int() + 1;
    };
    count("tests");
    if (grade == Grade::Pass)
        return;
    pugi::xml_node outcome = test.append_child(grade == Grade::Fail      ? "failure"
                                               : grade == Grade::Unknown ? "skipped"
                                                                         : "system-out");
    outcome.text() = printable(detail).c_str();
    if (grade == Grade::Warn)
        return;
    count(grade == Grade::Fail ? "failures" : "skipped");
    outcome.append_attribute("message") = printable(detail).c_str();
    if (grade == Grade::Fail)
        outcome.append_attribute("type") = printable(type).c_str();
}

std::string prometheusLabel(const char* name, const std::string& value)
{
    return compose(R"(%1="%2")", name, replaceAll(replaceAll(printable(value), "\\", "\\\\"), "\"", "\\\""));
}

} // namespace

std::string partsCsv(const std::vector<RunState>& runs)
{
    std::string csv = "run,started,host,part,kind,result,cause,detail,description,serial,id,part_number,firmware,bus_"
                      "id,counters_before,counters_after,not_tested,retest";
    for (const FigureKind& kind : figureKinds())
        csv += compose(",%1,%1_limit", kind.test);
    csv += "\n";
    for (const RunState& run : runs)
        for (const PartRecord& part : partsOf(run))
            csv += join(partCells(run, part), ",") + "\n";
    return csv;
}

std::string junitXml(const std::vector<RunState>& runs)
{
    pugi::xml_document document;
    pugi::xml_node suites = document.append_child("testsuites");
    for (const RunState& run : runs) {
        pugi::xml_node suite = suites.append_child("testsuite");
        suite.append_attribute("name") = printable(run.title()).c_str();
        for (const char* count : {"tests", "failures", "errors", "skipped"})
            suite.append_attribute(count) = 0;
        suite.append_attribute("time") = formatFixed(run.seconds, 1).c_str();
        // Whatever else is skipped, a run that did not pass must fail the job.
        addTestCase(suite, "ringside", "run", run.status == RunStatus::Passed ? Grade::Pass : Grade::Fail,
                    nameOf(run.status), verdictOf(run).text());
        for (const Gate& gate : run.gates)
            addTestCase(suite, "gates", gate.gate, gate.outcome == Outcome::Passed ? Grade::Pass : Grade::Fail,
                        nameOf(gate.outcome), gate.detail.text());
        for (const PartRecord& part : partsOf(run))
            addTestCase(suite, part.host, part.part.empty() ? "host" : part.part, part.grade, part.cause,
                        part.detail.empty() && !part.notTested.empty() ? part.notTested.front().text()
                                                                       : part.detail.text());
    }
    std::ostringstream xml;
    document.save(xml, "  ");
    return xml.str();
}

std::string prometheusText(const RunState& run)
{
    std::map<std::string, std::string> samples;
    const auto add = [&](const std::string& metric, const Strings& labels, double value) {
        samples[metric] += compose("ringside_%1%2 %3\n", metric, labels.empty() ? "" : "{" + join(labels, ",") + "}",
                                   formatShortest(value));
    };
    add("run_passed", {}, run.status == RunStatus::Passed ? 1 : 0);
    add("run_start_time_seconds", {}, static_cast<double>(run.start.unixSeconds));
    for (const PartRecord& part : partsOf(run)) {
        const Strings labels{prometheusLabel("host", part.host), prometheusLabel("part", part.part),
                             prometheusLabel("kind", nameOf(part.kind))};
        const auto with = [&](const char* name, const std::string& value) {
            return Strings{join(labels, ","), prometheusLabel(name, value)};
        };
        add("part_failed", labels, part.grade == Grade::Fail ? 1 : 0);
        add("part_judged", labels, part.grade == Grade::Unknown ? 0 : 1);
        add("part_info", with("serial", part.identity.serial), 1);
        for (const FigureKind& kind : figureKinds()) {
            const Figure* figure = part.figure(kind.test);
            if (figure != nullptr && figure->value)
                add("figure", with("test", kind.test), *figure->value);
            if (figure != nullptr && figure->limit)
                add("figure_limit", with("test", kind.test), *figure->limit);
        }
    }
    const std::map<std::string, const char*> help{{"run_passed", "1 when the run passed."},
                                                  {"run_start_time_seconds", "When the run began."},
                                                  {"part_failed", "1 when the host, GPU or port failed."},
                                                  {"part_judged", "0 when the run says nothing of the part."},
                                                  {"part_info", "The part's serial number."},
                                                  {"figure", "A test's result: GB/s, TFLOP/s for a GEMM, or a count."},
                                                  {"figure_limit", "The least result that passes."}};
    std::string text;
    for (const auto& [metric, lines] : samples)
        text += compose("# HELP ringside_%1 %2\n# TYPE ringside_%1 gauge\n", metric, help.at(metric)) + lines;
    return text;
}

} // namespace ringside
