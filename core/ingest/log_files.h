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

// Gets each file's text as UTF-8, or its records as they are.
using CopyInput = std::function<Status(const std::string& name, std::string_view bytes, bool records)>;

// The same for files that are in memory, by name.
void readFromMemory(const std::map<std::string, std::string>& files, LogParser& parser);
// Hands each file in these folders, archives and files to its reader.
Result<LogsRead> readLogs(const Strings& paths, LogParser& parser, const CopyInput& copy);

} // namespace ringside
