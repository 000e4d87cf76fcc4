#include "core/analyse/part_record.h"
#include "core/config/node.h"
#include "core/diagnose/causes.h"
#include "core/protocol/collective.h"

namespace ringside {

namespace {

using PartsByName = std::map<std::string, PartRecord*>;

void listParts(const HostState& host, std::vector<PartRecord>& parts)
{
    const HostFacts facts = host.facts.value_or(HostFacts());
    HostHealth health = facts.health.value_or(HostHealth());
    health.gpus.resize(facts.gpus.size());
    health.ports.resize(facts.hcas.size());
    Strings software{facts.kernel.empty() ? "" : "Linux " + facts.kernel,
                     facts.driver.empty() ? "" : "driver " + facts.driver,
                     facts.ncclVersion == 0 ? "" : "NCCL " + ncclVersionText(facts.ncclVersion)};
    std::erase(software, "");
    parts.push_back({host.name, "", PartKind::Host, join(software, ", "), "", health.identity});
    for (std::size_t i = 0; i < facts.gpus.size(); ++i) {
        const GpuHealth& own = health.gpus[i];
        PartRecord& gpu = parts.emplace_back(PartRecord{host.name, compose("gpu%1", i), PartKind::Gpu,
                                                        facts.gpus[i].name, facts.gpus[i].busId, own.identity});
        if (const int wired = NodeGpu{0, facts.gpus[i], own}.nvlinksWired(); wired > 0 && own.nvlinksUp)
            gpu.figures.push_back({gpu.host, gpu.part, "nvlinks", *own.nvlinksUp, wired,
                                   *own.nvlinksUp < wired ? Grade::Fail : Grade::Pass});
        if (own.remappedRows)
            gpu.figures.push_back({gpu.host, gpu.part, "remapped_rows", *own.remappedRows, std::nullopt,
                                   own.remapFailed ? Grade::Fail : Grade::Pass});
    }
    for (std::size_t i = 0; i < facts.hcas.size(); ++i) {
        const HcaFacts& hca = facts.hcas[i];
        health.ports[i].identity.firmware = hca.firmware;
        parts.push_back({host.name, hca.port == 1 ? hca.name : compose("%1:%2", hca.name, hca.port), PartKind::Port,
                         compose("%1 Gbit/s %2", formatShortest(hca.rateGbps), hca.linkLayer), health.ports[i].busId,
                         health.ports[i].identity});
    }
}

void addCounters(const RunState& run, const PartsByName& parts)
{
    for (const Metered& metered : run.meters) {
        const auto note = [&](const std::string& part, const ErrorCounters& errors) {
            const auto found = metered.host < run.hosts.size()
                                   ? parts.find(partName(run.hosts[metered.host].name, part))
                                   : parts.end();
            if (found != parts.end())
                (found->second->countersBefore ? found->second->countersAfter : found->second->countersBefore) = errors;
        };
        for (const GpuReading& gpu : metered.reading.gpus)
            note(compose("gpu%1", gpu.gpu), gpu.errors);
        for (const NicReading& nic : metered.reading.nics)
            note(nic.name, nic.errors);
    }
}

// A part with no test of its speed has not passed, whatever else was read of it.
void gradeByFigures(PartRecord& part)
{
    bool measured = false;
    const Figure* worst = nullptr;
    for (const FigureKind& kind : figureKinds()) {
        const Figure* figure = part.figure(kind.test);
        if (figure == nullptr)
            continue;
        measured = measured || (kind.isRate && figure->value);
        if (figure->grade == Grade::Unknown && !figure->value)
            part.notTested.push_back(phrase("%1: %2", phrase(kind.title), figure->detail));
        else if (worst == nullptr || figure->grade > worst->grade)
            worst = figure;
    }
    part.grade = worst != nullptr && (measured || worst->grade >= Grade::Warn) ? worst->grade : Grade::Unknown;
    part.detail = worst != nullptr && !worst->detail.empty() ? phrase("%1 %2", part.name(), worst->detail) : Phrase();
    if (!measured && part.kind != PartKind::Host && part.notTested.empty())
        part.notTested.push_back(phrase("Its speed was not measured by itself."));
}

// The findings come worst first.
void addFindings(const RunState& run, const PartsByName& parts)
{
    for (const Finding& finding : run.findings) {
        Strings names = finding.parts;
        names.insert(names.end(), finding.hosts.begin(), finding.hosts.end());
        for (const std::string& name : finding.severity == Severity::Info ? Strings() : names) {
            const auto found = parts.find(name);
            if (found == parts.end() || !found->second->cause.empty())
                continue;
            PartRecord& part = *found->second;
            const bool undecided =
                findCause(finding.cause).ofScheduler ||
                (part.grade == Grade::Unknown && !part.figures.empty() && part.kind == PartKind::Port);
            if (!undecided)
                part.grade = std::max(part.grade, finding.severity == Severity::Error ? Grade::Fail : Grade::Warn);
            std::tie(part.cause, part.action) = std::tie(finding.cause, finding.fix);
            part.detail = part.detail.empty() || finding.parts.size() <= 1 ? finding.summary : part.detail;
            std::ranges::copy_if(finding.evidence, std::back_inserter(part.evidence), [&](const Evidence& line) {
                return names.size() <= 2 || contains(line.source + " " + line.text, name);
            });
        }
    }
}

void addHostVerdicts(const RunState& run, const PartsByName& parts)
{
    const auto hostNamed = [&](const std::string& name) { return parts.contains(name) ? parts.at(name) : nullptr; };
    for (const HostState& host : run.hosts)
        if (PartRecord& own = *parts.at(host.name); own.grade < Grade::Warn)
            own.grade = run.status == RunStatus::Passed && !run.judged ? Grade::Pass : Grade::Unknown;
    for (const HostVerdict& verdict : run.judged ? run.judged->hosts : std::vector<HostVerdict>()) {
        if (PartRecord* host = hostNamed(verdict.host)) {
            host->grade = verdict.grade;
            host->detail = host->cause.empty() && verdict.grade != Grade::Pass ? verdict.detail : host->detail;
        }
    }
    for (const StageEnded& stage : run.stages) {
        Phrase later;
        for (const PlannedStage& planned : run.plannedStages)
            if (planned.stage > stage.stage && planned.whyNot.empty())
                later =
                    later.empty() ? titleOfStage(planned.stage) : phrase("%1; %2", later, titleOfStage(planned.stage));
        for (const std::string& name : later.empty() ? Strings() : stage.setAside)
            if (PartRecord* host = hostNamed(name))
                host->notTested.push_back(phrase("Set aside before these stages: %1.", later));
    }
    for (const Retested& retest : run.retests) {
        for (const HostVerdict& before : retest.before) {
            if (PartRecord* host = hostNamed(before.host)) {
                host->retest = phrase("Retested on %1. Before that: %2.", formatUtcTime(retest.unixSeconds),
                                      before.detail.empty() ? phrase("pass") : before.detail);
                std::erase_if(host->notTested,
                              [](const Phrase& note) { return note.pattern.starts_with("Set aside"); });
            }
        }
    }
}

} // namespace

const Figure* PartRecord::figure(std::string_view test) const
{
    const Figure* worst = nullptr;
    for (const Figure& own : figures)
        if (own.test == test && (worst == nullptr || own.grade > worst->grade))
            worst = &own;
    return worst;
}

std::vector<PartRecord> partsOf(const RunState& run)
{
    std::vector<PartRecord> parts;
    for (const HostState& host : run.hosts)
        listParts(host, parts);
    PartsByName named;
    for (PartRecord& part : parts)
        named[part.name()] = &part;
    for (const Figure& figure : run.figures)
        if (const auto found =
                named.find(figure.part.empty() ? figure.host : compose("%1:%2", figure.host, figure.part));
            found != named.end())
            found->second->figures.push_back(figure);
    std::ranges::for_each(parts, gradeByFigures);
    addCounters(run, named);
    addFindings(run, named);
    addHostVerdicts(run, named);
    return parts;
}

std::span<const FigureKind> figureKinds()
{
    static constexpr std::array<FigureKind, 21> kinds{{
        {"alone", translatable("Alone"), "GB/s", true},
        {"pairs", translatable("With a partner"), "GB/s", true},
        {"cluster", translatable("All together"), "GB/s", true},
        {"host_to_gpu", translatable("From the host"), "GB/s", true},
        {"gpu_to_host", translatable("To the host"), "GB/s", true},
        {"gpu_memory", translatable("Memory"), "GB/s", true},
        {"gpu_to_gpu", translatable("Slowest peer"), "GB/s", true},
        {"gemm_bf16", translatable("GEMM"), "TFLOP/s", true},
        {"burn_in_gemm", translatable("GEMM in the burn-in"), "TFLOP/s", true},
        {"pcie_generation", translatable("PCIe generation"), "", false},
        {"pcie_width", translatable("PCIe lanes"), "", false},
        {"nvlinks", translatable("NVLinks"), "", false},
        {"xids", translatable("Xids"), "", false},
        {"memory_errors", translatable("New memory errors"), "", false},
        {"remapped_rows", translatable("Remapped rows"), "", false},
        {"clock_mhz", translatable("Clock"), "MHz", false},
        {"celsius", translatable("Hottest"), "°C", false},
        {"burn_in_celsius", translatable("Hottest in the burn-in"), "°C", false},
        {"rdma_sends", translatable("Sends"), "GB/s", true},
        {"rdma_receives", translatable("Receives"), "GB/s", true},
        {"burn_in_network", translatable("Network in the burn-in"), "GB/s", true},
    }};
    return kinds;
}

std::string formatFigure(const FigureKind& kind, double value)
{
    return !kind.isRate || value >= 1000 ? formatFixed(value, 0)
           : value >= 100                ? formatFixed(value, 1)
                                         : formatMeasure(value);
}

Phrase titleOfStage(AcceptStage stage)
{
    return std::array{phrase("Checks"),
                      phrase("GPUs"),
                      phrase("Each rail"),
                      phrase("Each host alone, then in pairs"),
                      phrase("The whole cluster"),
                      phrase("Burn-in")}
        .at(static_cast<std::size_t>(stage));
}

} // namespace ringside
