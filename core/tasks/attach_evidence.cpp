#include "core/tasks/attach_evidence.h"

#include "core/ingest/log_files.h"

namespace ringside {
namespace {

bool holdsRecords(const std::string& name)
{
    return !name.ends_with(".log") && !name.ends_with(".txt");
}

Phrase adviceOnDumps()
{
    return phrase("To get them, start the job with TORCH_NCCL_TRACE_BUFFER_SIZE=2000, TORCH_NCCL_DUMP_ON_TIMEOUT=1, "
                  "TORCH_NCCL_ENABLE_TIMING=1 and TORCH_NCCL_DEBUG_INFO_PIPE_FILE=/tmp/dump_.");
}

} // namespace

JobEvidenceFiles::JobEvidenceFiles(const QuietJob& job, std::map<std::string, std::string> gathered,
                                   const Observations& seen, RunStatus ending)
    : m_files(std::move(gathered))
{
    std::string own;
    for (const HostLook& host : job.last.hosts) {
        for (const std::string& address : host.names)
            own += address != host.label ? addressLine({address, host.label}) : "";
        if (const auto kernel = m_files.find(compose("%1-%2", host.label, kernelLogName)); kernel != m_files.end())
            kernel->second = headingLine({host.label}) + kernel->second;
    }
    for (const auto& [rank, look] : job.last.ranks) {
        std::set<std::string> addresses;
        for (const TcpConnection& connection : look.look.connections)
            if (!has(job.last.hosts[look.host].names, connection.address) &&
                addresses.insert(connection.address).second)
                own += addressLine({connection.address, job.last.hostOf(rank)});
        m_dumps += m_files.count(dumpName(rank));
        if (const auto stack = m_files.find(stackName(rank)); stack != m_files.end()) {
            stack->second = headingLine({job.last.hostOf(rank), job.last.numbered ? rank : -1}) + stack->second;
            ++m_stacks;
        }
    }
    for (const auto& [rank, host] : job.hostsOfRanks)
        own += job.last.numbered ? headingLine({host, rank}) : "";
    for (const Observation& observation : seen)
        own += observationLine(observation);
    m_files["attach.log"] = own + endingLine(ending);
}

Diagnosis JobEvidenceFiles::diagnose() const
{
    LogDiagnoser diagnoser;
    readFromMemory(m_files, diagnoser.parser());
    return diagnoser.finish();
}

void JobEvidenceFiles::save(RunWriter& writer) const
{
    for (const auto& [name, content] : m_files)
        holdsRecords(name) ? writer.appendRecords(name, content) : writer.appendLog({name, -1}, content);
    writer.flushLogs();
}

std::vector<EvidenceSource> sourcesOfLook(const JobLook& job, bool gathered)
{
    const bool counted = std::ranges::all_of(job.ranks, [](const auto& entry) {
        return std::ranges::all_of(entry.second.look.connections,
                                   [](const TcpConnection& one) { return one.bytes.has_value(); });
    });
    const auto gpus = std::ranges::count_if(job.ranks, [](const auto& entry) { return entry.second.gpu.has_value(); });
    std::vector<EvidenceSource> sources{
        {phrase("Processes"), job.whole, phrase("%1 of %2 ranks.", job.ranks.size(), job.listed.ranks)},
        {phrase("TCP connections"), counted,
         counted ? phrase("Queues and bytes.")
                 : phrase("Queues only. Their bytes take root where a rank has a network of its own.")}};
    if (job.any(&JobProcess::rdma))
        sources.push_back(
            {phrase("RDMA counters"), true, phrase("They count all traffic of a port, and not only this job's.")});
    if (!job.any(&JobProcess::nccl))
        return sources;
    sources.push_back({phrase("GPU state"), gpus != 0,
                       gpus != 0 ? phrase("%1 of %2 ranks.", gpus, job.ranks.size())
                                 : phrase("NVML does not answer, or the ranks share their GPUs.")});
    if (!gathered && !job.any(&JobProcess::dumpPipe) && job.any(&JobProcess::torch))
        sources.push_back({phrase("Flight Recorder dumps"), false,
                           phrase("%1 %2", phrase("The job has no dump pipe."), adviceOnDumps())});
    return sources;
}

std::vector<EvidenceSource> JobEvidenceFiles::sources(const JobLook& job, const std::vector<Gathered>& replies) const
{
    std::vector<EvidenceSource> sources = sourcesOfLook(job, true);
    const auto share = [&](std::size_t count) { return phrase("%1 of %2 ranks.", count, job.ranks.size()); };
    const bool ras = m_files.contains("ras.json") || m_files.contains("ras.txt");
    const bool nccl = job.any(&JobProcess::nccl) || ras;
    if (nccl)
        sources.push_back(
            {phrase("NCCL's RAS"), ras,
             ras            ? phrase("Processes and their counts of collectives. It does not see data.")
             : job.hasRas() ? phrase("It did not answer. Give each job a port of its own with NCCL_RAS_ADDR.")
                            : phrase("The job has none. It takes NCCL 2.24 or later, and NCCL_RAS_ENABLE left on.")});
    const Phrase dumps =
        m_dumps == 0
            ? phrase("%1 %2",
                     job.any(&JobProcess::dumpPipe) ? phrase("None was written.") : phrase("The job has no dump pipe."),
                     adviceOnDumps())
        : job.any(&JobProcess::timing)
            ? share(m_dumps)
            : phrase("%1 TORCH_NCCL_ENABLE_TIMING=1 would also tell a stuck GPU from the network.", share(m_dumps));
    if (nccl || m_dumps != 0)
        sources.push_back({phrase("Flight Recorder dumps"), m_dumps != 0, dumps});
    else
        sources.push_back({phrase("RAS and dumps"), false, phrase("The job has not started NCCL.")});
    const auto problem =
        std::ranges::find_if(replies, [](const Gathered& reply) { return !reply.stackProblem.empty(); });
    sources.push_back(
        {phrase("Stacks"), m_stacks != 0,
         m_stacks == 0 && problem != replies.end() ? phrase("%1.", problem->stackProblem) : share(m_stacks)});
    const bool kernel = !replies.empty() && std::ranges::all_of(replies, &Gathered::kernelLogRead);
    const auto xids =
        std::ranges::count_if(m_files, [](const auto& file) { return file.first.ends_with(kernelLogName); });
    if (nccl)
        sources.push_back({phrase("Xid errors"), kernel,
                           !kernel ? phrase("The kernel's log takes root.")
                                   : phrase("Hosts with any since the job began: %1.", xids)});
    return sources;
}

double secondsOfUsualPauseLeft(const JobFacts& job, std::int64_t unixSeconds)
{
    if (!job.traces || job.traces->ranks.empty())
        return 0;
    std::int64_t latest = 0;
    for (const auto& [rank, trace] : job.traces->ranks)
        latest = std::max(latest, trace.calls.empty() ? 0 : trace.calls.back().createdNs);
    // The longest pause may be the start, so the next one counts.
    const std::vector<TracedCall>& calls = job.traces->ranks.begin()->second.calls;
    std::multiset<std::int64_t, std::greater<>> pauses{0, 0};
    for (std::size_t i = 1; i < calls.size(); ++i)
        pauses.insert(calls[i].createdNs - calls[i - 1].createdNs);
    const double usual = static_cast<double>(*std::next(pauses.begin())) / 1e9;
    return std::clamp(1.5 * usual - (static_cast<double>(unixSeconds) - static_cast<double>(latest) / 1e9), 0.0, 600.0);
}

} // namespace ringside
