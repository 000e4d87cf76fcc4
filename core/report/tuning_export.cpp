#include "core/config/variations.h"
#include "core/report/exports.h"

#include <set>

namespace ringside {
namespace {

Result<Tuned> answerOf(const RunState& run)
{
    if (!run.tuning)
        return fail("'%1' is not a tuning run", run.title());
    if (run.status != RunStatus::Passed)
        return fail("'%1' did not finish, so it has no answer to export", run.title());
    return *run.tuning;
}

} // namespace

Result<std::string> ncclConf(const RunState& run)
{
    const Tuned tuned = RS_TRY(answerOf(run));
    std::string text = tuned.winner.empty() ? "# Ringside found nothing better than the defaults.\n"
                                            : "# Found by Ringside, for the hosts and sizes that it tested.\n";
    for (const auto& [name, value] : tuned.winner)
        text += printable(name == libraryKey ? compose("# Load %1", value) : compose("%1=%2", name, value)) + "\n";
    return text;
}

Result<std::string> tunerCsv(const RunState& run)
{
    const Tuned tuned = RS_TRY(answerOf(run));
    std::set<std::size_t> hosts;
    for (const RankState& rank : run.ranks)
        hosts.insert(rank.place.host);
    std::string text = "# collective_type,min_bytes,max_bytes,algorithm,protocol,channels,nNodes,nRanks\n";
    for (const BestRange& range : tuned.ranges) {
        const auto setting = [&](const char* name) {
            return range.settings.contains(name) ? lower(range.settings.at(name)) : "";
        };
        const std::string collective = replaceAll(range.collective, "_", "");
        const std::string algorithm =
            replaceAll(replaceAll(setting("NCCL_ALGO"), "collnet", "collnet_"), "nvlstree", "nvls_tree");
        const bool fits =
            has(std::array{"allreduce", "allgather", "reducescatter", "broadcast", "reduce"}, collective) &&
            has(std::array{"tree", "ring", "collnet_direct", "collnet_chain", "nvls", "nvls_tree", "pat"}, algorithm) &&
            has(std::array{"ll", "ll128", "simple"}, setting("NCCL_PROTO"));
        const std::string sizes = compose("%1,%2,%3", collective, range.minBytes, range.maxBytes);
        text += fits ? compose("%1,%2,%3,%4,%5,%6\n", sizes, algorithm, setting("NCCL_PROTO"),
                               parseInteger(setting("NCCL_MAX_NCHANNELS")).value_or(-1), hosts.size(), run.ranks.size())
                     : compose("# %1: a gain that the tuner cannot state; it takes one NCCL_ALGO and one NCCL_PROTO\n",
                               printable(sizes));
    }
    return text;
}

} // namespace ringside
