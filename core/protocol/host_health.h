#pragma once

#include "core/base/named_enum.h"

#include <map>

#include <cstdint>

// What the preflight reads on a host. An empty optional, or a zero where it says so, could not be read.
namespace ringside {

struct PciLink {
    int width = 0; // lanes; 0 when unknown
    int maxWidth = 0;
    int generation = 0;
    int maxGeneration = 0;

    static void fields(auto& self, auto&& field)
    {
        field("width", self.width);
        field("max_width", self.maxWidth);
        field("generation", self.generation);
        field("max_generation", self.maxGeneration);
    }
};

// A GPU's registration with the NVSwitch fabric, in NVML's order.
enum class FabricState { None, NotStarted, InProgress, Ready, Failed };
constexpr auto enumNames(FabricState)
{
    return std::array{"none", "not-started", "in-progress", "ready", "failed"};
}

struct GpuHealth {
    std::optional<std::uint64_t> freeBytes;
    std::optional<std::vector<int>> tenants; // the ids of processes that compute on it
    std::optional<bool> eccOn;
    std::optional<std::uint64_t> uncorrectedErrors; // since the driver was loaded
    bool remapFailed = false;
    bool remapPending = false;
    std::optional<int> nvlinksUp;
    bool nvSwitch = false; // its links end at a switch
    FabricState fabric = FabricState::None;
    PciLink link;

    static void fields(auto& self, auto&& field)
    {
        field("free_bytes", self.freeBytes);
        field("tenants", self.tenants);
        field("ecc_on", self.eccOn);
        field("uncorrected_errors", self.uncorrectedErrors);
        field("remap_failed", self.remapFailed);
        field("remap_pending", self.remapPending);
        field("nvlinks_up", self.nvlinksUp);
        field("nv_switch", self.nvSwitch);
        field("fabric", self.fabric);
        field("link", self.link);
    }
};

struct PortHealth {
    std::string physicalState; // "LinkUp", "Polling", "Disabled"
    std::string busId;
    std::optional<bool> accessible;          // its /dev/infiniband/uverbs device opens
    std::map<std::string, std::string> gids; // by index: "RoCE v2 0000:..:0a00:0001"
    PciLink link;

    static void fields(auto& self, auto&& field)
    {
        field("physical_state", self.physicalState);
        field("bus_id", self.busId);
        field("accessible", self.accessible);
        field("gids", self.gids);
        field("link", self.link);
    }
};

struct PluginHealth {
    std::string name;
    std::string problem; // why it does not load

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("problem", self.problem);
    }
};

// What a libnccl was compiled for.
struct NcclBuild {
    int cudaVersion = 0;            // 12040 is 12.4; 0 when unknown
    std::vector<int> architectures; // with machine code
    std::vector<int> ptxArchitectures;

    static void fields(auto& self, auto&& field)
    {
        field("cuda_version", self.cudaVersion);
        field("architectures", self.architectures);
        field("ptx_architectures", self.ptxArchitectures);
    }
};

struct HostHealth {
    std::vector<GpuHealth> gpus;   // beside HostFacts::gpus
    std::vector<PortHealth> ports; // beside HostFacts::hcas
    int nvSwitches = 0;
    bool fabricManagerSeen = false;
    bool peerMemory = false;
    std::optional<bool> dmaBuf;
    std::optional<bool> acsRedirects; // on a bridge above a GPU or an adapter
    std::optional<bool> iommuTranslates;
    bool virtualMachine = false;
    std::optional<std::uint64_t> memlockBytes; // UINT64_MAX is unlimited
    std::optional<std::uint64_t> openFiles;
    std::optional<std::uint64_t> sharedMemoryBytes; // free in /dev/shm
    // The rest needs libraries to be loaded, which the quick preflight leaves out.
    bool librariesRead = false;
    bool verbsLibrary = false;
    std::string ncclProblem;
    NcclBuild ncclBuild;
    std::vector<PluginHealth> plugins;

    static void fields(auto& self, auto&& field)
    {
        field("gpus", self.gpus);
        field("ports", self.ports);
        field("nv_switches", self.nvSwitches);
        field("fabric_manager_seen", self.fabricManagerSeen);
        field("peer_memory", self.peerMemory);
        field("dma_buf", self.dmaBuf);
        field("acs_redirects", self.acsRedirects);
        field("iommu_translates", self.iommuTranslates);
        field("virtual_machine", self.virtualMachine);
        field("memlock_bytes", self.memlockBytes);
        field("open_files", self.openFiles);
        field("shared_memory_bytes", self.sharedMemoryBytes);
        field("libraries_read", self.librariesRead);
        field("verbs_library", self.verbsLibrary);
        field("nccl_problem", self.ncclProblem);
        field("nccl_build", self.ncclBuild);
        field("plugins", self.plugins);
    }
};

} // namespace ringside
