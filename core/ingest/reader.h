#pragma once

#include "core/ingest/log_parser.h"

#include "core/base/result.h"
#include "core/base/units.h"

namespace ringside {

// A file that is being read, as UTF-8.
struct InputText {
    std::size_t source = 0;                 // in the parser
    std::string_view start;                 // its first piece, which `next` gives first
    std::function<std::string_view()> next; // empty at the end
    std::string name;
};

// Readers are asked in this order whether a file is theirs. Each has a file, NAME_reader.cpp.
#define RINGSIDE_READERS(X) X(FlightRecorder) X(Inspector) X(RasJson) X(NcclTestsJson) X(Log)

struct Reader {
    bool (*claims)(std::string_view start);
    // Tells the parser what the file says.
    Status (*read)(const InputText& text, LogParser& parser);
    // Its files are records and not lines to show. One that is broken is reported, and the others are still read.
    bool readsRecords = false;
};

inline Result<std::string> wholeText(const InputText& text, std::size_t mostBytes)
{
    std::string whole;
    for (std::string_view piece = text.next(); !piece.empty(); piece = text.next())
        if ((whole += piece).size() > mostBytes)
            return fail("it is over the limit of %1", formatBytes(mostBytes));
    return whole;
}

#define RS_DECLARE_READER(kind) Reader make##kind##Reader();
RINGSIDE_READERS(RS_DECLARE_READER)

} // namespace ringside
