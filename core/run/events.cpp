#include "core/run/events.h"

#include "core/base/json_codec.h"
#include "core/run/history.h"

namespace ringside {

void settle(Concluded& conclusion)
{
    std::ranges::stable_sort(conclusion.findings, std::less(), &Finding::severity);
    if (conclusion.status == RunStatus::Passed && hasError(conclusion.findings)) {
        conclusion.status = RunStatus::Failed;
        conclusion.exitStatus = exit_status::failed;
    }
}

std::string encodeEvent(const Event& event)
{
    return encodeTagged(event);
}

Result<Event> decodeEvent(std::string_view line)
{
    return decodeTagged<Event>(line);
}

std::string encodeDigest(const RunDigest& digest)
{
    return dumpJson(toJson(digest), 1) + '\n';
}

Result<RunDigest> decodeDigest(std::string_view text)
{
    return parseJson<RunDigest>(text);
}

} // namespace ringside
