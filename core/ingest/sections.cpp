#include "core/ingest/sections.h"

#include "core/base/phrase.h"
#include "core/ingest/scan.h"

namespace ringside {
namespace {

void addLayout(const JobFacts& job, Sectioned& section)
{
    std::map<std::string, int> ranksOn;
    std::set<std::string> models;
    int placed = 0;
    for (const auto& [number, rank] : job.ranks) {
        if (job.otherGroups.contains(number) || rank.host.empty())
            continue;
        ++ranksOn[rank.host];
        ++placed;
        models.insert(rank.gpu);
    }
    section.ranks = job.worldSize - static_cast<int>(job.otherGroups.size());
    // Containers may share a name, and then more ranks than a host can hold seem to be on one.
    const bool even =
        std::ranges::all_of(ranksOn, [&](const auto& host) { return host.second == ranksOn.begin()->second; });
    section.groupHosts = even && placed == section.ranks && job.nodes <= std::ssize(section.hosts)
                             ? static_cast<int>(ranksOn.size())
                             : 0;
    section.gpu = models.size() == 1 ? *models.begin() : "";
    if (!job.otherGroups.empty())
        section.settings["NCCL_TESTS_SPLIT"] = "1";
}

} // namespace

Sectioned sectionOf(const JobFacts& job, int number)
{
    const std::vector<Quote>& marks = job.tableHeaders.empty() ? job.banners : job.tableHeaders;
    Sectioned section{.section = number, .source = marks.empty() ? "" : marks.front().source, .hosts = job.hosts()};
    addLayout(job, section);
    for (const auto& [ends, connection] : job.connections) {
        addOnce(section.transports, connection.transport);
        section.gpuDirect = section.gpuDirect || connection.gpuDirect;
    }
    for (const Topology::Host& host : topologyOf(job).hosts) {
        section.adapters = std::max(section.adapters, static_cast<int>(host.adaptersUsed.size()));
        section.drawing = section.drawing.empty() ? host.drawing : section.drawing;
    }
    for (const char* name : {"NCCL_ALGO", "NCCL_PROTO", "NCCL_P2P_DISABLE", "NCCL_P2P_LEVEL", "NCCL_SHM_DISABLE",
                             "NCCL_IB_DISABLE", "NCCL_NET_GDR_LEVEL", "NCCL_MAX_NCHANNELS", "NCCL_MAX_NRINGS",
                             "NCCL_MAX_CTAS", "NCCL_NTHREADS", "NCCL_BUFFSIZE"}) {
        if (Scanner command(job.command.value); command.seek(compose("%1=", name)))
            section.settings[name] = excerpt(command.word(), 40);
        for (const ProcessFacts& process : job.processes)
            if (const auto set = process.variables.find(name); set != process.variables.end())
                section.settings[name] = set->second.value;
    }
    return section;
}

} // namespace ringside
