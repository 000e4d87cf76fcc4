#include "core/analyse/checks.h"
#include "core/config/network_choice.h"
#include "core/diagnose/causes.h"

namespace ringside {
namespace {

bool usesRdma(const CheckedHost& host, const CheckScope& scope)
{
    return (scope.usesGpus || scope.testsPorts) && !host.facts.hcas.empty() &&
           (scope.hosts.size() > 1 || !scope.quick) && (!rdmaIsOff(host.variables) || !host.node().usedPorts().empty());
}

std::vector<NodePort> portsOf(const CheckedHost& host, const CheckScope& scope)
{
    return usesRdma(host, scope) ? host.node().usedPorts() : std::vector<NodePort>();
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

// Why NCCL gets none of these ports, or nothing when it gets one.
Answered whyNoneOf(const std::vector<NodePort>& ports)
{
    if (std::ranges::any_of(ports, [](const NodePort& port) { return port.facts.active && port.opens(); }))
        return std::nullopt;
    if (const auto closed = std::ranges::find_if(ports, [](const NodePort& port) { return port.facts.active; });
        closed != ports.end())
        return Answer{Grade::Fail,
                      phrase("the device of %1 in /dev/infiniband cannot be opened", closed->name),
                      "ib-fallback-to-socket",
                      false,
                      {closed->name}};
    return Answer{Grade::Warn,
                  phrase("%1 is not active (%2)", ports.front().name, ports.front().health.physicalState),
                  "link-down",
                  false,
                  {ports.front().name}};
}

// Boards come with ports that nobody cables, and a container may get only some. One matters when it is named.
Answered namedPortsPresent(const std::vector<NodePort>& wanted, const std::string& filter)
{
    if (filter.starts_with('^') || wanted.front().isEfa())
        return std::nullopt;
    for (const std::string& entry : splitWords(filter, "=,")) {
        std::vector<NodePort> named = wanted;
        std::erase_if(named, [&](const NodePort& port) {
            return !matchesFilter((filter.starts_with('=') ? "=" : "") + entry, port.facts.name, port.facts.port);
        });
        if (named.empty() && filter.starts_with('='))
            return Answer{Grade::Fail,
                          phrase("NCCL_IB_HCA names %1, which the host does not have", entry),
                          "part-missing",
                          false,
                          {entry}};
        if (Answered problem = named.empty() ? std::nullopt : whyNoneOf(named))
            return problem;
    }
    return std::nullopt;
}

// EFA devices are always active, so a broken one shows only by its absence.
Answered efaComplete(const CheckedHost& host, const Node& node)
{
    if (healthOf(host).librariesRead && healthOf(host).ncclProblem.empty() && healthOf(host).plugins.empty())
        return Answer{Grade::Fail,
                      phrase("EFA needs the aws-ofi-nccl plugin, which was not found, so NCCL would use sockets"),
                      "ib-fallback-to-socket"};
    if (node.gpus().empty() || !std::ranges::all_of(node.ports(), &NodePort::opens))
        return std::nullopt;
    const auto [fewest, most] =
        std::ranges::minmax(node.gpus(), std::less(), [](const NodeGpu& gpu) { return gpu.ports.size(); });
    if (fewest.ports.size() < most.ports.size())
        return Answer{Grade::Warn,
                      phrase("GPU %1 has %2 EFA devices beside it, and GPU %3 has %4", fewest.number,
                             fewest.ports.size(), most.number, most.ports.size()),
                      "part-missing"};
    return std::nullopt;
}

Answered portsActive(const CheckedHost& host, const CheckScope& scope)
{
    if (!usesRdma(host, scope))
        return std::nullopt;
    const Node node = host.node();
    std::vector<NodePort> wanted;
    std::ranges::copy_if(node.ports(), std::back_inserter(wanted), &NodePort::wanted);
    if (wanted.empty() && variableOf(host, "NCCL_IB_HCA").empty())
        return Answer{Grade::Unknown, phrase("none of the ports is one that NCCL takes")};
    if (wanted.empty())
        return Answer{Grade::Warn, phrase("NCCL_IB_HCA matches none of the RDMA ports, so NCCL would use sockets"),
                      "ib-fallback-to-socket"};
    for (const Answered& problem : {whyNoneOf(wanted), namedPortsPresent(wanted, variableOf(host, "NCCL_IB_HCA")),
                                    wanted.front().isEfa() ? efaComplete(host, node) : std::nullopt})
        if (problem)
            return problem;
    if (healthOf(host).librariesRead && !healthOf(host).verbsLibrary && healthOf(host).plugins.empty())
        return Answer{Grade::Fail, phrase("libibverbs is not installed, so NCCL would use sockets"),
                      "ib-fallback-to-socket"};

    std::vector<NodePort> ports = node.usedPorts();
    const double best = ports.empty() ? 0 : std::ranges::max(ports, std::less(), &NodePort::rateGBps).facts.rateGbps;
    std::ranges::copy(node.bypassedPorts(), std::back_inserter(ports));
    for (const NodePort& port : ports) {
        if (!port.facts.active)
            return whyNoneOf({port});
        if (port.facts.rateGbps < best)
            return Answer{Grade::Warn,
                          phrase("%1 runs at %2 Gbit/s, and the other GPUs' ports at %3", port.name,
                                 formatShortest(port.facts.rateGbps), formatShortest(best)),
                          "link-rate-differs",
                          false,
                          {port.name}};
    }
    return Answer{Grade::Pass, phrase("%1 in use at %2 Gbit/s", node.usedPorts().size(), formatShortest(best))};
}

// The kernel shows a container every port, whether or not its image can drive them.
Answered providersPresent(const CheckedHost& host, const CheckScope& scope)
{
    const std::optional<Strings>& driven = healthOf(host).verbsDevices;
    if (!driven || portsOf(host, scope).empty())
        return std::nullopt;
    Strings missing;
    Strings drivers;
    for (const NodePort& port : portsOf(host, scope)) {
        if (port.health.accessible.value_or(false) && !has(*driven, port.facts.name)) {
            addOnce(missing, port.facts.name);
            addOnce(drivers, port.health.driver.empty() ? "-" : std::string(port.health.driver));
        }
    }
    if (missing.empty())
        return Answer{Grade::Pass, phrase("libibverbs drives the ports")};
    return Answer{Grade::Fail,
                  phrase("the kernel has %1 (driver %2), and this libibverbs has no provider for it",
                         join(missing, ", "), join(drivers, ", ")),
                  "verbs-provider-missing"};
}

Answered oneLinkLayer(const CheckedHost& host, const CheckScope& scope)
{
    std::map<std::string, Strings> byLayer;
    for (const NodePort& port : portsOf(host, scope))
        byLayer[port.isEfa() ? "EFA" : port.facts.linkLayer].push_back(port.name);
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
    for (const NodePort& port : portsOf(host, scope)) {
        if (port.facts.linkLayer != "Ethernet")
            continue;
        const auto& gids = port.health.gids;
        const auto named = gids.find(std::to_string(index));
        if (gids.empty() || index >= gidsRead)
            return Answer{Grade::Unknown, phrase("the GIDs of %1 cannot be read", port.name)};
        if (index >= 0 && named == gids.end())
            return Answer{Grade::Fail,
                          phrase("NCCL_IB_GID_INDEX is %1, and that GID of %2 is empty", index, port.name),
                          "roce-gid-invalid",
                          false,
                          {port.name}};
        if (index >= 0 && !routable(*named))
            return Answer{Grade::Warn,
                          phrase("GID %1 of %2 cannot cross a router: %3", index, port.name, named->second),
                          "roce-gid-invalid",
                          false,
                          {port.name}};
        if (std::ranges::none_of(gids, routable))
            return Answer{Grade::Warn,
                          phrase("%1 has no RoCE v2 GID with an IP address", port.name),
                          "roce-gid-invalid",
                          false,
                          {port.name}};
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
    std::vector<NodePort> ports = portsOf(host, scope);
    if (!ports.empty())
        std::ranges::copy(host.node().bypassedPorts(), std::back_inserter(ports));
    for (const NodePort& port : ports)
        if (!port.isEfa()) // its link is made up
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
    if (healthOf(host).memlockLifted)
        return Answer{Grade::Pass, phrase("CAP_IPC_LOCK lifts the limit")};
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
    if (healthOf(host).grace || healthOf(host).dataDirect)
        return Answer{Grade::Unknown, phrase("Grace and Data Direct need it partly on; `rdma_topo check` knows how")};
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
            {"verbs-providers", translatable("Verbs providers"), providersPresent},
            {"link-layer", translatable("Link layer"), oneLinkLayer},
            {"gids", translatable("GIDs"), gidsUsable},
            {"adapter-pcie", translatable("PCIe links of the adapters"), adapterLinks},
            {"gpudirect", translatable("GPUDirect RDMA"), gpuDirectPossible},
            {"memlock", translatable("Locked memory"), memoryLockable},
            {"acs", translatable("ACS"), acsOff},
            {"iommu", translatable("IOMMU"), iommuOff}};
}

std::optional<Finding> findDuplicateAddresses(const CheckScope& scope)
{
    std::map<std::string, std::vector<const CheckedHost*>> owners;
    for (const CheckedHost& host : scope.hosts) {
        const auto chosen = chooseInterfaces(host.facts, host.variables);
        if (!chosen.empty() && !leadsNowhere(chosen.front().name, chosen.front().address))
            owners[chosen.front().bareAddress()].push_back(&host);
    }
    Finding finding = makeFinding("duplicate-address", {}, {});
    for (const auto& [address, hosts] : owners) {
        const HostFacts& first = hosts.front()->facts;
        const bool oneMachine = std::ranges::all_of(hosts, [&](const CheckedHost* host) {
            return host->facts.hostName == first.hostName &&
                   std::ranges::equal(host->facts.nics, first.nics, {}, &NicFacts::addresses, &NicFacts::addresses);
        });
        // What every host has, and nobody chose, is a bridge of its own.
        if (oneMachine ||
            (owners.size() == 1 && (hosts.size() > 2 || variableOf(*hosts.front(), "NCCL_SOCKET_IFNAME").empty())))
            continue;
        Strings names;
        std::ranges::transform(hosts, std::back_inserter(names), &CheckedHost::name);
        const Phrase said = phrase("%1 have the same address, %2.", listNames(names), address);
        finding.summary = finding.hosts.empty() ? said : finding.summary;
        finding.evidence.push_back({listNames(names), 0, address});
        finding.hosts.insert(finding.hosts.end(), names.begin(), names.end());
    }
    return finding.hosts.empty() ? std::nullopt : std::optional(finding);
}

} // namespace ringside
