#include "agent/host/pci.h"

#include "agent/host/sysfs.h"

namespace ringside {
namespace {

Path pciDevice(const Path& root, const std::string& busId)
{
    return busId.empty() ? Path() : resolved(root / "sys/bus/pci/devices" / busId);
}

int countDevices(const Path& root, std::string_view vendor, const char* file, std::string_view start)
{
    return static_cast<int>(std::ranges::count_if(listFolder(root / "sys/bus/pci/devices"), [&](const Path& device) {
        return attribute(device / "vendor") == vendor && attribute(device / file).starts_with(start);
    }));
}

int lanesIn(const Path& file)
{
    const double width = leadingNumber(attribute(file));
    return width <= 32 ? static_cast<int>(width) : 0; // a virtual function reads 63 or 255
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

} // namespace

PciLink readPciLink(const Path& root, const std::string& busId)
{
    const Path device = pciDevice(root, busId);
    if (device.empty())
        return {};
    // A virtual machine's made-up port can claim less than the link really runs at.
    const auto limited = [](int now, int own, int above) {
        return above >= now && above != 0 ? std::min(own, above) : own;
    };
    const int width = lanesIn(device / "current_link_width");
    const int generation = generationOf(attribute(device / "current_link_speed"));
    return {width, limited(width, lanesIn(device / "max_link_width"), lanesIn(device.parent_path() / "max_link_width")),
            generation,
            limited(generation, generationOf(attribute(device / "max_link_speed")),
                    generationOf(attribute(device.parent_path() / "max_link_speed")))};
}

PciPlace readPciPlace(const Path& root, const std::string& busId)
{
    const Path device = pciDevice(root, busId);
    PciPlace place;
    if (device.empty())
        return place;
    for (const Path& step : device.parent_path())
        if (!place.above.empty() || (step.native().starts_with("pci") && contains(step.native(), ":")))
            place.above.emplace_back(step.native());
    place.numaNode = static_cast<int>(parseInteger(attribute(device / "numa_node")).value_or(-1));
    return place;
}

int countNvidiaGpus(const Path& root)
{
    return countDevices(root, "0x10de", "class", "0x03");
}

void readPciGuards(const Path& root, const Strings& busIds, HostHealth& health)
{
    std::vector<Path> devices;
    for (const std::string& busId : busIds)
        devices.push_back(pciDevice(root, busId));
    std::erase(devices, Path());
    health.acsRedirects = acsAbove(devices);
    health.iommuTranslates = iommuTranslates(devices);
    health.dataDirect = !health.ports.empty() && countDevices(root, "0x15b3", "device", "0x2100") > 0;
}

cpu_set_t cpusBeside(const Path& root, const std::string& busId, const cpu_set_t& allowed)
{
    cpu_set_t beside{};
    const Path device = pciDevice(root, busId);
    for (const std::string& range : splitWords(device.empty() ? "" : attribute(device / "local_cpulist"), ",")) {
        const auto ends = split(range, '-');
        const auto last = static_cast<std::size_t>(std::min(leadingNumber(ends.back()), CPU_SETSIZE - 1.0));
        for (auto cpu = static_cast<std::size_t>(leadingNumber(ends.front())); cpu <= last; ++cpu)
            CPU_SET(cpu, &beside);
    }
    CPU_AND(&beside, &beside, &allowed);
    return CPU_COUNT(&beside) >= 2 ? beside : allowed;
}

} // namespace ringside
