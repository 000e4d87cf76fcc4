#pragma once

#include "core/base/result.h"
#include "core/ingest/facts.h"

namespace ringside {

// Adds a report of NCCL's RAS in its JSON form.
Status readRasJson(std::string_view text, const std::string& source, RasFacts& ras);

} // namespace ringside
