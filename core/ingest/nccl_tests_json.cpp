#include "core/base/json_codec.h"
#include "core/ingest/tables.h"
#include "core/protocol/collective.h"

namespace ringside {
namespace {

const Json& member(const Json& object, const char* key)
{
    static const Json missing;
    return object.is_object() && object.contains(key) ? object[key] : missing;
}

std::optional<double> numberAt(const Json& object, const char* key)
{
    const Json& value = member(object, key);
    return value.is_number() && value >= 0 && value < 1e18 ? std::optional(value.get<double>()) : std::nullopt;
}

std::string textAt(const Json& object, const char* key)
{
    return member(object, key).is_string() ? excerpt(trim(member(object, key).get<std::string>())) : "";
}

std::optional<std::uint64_t> wholeAt(const Json& object, const char* key)
{
    const auto value = numberAt(object, key);
    return value ? std::optional(static_cast<std::uint64_t>(*value)) : std::nullopt;
}

// A test that was killed leaves its JSON open, so it is closed after the last whole result.
Json parseLeniently(const std::string& text)
{
    const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 16; };
    Json json = Json::parse(text, shallow, false);
    const std::size_t lastResult = text.rfind(",{\"size\"");
    for (const std::string& repaired :
         {text + "]}", text + "}", text.substr(0, lastResult) + "]}", text.substr(0, text.find(",\"results\"")) + "}"})
        if (json.is_discarded())
            json = Json::parse(repaired, shallow, false);
    return json;
}

void readDevices(const Json& json, const Quote& quote, JobFacts& job)
{
    const auto version = static_cast<int>(std::min(numberAt(json, "nccl_version").value_or(0), 999999.0));
    for (const Json& device : member(member(json, "config"), "devices")) {
        const auto rank = static_cast<int>(std::min<std::uint64_t>(wholeAt(device, "rank").value_or(0), maxRanks));
        job.ranks[rank] = {rank, textAt(device, "hostname"),
                           static_cast<int>(wholeAt(device, "device").value_or(0) % 1024), textAt(device, "device_hex"),
                           textAt(device, "device_info")};
        ProcessFacts& process = job.processes.emplace_back();
        process.host = job.ranks[rank].host;
        process.version = {ncclVersionText(version), version != 0 ? quote : Quote()};
    }
    const double perProcess = numberAt(member(json, "config"), "ngpus").value_or(1) *
                              numberAt(member(json, "config"), "nthreads").value_or(1);
    job.worldSize = static_cast<int>(std::min<double>(static_cast<double>(job.ranks.size()) * perProcess, maxRanks));
}

void readResult(const Json& result, bool inPlace, const std::string& source, JobFacts& job, const RowSink& sink)
{
    const Json& half = member(result, inPlace ? "in_place" : "out_of_place");
    if (!half.is_object())
        return;
    const std::string reduction = textAt(result, "redop");
    const auto root = parseInteger(textAt(result, "root"));
    Row row{"",
            wholeAt(result, "size").value_or(0),
            wholeAt(result, "count"),
            textAt(result, "type"),
            reduction == "none" ? "" : reduction,
            root >= 0 && root < maxRanks ? std::optional(static_cast<int>(root.value_or(0))) : std::nullopt,
            inPlace,
            numberAt(half, "time"),
            numberAt(half, "alg_bw"),
            numberAt(half, "bus_bw"),
            wholeAt(half, "nwrong")};
    if (const Json& times = member(result, inPlace ? "in_place_per_iter" : "out_of_place_per_iter");
        numberAt(times, "p50_us")) {
        const auto at = [&](const char* key) { return numberAt(times, key).value_or(0); };
        row.percentiles = {at("min_us"), at("p50_us"), at("p95_us"), at("p99_us"), at("max_us")};
    }
    if (row.wrong > 0U && job.wrongRows.size() < 6)
        job.wrongRows.push_back({source, 1, compose("size %1: %2", row.sizeBytes, dumpJson(half))});
    sink(row);
}

} // namespace

bool readNcclTestsJson(std::string text, const std::string& source, JobFacts& job, const RowSink& sink)
{
    for (const char* bare : {":inf", ":-inf", ":nan", ":-nan"})
        text = replaceAll(text, bare, ":null");
    const Json json = parseLeniently(text);
    if (!member(json, "config").is_object())
        return false;
    const Json& arguments = member(json, "args");
    job.tool = "nccl";
    job.collective = arguments.is_array() && !arguments.empty() ? collectiveMentionedIn(dumpJson(arguments[0])) : "";
    job.banners.push_back({source, 1, "nccl-tests JSON"}); // not its text, which holds the whole environment
    readDevices(json, job.banners.back(), job);
    for (const Json& result : member(json, "results"))
        for (const bool inPlace : {false, true})
            readResult(result, inPlace, source, job, sink);
    job.concluded = member(json, "out_of_bounds").is_object();
    return true;
}

} // namespace ringside
