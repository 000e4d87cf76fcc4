#pragma once

#include "core/engine/session.h"

namespace ringside {

// Before a run: whether the interfaces that NCCL would choose reach each other. Nothing when they do, or when that
// cannot be told.
std::optional<Finding> checkPaths(Session& session);
// At a stall that no single rank explains: names the hosts whose paths fail now, or says that none does.
void locateStall(Session& session, Finding& stall);

// A host all of whose paths fail is at fault, and its peers are not. Any other failing path names both its ends.
std::vector<std::size_t> hostsAtFault(const std::vector<TestedPath>& paths);

} // namespace ringside
