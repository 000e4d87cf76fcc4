#pragma once

#include "core/config/profile.h"
#include "core/model/row.h"

// What Ringside must know of another benchmark in order to run it.
namespace ringside {

enum class LauncherKind { None, OpenMpi, Hydra, Srun };

// One launch.
struct ToolStep {
    std::string program; // a name, or a path under the tool's folder
    Strings arguments;
    std::optional<Collective> collective; // that its results compare with
    bool twoRanks = false;
};

struct ToolAdapter {
    const char* backend;
    const char* folders; // where it is usually installed, as shell patterns
    const char* notOneJobCause;
    Result<std::vector<ToolStep>> (*steps)(const Profile& profile);
    // `ranksHere` is the number on that host.
    Variables (*variables)(const Profile& profile, LauncherKind launcher, int ranksHere);
    // Only the first rank of a job prints such a line.
    bool (*speaksAsFirstRank)(std::string_view line);
    // Puts a result in the terms of nccl-tests.
    void (*normalise)(Row& row, const ToolStep& step, int ranks);
    // Whether this line of the first rank shows that the tool measures host memory where GPU memory was asked for.
    bool (*ignoresBuffers)(std::string_view line, const Profile& profile) = nullptr;
};

const ToolAdapter& ncclTestsAdapter();
const ToolAdapter& osuAdapter();
const ToolAdapter& nvshmemAdapter();

// Null for the built-in benchmark.
inline const ToolAdapter* adapterFor(Tool tool)
{
    return tool == Tool::NcclTests ? &ncclTestsAdapter()
           : tool == Tool::Osu     ? &osuAdapter()
           : tool == Tool::Nvshmem ? &nvshmemAdapter()
                                   : nullptr;
}

// Fills in whichever of the time and the two bandwidths the tool left out.
void completeRow(Row& row, const ToolStep& step, int ranks);
// With the profile's own arguments.
Result<std::vector<ToolStep>> stepsOf(const Profile& profile);
// The profile with the ranks that the tool's tests need.
Result<Profile> fitToTool(Profile profile, std::size_t hosts);

} // namespace ringside
