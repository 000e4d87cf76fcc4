#include "core/cluster/slurm_containers.h"

#include "core/base/files.h"

namespace ringside {

ContainerWords containerWords(const Profile& profile, bool hasPyxis, bool hasGpus)
{
    std::string image = profile.scheduler.image;
    const std::string& mounts = profile.slurm.mounts;
    if (image.empty())
        return {{}, {"sh"}};
    // A step starts in /tmp.
    if (profile.slurm.login.empty() && pathExists(image))
        image = absolutePath(image);
    const bool file =
        image.starts_with('/') || image.starts_with('.') || image.ends_with(".sif") || image.ends_with(".sqsh");
    if (hasPyxis && !image.ends_with(".sif")) {
        image = replaceAll(image, "docker://", "");
        // pyxis parts the registry from the name with a #.
        if (const std::size_t slash = image.find('/'); !file && !contains(image, "#") && !contains(image, "://") &&
                                                       slash != std::string::npos && image.find_first_of(".:") < slash)
            image[slash] = '#';
        Strings options{"--container-image=" + image};
        if (!mounts.empty())
            options.push_back("--container-mounts=" + mounts);
        return {options, {"sh"}};
    }
    constexpr const char* findRuntime = "exec $(command -v apptainer || command -v singularity || { echo 'This site "
                                        "has neither pyxis nor Apptainer.' >&2; echo false; }) \"$@\"";
    Strings program{"sh", "-c", findRuntime, "sh", "--quiet", "--nocolor", "exec"};
    if (hasGpus)
        program.emplace_back("--nv");
    if (!mounts.empty())
        program.push_back("--bind=" + mounts);
    program.insert(program.end(),
                   {file || contains(image, "://") ? image : "docker://" + replaceAll(image, "#", "/"), "sh"});
    return {{}, program};
}

} // namespace ringside
