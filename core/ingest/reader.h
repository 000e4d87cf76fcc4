#pragma once

#include "core/ingest/log_parser.h"

#include "core/base/result.h"

namespace ringside {

// A file that is being read, as UTF-8.
struct InputText {
    std::size_t source = 0;                 // in the parser
    std::string_view start;                 // its first piece, which `next` gives first
    std::function<std::string_view()> next; // empty at the end
};

// Readers are asked in this order whether a file is theirs. Each has a file, NAME_reader.cpp.
#define RINGSIDE_READERS(X) X(NcclTestsJson) X(Log)

struct Reader {
    bool (*claims)(std::string_view start);
    // Tells the parser what the file says.
    Status (*read)(const InputText& text, LogParser& parser);
};

#define RS_DECLARE_READER(kind) Reader make##kind##Reader();
RINGSIDE_READERS(RS_DECLARE_READER)

} // namespace ringside
