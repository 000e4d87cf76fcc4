#pragma once

#include "core/base/result.h"

namespace ringside {

// Refuses YAML that would cost too much to load, before a tree is built. The error starts with the line.
// Throws what the parser throws.
Status checkYamlLimits(const std::string& text);

} // namespace ringside
