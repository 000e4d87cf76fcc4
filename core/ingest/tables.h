#pragma once

#include "core/ingest/scan.h"

#include <functional>

namespace ringside {

using RowSink = std::function<void(const Row&)>;

inline constexpr std::size_t longestTableLine = 1024;
// Gives the words that it added, which are none for a line that neither table below could use.
std::span<const std::string_view> appendTableWords(std::string_view text, std::vector<std::string_view>& words);

// Reads the result tables of nccl-tests, in every layout. A row arrives in pieces when log lines land inside it.
class NcclTestsTable {
public:
    // True when the text was a header or part of a row.
    bool read(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job, const RowSink& sink);

private:
    enum class Column { Time, Algorithm, Bus, Wrong, Difference, Other };

    bool readHeader(std::span<const std::string_view> words);
    // Returns the words after the row's size, count, type, operation and root.
    std::optional<std::span<const std::string_view>> startRow(std::span<const std::string_view> words);
    void readCell(std::string_view cell, const JobFacts& job);
    void finishHalf(const LinePlace& place, JobFacts& job, const RowSink& sink);

    std::vector<Column> m_half{Column::Time, Column::Algorithm, Column::Bus, Column::Wrong}; // of each placement
    std::optional<bool> m_hasRoot;                                                           // unknown without a header
    bool m_milliseconds = false;
    Row m_row;
    bool m_open = false;
    std::size_t m_cellsRead = 0;
    bool m_beyondRounding = false;
};

// Reads the tables of the OSU micro-benchmarks and NVSHMEM's perftest, whose rows are whole lines.
class PlainTable {
public:
    bool read(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job, const RowSink& sink);

private:
    enum class Column {
        Size,
        Count,
        Type,
        Reduction,
        Scope,
        Latency,
        MegabytesPerSecond,
        Algorithm,
        Bus,
        Validation,
        Other
    };

    bool readHeader(std::string text);
    void readTitle(std::span<const std::string_view> words, JobFacts& job);
    bool readRow(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job,
                 const RowSink& sink) const;

    std::vector<Column> m_columns;
    std::string m_title;
    std::string m_type;
};

// The JSON of nccl-tests' -J, even when it was cut off. False when the text is something else.
bool readNcclTestsJson(std::string text, const std::string& source, JobFacts& job, const RowSink& sink);
// "all_reduce" for a text that names all_reduce_perf; empty otherwise.
std::string collectiveMentionedIn(std::string_view text);

// The collective of a table that does not name it: that of the first hint, such as a heading or a file's name, that
// its columns agree with. Empty when there is none.
std::string collectiveByHints(const Strings& hints, const std::vector<Row>& rows, int ranks);

} // namespace ringside
