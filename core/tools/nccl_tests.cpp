#include "core/config/commands.h"
#include "core/tools/adapter.h"

namespace ringside {
namespace {

// What nccl-tests takes from its environment in place of the profile's settings.
Variables ncclTestsVariables(const Profile& profile, LauncherKind /*launcher*/, int ranksHere)
{
    Variables variables;
    if (profile.ranks.split != Split::None)
        variables["NCCL_TESTS_SPLIT"] = compose(profile.ranks.split == Split::Rail ? "MOD %1" : "DIV %1", ranksHere);
    if (!profile.ncclLibrary.empty())
        variables.emplace(contains(profile.ncclLibrary, ".so") ? "LD_PRELOAD" : "LD_LIBRARY_PATH", profile.ncclLibrary);
    return variables;
}

} // namespace

const ToolAdapter& ncclTestsAdapter()
{
    static const ToolAdapter adapter{
        "nccl",
        "~/nccl-tests/build /opt/nccl-tests/build /opt/nccl_tests/build /usr/local/nccl-tests/build "
        "/usr/local/cuda*/efa/test-cuda-*",
        "mpi-not-linked",
        [](const Profile& profile) -> Result<std::vector<ToolStep>> {
            std::vector<ToolStep> steps;
            std::vector<Collective> collectives = profile.sweep.collectives;
            if (collectives.empty())
                std::ranges::copy_if(allOf<Collective>(), std::back_inserter(collectives), [](Collective one) {
                    return one != Collective::AllToAllV && one != Collective::Hypercube;
                });
            for (const Collective collective : collectives)
                steps.push_back({nameOf(collective) + "_perf", ncclTestsOptions(profile), collective});
            return steps;
        },
        ncclTestsVariables,
        [](std::string_view line) { return line.starts_with("# nThread"); },
        [](Row& row, const ToolStep& step, int ranks) {
            row.collective = nameOf(step.collective.value_or(Collective::AllReduce));
            row.algorithmGBps = row.busGBps = std::nullopt; // its two decimals lose a slow link
            completeRow(row, step, ranks);
        },
    };
    return adapter;
}

} // namespace ringside
