#pragma once

#include "agent/host/sysfs.h"
#include "core/analyse/checks.h"
#include "core/run/run_state.h"
#include "tests/support/support.h"
#include <fstream>

namespace ringside::test {

// A GPU node's /sys, /proc and /dev as the kernel lays them out, with what NVML would add.
class NodeTree {
public:
    struct Port {
        std::string name;
        int gbps = 400;
        std::string layer = "InfiniBand";
        bool compute = true;
    };

    NodeTree(GpuFacts gpu, GpuHealth health) : m_gpu(std::move(gpu)), m_health(std::move(health))
    {
        put("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX Open Kernel Module for x86_64  570.86.15");
        put("proc/self/uid_map", "0 0 4294967295");
        put("proc/self/status", "CapEff:\t0000000000000000");
    }

    void put(const Path& name, const std::string& content) const
    {
        std::filesystem::create_directories((root() / name).parent_path());
        std::ofstream(root() / name) << content << "\n";
    }

    [[nodiscard]] const Path& root() const { return m_folder.path(); }
    [[nodiscard]] Path deviceOf(const std::string& adapter) const
    {
        return Path("sys/class/infiniband") / adapter / "device";
    }
    static Path portOf(const std::string& adapter) { return Path("sys/class/infiniband") / adapter / "ports/1"; }

    // `place` is the way down from the root complex, and ends in the device.
    void addGpu(const std::string& place, int numa)
    {
        const Path device = addDevice(place, numa, m_health.link.maxGeneration, 16);
        put(device / "vendor", "0x10de");
        put(device / "class", "0x030200");
        m_gpus.push_back(Path(place).filename());
    }

    void addPort(const std::string& place, int numa, const Port& port, int generation = 5, int lanes = 16)
    {
        const bool efa = port.name.starts_with("rdmap");
        const Path device = addDevice(place, numa, generation, lanes);
        const std::string verbs = compose("uverbs%1", m_ports.size());
        put(Path("sys/bus/pci/drivers") / (efa ? "efa" : "mlx5_core") / "bind", "");
        link(device / "driver", Path("sys/bus/pci/drivers") / (efa ? "efa" : "mlx5_core"));
        link(deviceOf(port.name), device);
        put(Path("sys/class/infiniband") / port.name / "fw_ver", port.compute ? "28.41.1000" : "32.38.3056");
        put(Path("sys/class/infiniband_verbs") / verbs / "ibdev", port.name);
        put(Path("dev/infiniband") / verbs, "");
        for (const auto& [file, value] : Variables{{"state", "4: ACTIVE"},
                                                   {"phys_state", "5: LinkUp"},
                                                   {"link_layer", port.layer},
                                                   {"rate", compose("%1 Gb/sec", port.gbps)}})
            put(portOf(port.name) / file, value);
        if (port.layer == "Ethernet") {
            put(portOf(port.name) / "gids/3", "0000:0000:0000:0000:0000:ffff:c000:0201");
            put(portOf(port.name) / "gid_attrs/types/3", "RoCE v2");
        }
        m_ports.push_back(port);
    }

    // The way to port `slot` of a switch that has a root port to itself.
    static std::string belowSwitch(int bus, int slot, int device, int function = 0)
    {
        const auto id = [](int own, int number, int part = 0) {
            const char byte = static_cast<char>(own);
            return compose("0000:%1:0%2.%3", toHex({&byte, 1}), number, part);
        };
        return join(
            {"pci" + id(bus, 0).substr(0, 7), id(bus, 1), id(bus + 1, 0), id(bus + 2, slot), id(device, 0, function)},
            "/");
    }

    // It gets the compute ports, IPC_LOCK and Docker's limit. It sees no other process, and only the start of a PCI
    // configuration.
    void enterContainer()
    {
        for (std::size_t i = 0; i < m_ports.size(); ++i)
            if (!m_ports[i].compute)
                std::filesystem::remove(root() / compose("dev/infiniband/uverbs%1", i));
        for (const Path& bridge : m_configs)
            put(bridge, std::string(63, '\0'));
        put("proc/self/status", "CapEff:\t00000000a80465fb");
        m_memlock = 8 * mebibyte;
        m_confined = true;
    }

    [[nodiscard]] CheckedHost read(const std::string& name = "a") const
    {
        CheckedHost host{name, {name, "6.8.0-51", "x86_64"}, m_confined ? Variables() : confFile};
        host.variables.insert(siteVariables.begin(), siteVariables.end());
        HostFacts& facts = host.facts;
        HostHealth& health = facts.health.emplace();
        for (const std::string& busId : m_gpus) {
            host.gpus.push_back(static_cast<int>(facts.gpus.size()));
            facts.gpus.emplace_back(m_gpu).busId = busId;
            health.gpus.push_back(m_health);
        }
        std::tie(facts.cudaDriverVersion, facts.ncclVersion) = std::pair(12080, 22703);
        facts.nics = {{"eth0", {"192.0.2.1/24"}, true, 1500}};
        facts.hcas = findHcas(root());
        std::tie(health.memlockBytes, health.openFiles, health.sharedMemoryBytes) =
            std::tuple(m_memlock, 1048576, 64 * gibibyte);
        health.librariesRead = health.verbsLibrary = true;
        health.ncclBuild = {12080, {80, 89, 90, 100}, {100}};
        health.plugins = plugins;
        readKernelHealth(root(), facts, health);
        return host;
    }

    Variables siteVariables;
    Variables confFile; // which a container does not have
    std::vector<PluginHealth> plugins;

private:
    void link(const Path& name, const Path& target) const
    {
        std::filesystem::create_directories((root() / name).parent_path());
        std::filesystem::create_symlink(root() / target, root() / name);
    }

    Path addDevice(const std::string& place, int numa, int generation, int lanes)
    {
        Path device = "sys/devices" / Path(place);
        for (Path step = device; !step.filename().native().starts_with("pci"); step = step.parent_path()) {
            m_configs.push_back(step / "config");
            put(step / "config", std::string(4095, '\0'));
        }
        for (const std::string which : {"current", "max"}) {
            put(device / (which + "_link_speed"), compose("%1.0 GT/s PCIe", 1 << generation));
            put(device / (which + "_link_width"), std::to_string(lanes));
        }
        put(device / "numa_node", std::to_string(numa));
        link("sys/bus/pci/devices" / device.filename(), device);
        return device;
    }

    Scratch m_folder;
    GpuFacts m_gpu;
    GpuHealth m_health;
    Strings m_gpus;
    std::vector<Port> m_ports;
    std::vector<Path> m_configs;
    std::uint64_t m_memlock = UINT64_MAX;
    bool m_confined = false;
};

} // namespace ringside::test
