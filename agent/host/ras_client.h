#pragma once

#include "core/base/files.h"

namespace ringside {

// The report of the RAS that listens at this address in the process's network namespace, or nothing. Each of
// `settings` is sent first, and may be refused.
std::string askRas(const Path& process, const std::string& host, int port, const Strings& settings,
                   const std::string& command);

} // namespace ringside
