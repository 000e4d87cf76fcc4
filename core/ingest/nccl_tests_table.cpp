#include "core/ingest/tables.h"
#include "core/protocol/collective.h"

#include <cmath>

namespace ringside {
namespace {

using Words = std::span<const std::string_view>;

bool isCell(std::string_view word)
{
    const auto inNumber = [](char c) { return isDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e'; };
    return (isDigit(word.back()) && std::ranges::all_of(word, inNumber)) || word == "N/A" || word.ends_with("nan") ||
           word == "inf";
}

Words leadingCells(Words words)
{
    return {words.begin(), std::find_if_not(words.begin(), words.end(), [](auto word) { return isCell(word); })};
}

std::optional<double> measureIn(std::string_view cell)
{
    const auto value = cell == "0" ? 0 : parseReal(cell);
    return value && std::isfinite(*value) && *value >= 0 ? value : std::nullopt;
}

// Before 2.13 the table gives the largest difference, which is rounding up to a point.
bool isBeyondRounding(double error, const std::string& type, int ranks)
{
    const double tolerance = type == "half" || type == "bfloat16" ? 1e-2
                             : type == "float"                    ? 1e-5
                             : type == "double"                   ? 1e-12
                                                                  : 0;
    return error > tolerance * (ranks > 1 ? ranks - 1 : 64);
}

// Old versions do not print the test's name. Some tests can still be told by their cells.
std::string collectiveOf(const Row& row)
{
    const auto type = enumFromName<DataType>(row.type);
    if (!type || row.count.value_or(0) == 0)
        return {};
    const bool whole = row.count.value_or(0) * bytesPerElement(*type) == row.sizeBytes;
    if (row.reduction.empty())
        return row.root && whole ? "broadcast" : "";
    if (row.root)
        return "reduce";
    return !whole ? "reduce_scatter" : row.busGBps > row.algorithmGBps ? "all_reduce" : "";
}

} // namespace

std::string collectiveMentionedIn(std::string_view text)
{
    for (std::size_t end = text.find("_perf"); end != std::string_view::npos; end = text.find("_perf", end + 1)) {
        const std::size_t start = text.find_last_not_of("abcdefghijklmnopqrstuvwxyz_", end) + 1;
        if (const std::string_view name = text.substr(start, end - start); enumFromName<Collective>(name))
            return std::string(name);
    }
    return {};
}

std::string collectiveByHints(const Strings& hints, const std::vector<Row>& rows, int ranks)
{
    const Row& row = rows.back();
    const double share = ranks > 1 ? 1 - 1.0 / ranks : 0;
    const auto agrees = [&](double factor) {
        const double rate = row.algorithmGBps.value_or(0);
        return share == 0 || std::abs(rate * factor - row.busGBps.value_or(0)) <= 0.02 + 0.01 * rate;
    };
    // The longer names come first, as they hold the shorter.
    const std::vector<std::pair<std::string, double>> factors{
        {"all_reduce", 2 * share}, {"all_gather", share}, {"reduce_scatter", share},
        {"alltoallv", share},      {"alltoall", share},   {"sendrecv", 1},
        {"broadcast", 1},          {"hypercube", 1},      {"scatter", share},
        {"gather", share},         {"reduce", 1}};
    for (const std::string& hint : hints) {
        const std::string letters = replaceAll(join(splitWords(lower(hint), "_- "), ""), "all2all", "alltoall");
        const auto named = std::ranges::find_if(
            factors, [&](const auto& one) { return contains(letters, replaceAll(one.first, "_", "")); });
        if (named != factors.end() && agrees(named->second))
            return named->first;
    }
    // With two ranks, only sendrecv's table is like this one, and that checks nothing in place.
    return ranks == 2 && row.inPlace && row.wrong && !row.reduction.empty() && !row.root && agrees(1) ? "all_reduce"
                                                                                                      : "";
}

bool NcclTestsTable::readHeader(Words words)
{
    const bool first = words.size() >= 3 && words[0] == "bytes" && words[1] == "N"; // version 1
    if (words.size() < 3 || !(first || (words[0] == "size" && words[1] == "count")))
        return false;
    const auto isTime = [](std::string_view word) { return word == "time" || word == "cputime"; };
    const auto start = std::ranges::find_if(words, isTime);
    const auto end = start == words.end() ? start : std::find_if(start + 1, words.end(), isTime);
    *this = {};
    m_milliseconds = first;
    m_hasRoot = has(words, "root");
    if (end - start < 4)
        return true;
    m_half.clear();
    for (const std::string_view name : std::span(start, end))
        if (name != "timestamp")
            m_half.push_back(name == "time"                     ? Column::Time
                             : name == "algbw"                  ? Column::Algorithm
                             : name == "busbw"                  ? Column::Bus
                             : name == "#wrong"                 ? Column::Wrong
                             : name == "error" || name == "res" ? Column::Difference
                                                                : Column::Other);
    return true;
}

std::optional<Words> NcclTestsTable::startRow(Words words)
{
    const auto size = words.size() < 3 || !isLetter(words[2].front()) ? std::nullopt : parseInteger(words[0]);
    const auto count = size ? parseInteger(words[1]) : std::nullopt;
    if (!size || !count || *size < 0 || *count < 0)
        return std::nullopt;
    if (words[2] != m_row.type) {
        if (!enumFromName<DataType>(words[2]) && !has(std::array{"char", "int", "uint"}, words[2]))
            return std::nullopt;
        m_row.type = words[2];
    }
    std::tie(m_row.sizeBytes, m_row.count, m_row.root, m_row.inPlace, m_open, m_cellsRead) = std::tuple(
        static_cast<std::uint64_t>(*size), static_cast<std::uint64_t>(*count), std::nullopt, false, true, 0U);
    words = words.subspan(3);
    const bool reduces = !words.empty() && !isCell(words[0]);
    if (!reduces || words[0] != m_row.reduction)
        m_row.reduction = reduces && enumFromName<Reduction>(words[0]) ? words[0] : "";
    words = words.subspan(reduces ? 1 : 0);
    if (words.empty() || !(m_hasRoot ? *m_hasRoot : words[0] == "-1" || leadingCells(words).size() % 4 == 1))
        return words;
    if (const auto root = parseInteger(words[0]); root >= 0 && root < maxRanks)
        m_row.root = static_cast<int>(root.value_or(0));
    return words.subspan(1);
}

void NcclTestsTable::readCell(std::string_view cell, const JobFacts& job)
{
    if (m_cellsRead == 0) {
        m_row.timeUs = m_row.algorithmGBps = m_row.busGBps = std::nullopt;
        m_row.wrong.reset();
        m_beyondRounding = false;
    }
    const Column column = m_half[m_cellsRead++];
    if (column <= Column::Bus && job.onlyCheckRows)
        return;
    const auto value = measureIn(cell);
    if (column == Column::Time && value)
        m_row.timeUs = *value * (m_milliseconds ? 1e3 : 1);
    else if (column == Column::Algorithm)
        m_row.algorithmGBps = value;
    else if (column == Column::Bus)
        m_row.busGBps = value;
    else if (column == Column::Difference || (!m_hasRoot && (contains(cell, "e-") || cell == "0e+00")))
        // In place, an old alltoall prints a number that means nothing.
        m_beyondRounding = value && isBeyondRounding(*value, m_row.type, job.worldSize) &&
                           !(m_row.inPlace && (m_row.reduction.empty() || job.collective == "sendrecv") && !m_row.root);
    else if (column == Column::Wrong && value && *value < 1e19)
        m_row.wrong = static_cast<std::uint64_t>(*value);
}

void NcclTestsTable::finishHalf(const LinePlace& place, JobFacts& job, const RowSink& sink)
{
    if ((m_beyondRounding || m_row.wrong > 0U) && job.wrongRows.size() < 6 &&
        (job.wrongRows.empty() || job.wrongRows.back().line != place.number))
        job.wrongRows.push_back(place.quote());
    if (job.collective.empty())
        job.collective = collectiveOf(m_row);
    if (job.collective == std::string_view("sendrecv")) // its table prints an operation that it does not use
        m_row.reduction.clear();
    sink(m_row);
    m_cellsRead = 0;
    if (job.openRow.line != 0)
        job.openRow = {};
    m_open = !std::exchange(m_row.inPlace, true);
}

bool NcclTestsTable::read(Words words, const LinePlace& place, JobFacts& job, const RowSink& sink)
{
    if (words.empty())
        return false;
    if (readHeader(words[0] == "#" ? words.subspan(1) : words)) {
        if (job.tableHeaders.size() < 8)
            job.tableHeaders.push_back(place.quote());
        return true;
    }
    const std::optional<Words> started = startRow(words);
    words = started.value_or(words);
    const Words cells = m_open ? leadingCells(words) : Words();
    if (started && cells.size() < m_half.size())
        job.openRow = place.quote();
    if (!started && cells.size() < std::min<std::size_t>(words.size(), 2))
        return false;
    for (const std::string_view cell : cells) {
        if (!m_open)
            break;
        readCell(cell, job);
        if (m_cellsRead == m_half.size())
            finishHalf(place, job, sink);
    }
    return cells.size() == words.size();
}

} // namespace ringside
