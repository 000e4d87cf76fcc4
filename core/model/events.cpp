#include "core/model/events.h"

#include "core/base/json_codec.h"

namespace ringside {

std::string encodeEvent(const Event& event)
{
    return encodeTagged(event);
}

Event decodeEvent(std::string_view line, std::uint64_t lineNumber)
{
    bool newer = false;
    if (Result<Event> event = decodeTagged<Event>(line, &newer))
        return std::move(*event);
    return Unread{newer, {"events.jsonl", lineNumber, printable(excerpt(line))}};
}

} // namespace ringside
