#include "core/ingest/tables.h"
#include "core/protocol/collective.h"

#include <cmath>

namespace ringside {
namespace {

bool isCell(std::string_view word)
{
    const auto inNumber = [](char c) { return isDigit(c) || c == '.' || c == '-' || c == '+' || c == 'e'; };
    return (isDigit(word.back()) && std::ranges::all_of(word, inNumber)) || word == "N/A" || word.ends_with("nan") ||
           word == "inf";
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

bool NcclTestsTable::readHeader(std::span<const std::string_view> words)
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
    if (end - start >= 4)
        m_half.assign(start, end);
    std::erase(m_half, "timestamp");
    return true;
}

bool NcclTestsTable::startRow(std::span<const std::string_view> words)
{
    const auto size = words.size() < 3 || !isLetter(words[2].front()) ? std::nullopt : parseInteger(words[0]);
    const auto count = size ? parseInteger(words[1]) : std::nullopt;
    if (!size || !count || *size < 0 || *count < 0 ||
        !(enumFromName<DataType>(words[2]) || has(std::array{"char", "int", "uint"}, words[2])))
        return false;
    m_cells.clear();
    m_open = Row{"", static_cast<std::uint64_t>(*size), static_cast<std::uint64_t>(*count), std::string(words[2])};
    return true;
}

Row NcclTestsTable::finishHalf(const LinePlace& place, JobFacts& job) const
{
    Row row = m_open.value_or(Row());
    bool wrong = false;
    for (std::size_t i = 0; i < m_half.size(); ++i) {
        const std::string_view cell = m_cells[i];
        const std::string_view column = m_half[i];
        const bool measure = column == "time" || column == "algbw" || column == "busbw";
        const auto value = measure && job.onlyCheckRows ? std::nullopt : measureIn(cell);
        const bool difference =
            column == "error" || column == "res" || (!m_hasRoot && (contains(cell, "e-") || cell == "0e+00"));
        if (column == "time" && value)
            row.timeUs = *value * (m_milliseconds ? 1e3 : 1);
        else if (column == "algbw")
            row.algorithmGBps = value;
        else if (column == "busbw")
            row.busGBps = value;
        else if (difference) // in place, an old alltoall prints a number that means nothing
            wrong = value && isBeyondRounding(*value, row.type, job.worldSize) &&
                    !(row.inPlace && (row.reduction.empty() || job.collective == "sendrecv") && !row.root);
        else if (column == "#wrong" && value && *value < 1e19)
            row.wrong = static_cast<std::uint64_t>(*value);
    }
    if ((wrong || row.wrong > 0U) && job.wrongRows.size() < 6 &&
        (job.wrongRows.empty() || job.wrongRows.back().line != place.number))
        job.wrongRows.push_back(place.quote());
    if (job.collective.empty())
        job.collective = collectiveOf(row);
    if (job.collective == "sendrecv") // its table prints an operation that it does not use
        row.reduction.clear();
    return row;
}

void NcclTestsTable::addCells(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job,
                              const RowSink& sink)
{
    for (const std::string_view word : words) {
        if (!m_open || !isCell(word))
            return;
        m_cells.emplace_back(word);
        if (m_cells.size() < m_half.size())
            continue;
        sink(finishHalf(place, job));
        m_cells.clear();
        job.openRow = {};
        if (std::exchange(m_open->inPlace, true))
            m_open.reset();
    }
}

bool NcclTestsTable::read(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job,
                          const RowSink& sink)
{
    if (words.empty())
        return false;
    if (readHeader(words[0] == "#" ? words.subspan(1) : words)) {
        if (job.tableHeaders.size() < 8)
            job.tableHeaders.push_back(place.quote());
        return true;
    }
    if (startRow(words) && m_open) {
        words = words.subspan(3);
        if (!words.empty() && !isCell(words[0])) {
            m_open->reduction = enumFromName<Reduction>(words[0]) ? words[0] : "";
            words = words.subspan(1);
        }
        const auto cells = static_cast<std::size_t>(std::ranges::find_if_not(words, isCell) - words.begin());
        if (!words.empty() && m_hasRoot.value_or(words[0] == "-1" || cells % 4 == 1)) {
            if (const auto root = parseInteger(words[0]); root >= 0 && root < maxRanks)
                m_open->root = static_cast<int>(root.value_or(0));
            words = words.subspan(1);
        }
        if (cells < m_half.size())
            job.openRow = place.quote();
    } else if (!m_open || !isCell(words[0]) || (words.size() > 1 && !isCell(words[1]))) {
        return false;
    }
    addCells(words, place, job, sink);
    return std::ranges::all_of(words, isCell);
}

} // namespace ringside
