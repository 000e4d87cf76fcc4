#include "agent/host/facts.h"

#include "agent/host/gpus.h"
#include "agent/host/health.h"
#include "agent/host/nccl_settings.h"
#include "agent/host/pci.h"
#include "agent/host/sysfs.h"

#include <arpa/inet.h>
#include <bit>
#include <ifaddrs.h>
#include <net/if.h>
#include <sys/utsname.h>

namespace ringside {
namespace {

std::string addressWithPrefix(const ifaddrs& entry)
{
    const bool v4 = entry.ifa_addr->sa_family == AF_INET;
    const auto bytesOf = [&](const sockaddr* address) -> std::span<const std::uint8_t> {
        if (v4)
            return {reinterpret_cast<const std::uint8_t*>(&reinterpret_cast<const sockaddr_in*>(address)->sin_addr), 4};
        return reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr.s6_addr;
    };
    std::array<char, INET6_ADDRSTRLEN> text{};
    inet_ntop(entry.ifa_addr->sa_family, bytesOf(entry.ifa_addr).data(), text.data(), text.size());
    int prefix = 0;
    if (entry.ifa_netmask != nullptr)
        for (const std::uint8_t byte : bytesOf(entry.ifa_netmask))
            prefix += std::popcount(byte);
    return compose("%1/%2", text.data(), prefix);
}

std::uint64_t availableMemory()
{
    const Strings words = splitWords(attribute("/proc/meminfo"));
    const auto label = std::ranges::find(words, "MemAvailable:");
    const double bytes = words.end() - label > 1 ? leadingNumber(label[1]) * kibibyte : 0;
    const double containerLimit = leadingNumber(attribute("/sys/fs/cgroup/memory.max"));
    return static_cast<std::uint64_t>(containerLimit > 0 ? std::min(bytes, containerLimit) : bytes);
}

} // namespace

std::vector<NicFacts> findNics()
{
    std::vector<NicFacts> nics;
    ifaddrs* entries = nullptr;
    if (getifaddrs(&entries) != 0)
        return nics;
    for (const ifaddrs* entry = entries; entry != nullptr; entry = entry->ifa_next) {
        if (entry->ifa_addr == nullptr ||
            (entry->ifa_addr->sa_family != AF_INET && entry->ifa_addr->sa_family != AF_INET6))
            continue;
        auto nic = std::ranges::find(nics, std::string(entry->ifa_name), &NicFacts::name);
        if (nic == nics.end()) {
            const Path folder = Path("/sys/class/net") / entry->ifa_name;
            nic = nics.insert(nic, {entry->ifa_name,
                                    {},
                                    (entry->ifa_flags & IFF_RUNNING) != 0,
                                    static_cast<int>(leadingNumber(attribute(folder / "mtu"))),
                                    static_cast<int>(std::min(leadingNumber(attribute(folder / "speed")), 1e9)),
                                    pathExists(folder / "device") || pathExists(folder / "bonding")});
        }
        nic->addresses.push_back(addressWithPrefix(*entry));
    }
    freeifaddrs(entries);
    return nics;
}

HostFacts gatherFacts(const Probe& probe, const ProbeObserver& onGpu)
{
    HostFacts facts;
    if (utsname system{}; uname(&system) == 0) {
        facts.hostName = system.nodename;
        facts.kernel = system.release;
        facts.machine = system.machine;
    }
    facts.availableMemoryBytes = availableMemory();
    facts.nics = findNics();
    facts.hcas = findHcas("/");
    facts.confFiles = readConfFiles();
    const int installed = probe.lookAtGpus ? countNvidiaGpus("/") : 0;
    if (installed > 0)
        onGpu({0, installed});
    const std::optional<Nvml> started = probe.lookAtGpus ? Nvml::start() : std::nullopt;
    const Nvml* nvml = started ? &*started : nullptr;
    if (probe.lookAtGpus)
        findGpus(facts, nvml, probe.thorough, onGpu);
    if (installed > 0 && facts.gpus.empty() && facts.gpuProblem.empty())
        facts.gpuProblem = compose("it sees no GPU, though the PCI bus has %1", installed);
    HostHealth health = readHealth(facts, nvml);
    for (const std::string& line : splitWords(attribute("/etc/os-release"), "\n"))
        if (line.starts_with("PRETTY_NAME="))
            health.system = replaceAll(line.substr(line.find('=') + 1), "\"", "");
    if (probe.thorough) {
        readLibraries(probe.ncclLibrary, facts, health);
        readIdentities("/", facts, health);
        for (std::size_t i = 0; nvml != nullptr && i < facts.gpus.size(); ++i)
            health.gpus[i].identity = nvml->identity(facts.gpus[i].busId);
    }
    facts.health = std::move(health);
    return facts;
}

Variables relevantEnvironment()
{
    Variables variables = currentEnvironment();
    std::erase_if(variables, [](const auto& entry) {
        constexpr std::array prefixes{"NCCL_", "FI_", "OFI_NCCL_", "UCX_", "CUDA_VISIBLE_", "CUDA_DEVICE_", "LD_"};
        return std::ranges::none_of(prefixes, [&](const char* prefix) { return entry.first.starts_with(prefix); });
    });
    return variables;
}

} // namespace ringside
