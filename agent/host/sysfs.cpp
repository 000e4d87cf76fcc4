#include "agent/host/sysfs.h"

#include <unistd.h>

namespace ringside {
namespace {

Path resolved(const Path& path)
{
    std::error_code missing;
    return std::filesystem::canonical(path, missing);
}

Path pciDevice(const Path& root, const std::string& busId)
{
    return busId.empty() ? Path() : resolved(root / "sys/bus/pci/devices" / busId);
}

Path portFolder(const Path& root, std::string_view adapter, std::string_view port)
{
    return root / "sys/class/infiniband" / adapter / "ports" / port;
}

// "16.0 GT/s PCIe" is generation 4.
int generationOf(const std::string& speed)
{
    constexpr std::array rates{2.5, 5.0, 8.0, 16.0, 32.0, 64.0};
    return static_cast<int>(std::ranges::upper_bound(rates, leadingNumber(speed)) - rates.begin());
}

// Walks the extended capabilities. The kernel shows them to root alone.
std::optional<bool> acsRedirects(const Path& bridge)
{
    constexpr std::size_t firstExtended = 0x100;
    constexpr unsigned acsCapability = 0x0d;
    constexpr unsigned requestOrCompletionRedirect = 0x0c;
    const std::string config = readFile(bridge / "config").valueOr("");
    if (config.size() < firstExtended)
        return std::nullopt;
    const auto word = [&](std::size_t at) {
        return static_cast<unsigned char>(config[at]) | unsigned{static_cast<unsigned char>(config[at + 1])} << 8U;
    };
    std::size_t at = firstExtended;
    for (int hops = 0; hops < 512 && at >= firstExtended && at + 8 <= config.size(); ++hops, at = word(at + 2) >> 4U)
        if (word(at) == acsCapability)
            return (word(at + 6) & requestOrCompletionRedirect) != 0;
    return false;
}

// A root port is left out: what reaches it goes through the CPU in any case.
std::optional<bool> acsAbove(const std::vector<Path>& devices)
{
    const auto isDevice = [](const Path& path) { return pathExists(path / "config"); };
    bool unread = devices.empty();
    for (const Path& device : devices) {
        for (Path bridge = device.parent_path(); isDevice(bridge) && isDevice(bridge.parent_path());
             bridge = bridge.parent_path()) {
            const std::optional<bool> redirects = acsRedirects(bridge);
            if (redirects.value_or(false))
                return true;
            unread = unread || !redirects;
        }
    }
    return unread ? std::nullopt : std::optional(false);
}

std::optional<bool> iommuTranslates(const std::vector<Path>& devices)
{
    bool unread = devices.empty();
    for (const Path& device : devices) {
        const std::string type = attribute(device / "iommu_group/type");
        if (type.starts_with("DMA"))
            return true;
        unread = unread || (type.empty() && pathExists(device / "iommu_group")); // kernels before 5.11
    }
    return unread ? std::nullopt : std::optional(false);
}

// It takes NVIDIA's open kernel module and Linux 5.12.
std::optional<bool> hasDmaBuf(const Path& root, const std::string& kernel)
{
    const std::string driver = attribute(root / "proc/driver/nvidia/version");
    const Strings release = splitWords(kernel, ".");
    if (driver.empty() || release.size() < 2)
        return std::nullopt;
    return contains(driver, "Open Kernel Module") && leadingNumber(release[0]) * 100 + leadingNumber(release[1]) >= 512;
}

bool fabricManagerRuns(const Path& root)
{
    return std::ranges::any_of(listFolder(root / "proc"), [](const Path& process) {
        return isDigit(process.filename().native().front()) &&
               attribute(process / "comm").starts_with("nv-fabricmanage");
    });
}

PortHealth readPort(const Path& root, const HcaFacts& hca)
{
    // Each read is a call into the driver, and the entries in use come first.
    constexpr int mostGids = 16;
    const Path folder = portFolder(root, hca.name, std::to_string(hca.port));
    const Strings state = splitWords(attribute(folder / "phys_state"), ":");
    PortHealth port{state.empty() ? "" : state.back(),
                    resolved(root / "sys/class/infiniband" / hca.name / "device").filename()};
    port.link = readPciLink(root, port.busId);
    for (const Path& verbs : listFolder(root / "sys/class/infiniband_verbs"))
        if (attribute(verbs / "ibdev") == hca.name)
            port.accessible = access((root / "dev/infiniband" / verbs.filename()).c_str(), R_OK | W_OK) == 0;
    for (int index = 0; index < mostGids && hca.linkLayer == "Ethernet"; ++index) {
        const std::string name = std::to_string(index);
        if (const std::string gid = attribute(folder / "gids" / name); gid.find_first_not_of("0:") != std::string::npos)
            port.gids[name] = compose("%1 %2", attribute(folder / "gid_attrs/types" / name), gid);
    }
    return port;
}

std::optional<std::uint64_t> counter(const Path& path, std::uint64_t unit = 1)
{
    const auto value = parseInteger(attribute(path));
    return value ? std::optional(static_cast<std::uint64_t>(*value) * unit) : std::nullopt;
}

ErrorCounters errorsIn(const Path& folder, std::initializer_list<const char*> files)
{
    ErrorCounters errors;
    for (const char* file : files)
        if (const std::uint64_t count = counter(folder / file).value_or(0); count != 0)
            errors[Path(file).filename()] = count;
    return errors;
}

} // namespace

std::string attribute(const Path& path)
{
    return std::string(trim(readFile(path).valueOr("")));
}

double leadingNumber(std::string_view text)
{
    return parseReal(text.substr(0, text.find_first_not_of("0123456789."))).value_or(0);
}

std::vector<HcaFacts> findHcas(const Path& root)
{
    std::vector<HcaFacts> hcas;
    for (const Path& device : listFolder(root / "sys/class/infiniband"))
        for (const Path& port : listFolder(device / "ports"))
            hcas.push_back({device.filename(), static_cast<int>(leadingNumber(port.filename().native())),
                            attribute(port / "state").ends_with(" ACTIVE"), attribute(port / "link_layer"),
                            leadingNumber(attribute(port / "rate")), attribute(device / "fw_ver")});
    return hcas;
}

PciLink readPciLink(const Path& root, const std::string& busId)
{
    const Path device = pciDevice(root, busId);
    if (device.empty())
        return {};
    const auto lanes = [&](const char* file) {
        const double width = leadingNumber(attribute(device / file));
        return width <= 32 ? static_cast<int>(width) : 0; // a virtual function reads 63 or 255
    };
    return {lanes("current_link_width"), lanes("max_link_width"),
            generationOf(attribute(device / "current_link_speed")), generationOf(attribute(device / "max_link_speed"))};
}

void readKernelHealth(const Path& root, const HostFacts& facts, HostHealth& health)
{
    std::vector<Path> devices;
    for (const HcaFacts& hca : facts.hcas)
        devices.push_back(pciDevice(root, health.ports.emplace_back(readPort(root, hca)).busId));
    for (const GpuFacts& gpu : facts.gpus)
        devices.push_back(pciDevice(root, gpu.busId));
    std::erase(devices, Path());
    health.acsRedirects = acsAbove(devices);
    health.iommuTranslates = iommuTranslates(devices);
    health.virtualMachine = !devices.empty() && contains(attribute(root / "proc/cpuinfo"), " hypervisor");
    health.nvSwitches = static_cast<int>(listFolder(root / "proc/driver/nvidia-nvswitch/devices").size());
    health.fabricManagerSeen = health.nvSwitches > 0 && fabricManagerRuns(root);
    health.peerMemory = std::ranges::any_of(
        std::array{"sys/module/nvidia_peermem", "sys/module/nv_peer_mem", "sys/kernel/mm/memory_peers/nv_mem",
                   "sys/kernel/mm/memory_peers/nv_mem_nc", "sys/module/efa_nv_peermem"},
        [&](const char* sign) { return pathExists(root / sign); });
    health.dmaBuf = hasDmaBuf(root, facts.kernel);
}

std::vector<NicReading> readNics(const Path& root, const Meters& meters)
{
    constexpr std::uint64_t bytesPerRdmaUnit = 4;
    std::vector<NicReading> nics;
    for (const std::string& name : meters.interfaces) {
        const Path folder = root / "sys/class/net" / name;
        nics.push_back({name, !attribute(folder / "operstate").ends_with("down"),
                        counter(folder / "statistics/tx_bytes"), counter(folder / "statistics/rx_bytes"),
                        errorsIn(folder, {"statistics/rx_errors", "statistics/tx_errors", "carrier_down_count"})});
    }
    for (const std::string& name : meters.ports) {
        const auto parts = split(name, ':');
        const Path folder = portFolder(root, parts.front(), parts.back());
        nics.push_back(
            {name, attribute(folder / "state").ends_with(" ACTIVE"),
             counter(folder / "counters/port_xmit_data", bytesPerRdmaUnit),
             counter(folder / "counters/port_rcv_data", bytesPerRdmaUnit),
             errorsIn(folder, {"counters/link_downed", "counters/link_error_recovery", "counters/symbol_error",
                               "counters/port_rcv_errors", "counters/port_xmit_discards",
                               "hw_counters/local_ack_timeout_err", "hw_counters/packet_seq_err"})});
    }
    return nics;
}

} // namespace ringside
