#pragma once

#include "core/base/posix.h"

#include "core/protocol/host_health.h"

namespace ringside {

struct GpuFacts {
    std::string name;
    std::string busId;
    std::uint64_t memoryBytes = 0;
    int architecture = 0; // 90 is compute capability 9.0

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("bus_id", self.busId);
        field("memory_bytes", self.memoryBytes);
        field("architecture", self.architecture);
    }
};

struct NicFacts {
    std::string name;
    Strings addresses; // with prefix length: 10.0.0.1/24
    bool running = true;
    int mtu = 0;
    int speedMbps = 0;     // 0 when unknown
    bool physical = false; // a device or a bond of them, so its speed is real

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("addresses", self.addresses);
        field("running", self.running);
        field("mtu", self.mtu);
        field("speed_mbps", self.speedMbps);
        field("physical", self.physical);
    }
};

// One port of an RDMA adapter.
struct HcaFacts {
    std::string name;
    int port = 1;
    bool active = false;
    std::string linkLayer; // InfiniBand or Ethernet
    double rateGbps = 0;
    std::string firmware;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("port", self.port);
        field("active", self.active);
        field("link_layer", self.linkLayer);
        field("rate_gbps", self.rateGbps);
        field("firmware", self.firmware);
    }
};

// A variable's value and where it came from.
struct SourcedVariable {
    std::string name;
    std::string value;
    std::string source;

    static void fields(auto& self, auto&& field)
    {
        field("name", self.name);
        field("value", self.value);
        field("source", self.source);
    }
};

struct HostFacts {
    static constexpr const char* tag = "facts";

    std::string hostName;
    std::string kernel;
    std::string machine;
    std::uint64_t availableMemoryBytes = 0;
    std::vector<GpuFacts> gpus; // those that CUDA_VISIBLE_DEVICES leaves
    std::string gpuProblem;     // why a driver that is installed shows no GPU
    std::string driver;
    int cudaDriverVersion = 0;
    int ncclVersion = 0;
    std::string ncclPath;
    std::vector<NicFacts> nics; // in the kernel's order, which NCCL follows
    std::vector<HcaFacts> hcas;
    Variables inherited;                    // what the login sets that bears on NCCL
    std::vector<SourcedVariable> confFiles; // nccl.conf entries; the first of a name wins
    std::optional<HostHealth> health;

    static void fields(auto& self, auto&& field)
    {
        field("host_name", self.hostName);
        field("kernel", self.kernel);
        field("machine", self.machine);
        field("available_memory_bytes", self.availableMemoryBytes);
        field("gpus", self.gpus);
        field("gpu_problem", self.gpuProblem);
        field("driver", self.driver);
        field("cuda_driver_version", self.cudaDriverVersion);
        field("nccl_version", self.ncclVersion);
        field("nccl_path", self.ncclPath);
        field("nics", self.nics);
        field("hcas", self.hcas);
        field("inherited", self.inherited);
        field("conf_files", self.confFiles);
        field("health", self.health);
    }
};

} // namespace ringside
