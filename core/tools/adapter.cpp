#include "core/tools/adapter.h"

#include "core/base/shell_words.h"
#include "core/config/commands.h"

namespace ringside {

void completeRow(Row& row, const ToolStep& step, int ranks)
{
    const auto kilobytes = static_cast<double>(row.sizeBytes) / 1e3;
    row.ranks = ranks;
    if (!row.timeUs && row.algorithmGBps > 0)
        row.timeUs = kilobytes / row.algorithmGBps.value_or(1);
    if (!row.algorithmGBps && row.timeUs > 0 && row.sizeBytes > 0)
        row.algorithmGBps = kilobytes / row.timeUs.value_or(1);
    if (!row.busGBps && row.algorithmGBps && step.collective)
        row.busGBps = bandwidthOf(*step.collective, row.sizeBytes, ranks, row.timeUs.value_or(0)).busGBps;
}

Result<std::vector<ToolStep>> stepsOf(const Profile& profile)
{
    std::vector<ToolStep> steps = RS_TRY(adapterFor(profile.tool.kind)->steps(profile));
    for (const Strings& more : RS_TRY(splitShellCommands(profile.tool.arguments)))
        for (ToolStep& step : steps)
            step.arguments.insert(step.arguments.begin(), more.begin(), more.end()); // OSU wants its buffers last
    for (ToolStep& step : steps)
        if (profile.tool.kind == Tool::Osu && step.twoRanks && dropAccelerator(step.arguments))
            return fail(
                "tool_args has -d or --accelerator. With buffer letters that crashes OSU 5.8, and without them it "
                "measures host memory; set buffers instead");
    return steps;
}

Result<Profile> fitToTool(Profile profile, std::size_t hosts)
{
    for (const ToolStep& step : RS_TRY(stepsOf(profile))) {
        if (step.twoRanks && hosts > 2)
            return fail("%1 runs on exactly two ranks, and there are %2 hosts", step.program, hosts);
        if (step.twoRanks)
            profile.ranks.perHost = hosts == 2 ? 1 : 2;
    }
    return profile;
}

} // namespace ringside
