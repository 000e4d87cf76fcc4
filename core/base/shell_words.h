#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

namespace ringside {

// Quotes text so that a POSIX shell reads it back as one word and expands nothing.
std::string shellQuote(std::string_view text);
std::string shellJoin(const Strings& words);
// Splits pasted shell text into commands and those into words. Quotes are removed and nothing is expanded.
Result<std::vector<Strings>> splitShellCommands(std::string_view text);

} // namespace ringside
