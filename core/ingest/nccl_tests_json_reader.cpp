#include "core/base/units.h"
#include "core/ingest/reader.h"

namespace ringside {
namespace {

// What only began like it is read as a log.
Status readResults(const InputText& text, LogParser& parser)
{
    constexpr std::size_t mostBytes = 32 * mebibyte;
    std::string json;
    for (std::string_view piece = "{"; json.size() < mostBytes && !piece.empty(); json += piece)
        piece = text.next();
    if (json.size() < mostBytes && parser.feedJson(text.source, json))
        return success;
    parser.feed(text.source, json);
    return makeLogReader().read({text.source, {}, text.next}, parser);
}

} // namespace

Reader makeNcclTestsJsonReader()
{
    return {[](std::string_view start) { return trim(start).starts_with('{') && contains(start, "\"args\""); },
            readResults};
}

} // namespace ringside
