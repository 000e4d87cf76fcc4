#pragma once

#include "core/diagnose/log_diagnoser.h"
#include "core/ingest/log_files.h"
#include "tests/support/support.h"
#include <bit>

namespace ringside::test {

// Writes the Flight Recorder dumps of a made-up job.
class DumpedJob {
public:
    explicit DumpedJob(int size) : entries(static_cast<std::size_t>(size))
    {
        for (int rank = 0; rank < size; ++rank)
            groups[0].push_back(rank);
    }

    Json& add(int rank, int group, const std::string& name, const char* state, int elements = 1024)
    {
        const bool transfer = contains(name, "->") || contains(name, "<-");
        auto& [collectives, transfers] = m_counts[{rank, group}];
        (transfer ? transfers : collectives) += name == "coalesced" || batching ? 0 : 1;
        Json& list = entries.at(static_cast<std::size_t>(rank));
        list.push_back({{"record_id", list.size()},
                        {"pg_id", group},
                        {"process_group", Json::array({std::to_string(group), group == 0 ? "default_pg" : "part"})},
                        {"collective_seq_id", collectives},
                        {"p2p_seq_id", transfers},
                        {"profiling_name", "nccl:" + name},
                        {"time_created_ns", startNs + 1000000 * static_cast<std::int64_t>(list.size())},
                        {"input_sizes", Json::array({Json::array({elements})})},
                        {"input_dtypes", Json::array({"Float"})},
                        {"output_sizes", Json::array({Json::array({elements})})},
                        {"output_dtypes", Json::array({"Float"})},
                        {"state", state},
                        {"retired", state == std::string("completed")},
                        {"timeout_ms", 600000},
                        {"frames", Json::array({{{"name", "step"}, {"filename", "t.py"}, {"line", 7}}})}});
        return list.back();
    }

    // By every member but those in `except`.
    void all(int group, const char* state, const std::vector<int>& except = {}, const std::string& name = "all_reduce")
    {
        for (const int rank : groups.at(group))
            if (!has(except, rank))
                add(rank, group, name, state);
    }

    [[nodiscard]] Json dumpOf(int rank) const
    {
        Json dump{{"version", "2.10"},
                  {"pg_config", Json::object()},
                  {"entries", entries.at(static_cast<std::size_t>(rank))}};
        for (const auto& [group, members] : groups)
            if (has(members, rank))
                dump["pg_config"][std::to_string(group)] = {{"desc", group == 0 ? "default_pg" : "part"},
                                                            {"ranks", Json(members).dump()}};
        return dump;
    }

    [[nodiscard]] std::map<std::string, std::string> files(const std::vector<int>& without = {}) const
    {
        std::map<std::string, std::string> all;
        for (const int rank : groups.at(0))
            if (!has(without, rank))
                all[compose("trace_%1", rank)] = rank % 2 == 0 ? pickled(dumpOf(rank)) : dumpOf(rank).dump();
        return all;
    }

    static std::string pickled(const Json& value) { return "\x80\x02" + opcodesOf(value) + "."; }

    std::map<int, std::vector<int>> groups;
    std::vector<Json> entries;
    std::int64_t startNs = 1700000000000000000;
    bool batching = false; // the calls share the last one's number

private:
    static std::string bytesOf(std::uint64_t number, int count)
    {
        std::string bytes;
        for (int i = 0; i < count; ++i)
            bytes += static_cast<char>(number >> 8 * i);
        return bytes;
    }

    static std::string opcodesOf(const Json& value)
    {
        if (value.is_string())
            return "X" + bytesOf(value.get<std::string>().size(), 4) + value.get<std::string>();
        if (value.is_number_float())
            return "G" + bytesOf(__builtin_bswap64(std::bit_cast<std::uint64_t>(value.get<double>())), 8);
        if (!value.is_structured())
            return value.is_null()      ? "N"
                   : value.is_boolean() ? (value.get<bool>() ? "\x88" : "\x89")
                                        : "\x8a\x08" + bytesOf(value.get<std::uint64_t>(), 8);
        std::string opcodes = value.is_object() ? "}(" : "](";
        for (const auto& item : value.items())
            opcodes += (value.is_object() ? opcodesOf(item.key()) : "") + opcodesOf(item.value());
        return opcodes + (value.is_object() ? "u" : "e");
    }

    std::map<std::pair<int, int>, std::pair<int, int>> m_counts;
};

inline Diagnosis explainFiles(const std::map<std::string, std::string>& files)
{
    LogDiagnoser diagnoser;
    readFromMemory(files, diagnoser.parser());
    return diagnoser.finish();
}

// "rank-absent 2,3"
inline std::string blameIn(const std::map<std::string, std::string>& files)
{
    const Finding finding = explainFiles(files).findings.at(0);
    return std::string(trim(compose("%1 %2", finding.cause, joinNumbers(finding.ranks, ","))));
}

} // namespace ringside::test
