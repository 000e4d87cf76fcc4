#include "core/analyse/checks.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

std::vector<NodeGpu> gpusOf(const CheckedHost& host)
{
    return host.gpus.empty() ? std::vector<NodeGpu>() : host.node().gpus();
}

// The worst answer among the host's GPUs.
Answered worstOf(const CheckedHost& host, const std::function<Answered(const NodeGpu&)>& ask)
{
    Answered worst;
    for (const NodeGpu& gpu : gpusOf(host)) {
        const Answered answer = ask(gpu);
        if (answer && (!worst || answer->grade > worst->grade))
            worst = answer;
        if (answer && answer->grade == worst->grade && answer->cause == worst->cause)
            worst->parts.push_back(compose("gpu%1", gpu.number));
    }
    return worst;
}

Answered gpusPresent(const CheckedHost& host, const CheckScope& scope)
{
    const std::vector<GpuFacts>& gpus = host.facts.gpus;
    if (!scope.usesGpus)
        return scope.quick ? std::nullopt
               : scope.testsPorts
                   ? Answered({Grade::Unknown, phrase("the back end is RDMA, so GPUs and NCCL are not checked")})
                   : Answered({Grade::Unknown, phrase("the back end is TCP, so GPUs, NCCL and RDMA are not checked")});
    if (!host.facts.gpuProblem.empty())
        return Answer{Grade::Fail, phrase("CUDA does not start: %1", host.facts.gpuProblem),
                      causeOfMessage(host.facts.gpuProblem, "no-gpu"), true};
    if (gpus.empty())
        return Answer{Grade::Fail, phrase("there is no GPU"), "no-gpu", true};
    if (const auto lost = std::ranges::find(gpus, "", &GpuFacts::name); lost != gpus.end())
        return Answer{Grade::Fail, phrase("GPU %1 does not answer", lost - gpus.begin()), "gpu-hardware-error"};
    if (gpusOf(host).size() < host.gpus.size())
        return Answer{
            Grade::Fail,
            phrase("GPU %1 is asked for, and the last is number %2", std::ranges::max(host.gpus), gpus.size() - 1),
            "invalid-device-ordinal", true};
    return Answer{Grade::Pass, phrase("%1 × %2", gpus.size(), gpus.front().name)};
}

Answered gpusFree(const CheckedHost& host, const CheckScope& scope)
{
    return worstOf(host, [&](const NodeGpu& gpu) -> Answered {
        if (!gpu.health.freeBytes)
            return Answer{Grade::Unknown, phrase("NVML does not tell")};
        // Less than a rank really takes, since this refuses the run: two buffers, and a part of a CUDA context.
        const std::uint64_t needed = 2 * std::min(scope.largestBytes, gpu.facts.memoryBytes / 4) + 256 * mebibyte;
        const std::uint64_t free = *gpu.health.freeBytes;
        const std::vector<int> tenants = gpu.health.tenants.value_or(std::vector<int>());
        const Phrase held = tenants.empty() ? phrase("another process") : phrase("process %1", listNumbers(tenants));
        if (free < needed)
            return Answer{Grade::Fail,
                          phrase("GPU %1 has %2 free and the test needs more than %3; %4 holds the rest", gpu.number,
                                 formatBytes(free), formatBytes(needed), held),
                          "gpu-out-of-memory", true};
        // A container does not see the processes outside it, but it sees their memory.
        if (!tenants.empty() || free + 2 * gibibyte < gpu.facts.memoryBytes / 10 * 9)
            return Answer{Grade::Warn, phrase("%1 uses GPU %2, which has %3 free", held, gpu.number, formatBytes(free)),
                          "gpu-busy"};
        return Answer{Grade::Pass, phrase("idle, with the memory free")};
    });
}

Answered ncclLoads(const CheckedHost& host, const CheckScope& scope)
{
    const HostHealth& health = healthOf(host);
    if (!scope.usesGpus || !health.librariesRead)
        return std::nullopt;
    if (!health.ncclProblem.empty())
        return Answer{Grade::Fail, phrase("%1", health.ncclProblem), "library-not-found", true};
    return Answer{Grade::Pass, phrase("%1 in %2", ncclVersionText(host.facts.ncclVersion), host.facts.ncclPath)};
}

// Within one major version of CUDA, an older driver runs a newer build.
Answered driverFits(const CheckedHost& host, const CheckScope& /*scope*/)
{
    const int built = healthOf(host).ncclBuild.cudaVersion;
    const int driver = host.facts.cudaDriverVersion;
    if (host.gpus.empty() || host.facts.ncclVersion == 0)
        return std::nullopt;
    if (built == 0 || driver == 0)
        return Answer{Grade::Unknown, phrase("the CUDA version of the driver or of NCCL cannot be read")};
    const Phrase detail =
        phrase("the driver is for CUDA %1 and NCCL was built with %2", cudaVersionText(driver), cudaVersionText(built));
    return driver / 1000 < built / 1000 ? Answer{Grade::Fail, detail, "cuda-driver-too-old", true}
                                        : Answer{Grade::Pass, detail};
}

// Machine code runs on later GPUs of its own major version, and PTX on any later one.
Answered architectureFits(const CheckedHost& host, const CheckScope& /*scope*/)
{
    const NcclBuild& build = healthOf(host).ncclBuild;
    return host.facts.ncclVersion == 0 ? std::nullopt : worstOf(host, [&](const NodeGpu& gpu) -> Answered {
        const int own = gpu.facts.architecture;
        if (own == 0 || (build.architectures.empty() && build.ptxArchitectures.empty()))
            return Answer{Grade::Unknown, phrase("the library does not list its architectures")};
        if (std::ranges::any_of(build.architectures, [&](int built) { return built / 10 == own / 10 && built <= own; }))
            return Answer{Grade::Pass, phrase("NCCL has code for sm_%1", own)};
        if (std::ranges::any_of(build.ptxArchitectures, [&](int built) { return built <= own; }))
            return Answer{
                Grade::Warn,
                phrase("NCCL has no machine code for sm_%1, so the driver must compile its PTX, which can take minutes",
                       own),
                "gpu-arch-unsupported"};
        return Answer{
            Grade::Fail,
            phrase("the GPU is sm_%1, and NCCL was built for sm_%2", own, joinNumbers(build.architectures, ", sm_")),
            "gpu-arch-unsupported", true};
    });
}

Answered memorySound(const CheckedHost& host, const CheckScope& /*scope*/)
{
    return worstOf(host, [](const NodeGpu& gpu) -> Answered {
        const GpuHealth& health = gpu.health;
        if (health.remapFailed)
            return Answer{Grade::Fail, phrase("GPU %1 could not replace a bad row of its memory", gpu.number),
                          "gpu-hardware-error"};
        if (health.uncorrectedErrors > 0U)
            return Answer{
                Grade::Fail,
                phrase("GPU %1 has had %2 uncorrected ECC errors", gpu.number, health.uncorrectedErrors.value_or(0)),
                "gpu-hardware-error"};
        if (health.remapPending)
            return Answer{Grade::Warn, phrase("GPU %1 needs a reset to replace a bad row of its memory", gpu.number),
                          "gpu-hardware-error"};
        if (health.eccOn.value_or(false) && health.uncorrectedErrors)
            return Answer{Grade::Pass, phrase("on, with no uncorrected error")};
        return Answer{Grade::Unknown, phrase("ECC is off or not reported")};
    });
}

// Where NVML does not say how many links are wired, the best GPU of the same model sets the standard.
Answered nvlinksUp(const CheckedHost& host, const CheckScope& scope)
{
    const std::vector<NodeGpu> own = gpusOf(host);
    int most = 0;
    for (const CheckedHost& other : scope.hosts)
        for (std::size_t i = 0; !own.empty() && i < std::min(other.facts.gpus.size(), healthOf(other).gpus.size()); ++i)
            if (other.facts.gpus[i].name == own.front().facts.name)
                most = std::max(most, healthOf(other).gpus[i].nvlinksUp.value_or(0));
    return worstOf(host, [&](const NodeGpu& gpu) -> Answered {
        if (!gpu.health.nvlinksUp)
            return Answer{Grade::Unknown, phrase("NVML does not tell")};
        const int up = *gpu.health.nvlinksUp;
        if (up < most)
            return Answer{Grade::Fail, phrase("GPU %1 has %2 NVLinks up, where others have %3", gpu.number, up, most),
                          "nvlink-down"};
        if (up < gpu.nvlinksWired())
            return Answer{Grade::Fail, phrase("GPU %1 has %2 of its %3 NVLinks up", gpu.number, up, gpu.nvlinksWired()),
                          "nvlink-down"};
        if (up == 0 && healthOf(host).nvSwitches > 0)
            return Answer{Grade::Fail, phrase("GPU %1 has no NVLink up, though the host has NVSwitches", gpu.number),
                          "nvlink-down"};
        return up == 0 ? std::nullopt : Answered({Grade::Pass, phrase("%1 links up on each GPU", up)});
    });
}

// An idle GPU lowers its link, so the meters judge that under load.
Answered gpuLinks(const CheckedHost& host, const CheckScope& /*scope*/)
{
    std::vector<std::pair<std::string, PciLink>> links;
    for (const NodeGpu& gpu : gpusOf(host))
        if (!gpu.health.chipToChip)
            links.emplace_back(compose("GPU %1", gpu.number), gpu.health.link);
    Answered answer = checkPciLinks(links);
    if (answer && answer->grade == Grade::Warn)
        answer = {Grade::Unknown, phrase("%1 while idle; a run judges it under load", answer->detail)};
    return answer;
}

Answered driverStaysLoaded(const CheckedHost& host, const CheckScope& scope)
{
    return worstOf(host, [&](const NodeGpu& gpu) -> Answered {
        if (scope.quick || !gpu.health.persistent)
            return std::nullopt;
        return *gpu.health.persistent
                   ? Answer{Grade::Pass, phrase("on")}
                   : Answer{Grade::Warn, phrase("persistence mode is off, so every job waits for the driver to start"),
                            "persistence-off"};
    });
}

Answered fabricReady(const CheckedHost& host, const CheckScope& /*scope*/)
{
    const HostHealth& health = healthOf(host);
    return worstOf(host, [&](const NodeGpu& gpu) -> Answered {
        const FabricState state = gpu.health.fabric;
        if (state == FabricState::Ready)
            return Answer{Grade::Pass, phrase("the GPUs are registered with the fabric")};
        if (state != FabricState::None)
            return Answer{Grade::Fail,
                          phrase("GPU %1 is not registered with the NVSwitch fabric (%2)", gpu.number, nameOf(state)),
                          "fabric-manager-down"};
        if (health.fabricManagerSeen)
            return Answer{Grade::Pass, phrase("nv-fabricmanager is running")};
        if (health.nvSwitches > 0 || gpu.health.nvSwitch)
            return Answer{Grade::Unknown, phrase("nv-fabricmanager cannot be seen from this login")};
        return std::nullopt;
    });
}

} // namespace

std::vector<Check> gpuChecks()
{
    return {{"gpus", translatable("GPUs"), gpusPresent},
            {"gpu-use", translatable("Other processes and free memory"), gpusFree},
            {"nccl", translatable("NCCL"), ncclLoads},
            {"driver", translatable("Driver against NCCL"), driverFits},
            {"architecture", translatable("GPU architecture"), architectureFits},
            {"ecc", translatable("ECC"), memorySound},
            {"nvlink", translatable("NVLink"), nvlinksUp},
            {"gpu-pcie", translatable("PCIe links of the GPUs"), gpuLinks},
            {"persistence", translatable("Persistence mode"), driverStaysLoaded},
            {"fabric-manager", translatable("Fabric manager"), fabricReady}};
}

} // namespace ringside
