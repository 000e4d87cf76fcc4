#include "core/config/commands.h"
#include "core/tools/adapter.h"

namespace ringside {

const ToolAdapter& ncclTestsAdapter()
{
    static const ToolAdapter adapter{
        "nccl",
        "~/nccl-tests/build /opt/nccl-tests/build /opt/nccl_tests/build /usr/local/nccl-tests/build "
        "/usr/local/cuda*/efa/test-cuda-*",
        "mpi-not-linked",
        [](const Profile& profile) -> Result<std::vector<ToolStep>> {
            std::vector<ToolStep> steps;
            for (const Collective collective :
                 profile.sweep.collectives.empty() ? allOf<Collective>() : profile.sweep.collectives)
                if (!profile.sweep.collectives.empty() ||
                    (collective != Collective::AllToAllV && collective != Collective::Hypercube))
                    steps.push_back({nameOf(collective) + "_perf", ncclTestsOptions(profile), collective});
            return steps;
        },
        [](const Profile& profile, LauncherKind, int ranksHere) { return ncclTestsVariables(profile, ranksHere); },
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
