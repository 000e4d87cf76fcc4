#pragma once

#include "agent/host/sysfs.h"
#include "core/analyse/checks.h"
#include "tests/support/support.h"

namespace ringside::test {

// A healthy host's /sys, /proc and /dev, after the kernel's Documentation/ABI pages sysfs-class-infiniband,
// sysfs-bus-pci, sysfs-kernel-iommu_groups and sysfs-class-net: a GPU and two adapters under one PCIe switch.
class HostTree {
public:
    static constexpr const char* bridge = "sys/devices/pci0000:00/0000:00:01.0/0000:01:00.0/0000:02:00.0";

    HostTree()
    {
        for (Path port = bridge; port.filename() != "pci0000:00"; port = port.parent_path())
            put(port / "config", std::string(4096, '\0'));
        addDevice("0000:03:00.0");
        addAdapter("mlx5_0", "0000:04:00.0", "uverbs0");
        addAdapter("mlx5_1", "0000:05:00.0", "uverbs1");
        put("sys/module/nvidia_peermem/refcnt", "0\n");
        put("proc/driver/nvidia/version", "NVRM version: NVIDIA UNIX x86_64 Kernel Module  550.90.07\n");
        put("proc/cpuinfo", "flags\t\t: fpu vme\n");
    }

    void put(const Path& name, const std::string& content) const
    {
        std::filesystem::create_directories((root() / name).parent_path());
        valueOf(writeFileAtomically(root() / name, content));
    }
    void link(const Path& name, const Path& target) const
    {
        std::filesystem::create_directories((root() / name).parent_path());
        std::filesystem::create_symlink(target, root() / name);
    }
    void remove(const Path& name) const { std::filesystem::remove_all(root() / name); }
    static Path port(const std::string& adapter) { return Path("sys/class/infiniband") / adapter / "ports/1"; }
    [[nodiscard]] const Path& root() const { return m_folder.path(); }

    void makeRoce(const std::string& adapter) const
    {
        put(port(adapter) / "link_layer", "Ethernet\n");
        int index = 0;
        for (const char* gid : {"fe80:0000:0000:0000:0200:5eff:fe00:5301", "0000:0000:0000:0000:0000:ffff:c000:0201"}) {
            for (const char* type : {"IB/RoCE v1\n", "RoCE v2\n"}) {
                put(port(adapter) / "gids" / std::to_string(index), gid);
                put(port(adapter) / "gid_attrs/types" / std::to_string(index++), type);
            }
        }
        put(port(adapter) / "gids/4", "0000:0000:0000:0000:0000:0000:0000:0000\n");
    }

    // The tree as the agent reads it, with what NVML and the libraries would add on a healthy host.
    [[nodiscard]] CheckedHost read(const std::string& name = "a") const
    {
        HostFacts facts{name, "6.1.0-18-amd64", "x86_64"};
        facts.gpus = {{"H100", "0000:03:00.0", 80 * gibibyte, 90}};
        facts.cudaDriverVersion = 12040;
        facts.ncclVersion = 22703;
        facts.nics = {{"eth0", {"192.0.2.1/24"}, true, 1500}};
        facts.hcas = findHcas(root());
        HostHealth& health = facts.health.emplace();
        health.gpus = {
            {79 * gibibyte, std::vector<int>(), true, 0, false, false, 18, true, FabricState::Ready, {16, 16, 5, 5}}};
        health.memlockBytes = UINT64_MAX;
        health.openFiles = 65536;
        health.sharedMemoryBytes = 64 * gibibyte;
        health.librariesRead = health.verbsLibrary = true;
        health.ncclBuild = {12090, {80, 90}, {90}};
        readKernelHealth(root(), facts, health);
        return {name, facts, {}, {0}};
    }

private:
    void addDevice(const std::string& busId) const
    {
        const Path folder = Path(bridge) / busId;
        put(folder / "config", std::string(4096, '\0'));
        for (const std::string which : {"current", "max"}) {
            put(folder / (which + "_link_speed"), "32.0 GT/s PCIe\n");
            put(folder / (which + "_link_width"), "16\n");
        }
        link(Path("sys/bus/pci/devices") / busId, root() / folder);
    }

    void addAdapter(const std::string& name, const std::string& busId, const std::string& verbs) const
    {
        addDevice(busId);
        link(Path("sys/class/infiniband") / name / "device", root() / bridge / busId);
        put(Path("sys/class/infiniband") / name / "fw_ver", "28.39.1002\n");
        put(Path("sys/class/infiniband_verbs") / verbs / "ibdev", name + "\n");
        put(Path("dev/infiniband") / verbs, "");
        for (const auto& [file, value] : Variables{{"state", "4: ACTIVE"},
                                                   {"phys_state", "5: LinkUp"},
                                                   {"link_layer", "InfiniBand"},
                                                   {"rate", "400 Gb/sec (4X NDR)"},
                                                   {"counters/port_xmit_data", "1000"},
                                                   {"counters/symbol_error", "0"}})
            put(port(name) / file, value + "\n");
    }

    Scratch m_folder;
};

} // namespace ringside::test
