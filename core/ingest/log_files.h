#pragma once

#include "core/base/result.h"
#include "core/ingest/log_parser.h"

namespace ringside {

// What came of reading the files.
struct LogsRead {
    Strings names; // short and unique; evidence cites them
    std::vector<std::pair<std::string, Phrase>> skipped;
    std::vector<std::pair<std::string, std::string>> damaged;
};

// Hands each file in these folders, archives and files to its reader. `copy` gets its text as UTF-8.
Result<LogsRead> readLogs(const Strings& paths, LogParser& parser,
                          const std::function<Status(const std::string& name, std::string_view text)>& copy);

} // namespace ringside
