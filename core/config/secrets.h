#pragma once

#include "core/base/text.h"

namespace ringside {

inline constexpr const char* hiddenValue = "(hidden)";

// Judged by the name (TOKEN, AccountKey..), or by a secret inside the value.
bool looksSecret(std::string_view name, std::string_view value);
void hideIfSecret(std::string_view name, std::string& value);

// Hides the values of assignments, options and JSON keys with a secret's name, passwords in URLs, and well-known
// tokens. `found` gets those values.
std::string withSecretsHidden(std::string_view text, Strings* found = nullptr);

} // namespace ringside
