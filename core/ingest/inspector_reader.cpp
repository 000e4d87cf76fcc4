// The files of NCCL's Inspector plugin: one JSON object for each operation that finished.

#include "core/ingest/plain_data.h"
#include "core/ingest/reader.h"

namespace ringside {
namespace {

constexpr std::size_t mostInspected = 20000000;

void addInspected(const PlainData::Value& record, const std::string& source, Traces& traces)
{
    const auto [header, about, timing] = std::tuple(record["header"], record["metadata"], record["coll_perf"]);
    const std::optional<double> microseconds = timing["coll_exec_time_us"].real();
    const std::int64_t rank = header["rank"].integer(-1);
    const std::int64_t size = header["n_ranks"].integer();
    if (!(microseconds >= 0 && microseconds < 1e15) || rank < 0 || rank >= size || size > maxRanks)
        return;
    const std::string_view name = about["hostname"].text().substr(0, 255);
    const std::string host(name.empty() || isDigit(name.front()) ? name : name.substr(0, name.find('.')));
    const auto [known, added] =
        traces.processIndexes.try_emplace({host, about["pid"].integer()}, traces.processes.size());
    if (added)
        traces.processes.push_back({host, source});
    // Its rank in the job is that in its largest communicator.
    if (InspectedProcess& process = traces.processes[static_cast<std::size_t>(known->second)]; size > process.ofRanks)
        std::tie(process.rank, process.ofRanks) = std::pair(static_cast<int>(rank), static_cast<int>(size));
    if (const std::string_view kind = timing["coll"].text(); kind.starts_with("All") || kind == "ReduceScatter")
        traces.inspected[compose("%1 %2", excerpt(header["id"].text()), excerpt(kind))][timing["coll_sn"].integer()]
            .emplace_back(known->second, *microseconds / 1e3);
    ++traces.inspectedCount;
}

Status readInspected(const InputText& text, LogParser& parser)
{
    Traces& traces = parser.traces();
    PlainData data;
    LineSplitter lines(mebibyte);
    std::uint64_t number = 0;
    Status status = success;
    const auto take = [&](std::string_view line, bool) {
        ++number;
        if (const auto record = data.readJson(line))
            addInspected(*record, text.name, traces);
        else if (status && !trim(line).empty())
            status = at(compose("line %1", number), record.error());
    };
    for (std::string_view piece = text.next(); !piece.empty(); piece = text.next()) {
        lines.feed(piece, take);
        if (traces.inspectedCount > mostInspected)
            return fail("the Inspector's files hold more than %1 operations", mostInspected);
    }
    lines.finish(take);
    return status;
}

} // namespace

Reader makeInspectorReader()
{
    return {[](std::string_view start) {
                return trim(start).starts_with('{') && contains(start, "\"n_ranks\"") && contains(start, "_perf\"");
            },
            readInspected, true};
}

} // namespace ringside
