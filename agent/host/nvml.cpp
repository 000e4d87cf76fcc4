#include "agent/host/nvml.h"
#include <cmath>

namespace ringside {
namespace {

using Name = std::array<char, 128>;

struct Memory {
    std::uint64_t total, free, used;
};

struct PciInfo {
    std::array<char, 16> busId;
    std::array<unsigned, 32> rest;
};

} // namespace

std::optional<Nvml> Nvml::start()
{
    const auto library = SharedLibrary::load("libnvidia-ml.so.1");
    return library && library->call("nvmlInit_v2") == 0 ? std::optional(Nvml(*library)) : std::nullopt;
}

void Nvml::describeDriver(HostFacts& facts) const
{
    Name driver{};
    m_library.call("nvmlSystemGetDriverVersion", driver.data(), unsigned{driver.size() - 1});
    facts.driver = driver.data();
    facts.cudaDriverVersion = ask<int>("nvmlSystemGetCudaDriverVersion").value_or(0);
}

std::vector<GpuFacts> Nvml::listGpus(const ProbeObserver& onGpu) const
{

    std::vector<GpuFacts> gpus(ask<unsigned>("nvmlDeviceGetCount_v2").value_or(0));
    for (unsigned index = 0; index < gpus.size(); ++index) {
        onGpu({static_cast<int>(index), static_cast<int>(gpus.size())});
        void* device = ask<void*>("nvmlDeviceGetHandleByIndex_v2", index).value_or(nullptr);
        if (device == nullptr)
            continue;
        Name name{};
        int major = 0;
        m_library.call("nvmlDeviceGetName", device, name.data(), unsigned{name.size() - 1});
        const int minor = ask<int>("nvmlDeviceGetCudaComputeCapability", device, &major).value_or(0);
        gpus[index] = {name.data(),
                       lower(ask<PciInfo>("nvmlDeviceGetPciInfo_v3", device).value_or(PciInfo{}).busId.data()),
                       ask<Memory>("nvmlDeviceGetMemoryInfo", device).value_or(Memory{}).total, major * 10 + minor};
    }
    return gpus;
}

void* Nvml::deviceAt(const std::string& busId) const
{
    return ask<void*>("nvmlDeviceGetHandleByPciBusId_v2", busId.c_str()).value_or(nullptr);
}

std::optional<std::uint64_t> Nvml::uncorrectedErrors(void* device) const
{
    constexpr int uncorrected = 1;
    constexpr int sinceDriverLoad = 0;
    return ask<std::uint64_t>("nvmlDeviceGetTotalEccErrors", device, uncorrected, sinceDriverLoad);
}

std::optional<std::vector<int>> Nvml::tenants(void* device) const
{
    struct Tenant {
        int pid;
        std::uint64_t memoryBytes;
        std::array<unsigned, 2> instance;
    };
    for (const char* symbol : {"nvmlDeviceGetComputeRunningProcesses_v3", "nvmlDeviceGetComputeRunningProcesses_v2"}) {
        std::vector<Tenant> found(256);
        auto count = static_cast<unsigned>(found.size());
        if (m_library.call(symbol, device, &count, found.data()) != 0)
            continue;
        std::vector<int> pids;
        for (unsigned i = 0; i < count; ++i)
            pids.push_back(found[i].pid);
        return pids;
    }
    return std::nullopt;
}

// Zero when it is not reported.
unsigned Nvml::field(void* device, unsigned id) const
{
    struct {
        unsigned id, scope;
        std::int64_t time, latency;
        int type, status;
        std::uint64_t value;
    } asked{id, 0, 0, 0, 0, -1, 0};
    const bool known = m_library.call("nvmlDeviceGetFieldValues", device, 1, &asked) == 0 && asked.status == 0;
    return known ? static_cast<unsigned>(asked.value) : 0;
}

PciLink Nvml::link(void* device) const
{
    return {ask<int>("nvmlDeviceGetCurrPcieLinkWidth", device).value_or(0),
            ask<int>("nvmlDeviceGetMaxPcieLinkWidth", device).value_or(0),
            ask<int>("nvmlDeviceGetCurrPcieLinkGeneration", device).value_or(0),
            ask<int>("nvmlDeviceGetMaxPcieLinkGeneration", device).value_or(0)};
}

void Nvml::readFabric(void* device, GpuHealth& health) const
{
    struct FabricInfo {
        std::array<char, 16> cluster;
        int status;
        unsigned clique;
        unsigned char state;
    };
    const FabricInfo info = ask<FabricInfo>("nvmlDeviceGetGpuFabricInfo", device).value_or(FabricInfo{});
    const auto state = info.state <= static_cast<int>(FabricState::Ready) ? FabricState{info.state} : FabricState::None;
    health.fabric = state == FabricState::Ready && info.status != 0 ? FabricState::Failed : state;
    if (health.fabric == FabricState::Ready && info.cluster != decltype(info.cluster){}) {
        health.nvlinkCluster = contentHash({info.cluster.data(), info.cluster.size()});
        health.nvlinkClique = info.clique;
    }
}

void Nvml::readNvlinks(void* device, GpuHealth& health) const
{
    constexpr unsigned mostLinks = 36;
    constexpr unsigned linkCountField = 91;
    constexpr unsigned speedField = 164;
    constexpr int switchAtTheEnd = 2;
    constexpr int notSupported = 3;
    for (unsigned link = 0; link < mostLinks; ++link) {
        int up = 0;
        const int status = m_library.call("nvmlDeviceGetNvLinkState", device, link, &up);
        if (status == 0 || status == notSupported)
            health.nvlinksUp = health.nvlinksUp.value_or(0) + (up != 0 ? 1 : 0);
        if (up != 0 && !health.nvSwitch)
            health.nvSwitch = ask<int>("nvmlDeviceGetNvLinkRemoteDeviceType", device, link) == switchAtTheEnd;
        if (const auto peer = up != 0 && !health.nvSwitch
                                  ? ask<PciInfo>("nvmlDeviceGetNvLinkRemotePciInfo_v2", device, link)
                                  : std::nullopt)
            addOnce(health.nvlinkPeers, lower(peer->busId.data()));
    }
    health.nvlinks = static_cast<int>(field(device, linkCountField));
    // The speed includes the encoding: 26.562 carries 25.
    const double speed = field(device, speedField) / 1e3;
    health.nvlinkGBps = speed < 25 ? speed : std::floor(speed / 25) * 25;
}

void Nvml::readRemapping(void* device, GpuHealth& health) const
{
    unsigned corrected = 0;
    unsigned uncorrected = 0;
    unsigned pending = 0;
    if (const auto failed = ask<unsigned>("nvmlDeviceGetRemappedRows", device, &corrected, &uncorrected, &pending))
        std::tie(health.remapFailed, health.remapPending, health.remappedRows) =
            std::tuple(*failed != 0, pending != 0, static_cast<int>(corrected + uncorrected));
}

PartIdentity Nvml::identity(const std::string& busId) const
{
    void* device = deviceAt(busId);
    const auto text = [&](const char* symbol) {
        Name answer{};
        m_library.call(symbol, device, answer.data(), unsigned{answer.size() - 1});
        return std::string(answer.data());
    };
    return device == nullptr ? PartIdentity()
                             : PartIdentity{text("nvmlDeviceGetSerial"), text("nvmlDeviceGetUUID"),
                                            text("nvmlDeviceGetBoardPartNumber"), text("nvmlDeviceGetVbiosVersion"),
                                            ask<int>("nvmlDeviceGetModuleId", device).value_or(0)};
}

void* Nvml::watchXids(const std::string& busId) const
{
    constexpr std::uint64_t criticalXid = 8;
    void* device = deviceAt(busId);
    void* events = device != nullptr ? ask<void*>("nvmlEventSetCreate").value_or(nullptr) : nullptr;
    return events != nullptr && m_library.call("nvmlDeviceRegisterEvents", device, criticalXid, events) == 0 ? events
                                                                                                             : nullptr;
}

std::optional<int> Nvml::nextXid(void* watch) const
{
    struct {
        void* device;
        std::uint64_t type, xid;
        std::array<unsigned, 2> instance;
    } event{};
    return m_library.call("nvmlEventSetWait_v2", watch, &event, 0U) == 0 ? std::optional(static_cast<int>(event.xid))
                                                                         : std::nullopt;
}

GpuHealth Nvml::health(const std::string& busId) const
{
    GpuHealth health;
    void* device = deviceAt(busId);
    if (device == nullptr)
        return health;
    if (const auto memory = ask<Memory>("nvmlDeviceGetMemoryInfo", device))
        health.freeBytes = memory->free;
    health.tenants = tenants(device);
    if (int on = 0; ask<int>("nvmlDeviceGetEccMode", device, &on))
        health.eccOn = on != 0;
    health.uncorrectedErrors = uncorrectedErrors(device);
    readRemapping(device, health);
    readNvlinks(device, health);
    readFabric(device, health);
    health.link = link(device);
    health.chipToChip = ask<unsigned>("nvmlDeviceGetC2cModeInfoV", device) > 0U;
    if (const auto mode = ask<int>("nvmlDeviceGetPersistenceMode", device))
        health.persistent = *mode != 0;
    return health;
}

std::vector<int> Nvml::processesOn(const std::string& busId) const
{
    void* device = deviceAt(busId);
    return device != nullptr ? tenants(device).value_or(std::vector<int>()) : std::vector<int>();
}

GpuReading Nvml::read(const std::string& busId) const
{
    constexpr int multiprocessorClock = 1;
    constexpr int dieSensor = 0;
    GpuReading reading;
    void* device = deviceAt(busId);
    if (device == nullptr)
        return reading;
    if (const auto use = ask<std::array<int, 2>>("nvmlDeviceGetUtilizationRates", device))
        std::tie(reading.usePercent, reading.memoryUsePercent) = std::pair(use->front(), use->back());
    reading.clockMhz = ask<int>("nvmlDeviceGetClockInfo", device, multiprocessorClock);
    reading.celsius = ask<int>("nvmlDeviceGetTemperature", device, dieSensor);
    if (const auto milliwatts = ask<int>("nvmlDeviceGetPowerUsage", device))
        reading.watts = *milliwatts / 1000;
    reading.throttleReasons = ask<std::uint64_t>("nvmlDeviceGetCurrentClocksThrottleReasons", device).value_or(0);
    reading.pcieGeneration = ask<int>("nvmlDeviceGetCurrPcieLinkGeneration", device).value_or(0);
    reading.pcieWidth = ask<int>("nvmlDeviceGetCurrPcieLinkWidth", device).value_or(0);
    if (const std::uint64_t errors = uncorrectedErrors(device).value_or(0); errors != 0)
        reading.errors["uncorrected_ecc"] = errors;
    if (const unsigned replays = ask<unsigned>("nvmlDeviceGetPcieReplayCounter", device).value_or(0); replays != 0)
        reading.errors["pcie_replays"] = replays;
    return reading;
}

} // namespace ringside
