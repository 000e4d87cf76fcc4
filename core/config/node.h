#pragma once

#include "core/protocol/host_facts.h"

#include <optional>

namespace ringside {

// One model of a host, as NCCL would see it under the variables in force. Checks, the band, rails and blame read it.

// From a GPU to another device, nearest first.
enum class Distance { SameSwitch, SharedSwitches, SameCpu, OtherCpu };

struct NodePort {
    std::string name; // "mlx5_0:1"
    HcaFacts facts;
    PortHealth health;
    bool wanted = false; // the variables let NCCL take it
    bool used = false;   // some GPU sends through it

    [[nodiscard]] bool isEfa() const { return health.driver == "efa"; }
    [[nodiscard]] bool opens() const { return health.accessible.value_or(true); }
    // The lower of the port's rate and its slot's.
    [[nodiscard]] double rateGBps() const;
};

struct NodeGpu {
    int number = 0;
    GpuFacts facts;
    GpuHealth health;
    std::vector<std::size_t> ports; // among the node's
    Distance portDistance = Distance::OtherCpu;

    // How many NVLinks should be up.
    [[nodiscard]] int nvlinksWired() const;
    [[nodiscard]] double nvlinkGBps() const;
    // Zero when it is unknown, or not the GPU's way out.
    [[nodiscard]] double pcieGBps() const;
};

// The GPUs and ports of a host, and which go together.
class Node {
public:
    // `gpusInUse` are numbers in the facts; none means all. `portsInUse` are adapters that NCCL's log names, if any.
    Node(const HostFacts& facts, const Variables& variables, const std::vector<int>& gpusInUse = {},
         const Strings& portsInUse = {});

    [[nodiscard]] const std::vector<NodeGpu>& gpus() const { return m_gpus; }
    [[nodiscard]] const std::vector<NodePort>& ports() const { return m_ports; }
    [[nodiscard]] std::vector<NodePort> usedPorts() const;
    [[nodiscard]] Strings usedPortNames() const;
    [[nodiscard]] Strings portNamesOf(int gpu) const;
    // The network's rate for the usual GPU.
    [[nodiscard]] double networkGBpsPerGpu() const;
    // No two of its GPUs share a port, or would, so that all can be tested at once.
    [[nodiscard]] bool everyGpuHasItsOwnPort() const;
    // Null on a host with no GPU. Among equally near ones, each port gets the GPU that sends through it.
    [[nodiscard]] const NodeGpu* gpuNearest(std::size_t port) const;
    // Ports that a GPU would use if they were up and as fast as the rest.
    [[nodiscard]] std::vector<NodePort> bypassedPorts() const;
    [[nodiscard]] bool expectsGpuDirect() const;

    [[nodiscard]] bool hasNvSwitch() const { return m_nvSwitch; }
    [[nodiscard]] bool nvlinkJoinsAll() const;
    // Whether all, or any two, of the GPUs can write to each other over PCIe.
    [[nodiscard]] bool allArePciPeers() const;
    [[nodiscard]] bool anyArePciPeers() const;
    [[nodiscard]] int mostGpusOnOneUplink() const;
    // The same for hosts that multi-node NVLink joins; empty without it.
    [[nodiscard]] std::string nvlinkDomain() const;

private:
    void choosePorts(NodeGpu& gpu, const Strings& portsInUse) const;

    std::vector<NodeGpu> m_gpus; // those in use
    std::vector<NodePort> m_ports;
    std::vector<int> m_gpusOnPort; // in use or not
    bool m_nvSwitch = false;
    bool m_treeIsKnown = true;
};

// Of the most that the link can do. Zero when unknown.
double pcieGBps(const PciLink& link);

} // namespace ringside
