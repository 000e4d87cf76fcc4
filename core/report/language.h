#pragma once

#include "core/base/result.h"
#include "core/base/text.h"

namespace ringside {

// "en" and those of translations/, such as "zh_CN".
Strings languages();
// For the window, findings and the report, throughout the process. "system" follows the locale.
Status chooseLanguage(const std::string& language);
std::string chosenLanguage();
// The finished translations of a Qt Linguist file, whatever their contexts.
Dictionary readLinguistFile(std::string_view xml);

} // namespace ringside
