#include "core/analyse/experiments.h"

#include "core/config/environment.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

enum class Needs { Gpu, GpusOnAHost, Rdma };

struct Switch {
    Experiment experiment;
    Needs needs = Needs::Gpu;
};

const std::vector<Switch>& switches()
{
    static const std::vector<Switch> all{
        {{"p2p-off", phrase("P2P off"), {{"NCCL_P2P_DISABLE", "1"}}}, Needs::GpusOnAHost},
        {{"shm-off", phrase("Shared memory off"), {{"NCCL_SHM_DISABLE", "1"}}}, Needs::GpusOnAHost},
        {{"nvls-off", phrase("NVLS off"), {{"NCCL_NVLS_ENABLE", "0"}}}, Needs::GpusOnAHost},
        {{"cumem-host-off", phrase("cuMem host memory off"), {{"NCCL_CUMEM_HOST_ENABLE", "0"}}}, Needs::GpusOnAHost},
        // NCCL_IB_DISABLE alone leaves a plugin in use.
        {{"ib-off", phrase("Sockets instead of RDMA"), {{"NCCL_IB_DISABLE", "1"}, {"NCCL_NET", "Socket"}}},
         Needs::Rdma},
        {{"gdr-off", phrase("GPUDirect off"), {{"NCCL_NET_GDR_LEVEL", "LOC"}}}, Needs::Rdma},
        {{"same-rail", phrase("No traffic across rails"), {{"NCCL_CROSS_NIC", "0"}}}, Needs::Rdma},
        {{"simple-protocol", phrase("The Simple protocol only"), {{"NCCL_PROTO", "Simple"}}}},
        {{tcpControl, phrase("TCP without the GPUs"), {}}}};
    return all;
}

bool offers(const HostState& host, Needs needs)
{
    if (!host.facts || host.facts->gpus.empty())
        return false;
    if (needs == Needs::Rdma)
        return !host.facts->hcas.empty() || valuesOf(host.environment).contains("NCCL_NET");
    return needs == Needs::Gpu || host.facts->gpus.size() > 1;
}

// Interfaces that every host has, other than the one in use.
std::vector<Experiment> otherInterfaces(const RunState& run)
{
    constexpr std::size_t most = 3;
    std::vector<Experiment> experiments;
    const std::optional<HostFacts> first = run.hosts.empty() ? std::nullopt : run.hosts.front().facts;
    if (!first)
        return experiments;
    for (const NicFacts& nic : first->nics) {
        const Variables settings{{"NCCL_SOCKET_IFNAME", exactFilter(nic.name)}};
        bool usable = experiments.size() < most;
        bool inUse = true;
        for (const HostState& host : run.hosts) {
            const auto chosen = host.facts ? chooseInterfaces(*host.facts, settings) : std::vector<ChosenInterface>();
            usable =
                usable && !chosen.empty() && (run.hosts.size() == 1 || !leadsNowhere(nic.name, chosen.front().address));
            const auto before = host.facts ? chooseInterfaces(*host.facts, valuesOf(host.environment)) : chosen;
            inUse = inUse && before.size() == 1 && before.front().name == nic.name;
        }
        if (usable && !inUse)
            experiments.push_back({"interface:" + nic.name, phrase("The interface %1", nic.name), settings});
    }
    return experiments;
}

void addNew(std::vector<Experiment>& experiments, const std::vector<Experiment>& more)
{
    for (const Experiment& experiment : more)
        if (std::ranges::find(experiments, experiment.id, &Experiment::id) == experiments.end())
            experiments.push_back(experiment);
}

Result<std::vector<Experiment>> experimentsNamed(const RunState& run, const std::string& id)
{
    constexpr std::string_view oneInterface = "interface:";
    if (id == "interface")
        return otherInterfaces(run);
    if (const std::string name = id.substr(std::min(id.size(), oneInterface.size()));
        id.starts_with(oneInterface) && !name.empty())
        return std::vector<Experiment>{
            {id, phrase("The interface %1", name), {{"NCCL_SOCKET_IFNAME", exactFilter(name)}}}};
    Strings known{"interface", "interface:NAME"};
    for (const Switch& option : switches()) {
        if (option.experiment.id == id)
            return std::vector{option.experiment};
        known.push_back(option.experiment.id);
    }
    return fail("there is no experiment '%1'; the choices are %2", excerpt(id), join(known, ", "));
}

} // namespace

std::vector<Experiment> experimentsFor(const RunState& run, const Finding& finding)
{
    std::vector<Experiment> experiments;
    if (run.start.kind != run_kind::test || finding.severity != Severity::Error)
        return experiments;
    for (const std::string& id : findCause(finding.cause).experiments) {
        if (id == "interface")
            addNew(experiments, otherInterfaces(run));
        for (const Switch& option : switches())
            if (option.experiment.id == id && run.backend == "nccl" &&
                std::ranges::any_of(run.hosts, [&](const HostState& host) { return offers(host, option.needs); }))
                experiments.push_back(option.experiment);
    }
    return experiments;
}

Result<std::vector<Experiment>> chooseExperiments(const RunState& run, const Strings& ids)
{
    if (run.start.kind != run_kind::test)
        return fail("only a test that Ringside ran can be confirmed; '%1' is not one", run.title());
    if (!hasError(run.findings))
        return fail("'%1' has no error to confirm: it is %2", run.title(), nameOf(run.status));
    std::vector<Experiment> experiments;
    for (const std::string& id : ids)
        addNew(experiments, RS_TRY(experimentsNamed(run, id)));
    if (ids.empty())
        for (const Finding& finding : run.findings) {
            addNew(experiments, experimentsFor(run, finding));
            for (const Finding& consequence : finding.consequences)
                addNew(experiments, experimentsFor(run, consequence));
        }
    if (experiments.empty())
        return fail("no change of settings bears on this failure (%1) on these hosts", run.findings.front().cause);
    return experiments;
}

Profile smallTest(const RunState& run, Profile profile)
{
    Sweep& sweep = profile.sweep;
    const auto wrong = std::ranges::find_if(run.rows, [](const Row& row) { return row.wrong > 0U; });
    // The ranks warm up on every size first, so a fault of large messages can show before the first result.
    std::uint64_t size = std::min(std::max(32 * mebibyte, sweep.minBytes), sweep.maxBytes);
    Collective collective = sweep.collectives.empty() ? Collective::AllReduce : sweep.collectives.front();
    collective = enumFromName<Collective>(run.stoppedAt.value_or(Halted()).collective).value_or(collective);
    size = std::max(size, run.stoppedAt ? run.stoppedAt->sizeBytes : 0);
    if (wrong != run.rows.end()) {
        std::tie(collective, size) = std::pair(enumFromName<Collective>(wrong->collective).value_or(collective),
                                               std::max<std::uint64_t>(wrong->sizeBytes, 1));
        sweep.types = {enumFromName<DataType>(wrong->type).value_or(DataType::Float)};
        sweep.reductions = {enumFromName<Reduction>(wrong->reduction).value_or(Reduction::Sum)};
    }
    sweep.collectives = {collective};
    sweep.types.resize(1, DataType::Float);
    sweep.reductions.resize(1, Reduction::Sum);
    sweep.root = std::max(sweep.root, 0);
    sweep.minBytes = sweep.maxBytes = size;
    sweep.iterations = std::min(sweep.iterations, 2);
    sweep.warmupIterations = 0;
    sweep.cycles = 1;
    profile.monitor.telemetry = false;
    return profile;
}

} // namespace ringside
