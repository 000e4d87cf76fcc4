#include "agent/host/sysfs.h"
#include "agent/host/pci.h"

#include <unistd.h>

namespace ringside {
namespace {

Path portFolder(const Path& root, std::string_view adapter, std::string_view port)
{
    return root / "sys/class/infiniband" / adapter / "ports" / port;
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

// A name, then the read-only fields: each has two letters and a length. Only root can read them.
std::string serialInVpd(std::string_view vpd)
{
    const auto byte = [&](std::size_t at) {
        return at < vpd.size() ? std::size_t{static_cast<unsigned char>(vpd[at])} : 0;
    };
    for (std::size_t at = 3 + byte(1) + 256 * byte(2) + 3; at + 3 < vpd.size(); at += 3 + byte(at + 2))
        if (vpd.substr(at, 2) == "SN")
            return printable(trim(vpd.substr(at + 3, byte(at + 2))));
    return {};
}

PortHealth readPort(const Path& root, const HcaFacts& hca)
{
    // Each read is a call into the driver, and the entries in use come first.
    constexpr int mostGids = 16;
    const Path folder = portFolder(root, hca.name, std::to_string(hca.port));
    const Strings state = splitWords(attribute(folder / "phys_state"), ":");
    PortHealth port{state.empty() ? "" : state.back(),
                    resolved(root / "sys/class/infiniband" / hca.name / "device").filename()};
    const Path device = root / "sys/class/infiniband" / hca.name / "device";
    port.link = readPciLink(root, port.busId);
    port.place = readPciPlace(root, port.busId);
    port.driver = resolved(device / "driver").filename();
    // Reading the VPD is slow, and such a function has a narrow link.
    port.managesSwitch = port.link.width < 8 && contains(attribute(device / "vpd"), "SW_MNG");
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

void limitTo(PciLink& link, const PciLink& slot)
{
    if (slot.maxWidth >= link.width && slot.maxWidth != 0)
        link.maxWidth = std::min(link.maxWidth, slot.maxWidth);
    if (slot.maxGeneration >= link.generation && slot.maxGeneration != 0)
        link.maxGeneration = std::min(link.maxGeneration, slot.maxGeneration);
}

// Only x86 has a flag for it.
bool isVirtualMachine(const Path& root)
{
    const std::string product = attribute(root / "sys/class/dmi/id/product_name");
    return contains(attribute(root / "proc/cpuinfo"), " hypervisor") || contains(product, "Virtual Machine") ||
           contains(product, "KVM") ||
           (attribute(root / "sys/class/dmi/id/sys_vendor") == "Amazon EC2" && !contains(product, ".metal"));
}

// The capability counts only in the initial user namespace, which maps every id to itself.
bool mayLockAnyAmount(const Path& root)
{
    constexpr std::int64_t ipcLock = 1 << 14;
    const Strings status = splitWords(attribute(root / "proc/self/status"));
    const auto label = std::ranges::find(status, "CapEff:");
    return status.end() - label > 1 && (parseInteger(label[1], 16).value_or(0) & ipcLock) != 0 &&
           splitWords(attribute(root / "proc/self/uid_map")) == Strings{"0", "0", "4294967295"};
}

} // namespace

Path resolved(const Path& path)
{
    std::error_code missing;
    return std::filesystem::canonical(path, missing);
}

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

void readKernelHealth(const Path& root, const HostFacts& facts, HostHealth& health)
{
    Strings devices;
    for (const HcaFacts& hca : facts.hcas)
        devices.push_back(health.ports.emplace_back(readPort(root, hca)).busId);
    health.gpus.resize(facts.gpus.size());
    for (std::size_t i = 0; i < facts.gpus.size(); ++i) {
        devices.push_back(facts.gpus[i].busId);
        health.gpus[i].place = readPciPlace(root, devices.back());
        limitTo(health.gpus[i].link, readPciLink(root, devices.back()));
    }
    readPciGuards(root, devices, health);
    health.virtualMachine = !devices.empty() && isVirtualMachine(root);
    health.grace = attribute(root / "sys/devices/soc0/soc_id") == "jep106:036b:0241" ||
                   std::ranges::any_of(health.gpus, &GpuHealth::chipToChip);
    health.memlockLifted = mayLockAnyAmount(root);
    health.nvSwitches = static_cast<int>(listFolder(root / "proc/driver/nvidia-nvswitch/devices").size());
    health.fabricManagerSeen = health.nvSwitches > 0 && fabricManagerRuns(root);
    health.peerMemory = std::ranges::any_of(
        std::array{"sys/module/nvidia_peermem", "sys/module/nv_peer_mem", "sys/kernel/mm/memory_peers/nv_mem",
                   "sys/kernel/mm/memory_peers/nv_mem_nc", "sys/module/efa_nv_peermem"},
        [&](const char* sign) { return pathExists(root / sign); });
    health.dmaBuf = hasDmaBuf(root, facts.kernel);
}

void readIdentities(const Path& root, const HostFacts& facts, HostHealth& health)
{
    const Path dmi = root / "sys/class/dmi/id";
    health.identity = {attribute(dmi / "product_serial"), "", attribute(dmi / "product_name"),
                       attribute(dmi / "bios_version")};
    for (std::size_t i = 0; i < std::min(facts.hcas.size(), health.ports.size()); ++i) {
        const Path adapter = root / "sys/class/infiniband" / facts.hcas[i].name;
        health.ports[i].identity = {serialInVpd(readFile(adapter / "device/vpd").valueOr("")),
                                    attribute(adapter / "node_guid"), attribute(adapter / "board_id"),
                                    facts.hcas[i].firmware};
    }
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
        const auto traffic = [&](const char* words, const char* efaBytes) {
            const auto counted = counter(folder / "counters" / words, bytesPerRdmaUnit);
            return counted ? counted : counter(folder / "hw_counters" / efaBytes);
        };
        nics.push_back(
            {name, attribute(folder / "state").ends_with(" ACTIVE"), traffic("port_xmit_data", "tx_bytes"),
             traffic("port_rcv_data", "rx_bytes"),
             errorsIn(folder,
                      {"counters/link_downed", "counters/link_error_recovery", "counters/symbol_error",
                       "counters/port_rcv_errors", "counters/port_xmit_discards", "hw_counters/local_ack_timeout_err",
                       "hw_counters/packet_seq_err", "hw_counters/rx_drops", "hw_counters/retrans_timeout_events",
                       "hw_counters/unresponsive_remote_events", "hw_counters/impaired_remote_conn_events"})});
    }
    return nics;
}

} // namespace ringside
