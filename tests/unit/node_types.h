#pragma once

#include "tests/unit/node_tree.h"

namespace ringside::test {

// Healthy nodes as their makers' guides and public listings describe them, spare NICs and all.

inline std::unique_ptr<NodeTree> nodeOf(const char* gpu, int architecture, std::uint64_t gibibytes, int generation,
                                        double nvlinkGBps, bool grace = false)
{
    GpuHealth health{gibibytes * gibibyte, std::vector<int>(), true, 0};
    health.nvSwitch = nvlinkGBps > 0;
    health.nvlinksUp = health.nvlinks = health.nvSwitch ? 18 : 0;
    health.nvlinkGBps = nvlinkGBps;
    health.fabric = health.nvSwitch ? FabricState::Ready : FabricState::None;
    health.link = {health.nvSwitch ? 16 : 8, 16, health.nvSwitch ? generation : 1, generation}; // a card idles lower
    health.persistent = true;
    health.chipToChip = grace;
    health.nvlinkCluster = grace ? "c1" : "";
    return std::make_unique<NodeTree>(GpuFacts{gpu, "", gibibytes * gibibyte, architecture}, health);
}

inline constexpr std::array hgxRoots{0x15, 0x37, 0x48, 0x59, 0x97, 0xb7, 0xc7, 0xd7};

// Eight switches with a GPU each. `addPorts` gets the switch's number, its root bus and its NUMA node.
inline std::unique_ptr<NodeTree> withEightSwitches(std::unique_ptr<NodeTree> node,
                                                   const std::function<void(NodeTree&, int, int, int)>& addPorts)
{
    int number = 0;
    for (const int bus : hgxRoots) {
        node->addGpu(NodeTree::belowSwitch(bus, 0, bus + 4), number / 4);
        addPorts(*node, number, bus, number / 4);
        ++number;
    }
    return node;
}

inline std::unique_ptr<NodeTree> h100Node()
{
    return nodeOf("NVIDIA H100 80GB HBM3", 90, 80, 5, 25);
}

// The spare NICs are as near to two of the GPUs as their own.
inline std::unique_ptr<NodeTree> hgxH100()
{
    return withEightSwitches(h100Node(), [](NodeTree& node, int number, int bus, int numa) {
        node.addPort(NodeTree::belowSwitch(bus, 1, bus + 5), numa,
                     {compose("mlx5_%1", number < 2 ? number : number + 2)});
        if (number % 4 == 0)
            node.addPort(NodeTree::belowSwitch(bus, 2, bus + 6), numa,
                         {compose("mlx5_bond_%1", numa), 200, "Ethernet", false}, 4);
    });
}

inline std::unique_ptr<NodeTree> dgxH100()
{
    return withEightSwitches(h100Node(), [](NodeTree& node, int number, int bus, int numa) {
        node.addPort(NodeTree::belowSwitch(bus, 1, bus + 5), numa,
                     {compose("mlx5_%1", std::array{0, 3, 4, 5, 6, 9, 10, 11}.at(static_cast<std::size_t>(number)))});
        if (number % 4 != 0)
            return;
        node.addPort(NodeTree::belowSwitch(bus, 2, bus + 6), numa,
                     {compose("mlx5_%1", 1 + 6 * numa), 200, "InfiniBand", false});
        node.addPort(NodeTree::belowSwitch(bus, 2, bus + 6, 1), numa,
                     {compose("mlx5_%1", 2 + 6 * numa), 100, "Ethernet", false});
    });
}

inline std::unique_ptr<NodeTree> ociH100()
{
    auto made = withEightSwitches(h100Node(), [next = 0](NodeTree& node, int number, int bus, int numa) mutable {
        for (const int function : {0, 1})
            node.addPort(NodeTree::belowSwitch(bus, 1, bus + 5, function), numa,
                         {compose("mlx5_%1", next++), 200, "Ethernet"});
        if (number % 4 == 0)
            node.addPort(NodeTree::belowSwitch(bus, 2, bus + 6), numa,
                         {compose("mlx5_%1", next++), 100, "Ethernet", false}, 4);
    });
    made->siteVariables = {{"NCCL_IB_HCA", "^=mlx5_2,mlx5_11"}, {"NCCL_IB_GID_INDEX", "3"}};
    return made;
}

// Each device has a PCI domain of its own, and only the image's topology file pairs them.
inline std::unique_ptr<NodeTree> azureH100()
{
    auto node = h100Node();
    node->put("proc/cpuinfo", "flags : fpu hypervisor");
    int number = 0;
    for (const char* domain : {"0001", "0002", "0003", "0008", "0009", "000a", "000b", "000c"}) {
        node->addGpu(compose("VMBUS:00/pci%1:00/%1:00:00.0", domain), number / 4);
        node->addPort(compose("VMBUS:00/pci010%1:00/010%1:00:00.0", number + 1), number / 4,
                      {compose("mlx5_ib%1", number)});
        ++number;
    }
    node->addPort("VMBUS:00/pci7f3a:00/7f3a:00:02.0", 0, {"mlx5_an0", 40, "Ethernet", false}, 3);
    node->confFile = {{"NCCL_TOPO_FILE", "/opt/microsoft/ndv5-topo.xml"}};
    return node;
}

inline std::unique_ptr<NodeTree> awsP5()
{
    auto made = withEightSwitches(h100Node(), [](NodeTree& node, int, int bus, int numa) {
        for (int slot = 1; slot <= 4; ++slot)
            node.addPort(NodeTree::belowSwitch(bus, slot, bus + 4 + slot), numa,
                         {compose("rdmap%1s0", bus + 4 + slot), 100, "Unknown"}, 4, 8);
    });
    made->put("proc/cpuinfo", "flags : fpu hypervisor");
    made->plugins = {{"/opt/amazon/ofi-nccl/lib/libnccl-net.so"}};
    return made;
}

// No NIC shares a PCI domain with a GPU, and the IOMMU translates.
inline std::unique_ptr<NodeTree> gb200Tray()
{
    auto node = nodeOf("NVIDIA GB200", 100, 185, 5, 50, true);
    const auto place = [](const char* domain, const char* device) {
        return compose("pci%1:00/%1:00:00.0/%1:%2", domain, device);
    };
    int number = 0;
    for (const auto& [gpu, nic] : {std::pair("0008", "0000"), {"0009", "0002"}, {"0018", "0010"}, {"0019", "0012"}}) {
        node->addGpu(place(gpu, "01:00.0"), number / 2);
        node->put("sys/devices/" + place(gpu, "01:00.0/iommu_group/type"), "DMA-FQ");
        node->addPort(place(nic, "03:00.0"), number / 2, {compose("mlx5_%1", number + number / 2 * 2)});
        ++number;
    }
    for (const int spare : {2, 3, 6, 7})
        node->addPort(place(spare < 4 ? "0006" : "0016", spare % 2 == 0 ? "03:00.0" : "03:00.1"), spare / 4,
                      {compose("mlx5_%1", spare), 200, "Ethernet", false});
    return node;
}

inline std::unique_ptr<NodeTree> dgxB200()
{
    auto made = withEightSwitches(nodeOf("NVIDIA B200", 100, 179, 5, 50), [](NodeTree& node, int number, int bus,
                                                                             int numa) {
        node.addPort(NodeTree::belowSwitch(bus, 1, bus + 5), numa,
                     {compose("mlx5_%1", std::array{4, 7, 8, 9, 10, 13, 14, 15}.at(static_cast<std::size_t>(number)))});
        if (number % 4 == 0)
            for (const int function : {0, 1})
                node.addPort(NodeTree::belowSwitch(bus, 2, bus + 6, function), numa,
                             {compose("mlx5_%1", 5 + 6 * numa + function), 200, "Ethernet", false});
    });
    for (int function = 0; function < 4; ++function) {
        const std::string name = compose("mlx5_%1", function);
        made->addPort(compose("pci0000:04/0000:04:01.0/0000:05:00.%1", function), 0, {name, 100, "InfiniBand", false},
                      3, 2);
        made->put(made->deviceOf(name) / "vpd", "V0 MLX:SMDL=SW_MNG:MODL=C7010Z");
    }
    return made;
}

// Two switches of four GPUs, and one NIC.
inline std::unique_ptr<NodeTree> rtx4090Box()
{
    auto node = nodeOf("NVIDIA GeForce RTX 4090", 89, 24, 4, 0);
    for (int gpu = 0; gpu < 8; ++gpu)
        node->addGpu(NodeTree::belowSwitch(gpu < 4 ? 0x4a : 0xca, gpu % 4, (gpu < 4 ? 0x4e : 0xce) + gpu % 4), gpu / 4);
    node->addPort(NodeTree::belowSwitch(0x4a, 4, 0x52), 0, {"mlx5_bond_0", 100, "Ethernet"}, 4);
    return node;
}

// Each GPU has a root port.
inline std::unique_ptr<NodeTree> l40sBox()
{
    auto node = nodeOf("NVIDIA L40S", 89, 45, 4, 0);
    int gpu = 0;
    for (const char* bus : {"16", "27", "38", "5a", "98", "a8", "b8", "d8"})
        node->addGpu(compose("pci0000:%1/0000:%1:01.0/0000:%1:00.0", bus), gpu++ / 4);
    node->addPort("pci0000:48/0000:48:01.0/0000:49:00.0", 0, {"mlx5_0", 200}, 4);
    return node;
}

} // namespace ringside::test
