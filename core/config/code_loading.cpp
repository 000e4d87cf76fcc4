#include "core/config/code_loading.h"

#include "core/config/variations.h"

namespace ringside {

Strings runsNothing(const std::string& /*value*/, const Profile& /*profile*/, const Path& /*base*/)
{
    return {};
}

Strings runsAlways(const std::string& value, const Profile& /*profile*/, const Path& /*base*/)
{
    return {value};
}

Strings runsIfACommand(const std::string& value, const Profile& /*profile*/, const Path& /*base*/)
{
    return contains(value, "{host}") ? Strings{value} : Strings();
}

Strings knownLaunchers()
{
    return {"auto", "openmpi", "mpich", "mvapich", "srun"};
}

Strings runsIfNoKnownLauncher(const std::string& value, const Profile& /*profile*/, const Path& /*base*/)
{
    return has(knownLaunchers(), value) || value == "mpirun" || value == "mpiexec" ? Strings() : Strings{value};
}

// A bare name is looked for on the PATH. OSU's always get the prefix osu_.
Strings runsIfNoBenchmark(const std::string& value, const Profile& profile, const Path& /*base*/)
{
    const auto isBenchmark = [&](const std::string& name) {
        return !contains(name, "/") &&
               (profile.tool.kind != Tool::Nvshmem || name.starts_with("shmem_") || name.ends_with("_latency") ||
                name.ends_with("_bw") || name.ends_with("_on_stream"));
    };
    return std::ranges::all_of(splitWords(value, ", "), isBenchmark) ? Strings() : Strings{value};
}

Strings runsIfItVariesCode(const std::string& value, const Profile& /*profile*/, const Path& /*base*/)
{
    for (const Variables& variation : parseVariations(value).valueOr({}))
        for (const auto& [name, tried] : variation)
            if (name == libraryKey || loadsCode(name, tried))
                return {value};
    return {};
}

Strings runsWhatTheFileNames(const std::string& value, const Profile& /*profile*/, const Path& base)
{
    Strings lines = splitWords(readTextFile(base / expandHome(value)).valueOr(""), "\n");
    std::erase_if(lines, [](const std::string& line) {
        const std::string keyword = lower(line.substr(0, line.find_first_of(" \t=")));
        return !keyword.ends_with("command") && !keyword.ends_with("provider") && keyword != "include" &&
               !(keyword == "match" && containsIgnoringCase(line, "exec"));
    });
    return lines;
}

bool loadsCode(std::string_view variable, std::string_view value)
{
    constexpr std::array always{"LD_PRELOAD",     "LD_AUDIT",   "LD_LIBRARY_PATH", "BASH_ENV",       "ENV",
                                "PATH",           "GCONV_PATH", "PYTHONPATH",      "NCCL_CONF_FILE", "FI_PROVIDER_PATH",
                                "UCX_MODULE_DIR", "OPAL_PREFIX"};
    // These take a name that the loader looks up, or the path of any library.
    constexpr std::array asAPath{"_PLUGIN", "_INJECTION64_PATH", "_DRIVERS", "_component_path", "_LIB", "_LIB_PATH"};
    const bool launchAgent = contains(variable, "_MCA_") && variable.ends_with("_agent");
    return has(always, variable) || launchAgent ||
           (contains(value, "/") &&
            std::ranges::any_of(asAPath, [&](const char* end) { return variable.ends_with(end); }));
}

} // namespace ringside
