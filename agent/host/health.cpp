#include "agent/host/health.h"

#include "agent/host/nccl_build.h"
#include "agent/host/nccl_search.h"
#include "agent/host/nccl_settings.h"
#include "agent/host/sysfs.h"
#include "core/base/posix.h"

#include <sched.h>
#include <sys/resource.h>
#include <sys/statvfs.h>
#include <unistd.h>

namespace ringside {
namespace {

// NCCL tries a name as it is, then as the suffix of its own pattern.
std::optional<PluginHealth> tryPlugin(const std::string& name, const std::string& kind)
{
    const Strings files =
        name.empty() ? Strings{compose("libnccl-%1.so", kind)} : Strings{name, compose("libnccl-%1-%2.so", kind, name)};
    for (const std::string& file : files) {
        const auto plugin = SharedLibrary::load(file);
        if (plugin)
            return PluginHealth{plugin->path(), ""};
        if (!plugin.error().text().starts_with(file + ": cannot open"))
            return PluginHealth{file, plugin.error().text()};
    }
    return name.empty() ? std::nullopt
                        : std::optional(PluginHealth{name, "there is no such library on the loader's path"});
}

// Nothing when the library cannot be asked.
std::optional<Strings> listVerbsDevices()
{
    auto library = SharedLibrary::load("libibverbs.so.1");
    void** (*getList)(int*) = nullptr;
    const char* (*getName)(void*) = nullptr;
    if (library) {
        library->bindVersion(getList, "ibv_get_device_list", "IBVERBS_1.1");
        library->bindVersion(getName, "ibv_get_device_name", "IBVERBS_1.1");
    }
    int count = 0;
    void** devices = getList != nullptr && getName != nullptr ? getList(&count) : nullptr;
    if (devices == nullptr)
        return std::nullopt;
    Strings names;
    for (int i = 0; i < count; ++i)
        names.emplace_back(getName(devices[i]));
    return names;
}

} // namespace

HostHealth readHealth(const HostFacts& facts, const Nvml* nvml)
{
    HostHealth health;
    for (const GpuFacts& gpu : facts.gpus)
        health.gpus.push_back(nvml != nullptr ? nvml->health(gpu.busId) : GpuHealth());
    readKernelHealth("/", facts, health);
    if (cpu_set_t allowed{}; sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        health.cpus = CPU_COUNT(&allowed);
    health.cpusOnline = static_cast<int>(sysconf(_SC_NPROCESSORS_ONLN));
    health.hungFolder = environmentValue("RINGSIDE_HUNG_FOLDER");
    if (rlimit limit{}; getrlimit(RLIMIT_MEMLOCK, &limit) == 0)
        health.memlockBytes = limit.rlim_cur;
    if (rlimit limit{}; getrlimit(RLIMIT_NOFILE, &limit) == 0)
        health.openFiles = limit.rlim_max; // NCCL lifts the soft limit itself
    if (struct statvfs space{}; statvfs("/dev/shm", &space) == 0 && space.f_blocks != 0)
        health.sharedMemoryBytes = space.f_bavail * space.f_frsize;
    return health;
}

void readLibraries(const std::string& ncclLibrary, HostFacts& facts, HostHealth& health)
{
    health.librariesRead = true;
    health.verbsLibrary = SharedLibrary::load("libibverbs.so.1") || SharedLibrary::load("libibverbs.so");
    health.verbsDevices = facts.hcas.empty() ? std::nullopt : listVerbsDevices();
    const auto nccl = loadNcclLibrary(ncclLibrary);
    if (!nccl) {
        health.ncclProblem = nccl.error().text();
        return;
    }
    facts.ncclVersion = ncclVersionOf(*nccl);
    facts.ncclPath = nccl->path();
    health.ncclBuild = readNcclBuild(facts.ncclPath);
    for (const auto& [kind, variable] : {std::pair("net", "NCCL_NET_PLUGIN"), {"tuner", "NCCL_TUNER_PLUGIN"}}) {
        Strings names = splitWords(ncclSetting(variable), ",");
        names.resize(std::max<std::size_t>(names.size(), 1)); // an empty name is the default plugin
        for (const std::string& name : names)
            if (const auto plugin = lower(name) == "none" ? std::nullopt : tryPlugin(name, kind))
                health.plugins.push_back(*plugin);
    }
}

} // namespace ringside
