#include "core/analyse/checks.h"
#include "core/config/network_choice.h"

namespace ringside {
namespace {

struct Port {
    std::string name; // "mlx5_0:1"
    HcaFacts facts;
    PortHealth health;
};

bool usesRdma(const CheckedHost& host, const CheckScope& scope)
{
    return scope.usesGpus && !host.facts.hcas.empty() && (scope.hosts.size() > 1 || !scope.quick) &&
           !rdmaIsOff(host.variables);
}

// Those that NCCL_IB_HCA admits. NCCL takes the active ones.
std::vector<Port> portsOf(const CheckedHost& host, const CheckScope& scope, bool active = true)
{
    std::vector<Port> ports;
    const std::vector<PortHealth>& health = healthOf(host).ports;
    for (std::size_t i = 0; usesRdma(host, scope) && i < host.facts.hcas.size(); ++i)
        if (const HcaFacts& hca = host.facts.hcas[i];
            hca.active == active && matchesFilter(variableOf(host, "NCCL_IB_HCA"), hca.name, hca.port))
            ports.push_back({compose("%1:%2", hca.name, hca.port), hca, i < health.size() ? health[i] : PortHealth()});
    return ports;
}

Answered interfaceFound(const CheckedHost& host, const CheckScope& /*scope*/)
{
    if (!variableOf(host, "NCCL_COMM_ID").empty())
        return Answer{Grade::Unknown, phrase("NCCL_COMM_ID decides the interface")};
    if (const auto chosen = chooseInterfaces(host.facts, host.variables); !chosen.empty())
        return Answer{Grade::Pass, phrase("%1", chosen.front().name)};
    return Answer{Grade::Fail, describeMissingInterface(host.facts, host.variables), "socket-interface-not-found",
                  true};
}

Answered portsActive(const CheckedHost& host, const CheckScope& scope)
{
    if (!usesRdma(host, scope))
        return std::nullopt;
    const std::vector<Port> ports = portsOf(host, scope);
    const std::vector<Port> down = portsOf(host, scope, false);
    if (ports.empty() && down.empty())
        return Answer{Grade::Warn, phrase("NCCL_IB_HCA matches none of the RDMA ports, so NCCL would use sockets"),
                      "ib-fallback-to-socket"};
    // Boards come with ports that nobody cables, so one that is down matters only when it was asked for.
    if (const std::string filter = variableOf(host, "NCCL_IB_HCA");
        ports.empty() || (!down.empty() && !filter.empty() && !filter.starts_with('^')))
        return Answer{Grade::Warn,
                      phrase("%1 is not active (%2)", down.front().name, down.front().health.physicalState),
                      "link-down"};
    if (healthOf(host).librariesRead && !healthOf(host).verbsLibrary && healthOf(host).plugins.empty())
        return Answer{Grade::Fail, phrase("libibverbs is not installed, so NCCL would use sockets"),
                      "ib-fallback-to-socket"};
    Strings rates;
    for (const Port& port : ports) {
        if (!port.health.accessible.value_or(true))
            return Answer{Grade::Fail, phrase("the device of %1 in /dev/infiniband cannot be opened", port.name),
                          "ib-fallback-to-socket"};
        addOnce(rates, formatShortest(port.facts.rateGbps));
    }
    if (rates.size() > 1)
        return Answer{Grade::Warn, phrase("the ports run at different rates: %1 Gbit/s", join(rates, ", ")),
                      "link-rate-differs"};
    return Answer{Grade::Pass, phrase("%1 active at %2 Gbit/s", ports.size(), rates.front())};
}

Answered oneLinkLayer(const CheckedHost& host, const CheckScope& scope)
{
    std::map<std::string, Strings> byLayer;
    for (const Port& port : portsOf(host, scope))
        byLayer[port.facts.linkLayer].push_back(port.name);
    if (byLayer.contains("InfiniBand") && byLayer.contains("Ethernet"))
        return Answer{Grade::Warn,
                      phrase("NCCL would mix InfiniBand (%1) and Ethernet (%2)", join(byLayer["InfiniBand"], ", "),
                             join(byLayer["Ethernet"], ", ")),
                      "ib-link-layer-mismatch"};
    return byLayer.empty() ? std::nullopt : Answered({Grade::Pass, phrase("%1", byLayer.begin()->first)});
}

// A GID that crosses routers is RoCE v2 and not link-local.
Answered gidsUsable(const CheckedHost& host, const CheckScope& scope)
{
    constexpr int gidsRead = 16;
    const auto routable = [](const auto& gid) {
        return gid.second.starts_with("RoCE v2 ") && !contains(gid.second, " fe80:");
    };
    const std::int64_t index = parseInteger(variableOf(host, "NCCL_IB_GID_INDEX")).value_or(-1);
    Answered answer;
    for (const Port& port : portsOf(host, scope)) {
        if (port.facts.linkLayer != "Ethernet")
            continue;
        const auto& gids = port.health.gids;
        const auto named = gids.find(std::to_string(index));
        if (gids.empty() || index >= gidsRead)
            return Answer{Grade::Unknown, phrase("the GIDs of %1 cannot be read", port.name)};
        if (index >= 0 && named == gids.end())
            return Answer{Grade::Fail, phrase("NCCL_IB_GID_INDEX is %1, and that GID of %2 is empty", index, port.name),
                          "roce-gid-invalid"};
        if (index >= 0 && !routable(*named))
            return Answer{Grade::Warn,
                          phrase("GID %1 of %2 cannot cross a router: %3", index, port.name, named->second),
                          "roce-gid-invalid"};
        if (std::ranges::none_of(gids, routable))
            return Answer{Grade::Warn, phrase("%1 has no RoCE v2 GID with an IP address", port.name),
                          "roce-gid-invalid"};
        if (index < 0 && host.facts.ncclVersion != 0 && host.facts.ncclVersion < 22100)
            return Answer{Grade::Warn,
                          phrase("NCCL before 2.21 takes GID 0; set NCCL_IB_GID_INDEX=%1",
                                 std::ranges::find_if(gids, routable)->first),
                          "roce-gid-invalid"};
        answer = {Grade::Pass, phrase("each port has a RoCE v2 GID")};
    }
    return answer;
}

Answered adapterLinks(const CheckedHost& host, const CheckScope& scope)
{
    std::vector<std::pair<std::string, PciLink>> links;
    for (const Port& port : portsOf(host, scope))
        links.emplace_back(port.facts.name, port.health.link);
    return checkPciLinks(links);
}

Answered gpuDirectPossible(const CheckedHost& host, const CheckScope& scope)
{
    const HostHealth& health = healthOf(host);
    if (portsOf(host, scope).empty())
        return std::nullopt;
    if (health.peerMemory)
        return Answer{Grade::Pass, phrase("the peer-memory module is loaded")};
    if (!health.dmaBuf)
        return Answer{Grade::Unknown, phrase("there is no peer-memory module, and the driver's kind cannot be read")};
    if (*health.dmaBuf)
        return Answer{Grade::Pass, phrase("the open driver and the kernel allow DMA-BUF")};
    return Answer{Grade::Warn,
                  phrase("there is neither nvidia_peermem nor DMA-BUF, so data would pass through host memory"),
                  "gdr-unavailable"};
}

Answered memoryLockable(const CheckedHost& host, const CheckScope& scope)
{
    const std::optional<std::uint64_t> limit = healthOf(host).memlockBytes;
    if (portsOf(host, scope).empty())
        return std::nullopt;
    if (!limit)
        return Answer{Grade::Unknown, phrase("the limit cannot be read")};
    if (*limit == UINT64_MAX)
        return Answer{Grade::Pass, phrase("unlimited")};
    const Phrase detail = phrase("a process may lock %1 of memory", formatBytes(*limit));
    return Answer{*limit <= 64 * mebibyte ? Grade::Fail
                  : *limit < 4 * gibibyte ? Grade::Warn
                                          : Grade::Pass,
                  detail, "memlock-limit"};
}

// Both matter only for traffic from device to device over PCIe. A virtual machine needs them on.
bool needsPciPeers(const CheckedHost& host, const CheckScope& scope)
{
    const std::vector<GpuHealth>& gpus = healthOf(host).gpus;
    return !portsOf(host, scope).empty() ||
           (host.gpus.size() > 1 && (gpus.empty() || gpus.front().nvlinksUp.value_or(0) == 0));
}

Answered pciGuardOff(const CheckedHost& host, const std::optional<bool>& on, const Phrase& whenOn)
{
    if (healthOf(host).virtualMachine)
        return Answer{Grade::Unknown, phrase("a virtual machine cannot see its host's setting")};
    if (!on)
        return Answer{Grade::Unknown, phrase("the setting cannot be read from this login")};
    return *on ? Answer{Grade::Warn, whenOn, "pci-acs-iommu"} : Answer{Grade::Pass, phrase("not in the way")};
}

Answered acsOff(const CheckedHost& host, const CheckScope& scope)
{
    return needsPciPeers(host, scope)
               ? pciGuardOff(host, healthOf(host).acsRedirects,
                             phrase("ACS on a PCIe switch sends traffic between devices through the CPU"))
               : std::nullopt;
}

Answered iommuOff(const CheckedHost& host, const CheckScope& scope)
{
    return needsPciPeers(host, scope) ? pciGuardOff(host, healthOf(host).iommuTranslates,
                                                    phrase("the IOMMU translates the addresses of GPUs or adapters"))
                                      : std::nullopt;
}

} // namespace

std::vector<Check> networkChecks()
{
    return {{"interface", translatable("Interface"), interfaceFound},
            {"rdma-ports", translatable("RDMA ports"), portsActive},
            {"link-layer", translatable("Link layer"), oneLinkLayer},
            {"gids", translatable("GIDs"), gidsUsable},
            {"adapter-pcie", translatable("PCIe links of the adapters"), adapterLinks},
            {"gpudirect", translatable("GPUDirect RDMA"), gpuDirectPossible},
            {"memlock", translatable("Locked memory"), memoryLockable},
            {"acs", translatable("ACS"), acsOff},
            {"iommu", translatable("IOMMU"), iommuOff}};
}

} // namespace ringside
