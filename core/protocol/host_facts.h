#pragma once

#include "core/base/posix.h"

#include "core/protocol/host_health.h"

namespace ringside {

struct GpuFacts {
    Keyword name;
    std::string busId;
    std::uint64_t memoryBytes = 0;
    int architecture = 0; // 90 is compute capability 9.0

    RS_FIELDS(name, bus_id, memory_bytes, architecture)
};

struct NicFacts {
    std::string name;
    Strings addresses; // with prefix length: 10.0.0.1/24
    bool running = true;
    int mtu = 0;
    int speedMbps = 0;     // 0 when unknown
    bool physical = false; // a device or a bond of them, so its speed is real

    RS_FIELDS(name, addresses, running, mtu, speed_mbps, physical)
};

// One port of an RDMA adapter.
struct HcaFacts {
    std::string name;
    int port = 1;
    bool active = false;
    Keyword linkLayer; // InfiniBand or Ethernet
    double rateGbps = 0;
    Keyword firmware;

    RS_FIELDS(name, port, active, link_layer, rate_gbps, firmware)
};

// A variable's value and where it came from.
struct SourcedVariable {
    std::string name;
    std::string value;
    std::string source;

    RS_FIELDS(name, value, source)
};

struct HostFacts {
    static constexpr const char* tag = "facts";

    std::string hostName;
    Keyword kernel;
    Keyword machine;
    std::uint64_t availableMemoryBytes = 0;
    std::vector<GpuFacts> gpus; // those that CUDA_VISIBLE_DEVICES leaves
    std::string gpuProblem;     // why a driver that is installed shows no GPU
    Keyword driver;
    int cudaDriverVersion = 0;
    int ncclVersion = 0;
    std::string ncclPath;
    std::vector<NicFacts> nics; // in the kernel's order, which NCCL follows
    std::vector<HcaFacts> hcas;
    Variables inherited;                    // what the login sets that bears on NCCL
    std::vector<SourcedVariable> confFiles; // nccl.conf entries; the first of a name wins
    std::optional<HostHealth> health;

    RS_FIELDS(host_name, kernel, machine, available_memory_bytes, gpus, gpu_problem, driver, cuda_driver_version,
              nccl_version, nccl_path, nics, hcas, inherited, conf_files, health)
};

} // namespace ringside
