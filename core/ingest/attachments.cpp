#include "core/ingest/attachments.h"

#include "core/base/phrase.h"
#include "core/ingest/log_line.h"

#include <re2/re2.h>

namespace ringside {
namespace {

constexpr std::size_t mostKept = 4096;
constexpr std::size_t mostGpus = 128;

// "nvidia-nccl-cu12==2.21.5", or the name and version in columns.
void readPackage(std::string_view text, const LinePlace& place, JobFacts& job)
{
    static const RE2 package(R"(^(nvidia[-_]nccl[-_]cu\d+)(?:==| +)(\d[\w.]*))", RE2::Latin1);
    std::string name;
    std::string version;
    if (job.ncclPackages.size() < 16 && RE2::PartialMatch({text.data(), text.size()}, package, &name, &version))
        job.ncclPackages.try_emplace(replaceAll(name, "_", "-"), place.stating(version));
}

} // namespace

void AttachmentReader::start(std::string_view text, std::string_view host, JobFacts& job)
{
    if (text.starts_with("CA '") || text.starts_with("hca_id:")) {
        const Strings words = splitWords(text, " \t':");
        std::tie(m_listing, m_name, m_type) = std::tuple(Listing::Ports, excerpt(words.back(), 64), "");
    } else if (text.starts_with("Running ") && contains(text, "memcpy") && job.matrices.size() < mostKept) {
        job.matrices.push_back({std::string(host), excerpt(replaceAll(text.substr(8), ".", ""))});
        std::tie(m_listing, m_columns, job.tool) = std::tuple(Listing::Matrix, 0U, "nvbandwidth");
    } else if (text.starts_with("GPU0") && contains(text, "GPU1") && job.matrices.size() < mostKept) {
        job.matrices.push_back({std::string(host), "", true});
        m_listing = Listing::Matrix;
        m_columns = static_cast<std::size_t>(std::ranges::count_if(
            splitWords(text), [](const std::string& word) { return word.size() > 3 && word.starts_with("GPU"); }));
    } else if (text.size() < 60 && (text.ends_with(" BW Test") || text.ends_with(" Latency Test")) &&
               !text.starts_with("# OSU")) {
        const std::string verb = lower(splitWords(replaceAll(text, "RDMA_", "")).front());
        m_name = compose("ib_%1_%2", excerpt(verb, 20), text.ends_with("BW Test") ? "bw" : "lat");
    } else if (text.starts_with("#bytes") && contains(text, "#iterations")) {
        // perftest's MB are MiB.
        m_gigabytesPerUnit = contains(text, "Gb/sec") ? 1.0 / 8 : contains(text, "B/sec") ? 1.048576e-3 : 0;
        m_name = m_name.starts_with("ib_") ? m_name : "perftest";
        std::tie(m_listing, m_columns, job.tool) = std::tuple(Listing::Perftest, 0U, "perftest");
    }
}

void AttachmentReader::readPort(std::string_view text, std::string_view host, const LinePlace& place,
                                JobFacts& job) const
{
    const std::string key = lower(text.substr(0, text.find(':')));
    const std::string value = lower(trim(text.substr(std::min(key.size() + 1, text.size()))));
    if (key == "state" && job.ports.size() < mostKept)
        job.ports.push_back({std::string(host), m_name, m_type, place.quote(), contains(value, "active"),
                             contains(value, "init") || contains(value, "armed")});
    if (job.ports.empty() || job.ports.back().adapter != m_name)
        return;
    if (key == "physical state")
        job.ports.back().disabled = value == "disabled";
    else if (key == "rate")
        job.ports.back().gigabits = Scanner(value).number<double>().value_or(0);
    else if (key == "link layer" || key == "link_layer")
        job.ports.back().linkLayer = excerpt(value, 20);
}

bool AttachmentReader::readMatrixRow(std::string_view text, const LinePlace& place, JobFacts& job)
{
    GpuMatrix& matrix = job.matrices.back();
    const Strings words = splitWords(text);
    const bool row = matrix.nvlinks ? text.starts_with("GPU") : isDigit(text.front());
    if (row && m_columns == 0) {
        m_columns = words.size();
    } else if (row && words.size() > m_columns && m_columns <= mostGpus && matrix.rows.size() < mostGpus) {
        std::vector<double>& cells = matrix.rows.emplace_back();
        for (const std::string& cell : std::span(words).subspan(1, m_columns))
            cells.push_back(!matrix.nvlinks          ? parseReal(cell).value_or(-1)
                            : cell.starts_with("NV") ? parseReal(cell.substr(2)).value_or(0)
                            : cell == "X"            ? -1
                                                     : 0);
        matrix.quotes.push_back(place.quote());
    } else if (!matrix.rows.empty() || contains(text, "Waived")) {
        job.concluded = job.concluded || text.starts_with("SUM ");
        m_listing = Listing::None;
    }
    return row;
}

bool AttachmentReader::readPerftestRow(std::string_view text, JobFacts& job, const RowSink& sink)
{
    const Strings words = splitWords(text);
    const auto size = words.size() >= 5 ? parseInteger(words[0]) : std::nullopt;
    const auto value = size ? parseReal(words[m_gigabytesPerUnit > 0 ? 3 : 4]) : std::nullopt;
    if (size && value && *size >= 0 && *value >= 0 && *value < 1e18) {
        Row row{m_name, static_cast<std::uint64_t>(*size)};
        (m_gigabytesPerUnit > 0 ? row.algorithmGBps : row.timeUs) =
            *value * (m_gigabytesPerUnit > 0 ? m_gigabytesPerUnit : 1);
        sink(row);
        ++m_columns;
        return true;
    }
    if (text.starts_with("----")) {
        job.concluded = job.concluded || m_columns != 0;
        m_listing = Listing::None;
    }
    return false;
}

bool AttachmentReader::read(std::string_view text, std::string_view host, const LinePlace& place, JobFacts& job,
                            const RowSink& sink)
{
    text = trim(text);
    if ((m_listing == Listing::Matrix && readMatrixRow(text, place, job)) ||
        (m_listing == Listing::Perftest && readPerftestRow(text, job, sink)))
        return true;
    if (m_listing == Listing::Ports && text.starts_with("CA type:"))
        m_type = excerpt(text, 40);
    else if (m_listing == Listing::Ports && text.size() < 80)
        readPort(text, host, place, job);
    if (text.starts_with("nvidia"))
        readPackage(text, place, job);
    else
        start(text, host, job);
    return false;
}

std::string AttachmentReader::withHeadings(std::string_view text)
{
    const std::string_view content = trim(text);
    if (content.starts_with("GPU 0000") && content.size() < 24) {
        m_headings = {{static_cast<std::size_t>(content.data() - text.data()), std::string(content)}};
        return {};
    }
    const auto indentation = static_cast<std::size_t>(content.data() - text.data());
    while (!m_headings.empty() && m_headings.back().first >= indentation)
        m_headings.pop_back();
    if (m_headings.empty() || m_headings.size() > 8 || content.size() > 200)
        return {};
    const std::size_t colon = content.find(" : ");
    const std::string name(trim(content.substr(0, colon)));
    std::string line(gpuQueryMark);
    for (const auto& [depth, heading] : m_headings)
        line += heading + " / ";
    if (colon == std::string_view::npos) {
        m_headings.emplace_back(indentation, name);
        return line + name;
    }
    const std::string value(trim(content.substr(colon + 3)));
    const std::string most = std::exchange(m_lastValue, value);
    return compose("%1%2 : %3%4", line, name, value, name == "Current" ? " of " + most : "");
}

} // namespace ringside
