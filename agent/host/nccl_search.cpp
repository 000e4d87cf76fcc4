#include "agent/host/nccl_search.h"

#include "core/base/posix.h"

#include <glob.h>

namespace ringside {
namespace {

constexpr const char* ncclFileName = "libnccl.so.2";

// Highest version number first.
Strings matching(const std::string& pattern)
{
    glob_t found{};
    Strings paths;
    if (glob(pattern.c_str(), 0, nullptr, &found) == 0)
        paths.assign(found.gl_pathv, found.gl_pathv + found.gl_pathc);
    globfree(&found);
    std::ranges::sort(paths, [](const std::string& a, const std::string& b) { return naturalLess(b, a); });
    return paths;
}

// `wheel` is its folder in the Python packages of NVIDIA.
Strings usualFolders(const std::string& wheel)
{
    const std::string home = homeFolder();
    Strings prefixes;
    for (const char* name : {"NCCL_HOME", "VIRTUAL_ENV", "CONDA_PREFIX", "CUDA_HOME"})
        if (const std::string value = environmentValue(name); !value.empty())
            prefixes.push_back(value);
    for (const char* prefix : {"/usr/local/cuda", "/usr/local/cuda-*", "/usr/local/nccl*", "/opt/nccl*",
                               "/opt/nccl*/build", "/opt/nvidia/hpc_sdk/*/*/comm_libs/nccl", "/usr/local", "/usr"})
        prefixes.emplace_back(prefix);
    for (const char* prefix : {"/.local", "/.venv", "/*venv*", "/*/.venv", "/*conda*", "/*conda*/envs/*",
                               "/.conda/envs/*", "/miniforge*", "/miniforge*/envs/*"})
        prefixes.push_back(home + prefix);
    for (const char* prefix : {"/opt/*", "/opt/*/.venv", "/opt/*/envs/*"})
        prefixes.emplace_back(prefix);

    Strings folders;
    for (const std::string& prefix : prefixes)
        for (const std::string& folder :
             Strings{"/lib", "/lib64", compose("/lib/python3*/*-packages/nvidia/%1/lib", wheel)})
            folders.push_back(prefix + folder);
    return folders;
}

Result<SharedLibrary> loadNamed(Path path)
{
    if (isFolder(path))
        path /= pathExists(path / ncclFileName) ? Path(ncclFileName) : Path("lib") / ncclFileName;
    auto library = SharedLibrary::load(path);
    return library ? library : fail("cannot load the NCCL library that the profile names: %1", library.error().message);
}

} // namespace

Result<SharedLibrary> loadNcclLibrary(const std::string& named)
{
    if (!named.empty())
        return loadNamed(expandHome(named));
    auto onPath = SharedLibrary::load(ncclFileName);
    if (onPath)
        return onPath;
    for (const std::string& folder : usualFolders("nccl"))
        for (const std::string& path : matching(folder + "/" + ncclFileName))
            if (auto library = SharedLibrary::load(path))
                return library;
    return fail("no NCCL library on the loader's path, in a CUDA folder or in a Python environment (%1)",
                onPath.error().message);
}

Result<SharedLibrary> loadCublas()
{
    constexpr std::array names{"libcublas.so.13", "libcublas.so.12", "libcublas.so.11"};
    for (const char* name : names)
        if (auto library = SharedLibrary::load(name))
            return library;
    for (const std::string& folder : usualFolders("cu*")) {
        for (const std::string& path : matching(folder + "/libcublas.so.1[123]")) {
            std::ignore = SharedLibrary::load(replaceAll(path, "libcublas.so", "libcublasLt.so")); // which it needs
            if (auto library = SharedLibrary::load(path))
                return library;
        }
    }
    return fail("there is no libcublas on the loader's path, in a CUDA folder or in a Python environment");
}

int ncclVersionOf(const SharedLibrary& library)
{
    int version = 0;
    auto* getVersion = library.find<int(int*)>("ncclGetVersion");
    return getVersion != nullptr && getVersion(&version) == 0 ? version : 0;
}

} // namespace ringside
