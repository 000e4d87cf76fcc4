#pragma once

#include "core/base/files.h"
#include "core/ingest/log_parser.h"

namespace ringside {

struct LogInput {
    Path path;         // "-" is stdin
    std::string name;  // short and unique; evidence cites it
    bool named = true; // by the user, rather than found in a folder
};

// Expands folders. A file in one that turns out not to be a log is passed over later.
Result<std::vector<LogInput>> findLogs(const Strings& paths);

// Hands a file to its reader, whether plain, gzip or UTF-16. `copy` gets the text as UTF-8, and
// returns false to stop.
Status readLogFile(const LogInput& input, LogParser& parser, const std::function<bool(std::string_view)>& copy);

} // namespace ringside
