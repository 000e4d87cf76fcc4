#pragma once

#include "core/base/text.h"

#include <optional>

namespace ringside {

// The cells of the first row of a resource whose first cell's words are all in the GPU's name. A MIG instance has none.
std::optional<Strings> rowForGpu(std::string_view table, const std::string& gpu);

} // namespace ringside
