#include "core/ingest/tables.h"

#include <cmath>

namespace ringside {
namespace {

std::string joined(std::span<const std::string_view> words)
{
    return join({words.begin(), words.end()}, " ");
}

} // namespace

// Headings hold spaces, so each is recognised by how it ends: with a unit, or as a known word.
bool PlainTable::readHeader(std::string text)
{
    text = replaceAll(lower(text), " (", "(");
    if (!text.starts_with("size") && !text.starts_with("avg latency") && !text.starts_with("overall"))
        return false;
    const std::map<std::string, Column> named{
        {"size", Column::Size},        {"size(b)", Column::Size},     {"size(bytes)", Column::Size},
        {"count", Column::Count},      {"type", Column::Type},        {"redop", Column::Reduction},
        {"scope", Column::Scope},      {"iterations", Column::Other}, {"validation", Column::Validation},
        {"errors", Column::Validation}};
    std::vector<Column> columns;
    std::string heading;
    for (const std::string& word : splitWords(text)) {
        heading += word;
        Column column = Column::Other;
        if (named.contains(word))
            column = named.at(word);
        else if (has(std::array{"latency(us)", "avglatency(us)", "overall(us)", "latencyus"}, heading))
            column = Column::Latency;
        else if (heading.starts_with("busbw"))
            column = Column::Bus;
        else if (contains(word, "mb/s"))
            column = Column::MegabytesPerSecond;
        else if (contains(word, "gb"))
            column = Column::Algorithm;
        else if (word.find_first_of("(/") == std::string::npos)
            continue;
        columns.push_back(has(columns, column) ? Column::Other : column);
        heading.clear();
    }
    if (std::ranges::none_of(columns, [](Column column) { return column >= Column::Latency && column <= Column::Bus; }))
        return false;
    m_columns = columns;
    return true;
}

void PlainTable::readTitle(std::span<const std::string_view> words, JobFacts& job)
{
    if (words[0] == "OSU" && has(words, "Test")) { // "OSU MPI-CUDA Bandwidth Test v5.8"
        const auto end = std::ranges::find(words, "Test");
        *this = {};
        m_title =
            "osu_" + lower(replaceAll(joined({words.begin() + std::min<std::ptrdiff_t>(2, end - words.begin()), end}),
                                      " ", "_"));
        job.tool = "osu";
    } else if (words[0] == "Datatype:" && words.size() > 1) {
        m_type = replaceAll(words[1], ".", "");
    } else if (words.size() <= 2 && job.tool != "osu" && contains(words[0], "_") && words[0].size() < 60 &&
               isLetter(words[0].front()) && words[0].find_first_of("=:./(") == std::string_view::npos) {
        m_title = words[0];
    }
}

bool PlainTable::readRow(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job,
                         const RowSink& sink) const
{
    const std::size_t spare = words.size() - m_columns.size(); // a scope can hold a space
    if (m_columns.empty() || words.size() < m_columns.size() || spare > (has(m_columns, Column::Scope) ? 1 : 0) ||
        !parseReal(words[0]))
        return false;
    Row row{m_title.empty() ? "unknown" : m_title, 0, std::nullopt, m_type};
    std::size_t next = 0;
    for (const Column column : m_columns) {
        const std::string_view cell = words[next++];
        const double value = parseReal(cell).value_or(-1);
        const bool numeric = column <= Column::Count || (column >= Column::Latency && column <= Column::Bus);
        if (numeric && !(value >= 0 && value < 1e18))
            return false;
        if (column == Column::Size)
            row.sizeBytes = static_cast<std::uint64_t>(value);
        else if (column == Column::Count)
            row.count = static_cast<std::uint64_t>(value);
        else if (column == Column::Type || column == Column::Reduction)
            (column == Column::Type ? row.type : row.reduction) = excerpt(cell, 20);
        else if (column == Column::Latency)
            row.timeUs = value;
        else if (column == Column::MegabytesPerSecond || column == Column::Algorithm)
            row.algorithmGBps = column == Column::Algorithm ? value : value / 1e3;
        else if (column == Column::Bus)
            row.busGBps = value;
        else if (column == Column::Validation && (cell == "Fail" || value > 0) && job.wrongRows.size() < 6)
            job.wrongRows.push_back(place.quote());
        else if (column == Column::Scope && cell != "None")
            row.collective += " " + excerpt(joined(words.subspan(next - 1, spare + 1)), 20);
        next += column == Column::Scope ? spare : 0;
    }
    sink(row);
    return true;
}

bool PlainTable::read(std::span<const std::string_view> words, const LinePlace& place, JobFacts& job,
                      const RowSink& sink)
{
    if (words.empty())
        return false;
    if (words.size() == 5 && words[0] == "&&&&" &&
        words[1] == "PERF") { // "NAME___SCOPE___size__1024___BW 0.81 +GB/sec"
        Scanner name(words[2]);
        const auto size = name.seek("size__") ? name.number<std::uint64_t>() : std::nullopt;
        const auto value = parseReal(words[3]);
        if (!size || !value || !std::isfinite(*value))
            return false;
        Row row{excerpt(words[2].substr(0, words[2].find("___"))), *size};
        (contains(words[4], "GB") ? row.algorithmGBps : row.timeUs) = value;
        job.tool = "nvshmem";
        if (contains(words[4], "GB") || contains(words[4], "us"))
            sink(row);
        return true;
    }

    std::vector<std::string_view> cells(words.begin(), words.end());
    const bool marked = words[0].front() == '#' || words[0] == "|";
    std::erase_if(cells, [](std::string_view word) { return word == "|" || word == "#"; });
    if (cells.empty())
        return false;
    if (isDigit(cells[0].front()))
        return readRow(cells, place, job, sink);
    cells[0].remove_prefix(cells[0].front() == '#' ? 1 : 0);
    if (cells.size() <= 24 && contains("sSAO", cells[0].substr(0, 1)) && readHeader(joined(cells))) {
        if (job.tool.empty() || job.tool == "nccl")
            job.tool = has(m_columns, Column::Scope) || contains(lower(joined(cells)), "(b") ? "nvshmem" : "osu";
        return true;
    }
    if (marked || cells[0] == "OSU")
        readTitle(cells, job);
    return false;
}

} // namespace ringside
