#include "core/analyse/culprits.h"
#include "core/analyse/expectation.h"
#include "core/analyse/experiments.h"
#include "core/analyse/flow_symptoms.h"
#include "core/base/json_codec.h"
#include "core/report/curves.h"
#include "core/report/exports.h"
#include "core/report/tickets.h"
#include "core/run/run_folder.h"

namespace ringside {
namespace {

Json orNull(const std::string& text)
{
    return text.empty() ? Json() : Json(text);
}

// The structs hold zero or an empty string for what is not known.
bool isBlank(const Json& value)
{
    return value == 0 || (value.is_string() && value.get_ref<const std::string&>().empty());
}

// A record with each Phrase as its text.
Json readable(Json json)
{
    if (json.is_object() && json.contains("pattern") && json.contains("arguments")) {
        Phrase words;
        fromJson(json, words);
        return words.text();
    }
    if (json.is_structured())
        for (Json& part : json)
            part = readable(std::move(part));
    return json;
}

Json findingsJson(const Findings& findings, const RunState& run)
{
    Json list = Json::array();
    for (const Finding& finding : findings) {
        Json entry = readable(toJson(finding));
        entry["consequences"] = findingsJson(finding.consequences, run);
        entry["experiments"] = Json::array();
        for (const Experiment& experiment : experimentsFor(run, finding))
            entry["experiments"].push_back(experiment.id);
        for (Json& evidence : entry["evidence"])
            if (evidence["line"] == 0)
                evidence["line"] = nullptr;
        list.push_back(std::move(entry));
    }
    return list;
}

Json rowJson(const Row& row)
{
    Json json = toJson(row);
    for (const char* key : {"type", "redop", "algorithm", "variant", "rank_times_us"})
        if (isBlank(json[key]) || json[key].empty())
            json[key] = nullptr;
    return json;
}

Json hostJson(const HostState& host)
{
    Json entry{{"name", host.name}, {"state", nameOf(host.stage)}, {"problem", orNull(host.problem.text())}};
    entry["facts"] = toJson(host.facts);
    entry["environment"] = toJson(host.environment);
    if (host.facts) {
        entry["facts"].erase("inherited");
        entry["facts"].erase("conf_files");
        for (Json& value : entry["facts"])
            if (isBlank(value))
                value = nullptr;
    }
    return entry;
}

Json railTestJson(const std::optional<RailTest>& test)
{
    if (!test)
        return nullptr;
    const RailsJudged judged = test->judged.value_or(RailsJudged{std::vector<PortVerdict>(test->map.ports.size())});
    Json json{{"rails", test->map.rails},
              {"gpu_memory", test->map.gpuMemory},
              {"rounds", judged.rounds},
              {"reference_GBps", judged.referenceGBps},
              {"properties", readable(toJson(judged.properties))},
              {"ports", toJson(test->map.ports)},
              {"flows", Json::array()}};
    for (std::size_t port = 0; port < judged.ports.size(); ++port)
        json["ports"][port].update(readable(toJson(judged.ports[port])));
    for (const FlowResult& flow : test->flows) {
        Json entry = toJson(flow);
        entry["from"] = test->map.ports[flow.from].part();
        entry["to"] = test->map.ports[flow.to].part();
        const auto kind = worstCounterOf(flow);
        entry["counters_show"] =
            kind ? Json(std::array{"congestion", "loss", "cable"}.at(static_cast<std::size_t>(*kind))) : Json();
        json["flows"].push_back(std::move(entry));
    }
    return json;
}

void addRecord(Json& json, const RunState& run)
{
    const bool recorded = run.start.kind == run_kind::accept || run.backend == "gpu";
    const std::vector<PartRecord> parts = recorded ? partsOf(run) : std::vector<PartRecord>();
    json["parts"] = readable(toJson(parts));
    json["drain"] = drainCommands(run, parts);
    json["tickets"] = json["stages"] = Json::array();
    for (const Ticket& ticket : ticketsOf(run, parts))
        json["tickets"].push_back({{"title", ticket.title.text()}, {"text", ticket.text}});
    for (const PlannedStage& planned : run.plannedStages) {
        const auto ended = std::ranges::find(run.stages, planned.stage, &StageEnded::stage);
        const bool ran = ended != run.stages.end();
        json["stages"].push_back({{"stage", nameOf(planned.stage)},
                                  {"why_not", orNull(planned.whyNot.text())},
                                  {"estimated_s", planned.seconds},
                                  {"seconds", ran ? Json(ended->seconds) : Json()},
                                  {"set_aside", ran ? Json(ended->setAside) : Json()}});
    }
}

void addVerdicts(Json& json, const RunState& run)
{
    json["gates"] = readable(toJson(run.gates));
    json["expected"] = Json::array();
    for (const Expectation& expected : expectationsOf(run))
        json["expected"].push_back({{"collective", expected.collective},
                                    {"size_bytes", expected.sizeBytes},
                                    {"plateau_GBps", expected.plateauGBps},
                                    {"low_GBps", expected.band.low},
                                    {"high_GBps", expected.band.high},
                                    {"verdict", nameOf(expected.fit)},
                                    {"limit", expected.band.limit.text()},
                                    {"section", expected.section != nullptr ? Json(expected.section->section) : Json()},
                                    {"assumed", expected.band.assumed},
                                    {"network_assumed", expected.band.networkAssumed},
                                    {"steps", readable(toJson(expected.band.steps))},
                                    {"notes", readable(toJson(expected.band.notes))}});
    json["rounds"] = run.judged ? Json(run.judged->rounds) : Json();
    json["groups"] = readable(toJson(run.groups));
    json["host_verdicts"] = run.judged ? readable(toJson(run.judged->hosts)) : Json();
    json["good_hosts"] = run.judged ? Json(goodHosts(run)) : Json();
    json["tuning"] = readable(toJson(run.tuning));
    json["comparison"] = readable(toJson(run.comparison));
}

Json runJson(const RunState& run)
{
    Json json{{"format", summaryFormat},
              {"status", nameOf(run.status)},
              {"backend", orNull(run.backend)},
              {"run", orNull(run.folder)},
              {"kind", run.start.kind},
              {"name", orNull(run.start.name)},
              {"started", formatUtcTime(run.start.unixSeconds)},
              {"seconds", run.start.kind == run_kind::imported ? Json() : Json(run.seconds)},
              {"ranks", run.ranks.empty() ? Json() : Json(run.ranks.size())},
              {"verdict", verdictOf(run).text()},
              {"results", Json::array()},
              {"findings", findingsJson(run.findings, run)},
              {"hosts", Json::array()}};
    for (const Row& row : run.rows)
        json["results"].push_back(rowJson(row));
    for (const HostState& host : run.hosts)
        json["hosts"].push_back(hostJson(host));
    json["sections"] = toJson(run.sections);
    for (Json& section : json["sections"])
        section.erase("drawing");
    json["slurm"] = toJson(run.queue);
    json["tool"] = nameOf(run.profile().tool.kind);
    json["checks"] = readable(toJson(run.checks));
    json["autopsy"] = readable(toJson(run.autopsy));
    json["experiments"] = readable(toJson(run.experiments));
    json["calls"] = readable(toJson(run.traced));
    json["attach"] = readable(toJson(run.attached));
    json["replay"] = toJson(run.replayed);
    json["rdma"] = railTestJson(run.railTest);
    json["layers"] = readable(toJson(run.layers));
    addVerdicts(json, run);
    addRecord(json, run);
    json["telemetry"] = toJson(run.meters);
    for (Json& metered : json["telemetry"])
        if (const auto host = metered["host"].get<std::size_t>(); host < run.hosts.size())
            metered["host"] = run.hosts[host].name;
    return json;
}

std::string printed(const Json& json)
{
    std::string text = dumpJson(json, 1) + '\n';
    // JSON leaves the C1 controls bare, and a terminal would obey them.
    for (char control = '\x80'; control != '\xa0' && contains(text, "\xc2"); ++control)
        text = replaceAll(text, std::string{'\xc2', control}, "\\u00" + toHex({&control, 1}));
    return text;
}

} // namespace

std::string summaryJson(const RunState& run)
{
    return printed(runJson(run));
}

void writeSummaryJson(const RunState& run, const std::function<void(std::string_view)>& write)
{
    auto reader = run.thinned() ? RunReader::open(run.folder) : Error();
    if (!reader)
        return write(summaryJson(run));
    constexpr std::string_view opening = "\n \"results\": [";
    RunState bare = run;
    bare.rows.clear();
    Json json = runJson(bare);
    json["verdict"] = verdictOf(run).text();
    const std::string text = printed(json);
    const std::size_t gap = text.find(opening) + opening.size();
    write(std::string_view(text).substr(0, gap));
    const char* separator = "\n";
    do {
        for (const Event& event : reader->readMore())
            if (const auto* measured = std::get_if<Measured>(&event))
                write(std::exchange(separator, ",\n") + dumpJson(rowJson(measured->row)));
    } while (!reader->caughtUp());
    write(std::string_view(text).substr(gap));
}

std::string summaryJson(const std::vector<RunState>& runs)
{
    if (runs.size() == 1)
        return summaryJson(runs.front());
    Json json{{"format", summaryFormat}, {"runs", Json::array()}};
    for (const RunState& run : runs)
        json["runs"].push_back(runJson(run));
    return printed(json);
}

std::string errorJson(const Error& error)
{
    return printed({{"format", summaryFormat},
                    {"status", "failed"},
                    {"backend", nullptr},
                    {"run", nullptr},
                    {"error", error.text()},
                    {"results", Json::array()},
                    {"findings", Json::array()}});
}

std::string partHistoryJson(const PartHistory& history)
{
    Json json{{"format", summaryFormat}};
    json.update(readable(toJson(history)));
    return printed(json);
}

std::string historyJson(const std::vector<RunDigest>& runs)
{
    Json json{{"format", summaryFormat}, {"runs", Json::array()}};
    for (const RunDigest& run : runs)
        json["runs"].push_back({{"id", run.folder.filename().string()},
                                {"run", absolutePath(run.folder).string()},
                                {"title", run.title},
                                {"started", formatUtcTime(run.unixSeconds)},
                                {"status", nameOf(run.status)},
                                {"backend", orNull(run.backend)},
                                {"hosts", run.hosts},
                                {"cause", orNull(run.cause)},
                                {"peak_GBps", toJson(run.peakGBps)}});
    return printed(json);
}

} // namespace ringside
