#pragma once

#include "core/base/named_enum.h"
#include "core/base/text.h"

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

// Where a device hangs in the PCI tree.
struct PciPlace {
    std::vector<Keyword> above; // its root complex, the root port, then each switch port down to it
    int numaNode = -1;

    RS_FIELDS(above, numa_node)
};

// A GPU's registration with the NVSwitch fabric, in NVML's order.
enum class FabricState { None, NotStarted, InProgress, Ready, Failed };
constexpr auto enumNames(FabricState)
{
    return std::array{"none", "not-started", "in-progress", "ready", "failed"};
}

// What a vendor asks for. Only the thorough probe reads it; what cannot be read is empty.
struct PartIdentity {
    Identifying serial;
    Identifying id; // a GPU's UUID, or a port's GUID
    Keyword model;  // a part number, board id or product name
    Keyword firmware;
    int socket = 0; // a GPU's place on its baseboard, from 1
    RS_FIELDS(serial, id, model, firmware, socket)
};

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
    PciLink link; // while idle
    PciPlace place;
    int nvlinks = 0;                  // that it has, up or not; 0 when unknown
    double nvlinkGBps = 0;            // of one, in one direction; 0 when unknown
    std::vector<Keyword> nvlinkPeers; // the bus ids of GPUs at their other ends
    Keyword nvlinkCluster;            // of multi-node NVLink, hashed; empty without
    std::int64_t nvlinkClique = 0;
    bool chipToChip = false; // it reaches its CPU over NVLink-C2C, not PCIe
    std::optional<bool> persistent;
    PartIdentity identity;
    std::optional<int> remappedRows;

    RS_FIELDS(free_bytes, tenants, ecc_on, uncorrected_errors, remap_failed, remap_pending, nvlinks_up, nv_switch,
              fabric, link, place, nvlinks, nvlink_GBps, nvlink_peers, nvlink_cluster, nvlink_clique, chip_to_chip,
              persistent, identity, remapped_rows)
};

struct PortHealth {
    std::string physicalState; // "LinkUp", "Polling", "Disabled"
    std::string busId;
    std::optional<bool> accessible;          // its /dev/infiniband/uverbs device opens
    std::map<std::string, Identifying> gids; // by index: "RoCE v2 0000:..:0a00:0001"
    PciLink link;
    PciPlace place;
    Keyword driver;             // "mlx5_core", "efa"
    bool managesSwitch = false; // it leads to the host's NVSwitches, and to no other host

    PartIdentity identity;
    RS_FIELDS(physical_state, bus_id, accessible, gids, link, place, driver, manages_switch, identity)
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
    bool memlockLifted = false;                     // by CAP_IPC_LOCK
    int cpus = 0;                                   // that the agent may run on; 0 when unknown
    int cpusOnline = 0;
    bool grace = false;
    bool dataDirect = false;
    std::string hungFolder; // that did not answer when the agent was started
                            // The rest needs libraries to be loaded, which the quick preflight leaves out.
    bool librariesRead = false;
    bool verbsLibrary = false;
    std::string ncclProblem;
    NcclBuild ncclBuild;
    std::vector<PluginHealth> plugins;
    PartIdentity identity;
    std::optional<Strings> verbsDevices; // those for which libibverbs has a provider
    Keyword system;                      // the distribution, of the container if there is one
    RS_FIELDS(gpus, ports, nv_switches, fabric_manager_seen, peer_memory, dma_buf, acs_redirects, iommu_translates,
              virtual_machine, memlock_bytes, open_files, shared_memory_bytes, memlock_lifted, cpus, cpus_online, grace,
              data_direct, hung_folder, libraries_read, verbs_library, nccl_problem, nccl_build, plugins, identity,
              verbs_devices, system)
};

} // namespace ringside
