#include "core/analyse/checks.h"
#include "core/config/catalogue.h"
#include "core/config/environment.h"

namespace ringside {
namespace {

// An all-to-all takes a few sockets for each peer.
Answered enoughFiles(const CheckedHost& host, const CheckScope& scope)
{
    const std::optional<std::uint64_t> limit = healthOf(host).openFiles;
    if (!limit)
        return Answer{Grade::Unknown, phrase("the limit cannot be read")};
    const std::uint64_t wanted = 256 + 4 * scope.hosts.size() * std::max<std::size_t>(host.gpus.size(), 1);
    return Answer{*limit < wanted ? Grade::Warn : Grade::Pass, phrase("a process may open %1 files", *limit),
                  "too-many-open-files"};
}

Answered enoughSharedMemory(const CheckedHost& host, const CheckScope& scope)
{
    const std::optional<std::uint64_t> free = healthOf(host).sharedMemoryBytes;
    if (!scope.usesGpus || (scope.quick && host.gpus.size() < 2))
        return std::nullopt;
    if (!free)
        return Answer{Grade::Unknown, phrase("/dev/shm cannot be read")};
    if (*free < 128 * mebibyte * std::max<std::size_t>(host.gpus.size(), 1))
        return Answer{Grade::Warn, phrase("/dev/shm has %1 free", formatBytes(*free)), "shm-too-small"};
    return Answer{Grade::Pass, phrase("at least 128 MiB free for each GPU")};
}

Answered pluginsLoad(const CheckedHost& host, const CheckScope& scope)
{
    const HostHealth& health = healthOf(host);
    if (!scope.usesGpus || !health.librariesRead || !health.ncclProblem.empty())
        return std::nullopt;
    Strings names;
    for (const PluginHealth& plugin : health.plugins) {
        if (!plugin.problem.empty())
            return Answer{Grade::Warn, phrase("%1 does not load: %2", plugin.name, plugin.problem),
                          "net-plugin-broken"};
        names.push_back(plugin.name);
    }
    return Answer{Grade::Pass, names.empty() ? phrase("none") : phrase("%1", join(names, ", "))};
}

Answered confFileSound(const CheckedHost& host, const CheckScope& scope)
{
    if (!scope.usesGpus)
        return std::nullopt;
    Strings names;
    for (const SourcedVariable& entry : host.facts.confFiles) {
        if (trim(entry.name) != entry.name || trim(entry.value) != entry.value || entry.value.starts_with('"') ||
            entry.name.starts_with("export "))
            return Answer{Grade::Warn,
                          phrase("in %1, NCCL does not strip the spaces, quotes or 'export' around %2", entry.source,
                                 trim(entry.name)),
                          "doubtful-variable"};
        if (const auto doubt = looksSecret(entry.name, entry.value)
                                   ? std::nullopt
                                   : doubtAbout(entry.name, entry.value, host.facts.ncclVersion))
            return Answer{Grade::Warn, phrase("in %1, %2", entry.source, *doubt), "doubtful-variable"};
        addOnce(names, entry.name);
    }
    return Answer{Grade::Pass, names.empty() ? phrase("none") : phrase("sets %1", join(names, ", "))};
}

// A rank polls on one CPU and NCCL's proxy thread on another.
Answered enoughCpus(const CheckedHost& host, const CheckScope& scope)
{
    const HostHealth& health = healthOf(host);
    if (!scope.usesGpus || health.cpus == 0)
        return std::nullopt;
    if (health.cpus < health.cpusOnline && health.cpus < 2 * std::ssize(host.gpus))
        return Answer{
            Grade::Warn,
            phrase("%1 ranks may use only %2 of the %3 CPUs", host.gpus.size(), health.cpus, health.cpusOnline),
            "too-few-cpus"};
    return Answer{Grade::Pass, phrase("%1 may be used", health.cpus)};
}

Answered homeAnswers(const CheckedHost& host, const CheckScope& /*scope*/)
{
    const std::string& folder = healthOf(host).hungFolder;
    return folder.empty()
               ? std::nullopt
               : Answered({Grade::Warn, phrase("%1 does not answer, so the agent runs from another folder", folder),
                           "folder-hangs"});
}

} // namespace

std::vector<Check> systemChecks()
{
    return {{"open-files", translatable("Open files"), enoughFiles},
            {"cpus", translatable("CPUs"), enoughCpus},
            {"folders", translatable("Folders"), homeAnswers},
            {"shm", translatable("Shared memory"), enoughSharedMemory},
            {"plugins", translatable("Plugins"), pluginsLoad},
            {"nccl-conf", translatable("nccl.conf"), confFileSound}};
}

} // namespace ringside
