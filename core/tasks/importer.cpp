#include "core/tasks/importer.h"

#include "core/analyse/expectation.h"
#include "core/diagnose/log_diagnoser.h"
#include "core/ingest/log_files.h"

namespace ringside {
namespace {

HostProbed describeHost(std::size_t index, const std::string& name, const JobFacts& job)
{
    HostProbed probed{index, {}, {}};
    HostFacts& facts = probed.facts;
    facts.hostName = name;
    for (const auto& [rank, known] : job.ranks)
        if (known.host == name && (!known.gpu.empty() || !known.busId.empty()))
            facts.gpus.push_back({known.gpu, known.busId});
    for (const SmiFacts& listing : job.smi)
        if (listing.host == name)
            facts.driver = listing.driver.value;
    for (const ProcessFacts& process : job.processes) {
        if (process.host != name)
            continue;
        facts.ncclVersion = std::max(facts.ncclVersion, ncclVersionCode(process.version.value));
        facts.cudaDriverVersion = std::max(
            facts.cudaDriverVersion, static_cast<int>(parseInteger(process.cudaDriver.value).value_or(0) % 100000));
        for (const NetDevice& device : process.sockets.empty() ? process.bootstrapInterfaces : process.sockets)
            if (std::ranges::find(facts.nics, device.name, &NicFacts::name) == facts.nics.end())
                facts.nics.push_back({device.name, {device.detail}});
        for (const NetDevice& device : process.hcas)
            if (std::ranges::find(facts.hcas, device.name, &HcaFacts::name) == facts.hcas.end())
                facts.hcas.push_back({device.name, 1, true, device.detail == "IB" ? "InfiniBand" : "Ethernet"});
        for (const auto& [variable, stated] : process.variables)
            if (std::ranges::find(probed.environment, variable, &SourcedVariable::name) == probed.environment.end())
                probed.environment.push_back({variable, stated.value, "log"});
    }
    return probed;
}

Concluded conclusionOf(Concluded result, std::optional<RunStatus> ending)
{
    settle(result);
    if (result.status == RunStatus::Passed)
        return result;
    const Finding& root = result.findings.front();
    if (ending ? ending == RunStatus::Stalled
               : root.cause.starts_with("stalled-") ||
                     (root.cause == "pci-acs-iommu" && root.confidence == Confidence::Low))
        result.status = RunStatus::Stalled;
    return result;
}

void recordDiagnosis(Started start, Diagnosis diagnosis, const RunState& run,
                     const std::function<void(const Event&)>& record)
{
    const JobFacts& job = diagnosis.job;
    start.hosts = job.hosts();
    record(start);
    for (std::size_t i = 0; i < start.hosts.size(); ++i)
        record(describeHost(i, start.hosts[i], job));
    // A rank that the log does not place gets a host past the last.
    Planned planned{job.tool.empty() ? "nccl" : job.tool,
                    std::vector(static_cast<std::size_t>(job.worldSize), RankPlace{start.hosts.size(), 0})};
    for (const auto& [rank, facts] : job.ranks)
        if (rank < job.worldSize)
            planned.ranks[static_cast<std::size_t>(rank)] = {
                static_cast<std::size_t>(std::ranges::find(start.hosts, facts.host) - start.hosts.begin()),
                facts.device};
    record(planned);
    for (Row& row : diagnosis.rows)
        record(Measured{std::move(row), std::nullopt});
    record(Mapped{topologyOf(job)});
    Concluded result{.findings = std::move(diagnosis.findings)};
    judgeBandwidth(run, result);
    record(conclusionOf(std::move(result), diagnosis.ending));
}

class Importer {
public:
    Importer(const ImportTarget* target, Started start, std::stop_token stop)
        : m_target(target), m_start(std::move(start)), m_stop(std::move(stop))
    {
    }

    Result<RunState> run(const std::vector<LogInput>& inputs)
    {
        Status last = success;
        std::size_t read = 0;
        for (const LogInput& input : inputs) {
            last =
                readLogFile(input, m_diagnoser.parser(), [&](std::string_view text) { return keep(input.name, text); });
            RS_TRY(m_problem);
            // One rank's file may well be empty, and a folder holds all sorts.
            if (!last && input.named && !last.error().text().ends_with("is empty"))
                return last.error();
            read += last ? 1U : 0U;
        }
        if (read == 0)
            return last.error();
        Diagnosis diagnosis = m_diagnoser.finish();
        if (!diagnosis.relevant)
            return fail("%1 has no line from NCCL, CUDA, MPI or a benchmark; run the job with NCCL_DEBUG=INFO and keep "
                        "all its output",
                        inputs.size() == 1 ? inputs.front().name : "the input");
        RunState state;
        recordDiagnosis(m_start, std::move(diagnosis), m_writer ? m_writer->state() : state,
                        [&](const Event& event) { m_writer ? m_writer->record(event) : state.apply(event); });
        if (!m_writer)
            return state;
        RS_TRY(m_writer->health());
        return m_writer->state();
    }

    // Takes back what a failed import has written, which was all its own: the folder was empty.
    void discard()
    {
        std::error_code ignored;
        if (m_writer)
            std::filesystem::remove_all(m_writer->state().folder, ignored);
    }

private:
    bool keep(const std::string& name, std::string_view text)
    {
        if (m_stop.stop_requested())
            m_problem = fail("cancelled");
        if (m_target != nullptr && m_problem)
            m_problem = save(name, text);
        return static_cast<bool>(m_problem);
    }

    Status save(const std::string& name, std::string_view text)
    {
        if (!m_writer)
            m_writer =
                std::make_unique<RunWriter>(RS_TRY(RunWriter::create(m_target->folder, m_target->runsFolder, m_start)));
        m_writer->appendLog({name, -1}, text);
        m_writer->flushLogs();
        return m_writer->health();
    }

    const ImportTarget* m_target;
    Started m_start;
    std::stop_token m_stop;
    LogDiagnoser m_diagnoser;
    std::unique_ptr<RunWriter> m_writer;
    Status m_problem = success;
};

} // namespace

Result<RunState> importLogs(const Strings& paths, const std::string& name, const ImportTarget* target,
                            const std::stop_token& stop)
{
    const std::vector<LogInput> inputs = RS_TRY(findLogs(paths));
    if (inputs.empty())
        return fail("no log was named");
    const std::string fallback =
        inputs.size() == 1 ? inputs.front().name : compose("%1 and %2 more", inputs.front().name, inputs.size() - 1);
    Importer importer(target, {runFormat, run_kind::imported, name.empty() ? fallback : name, unixSecondsNow(), {}, ""},
                      stop);
    Result<RunState> run = importer.run(inputs);
    if (!run)
        importer.discard();
    return run;
}

} // namespace ringside
