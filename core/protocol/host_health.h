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

    RS_FIELDS(width, max_width, generation, max_generation)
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

    RS_FIELDS(free_bytes, tenants, ecc_on, uncorrected_errors, remap_failed, remap_pending, nvlinks_up, nv_switch,
              fabric, link)
};

struct PortHealth {
    std::string physicalState; // "LinkUp", "Polling", "Disabled"
    std::string busId;
    std::optional<bool> accessible;          // its /dev/infiniband/uverbs device opens
    std::map<std::string, Identifying> gids; // by index: "RoCE v2 0000:..:0a00:0001"
    PciLink link;

    RS_FIELDS(physical_state, bus_id, accessible, gids, link)
};

struct PluginHealth {
    std::string name;
    std::string problem; // why it does not load

    RS_FIELDS(name, problem)
};

// What a libnccl was compiled for.
struct NcclBuild {
    int cudaVersion = 0;            // 12040 is 12.4; 0 when unknown
    std::vector<int> architectures; // with machine code
    std::vector<int> ptxArchitectures;

    RS_FIELDS(cuda_version, architectures, ptx_architectures)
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

    RS_FIELDS(gpus, ports, nv_switches, fabric_manager_seen, peer_memory, dma_buf, acs_redirects, iommu_translates,
              virtual_machine, memlock_bytes, open_files, shared_memory_bytes, libraries_read, verbs_library,
              nccl_problem, nccl_build, plugins)
};

} // namespace ringside
