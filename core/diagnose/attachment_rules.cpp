// Rules about the output of other tools that people attach to a report.

#include "core/base/statistics.h"
#include "core/base/units.h"
#include "core/diagnose/job_evidence.h"
#include "core/diagnose/ranker.h"

#include <algorithm>

namespace ringside {
namespace {

void blame(Finding& finding, const std::string& host, const std::string& part, const Quote& quote)
{
    if (!host.empty()) {
        addOnce(finding.hosts, host);
        finding.parts.push_back(partName(host, part));
    }
    finding.evidence.push_back(quote);
}

// A host often has spare ports, so one that is down counts when it is of the kind that the job needs.
void examinePorts(const JobEvidence& evidence, Observations& all)
{
    const auto& ports = evidence.job.ports;
    for (const PortFacts& port : ports) {
        Values alike;
        for (const PortFacts& other : ports)
            if (other.active && other.type == port.type && other.linkLayer == port.linkLayer)
                alike.push_back(other.gigabits);
        const std::string host = evidence.hostOf({port.host}, port.quote.source);
        const bool noneUp = std::ranges::none_of(ports, &PortFacts::active);
        if (!port.active && (port.linkUp || noneUp || (alike.size() > 1 && !port.disabled))) {
            Finding& finding =
                observe(all, "link-down",
                        port.linkUp
                            ? phrase("%1%2 has a link, but no subnet manager has made it active.", port.adapter,
                                     onHosts(host.empty() ? Strings() : Strings{host}))
                            : phrase("%1%2 is down.", port.adapter, onHosts(host.empty() ? Strings() : Strings{host})),
                        Confidence::Medium)
                    .finding;
            finding.severity = Severity::Warning;
            blame(finding, host, port.adapter, port.quote);
        } else if (port.active && alike.size() > 2 && port.gigabits < medianOf(alike)) {
            blame(observe(all, "link-rate-differs",
                          phrase("%1 runs at %2 Gbit/s, and most ports like it at %3.", port.adapter,
                                 formatShortest(port.gigabits), formatShortest(medianOf(alike))))
                      .finding,
                  host, port.adapter, port.quote);
        }
    }
}

Values cellsOf(const GpuMatrix& matrix, std::size_t gpu)
{
    Values cells;
    for (std::size_t row = 0; row < matrix.rows.size(); ++row)
        for (std::size_t column = 0; column < matrix.rows[row].size(); ++column)
            if ((column == gpu || (row == gpu && matrix.rows.size() > 1)) && matrix.rows[row][column] >= 0)
                cells.push_back(matrix.rows[row][column]);
    return cells;
}

// A GPU is odd when its best link is worse than the usual GPU's best.
void examineMatrix(const JobEvidence& evidence, const GpuMatrix& matrix, Observations& all)
{
    Values best;
    for (std::size_t gpu = 0; !matrix.rows.empty() && gpu < matrix.rows.front().size(); ++gpu) {
        const Values cells = cellsOf(matrix, gpu);
        best.push_back(cells.empty() ? -1 : std::ranges::max(cells));
    }
    const double usual = medianOf(best);
    for (std::size_t gpu = 0; best.size() > 2 && gpu < best.size(); ++gpu) {
        if (best[gpu] < 0 || best[gpu] >= usual * (matrix.nvlinks ? 1 : 0.7))
            continue;
        Finding& finding =
            observe(all, matrix.nvlinks ? "nvlink-down" : "slow-gpu",
                    matrix.nvlinks ? phrase("GPU %1 has %2 NVLinks to a peer, and most GPUs have %3.", gpu,
                                            formatShortest(best[gpu]), formatShortest(usual))
                                   : phrase("In %1, GPU %2 reaches %3 GB/s at best, and most GPUs reach %4.",
                                            matrix.title, gpu, formatMeasure(best[gpu]), formatMeasure(usual)),
                    Confidence::Medium)
                .finding;
        finding.severity = Severity::Warning;
        const Quote& quote = matrix.quotes.at(std::min(gpu, matrix.quotes.size() - 1));
        blame(finding, evidence.hostOf({matrix.host}, quote.source), compose("gpu%1", gpu), quote);
    }
}

// They install the same file, so the last one wins.
void compareNcclPackages(const JobEvidence& evidence, Observations& all)
{
    const auto& packages = evidence.job.ncclPackages;
    for (const auto& [name, stated] : packages) {
        const auto& [firstName, first] = *packages.begin();
        if (name == firstName || stated.quote.source != first.quote.source)
            continue;
        Observation& added =
            observe(all, "library-conflict",
                    phrase("Both %1 %2 and %3 %4 are installed, and they overwrite each other's libnccl.", firstName,
                           first.value, name, stated.value),
                    Confidence::Medium);
        added.finding.evidence = {first.quote, stated.quote};
        added.finding.severity = evidence.holds("failure") ? Severity::Error : Severity::Warning;
        added.weight = catchAllWeight;
        return;
    }
}

} // namespace

void examineAttachments(const JobEvidence& evidence, Observations& all)
{
    examinePorts(evidence, all);
    for (const GpuMatrix& matrix : evidence.job.matrices)
        examineMatrix(evidence, matrix, all);
    compareNcclPackages(evidence, all);
}

} // namespace ringside
