#pragma once

#include "core/base/posix.h"
#include "core/model/records.h"

namespace ringside {

// A link that went down explains a stall better than the paths that fail because of it.
std::optional<Finding> blameLinks(const Autopsied& autopsy);
// The ports whose transfers time out.
std::optional<Finding> blameTimeouts(const Autopsied& autopsy);
// When NCCL names the silent peer; or, with none seen yet, when a port would count its first timeout.
double secondsUntilRdmaGivesUp(const Variables& variables, int ncclVersion, bool timeoutsSeen);
// When the paths tell nothing: a rank stuck in the kernel, connections that go unanswered, or a GPU with no work.
std::optional<Finding> blameRanks(const Autopsied& autopsy);
// The connections that wait for an answer, for the evidence of any stall.
std::vector<Evidence> unansweredConnections(const Autopsied& autopsy);

} // namespace ringside
