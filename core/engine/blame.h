#pragma once

// Findings from what the agents themselves saw, as opposed to what the logs say.

#include "core/engine/collector.h"

namespace ringside {

Findings blameFailure(const Session& session);
// `point` is the one being measured, if it came to that.
Findings blameStall(const Session& session, const std::optional<Point>& point);
Findings remarksOn(const Session& session, const std::map<int, std::uint64_t>& wrongByRank);

} // namespace ringside
