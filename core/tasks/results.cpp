#include "core/tasks/results.h"

#include "core/analyse/baselines.h"
#include "core/analyse/expectation.h"
#include "core/analyse/transport.h"

namespace ringside {

void judgeResults(RunWriter& writer, Concluded& result)
{
    const RunState& live = writer.state();
    // A soak keeps only its slowest results in memory, which would fail any gate.
    const bool gated = !gatesAskedBy(live.profile()).empty() || hasBaseline(writer.runsFolder(), live);
    const Result<RunState> whole = live.thinned() && gated ? loadRun(live.folder) : Error();
    const RunState& run = whole ? *whole : live;
    judgeTransport(run, result);
    judgeBandwidth(run, result);
    if (const auto comparison = judgeAgainstBaseline(writer.runsFolder(), run, result))
        writer.record(*comparison);
}

} // namespace ringside
