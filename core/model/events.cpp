#include "core/model/events.h"

#include "core/base/json_codec.h"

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

} // namespace ringside
