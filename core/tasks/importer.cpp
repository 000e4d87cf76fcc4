#include "core/tasks/importer.h"

#include "core/analyse/expectation.h"
#include "core/analyse/section_checks.h"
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
    if (std::ranges::any_of(result.findings, [](const Finding& finding) { return finding.severity != Severity::Info; }))
        std::erase_if(result.findings, [](const Finding& finding) { return finding.cause == "none"; });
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

void noteUnread(const LogsRead& read, Findings& findings)
{
    constexpr std::size_t mostInSummary = 5;
    for (const auto& [path, why] : read.damaged)
        findings.push_back(
            makeFinding("archive-damaged", phrase("%1 could not be read to its end: %2.", path, why), {}));
    if (read.skipped.empty())
        return;
    Finding finding = makeFinding("files-skipped", {}, {});
    Phrase listed;
    for (const auto& [path, why] : read.skipped) {
        if (finding.evidence.size() < mostInSummary)
            listed =
                listed.empty() ? phrase("%1 (%2)", path, why) : phrase("%1; %2", listed, phrase("%1 (%2)", path, why));
        finding.evidence.push_back({path, 0, why.text()});
    }
    finding.summary = read.skipped.size() <= mostInSummary
                          ? phrase("Passed over: %1.", listed)
                          : phrase("Passed over: %1; and %2 more, which the JSON lists.", listed,
                                   read.skipped.size() - mostInSummary);
    findings.push_back(std::move(finding));
}

void recordDiagnosis(Started start, Diagnosis diagnosis, const RunState& run,
                     const std::function<void(const Event&)>& record)
{
    const JobFacts& job = diagnosis.job;
    start.hosts.assign(diagnosis.hosts.begin(), diagnosis.hosts.end());
    std::ranges::sort(start.hosts, naturalLess);
    record(start);
    for (std::size_t i = 0; i < start.hosts.size(); ++i)
        record(describeHost(i, start.hosts[i], job));
    NamesUsed others;
    for (const std::string& name : diagnosis.mentioned)
        if (!name.empty() && !diagnosis.hosts.contains(name))
            others.hosts.emplace_back(name);
    if (!others.hosts.empty())
        record(others);
    for (const Sectioned& section : diagnosis.sections)
        record(section);
    // A rank that the log does not place gets a host past the last.
    Planned planned{
        job.tool.empty() ? "nccl" : job.tool,
        std::vector(std::max(static_cast<std::size_t>(job.worldSize), job.traces ? job.traces->ranks.size() : 0),
                    RankPlace{start.hosts.size(), 0})};
    for (const auto& [rank, facts] : job.ranks)
        if (rank < job.worldSize)
            planned.ranks[static_cast<std::size_t>(rank)] = {
                static_cast<std::size_t>(std::ranges::find(start.hosts, facts.host) - start.hosts.begin()),
                facts.device};
    record(planned);
    for (Row& row : diagnosis.rows)
        record(Measured{std::move(row), std::nullopt});
    record(Mapped{topologyOf(job)});
    if (!diagnosis.traced.rows.empty())
        record(diagnosis.traced);
    Concluded result{.findings = std::move(diagnosis.findings)};
    judgeBandwidth(run, result);
    judgeSections(run, result.findings);
    record(conclusionOf(std::move(result), diagnosis.ending));
}

class Importer {
public:
    Importer(const ImportTarget* target, Started start, std::stop_token stop)
        : m_target(target), m_start(std::move(start)), m_stop(std::move(stop))
    {
    }

    Result<RunState> run(const Strings& paths, NetworkHint network)
    {
        const LogsRead read = RS_TRY(
            readLogs(paths, m_diagnoser.parser(), [&](const std::string& name, std::string_view text, bool records) {
                return keep(name, text, records);
            }));
        if (m_start.name.empty())
            m_start.name = read.names.size() == 1 ? read.names.front()
                           : paths.size() == 1 && paths.front() != "-"
                               ? compose("%1, %2 files", (absolutePath(paths.front()) / "").parent_path().filename(),
                                         read.names.size())
                               : compose("%1 and %2 more", read.names.front(), read.names.size() - 1);
        Diagnosis diagnosis = m_diagnoser.finish();
        noteUnread(read, diagnosis.findings);
        for (Sectioned& section : diagnosis.sections)
            std::tie(section.nicGbps, section.nics) = std::pair(network.nicGbps, network.nics);
        RunState state;
        state.rows.reserve(m_writer ? 0 : diagnosis.rows.size());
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
    Status keep(const std::string& name, std::string_view text, bool records)
    {
        if (m_stop.stop_requested())
            return fail("cancelled");
        if (m_target == nullptr)
            return success;
        if (!m_writer)
            m_writer =
                std::make_unique<RunWriter>(RS_TRY(RunWriter::create(m_target->folder, m_target->runsFolder, m_start)));
        if (records)
            m_writer->appendRecords(name, text);
        else
            m_writer->appendLog({name, -1}, text);
        m_writer->flushLogs();
        return m_writer->health();
    }

    const ImportTarget* m_target;
    Started m_start;
    std::stop_token m_stop;
    LogDiagnoser m_diagnoser;
    std::unique_ptr<RunWriter> m_writer;
};

} // namespace

Result<RunState> importLogs(const Strings& paths, const std::string& name, const ImportTarget* target,
                            const std::stop_token& stop, NetworkHint network)
{
    Importer importer(target, {runFormat, run_kind::imported, name, unixSecondsNow(), {}, ""}, stop);
    Result<RunState> run = importer.run(paths, network);
    if (!run)
        importer.discard();
    return run;
}

} // namespace ringside
